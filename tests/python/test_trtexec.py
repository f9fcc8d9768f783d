"""`tenon trtexec`: the flags, the summary and the exports that scripts around trtexec rely on."""

import json
import re
import signal
import statistics
import subprocess

import numpy as np
import onnx
import pytest
from onnx.helper import make_node

from harness import TENON, make_model, tenon

BRIEF = ["--warmUp=0", "--duration=0"]


@pytest.fixture
def folder(tmp_path):
    nodes = [make_node("Mul", ["in:0", "in:1"], ["y"], "product")]
    inputs = {"in:0": ("float32", ["n", 2, 1, 3]), "in:1": ("float32", ["n", 2, 1, 3])}
    onnx.save(make_model(nodes, inputs, {"y": ("float32", ["n", 2, 1, 3])}), tmp_path / "m.onnx")
    return tmp_path


def trtexec(folder, *flags, status=0):
    process = tenon("trtexec", *BRIEF, *flags, status=status, cwd=folder)
    lines = process.stdout.splitlines()
    assert lines[0].startswith("&&&& RUNNING ")
    assert lines[-1].startswith("&&&& FAILED " if status else "&&&& PASSED ")
    return process


def exported(folder):
    return json.loads((folder / "out.json").read_text())


def test_the_summary_is_that_of_the_exported_times(folder, backend):
    flags = ["--iterations=10", "--infStreams=2", "--percentile=50,99", "--exportTimes=out.json"]
    process = trtexec(folder, "--onnx=m.onnx", f"--backend={backend}", *flags)
    assert "[W] no shape was given for the dynamic input 'in:0'" in process.stderr
    text = process.stdout.split("=== Performance summary ===\n")[1]
    summary = dict(re.findall(r"^\[[\d/:-]+\] \[I\] ([\w ]+): (.*)$", text, re.M))
    assert list(summary) == [
        *["Throughput", "Latency", "Enqueue Time", "H2D Latency", "GPU Compute Time"],
        *["D2H Latency", "Total Host Walltime", "Total GPU Compute Time"],
    ]
    runs = exported(folder)
    assert len(runs) == 20
    for run in runs:
        parts = run["h2dMs"] + run["computeMs"] + run["d2hMs"]
        assert run["latencyMs"] == pytest.approx(parts)
        assert run["endComputeMs"] - run["startComputeMs"] == pytest.approx(
            run["computeMs"], abs=1e-4
        )
    ms = sorted(run["computeMs"] for run in runs)
    wanted = {"min": ms[0], "max": ms[-1], "mean": statistics.mean(ms)}
    wanted |= {"median": statistics.median(ms), "percentile(50%)": ms[9], "percentile(99%)": ms[19]}
    stated = re.findall(r"(\S+) = (\S+) ms", summary["GPU Compute Time"])
    assert {key: float(value) for key, value in stated} == pytest.approx(wanted, rel=1e-4)
    wall = max(run["endD2hMs"] for run in runs) - runs[0]["startH2dMs"]
    assert float(summary["Throughput"].removesuffix(" qps")) == pytest.approx(20e3 / wall, rel=1e-3)


def test_raw_inputs_give_the_exported_outputs(folder, backend):
    values = np.arange(12, dtype=np.float16).reshape(2, 2, 1, 3)
    values.transpose(0, 2, 3, 1).tofile(folder / "x.bin")
    flags = ["--shapes=in:*:2x2x1x3", "--loadInputs='in:0':x.bin,in:1:x.bin", "--noDataTransfers"]
    flags += ["--inputIOFormats=fp16:hwc", "--outputIOFormats=fp32:hwc", f"--backend={backend}"]
    process = trtexec(folder, "--onnx=m.onnx", *flags, "--dumpOutput", "--exportOutput=out.json")
    squares = [i * i for i in range(12)]
    assert exported(folder) == [{"name": "y", "dimensions": "2x2x1x3", "values": squares}]
    assert " ".join(map(str, squares)) in process.stdout
    assert "H2D Latency: min = 0 ms, max = 0 ms" in process.stdout


def test_a_saved_engine_keeps_its_profiles(folder):
    second = ["--minShapes=*:4x2x1x3", "--optShapes=*:5x2x1x3", "--maxShapes=*:6x2x1x3"]
    flags = ["--profile=0", "--optShapes=*:1x2x1x3", "--profile=1", *second, "--skipInference"]
    built = trtexec(folder, "--onnx=m.onnx", "--saveEngine=e", "--memPoolSize=workspace:1G", *flags)
    assert "summary" not in built.stdout
    trtexec(folder, "--loadEngine=e", "--useProfile=1", "--exportOutput=out.json")
    assert exported(folder)[0]["dimensions"] == "5x2x1x3"
    assert max(map(abs, exported(folder)[0]["values"])) <= 1
    trtexec(folder, "--loadEngine=e", "--useProfile=1", "--shapes=*:6x2x1x3")
    trtexec(folder, "--loadEngine=e", "--shapes=*:6x2x1x3", status=1)


def test_profiling_replaces_the_summary_unless_it_is_separate(folder, backend):
    flags = ["--onnx=m.onnx", f"--backend={backend}", "--dumpProfile", "--exportProfile=out.json"]
    assert "Performance summary" not in trtexec(folder, *flags).stdout
    assert "Performance summary" in trtexec(folder, *flags, "--separateProfileRun").stdout
    count, *layers = exported(folder)
    assert count == {"count": 10}
    assert any("product" in layer["name"] for layer in layers)
    assert sum(layer["percentage"] for layer in layers) == pytest.approx(100)
    assert layers[0]["timeMs"] == pytest.approx(10 * layers[0]["averageMs"])


def test_layer_details_need_asking_for(folder):
    flags = ["--onnx=m.onnx", "--buildOnly", "--dumpLayerInfo", "--exportLayerInfo=out.json"]
    assert "product" in trtexec(folder, *flags).stdout
    names = exported(folder)["Layers"]
    trtexec(folder, *flags, "--profilingVerbosity=detailed")
    assert [layer["Name"] for layer in exported(folder)["Layers"]] == names
    assert exported(folder)["Bindings"] == ["in:0", "in:1", "y"]


def test_an_endless_run_ends_with_its_summary_at_ctrl_c(folder):
    command = [TENON, "trtexec", "--onnx=m.onnx", "--duration=-1", "--backend=cpu"]
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True)
    while "Starting inference" not in (line := process.stdout.readline()):
        assert line
    process.send_signal(signal.SIGINT)
    assert "Throughput" in process.stdout.read()
    assert process.wait() == 0


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--onnx=m.onnx --wibble", "unknown option '--wibble'"),
        ("--onnx=m.onnx --fp8", "--fp8 cannot be honoured"),
        ("--onnx=m.onnx --inputIOFormats=fp16:chw32", "cannot be honoured"),
        ("--onnx=m.onnx --memPoolSize=dlaSRAM:1", "cannot be honoured"),
        ("--onnx=m.onnx --inputIOFormats=fp16:chw,fp16:chw,fp16:chw", "3 formats for 2 tensors"),
        ("--onnx=m.onnx --minShapes=*:1x2x1x3", "needs --minShapes, --optShapes and --maxShapes"),
        ("--onnx=m.onnx --profile=0 --profile=2", "in order"),
        ("--onnx=m.onnx --shapes=z:1", "no input 'z'"),
        ("--onnx=m.onnx --loadInputs=in:0:m.onnx", "the input 'in:0' takes 24"),
        ("--onnx=m.onnx --noSpinWait --includeDataTransfers --noCudaGraph", "cannot be honoured"),
        ("--onnx=m.onnx --percentile=101", "from 0 to 100"),
        ("--onnx=m.onnx --stronglyTyped --fp16", "rules out"),
        ("--loadEngine=m.onnx", "plan"),
        ("", "either --onnx or --loadEngine"),
    ],
)
def test_what_cannot_be_done_fails_and_says_why(folder, flags, message):
    assert message in trtexec(folder, *flags.split(), status=1).stderr.split("[E] ")[1]

"""What the commands do when all is well."""

import json
import os
import pty
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx.helper import make_node

from harness import TENON, make_model, run_model, run_onnxruntime, tenon, write_case

random = np.random.default_rng(0)
IMAGE = random.standard_normal((1, 3, 6, 5), np.float32)
WEIGHTS = random.standard_normal((4, 3, 3, 3), np.float32) / 4


def convolution(shape=IMAGE.shape):
    nodes = [
        make_node("Conv", ["x", "w"], ["sum"], "the conv", pads=[1] * 4),
        make_node("Relu", ["sum"], ["y"], "the relu"),
    ]
    outputs = {"y": ("float32", [shape[0], 4, *shape[2:]])}
    return make_model(nodes, {"x": ("float32", shape)}, outputs, {"w": WEIGHTS})


def identity(dtype, shape, name="x"):
    kind = (dtype, shape)
    return make_model([make_node("Identity", [name], ["y"])], {name: kind}, {"y": kind})


def save(model, folder):
    onnx.save(model, folder / "model.onnx")
    return folder / "model.onnx"


def as_json(*arguments, status=0):
    return json.loads(tenon(*arguments, "--json", status=status).stdout)


def test_every_command_has_help_and_a_man_page():
    listing = tenon("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
    commands = [line.split()[0] for line in listing.splitlines()]
    assert {"doctor", "inspect", "build", "run", "check", "bench"} <= set(commands)
    for command in commands:
        text = tenon(command, "--help").stdout
        assert text.startswith(f"usage: tenon {command}")
        assert max(map(len, text.splitlines())) <= 100
        assert tenon("help", command, "--man").stdout.startswith(f".TH tenon\\-{command} 1")


def test_doctor_says_what_is_missing(machine):
    text, cuda = tenon("doctor").stdout, machine["backends"]["cuda"]
    assert machine["backends"]["cpu"]["isa"] in text
    assert tenon("--version").stdout == f"tenon {machine['version']}\n"
    assert (cuda["devices"][0]["name"] if cuda["available"] else cuda["reason"]) in text


@pytest.mark.parametrize("isa", ["neon", "avx2", "avxvnni", "avx512vnni", "avx512bf16"])
def test_doctor_lists_the_feature_that_its_kernels_use(isa):
    described = json.loads(tenon("doctor", "--json", environment={"TENON_CPU_ISA": isa}).stdout)
    cpu = described["backends"]["cpu"]
    assert (cpu["isa"] == isa) == (isa in cpu["features"].split())


def test_a_cpu_plan_is_the_reason_for_the_cpu(tmp_path):
    plan, image = tmp_path / "model.plan", tmp_path / "x.npy"
    np.save(image, IMAGE)
    tenon("build", save(convolution(), tmp_path), "-o", plan, "--backend", "cpu")
    for arguments in (["run", plan], ["bench", plan, "-n", 1]):
        notes = tenon(*arguments, "-i", image).stderr.splitlines()
        assert [note.split(": ")[-1] for note in notes] == ["the plan was built for it"]


def test_inspect_describes_a_model(tmp_path):
    model = convolution(["batch", 3, 6, 5])
    model.metadata_props.add(key='a "key"', value="line one\nline two")
    path = save(model, tmp_path)
    described = as_json("inspect", path)
    assert described["Inputs"][0]["Dimensions"] == [-1, 3, 6, 5]
    assert [(o["Name"], o["Count"]) for o in described["Operators"]] == [("Conv", 1), ("Relu", 1)]
    assert described["Metadata"] == {'a "key"': "line one\nline two"}
    assert "<batch>x3x6x5" in tenon("inspect", path).stdout


def test_a_plan_runs_as_its_model_does(tmp_path, backend):
    path, plan = save(convolution(), tmp_path), tmp_path / "new folder/model.plan"
    built = as_json("build", path, "-o", plan, "--backend", backend, "--meta", "owner=a=b")
    assert (built["backend"], built["bytes"]) == (backend, plan.stat().st_size)
    path.unlink()
    described = as_json("inspect", plan)
    assert described["Metadata"]["owner"] == "a=b"
    assert any("the conv" in layer["Nodes"] for layer in described["Layers"])
    assert described["Layers"][0]["TacticName"] in tenon("inspect", plan).stdout
    wanted = run_onnxruntime(convolution(), {"x": IMAGE})
    np.testing.assert_allclose(run_model(plan, {"x": IMAGE}), wanted, atol=1e-5)


def test_builds_from_one_timing_cache_are_identical(tmp_path, backend):
    path, plans = save(convolution(), tmp_path), [tmp_path / "first", tmp_path / "second"]
    for plan in plans:
        tenon("build", path, "-o", plan, "--backend", backend, "--timing-cache", tmp_path / "cache")
    assert (tmp_path / "cache").stat().st_size > 0
    assert plans[0].read_bytes() == plans[1].read_bytes()


@pytest.mark.parametrize("io_format", ["channels-last", "fp16,channels-last", "y=fp16"])
def test_run_hides_the_engines_io_format(io_format, backend):
    (got,) = run_model(convolution(), {"x": IMAGE}, "--backend", backend, "--io-format", io_format)
    assert got.dtype == (np.float16 if "fp16" in io_format else np.float32)
    np.testing.assert_allclose(got, run_onnxruntime(convolution(), {"x": IMAGE})[0], atol=5e-3)


def test_run_takes_the_profile_that_fits(tmp_path):
    path, plan = save(convolution(["n", 3, 6, 5]), tmp_path), tmp_path / "model.plan"
    tenon("build", path, "-o", plan, "--shape", "1x3x6x5", "--shape", "x=4x3x6x5:5x3x6x5:8x3x6x5")
    for batch in (1, 7):
        feed = {"x": IMAGE.repeat(batch, 0)}
        np.testing.assert_allclose(run_model(plan, feed), run_onnxruntime(path, feed), atol=1e-5)


@pytest.mark.parametrize(
    ("dtype", "order", "version"),
    [("<f4", "C", 1), ("<f4", "F", 2), (">f4", "C", 3), (">f8", "F", 1), ("<f2", "C", 1),
     ("u1", "C", 1), (">i8", "F", 1)],
)  # fmt: skip
def test_every_form_of_npy_gives_the_same_result(tmp_path, dtype, order, version):
    values = np.arange(24).reshape(2, 3, 4)
    with (tmp_path / "x.npy").open("wb") as file:
        np.lib.format.write_array(file, values.astype(dtype, order=order), (version, 0))
    path = save(identity("float32", [2, 3, 4]), tmp_path)
    tenon("run", path, "--input", tmp_path / "x.npy", "--output-dir", tmp_path)
    got = np.load(tmp_path / "output_0.npy")
    np.testing.assert_array_equal(got, values.astype(np.float32), strict=True)


@pytest.mark.parametrize(
    "array",
    [np.array(2**62 + 1), np.array([True, False]), np.zeros((0, 3), np.float16),
     np.array([2**64 - 1], np.uint64), np.ones([1] * 8, np.int8)],
)  # fmt: skip
def test_scalars_empty_tensors_and_wide_integers_come_back_whole(array):
    (got,) = run_model(identity(array.dtype, array.shape, "a=b:0"), {"a=b:0": array})
    np.testing.assert_array_equal(got, array, strict=True)


def test_a_saved_case_replays_against_any_plan(tmp_path):
    path, case = save(convolution(), tmp_path), tmp_path / "case"
    for image in (IMAGE, -IMAGE):
        np.save(tmp_path / "x.npy", image)
        tenon("run", path, "-i", tmp_path / "x.npy", "--save-case", case)
    second = onnx.numpy_helper.to_array(onnx.load_tensor(case / "test_data_set_1/input_0.pb"))
    np.testing.assert_array_equal(second, -IMAGE)
    assert tenon("check", case).stdout.endswith("1 passed, 0 failed\n")
    tenon("build", path, "-o", tmp_path / "plan", "--io-format", "fp16,channels-last")
    tenon("check", case, "--model", tmp_path / "plan")
    other = convolution()
    other.graph.node[1].op_type = "Sigmoid"
    tenon("check", case, "--model", save(other, tmp_path), status=1)


def test_check_reports_every_folder_in_order(tmp_path):
    floats, wide = np.array([1, np.nan, np.inf], np.float32), np.array([2**60, 1])
    cases = {
        "equal": (floats, floats, ""),
        "close": (floats, floats + 5e-5, ""),
        "far": (floats, floats + 1e-3, "1 of 3 values are past"),
        "nan": (floats, np.nan_to_num(floats, posinf=np.inf), "[1] is nan, not 0"),
        "infinite": (np.ones(1, np.float32), floats[2:], "[0] is 1, not inf"),
        "integer": (wide, wide + np.array([1, 0]), f"[0] is {2**60}, not {2**60 + 1}"),
        "type": (floats, floats.astype(np.float64), "the type is float32, not float64"),
        "shape": (floats, floats[None], "the shape is 3, not 1x3"),
        "damaged": (floats, floats, "model.onnx"),
    }
    for name, (given, wanted, _) in cases.items():
        write_case(tmp_path / name, identity(given.dtype, given.shape), ([given], [wanted]))
    (tmp_path / "damaged/model.onnx").write_bytes(b"\xff" * 9)
    *lines, last = tenon("check", *cases, "-j", 3, status=1, cwd=tmp_path).stdout.splitlines()
    assert last == "2 passed, 7 failed"
    for line, (name, (_, _, message)) in zip(lines, cases.items(), strict=True):
        assert line.startswith(f"{'FAIL' if message else 'PASS'} {name}")
        assert message in line
    tenon("check", tmp_path / "far", "--rtol", 2e-3)
    tenon("check", tmp_path / "far", "--l2", 2e-3)
    tenon("check", tmp_path / "close", "--l2", 1e-5, status=1)
    reported = as_json("check", tmp_path / "far", tmp_path / "damaged", status=1)
    assert [case["status"] for case in reported["cases"]] == ["mismatch", "invalid model"]


def test_check_goes_on_after_a_worker_dies(tmp_path):
    folders = [write_case(tmp_path / n, identity("int8", []), ([np.int8(1)],) * 2) for n in "abc"]
    command = [TENON, "check", *folders * 50]  # its report overfills the pipe, so it must wait
    process = subprocess.Popen(command, stdout=subprocess.PIPE, bufsize=0, pipesize=4096)
    process.stdout.read(1)
    workers = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    os.kill(int(workers[0]), signal.SIGKILL)
    output = process.stdout.read().decode()
    assert (process.wait(), output.count("crashed: Killed")) == (1, 1)
    assert output.endswith("149 passed, 1 failed\n")


def test_bench_reports_what_it_ran(tmp_path, backend):
    path = save(convolution(["n", 3, 6, 5]), tmp_path)
    options = ["--shape", "2x3x6x5", "--io-format", "fp16,channels-last", "--iterations", 7]
    timed = as_json("bench", path, "--backend", backend, *options)
    assert 0 < timed["min_ms"] <= timed["ms"] <= timed["p99_ms"] <= timed["max_ms"]
    assert (timed["backend"], timed["samples"]) == (backend, 7)
    assert timed["inputs"] == [
        {"name": "x", "dtype": "float16", "shape": [2, 3, 6, 5], "layout": "channels-last"}
    ]
    assert "using 1x3x6x5" in tenon("bench", path, "-n", 1).stderr


def test_bench_profiles_each_layer(tmp_path, backend):
    path, trace = save(convolution(), tmp_path), tmp_path / "trace.json"
    timed = as_json("bench", path, "--backend", backend, "-n", 3, "--profile", "--trace", trace)
    conv = next(layer for layer in timed["layers"] if "the conv" in layer["name"])
    assert conv["kernel"]
    shares = {
        "arithmetic": conv["gflops_per_second"] / timed["best_gflops_per_second"],
        "memory": conv["gb_per_second"] / timed["best_gb_per_second"],
    }
    assert conv["bound"] == max(shares, key=shares.get)
    assert conv["floor_ms"] == pytest.approx(conv["ms"] * shares[conv["bound"]])
    assert conv["gflops_per_second"] * conv["ms"] * 1e6 >= 0.99 * 2 * 4 * 30 * 27
    events = json.loads(trace.read_text())["traceEvents"]
    assert [event["name"] for event in events] == [layer["name"] for layer in timed["layers"]] * 3


def test_bench_keeps_a_cameras_pace_with_outputs_of_unknown_size(tmp_path, backend):
    node = make_node("NonZero", ["x"], ["y"])
    path = save(make_model([node], {"x": ("float32", [9])}, {"y": ("int64", [1, "n"])}), tmp_path)
    began = time.monotonic()
    timed = as_json("bench", path, "--backend", backend, "--interval", 50, "-n", 4)
    assert time.monotonic() - began >= 0.2
    assert timed["first_ms"] > 0 and timed["samples"] == 4


def test_ctrl_c_cancels_a_build_and_leaves_no_file(tmp_path):
    nodes = [make_node("Softmax", [f"v{i}"], [f"v{i + 1}"]) for i in range(20000)]
    kind = ("float32", [2, 3])
    path = save(make_model(nodes, {"v0": kind}, {f"v{len(nodes)}": kind}), tmp_path)
    terminal, its_end = pty.openpty()
    process = subprocess.Popen([TENON, "build", path, "-o", tmp_path / "plan"], stderr=its_end)
    os.close(its_end)  # so that reading fails, and does not hang, if the build ends with no bar
    shown = b""
    while b"%" not in shown:  # the progress bar
        shown += os.read(terminal, 100)
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130
    assert b"cancelled" in os.read(terminal, 1 << 16)
    assert list(tmp_path.iterdir()) == [path]
    os.close(terminal)


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_a_plan_on_stdout_has_nothing_after_it(tmp_path, form):
    onnx.save(convolution(), tmp_path / "m.onnx")
    build = ["build", tmp_path / "m.onnx", "--backend=cpu", "--level=0", *form, "-o"]
    assert "fp32" in tenon(*build, tmp_path / "m.plan").stdout
    piped = subprocess.run([TENON, *build, "/dev/stdout"], capture_output=True, check=True)
    assert piped.stdout == (tmp_path / "m.plan").read_bytes()
    assert b"fp32" in piped.stderr

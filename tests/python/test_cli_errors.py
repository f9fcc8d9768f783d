"""Bad arguments and bad files each give one clear message, the right exit code, and no output."""

import shlex
import shutil

import numpy as np
import onnx
import pytest
from onnx.helper import make_node

from harness import STAND_IN, make_model, tenon

KIND = ("float32", [2, 3])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("errors")
    weights = {"w": np.ones((2, 3), np.float32)}
    add = make_model([make_node("Add", ["x", "w"], ["y"])], {"x": KIND}, {"y": KIND}, weights)
    onnx.save(add, folder / "add.onnx")
    strange = [make_node("Frobnicate", ["x"], ["t"]), make_node("Twiddle", ["t"], ["y"])]
    onnx.save(make_model(strange, {"x": KIND}, {"y": KIND}), folder / "strange.onnx")
    byte = ("uint8", [2, 3])
    copy = make_model([make_node("Identity", ["x"], ["y"])], {"x": byte}, {"y": byte})
    onnx.save(copy, folder / "bytes.onnx")
    tenon("build", "add.onnx", "-o", "add.plan", "--backend", "cpu", cwd=folder)
    np.save(folder / "x.npy", np.full((2, 3), 0.5, np.float32))
    np.save(folder / "wide.npy", np.ones((2, 4), np.float32))
    np.save(folder / "text.npy", np.array(["a"]))
    np.save(folder / "deep.npy", np.ones([1] * 9))
    np.savez(folder / "x.npz", x=np.ones(3))
    for name in ("add.onnx", "add.plan", "x.npy"):
        data = (folder / name).read_bytes()
        (folder / f"cut-{name}").write_bytes(data[: len(data) - 20])
    array = (folder / "x.npy").read_bytes()
    (folder / "huge.npy").write_bytes(array.replace(b"3), }" + b" " * 18, b"9" * 19 + b"), }"))
    (folder / "empty.onnx").touch()
    (folder / "page.onnx").write_text("<!DOCTYPE html><html>Not found</html>")
    return folder


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("frobnicate", "unknown command 'frobnicate'"),
        ("run", "usage: tenon run MODEL"),
        ("run add.onnx extra", "unexpected argument 'extra'"),
        ("run add.onnx --nonsense", "unknown option '--nonsense'"),
        ("run add.onnx --threads", "--threads needs a value"),
        ("run add.onnx --threads 2x", "whole number from 0 to 1024, not '2x'"),
        ("run add.onnx --backend tpu", "auto|cpu|cuda|tensorrt, not 'tpu'"),
        ("run add.onnx --json=yes", "--json takes no value"),
        ("check . --rtol nan", "not 'nan'"),
        ("check nowhere", "'nowhere' is not a folder"),
        ("inspect missing.onnx", "'missing.onnx': No such file"),
        ("inspect .", "a folder"),
        ("inspect empty.onnx", "empty.onnx"),
        ("inspect page.onnx", "page.onnx"),
        ("build cut-add.onnx -o out", "cut-add.onnx"),
        ("build strange.onnx -o out", "Frobnicate"),
        ("build add.onnx", "-o PLAN"),
        ("build add.onnx -o ./add.onnx", "would replace the input"),
        ("build add.onnx -o plans/", "name a file, not a folder"),
        ("build add.onnx -o -", "/dev/stdout"),
        ("build add.onnx -o --json", "--output needs a value"),
        ("build add.plan -o out", "is a plan already"),
        ("build add.onnx -o x.npy/out", "cannot write 'x.npy/out'"),
        ("build add.onnx -o out --shape z=1", "no input 'z'"),
        ("build add.onnx -o out --shape 2x", "'2x' is not a shape"),
        ("build add.onnx -o out --shape 2x3:2x3", "MIN:OPT:MAX"),
        ("build add.onnx -o out --shape 2x4", "'x'"),
        ("build add.onnx -o out --shape 1x1x1x1x1x1x1x1x1", "rank 8"),
        ("build add.onnx -o out --io-format fp12", "'fp12' is no type or layout"),
        ("build add.onnx -o out --meta key", "KEY=VALUE"),
        ("build add.onnx -o out --arch 8.6", "--arch takes a list"),
        ("build add.onnx -o out --timing-cache x.npy", "cannot use 'x.npy'"),
        ("bench cut-add.plan", "cut-add.plan"),
        ("bench add.plan --shape z=1", "'z'"),
        ("run add.onnx -o out", "the input 'x' (float32, 2x3) is missing"),
        ("run add.onnx -o out -i z=x.npy", "no input 'z'"),
        ("run add.onnx -o out -i x.npy -i x=x.npy", "given twice"),
        ("run add.onnx -o out -i wide.npy", "'x'"),
        ("run add.plan -o out -i missing.npy", "'missing.npy': No such file"),
        ("run add.plan -o out -i cut-x.npy", "cut short"),
        ("run add.plan -o out -i huge.npy", "cut short"),
        ("run add.plan -o out -i deep.npy", "rank 8"),
        ("run add.plan -o out -i text.npy", "its type 'U1'"),
        ("run add.plan -o out -i x.npz", "an archive"),
        ("run add.plan -o out -i add.onnx", "not a NumPy"),
        ("run bytes.onnx -o out -i x.npy", "uint8 cannot hold the float32 value 0.5"),
    ],
)
def test_bad_input_exits_with_2(folder, command, message):
    before = set(folder.iterdir())
    process = tenon(*shlex.split(command), status=2, cwd=folder)
    assert process.stdout == ""
    assert len(process.stderr.splitlines()) == 1
    assert message in process.stderr
    assert set(folder.iterdir()) == before


def test_inspect_lists_all_that_is_unsupported(folder):
    problems = tenon("inspect", folder / "strange.onnx", status=2).stdout.split("Unsupported")[1]
    assert "Frobnicate" in problems and "Twiddle" in problems


@pytest.mark.parametrize("command", ["run add.onnx -i x.npy", "bench add.onnx", "check . ."])
def test_cuda_without_a_gpu_says_what_is_missing(folder, command):
    hidden = {"CUDA_VISIBLE_DEVICES": ""}
    options = ["--backend", "cuda", *(["--model", "add.onnx"] if "check" in command else [])]
    process = tenon(*command.split(), *options, status=3, cwd=folder, environment=hidden)
    assert len(process.stderr.splitlines()) == 1
    assert any(word in process.stderr for word in ("driver", "GPU"))


@pytest.mark.parametrize(
    "command", ["bench add.onnx --trace add.onnx", "trtexec --onnx=add.onnx --saveEngine=add.onnx"]
)
def test_no_output_replaces_the_model(folder, command):
    before = (folder / "add.onnx").read_bytes()
    process = tenon(*command.split(), "--backend=cpu", status=None, cwd=folder)
    assert process.returncode > 0 and "replace the input" in process.stdout + process.stderr
    assert (folder / "add.onnx").read_bytes() == before


def test_an_inputs_path_may_hold_an_equals_sign(folder, tmp_path):
    np.save(tmp_path / "rate=1.npy", np.ones((2, 3)))
    assert "[2, 2," in tenon("run", folder / "add.plan", "-i", tmp_path / "rate=1.npy").stdout


def test_a_gpu_plan_without_a_gpu_names_the_way_out(folder, tmp_path):
    plan, hidden = tmp_path / "gpu.plan", {"CUDA_VISIBLE_DEVICES": ""}
    built = tenon("build", folder / "add.onnx", "-o", plan, "--arch", 86, status=None)
    if "NVRTC" in built.stderr and built.returncode == 3:
        pytest.skip("needs NVRTC")
    run = ["run", plan, "-i", folder / "x.npy"]
    assert "--backend cpu" in tenon(*run, status=3, environment=hidden).stderr
    assert "[1.5," in tenon(*run, "--backend", "cpu", environment=hidden).stdout


def test_nvrtcs_built_ins_are_sought_beside_a_relative_path(tmp_path):
    shutil.copytree(STAND_IN["LD_LIBRARY_PATH"], tmp_path / "compiler")
    environment = {"TENON_NVRTC": "compiler/libcuda.so.1", "LD_DEBUG": "files"}
    log = tenon("doctor", environment=environment, cwd=tmp_path).stderr
    assert "file=compiler/libnvrtc-builtins.so.12.99" in log

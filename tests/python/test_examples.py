"""The examples, which check their own results: profiler and progress_monitor are cases A1 to A7."""

import subprocess

import numpy as np
import onnx
import pytest
from onnx.helper import make_node

from harness import REPOSITORY, TENON, make_model, run_model, tenon

BUILT = TENON.parents[1] / "examples"
NEED_A_MODEL = {"build_plan", "onnx_infer", "yolov5"}
KIND = ("float32", ["n", 2])


def run_example(name, *arguments):
    process = subprocess.run([BUILT / name, *arguments], capture_output=True, text=True)
    assert process.returncode == 0, process.stdout + process.stderr
    assert process.stdout.endswith("Passed=True\n")
    return process.stdout


@pytest.mark.parametrize(
    "name",
    sorted({path.stem for path in REPOSITORY.glob("examples/*.c")} - NEED_A_MODEL),
)
def test_example_passes(name):
    run_example(name)


def test_onnx_infer_prints_the_outputs_of_a_model_and_of_its_plan(tmp_path):
    model = make_model([make_node("Sigmoid", ["x"], ["y"])], {"x": KIND}, {"y": KIND})
    onnx.save(model, tmp_path / "m.onnx")
    run_example("build_plan", tmp_path / "m.onnx", tmp_path / "m.plan")
    for name in ["m.onnx", "m.plan"]:
        printed = run_example("onnx_infer", tmp_path / name)
        assert "Output=y Type=float32 Shape=1x2 First=0.5\n" in printed


def test_the_plugin_example_is_also_a_library_for_the_tool(tmp_path, backend):
    library, path, plan = tmp_path / "deadband.so", tmp_path / "m.onnx", tmp_path / "m.plan"
    source = [f"-I{REPOSITORY}/include", REPOSITORY / "examples/plugin.c"]
    subprocess.run(["cc", "-shared", "-fPIC", *source, "-o", library], check=True)
    node = make_node("Deadband", ["x"], ["y"], domain="example", amount=2.0)
    model = make_model([node], {"x": KIND}, {"y": KIND})
    model.opset_import.add(domain="example", version=1)
    onnx.save(model, path)
    assert "Deadband" in tenon("inspect", path, status=2).stdout.split("Unsupported")[1]
    tenon("inspect", path, "--plugin", library)
    tenon("trtexec", f"--onnx={path}", f"--saveEngine={plan}", f"--staticPlugins={library}",
          f"--backend={backend}", "--skipInference")  # fmt: skip
    (got,) = run_model(plan, {"x": np.array([[1, 5]], np.float32)}, "--plugin", library)
    assert got.tolist() == [[0, 3]]

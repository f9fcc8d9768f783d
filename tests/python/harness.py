"""Drives the built `tenon` program from tests, and makes the files that it reads."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper

REPOSITORY = Path(__file__).resolve().parents[2]
SHARED = REPOSITORY.parent / "shared"
TENON = Path(os.environ.get("TENON", REPOSITORY / "build/bin/tenon")).resolve()
# In this environment the program's CUDA is the stand-in of tests/stand_in/, which computes nothing.
STAND_IN = {"LD_LIBRARY_PATH": str(TENON.parents[1] / "stand-in"), "TENON_NVRTC": "libcuda.so.1"}


def tenon(*arguments, status=0, environment=None, cwd=None, through=()):
    """Runs the program, which must exit with `status` (None: any), and returns the process.

    `through` is a command that runs it, such as `prlimit`.
    """
    process = subprocess.run(
        [*through, TENON, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env={**os.environ, **(environment or {})},
        cwd=cwd,
        timeout=900,
    )
    assert status in (None, process.returncode), (
        f"exit {process.returncode}\n{process.stdout[-4000:]}{process.stderr[-4000:]}"
    )
    return process


def value_info(name, dtype, shape):
    """A graph input or output. A string in `shape` is a dynamic dimension; None is any shape."""
    return helper.make_tensor_value_info(
        name, helper.np_dtype_to_tensor_dtype(np.dtype(dtype)), shape
    )


def make_model(nodes, inputs, outputs, weights=None, opset=17):
    """`inputs` and `outputs` map a name to (dtype, shape); `weights` maps a name to an array."""
    graph = helper.make_graph(
        nodes,
        "test",
        [value_info(name, *kind) for name, kind in inputs.items()],
        [value_info(name, *kind) for name, kind in outputs.items()],
        [numpy_helper.from_array(np.asarray(a), name) for name, a in (weights or {}).items()],
    )
    return helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", opset)])


def write_case(folder, model, *data_sets):
    """Writes a folder for `tenon check`. A data set is (input arrays, output arrays), in order."""
    folder.mkdir(parents=True)
    onnx.save(model, folder / "model.onnx")
    for number, (inputs, outputs) in enumerate(data_sets):
        data = folder / f"test_data_set_{number}"
        data.mkdir()
        for role, arrays in (("input", inputs), ("output", outputs)):
            for index, array in enumerate(arrays):
                tensor = numpy_helper.from_array(np.asarray(array))
                onnx.save_tensor(tensor, data / f"{role}_{index}.pb")
    return folder


def run_model(model, feed, *options, environment=None):
    """What `tenon run` gives. `model` is a ModelProto or a path; `feed` maps names to arrays."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if isinstance(model, onnx.ModelProto):
            onnx.save(model, folder / "model.onnx")
            model = folder / "model.onnx"
        inputs = []
        for index, (name, array) in enumerate(feed.items()):
            np.save(folder / f"input_{index}.npy", array)
            inputs += ["--input", f"{name}={folder}/input_{index}.npy"]
        tenon("run", model, *inputs, "--output-dir", folder, *options, environment=environment)
        count = len(list(folder.glob("output_*.npy")))
        return [np.load(folder / f"output_{index}.npy") for index in range(count)]


def run_onnxruntime(model, feed):
    """The oracle's outputs, with its own graph optimisations off."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    source = model.SerializeToString() if isinstance(model, onnx.ModelProto) else str(model)
    return onnxruntime.InferenceSession(source, options, ["CPUExecutionProvider"]).run(None, feed)


def failed_cases(folders, *options):
    """Runs many folders through one `tenon check`; maps each failing one's name to its report."""
    process = tenon("check", "--json", "--quiet", *options, *folders, status=None)
    assert process.returncode in (0, 1), process.stderr[-4000:]
    cases = json.loads(process.stdout)["cases"]
    assert len(cases) == len(folders)
    return {Path(case["case"]).name: case for case in cases if not case["passed"]}


def check_cases(folders, *options):
    """The same, where all must pass."""
    failed = failed_cases(folders, *options)
    assert not failed, "\n".join(f"{name}: {case['message']}" for name, case in failed.items())

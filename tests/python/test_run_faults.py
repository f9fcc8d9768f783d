"""What goes wrong while a model runs: bad indices, a GPU's fault, and a Loop that never ends."""

import contextlib
import os
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx.helper import make_node

from harness import STAND_IN, TENON, failed_cases, make_model, tenon, write_case


def ones(*shape):
    return np.ones(shape, np.float32)


def index(*shape):
    """Stands for indices of that shape."""
    return np.zeros(shape, np.int64)


# Each has an operator, its inputs, its attributes, and the length of the axis that is indexed.
INDEXERS = {
    "take": ("Gather", [ones(5), index(3)], {}, 5),
    "embed": ("Gather", [ones(5, 64), index(2, 3)], {}, 5),
    "columns": ("Gather", [ones(3, 5), index(40)], {"axis": 1}, 5),
    "nothing": ("Gather", [ones(0, 2), index(1)], {}, 0),
    "elements": ("GatherElements", [ones(2, 5), index(2, 3)], {"axis": 1}, 5),
    "gather-nd": ("GatherND", [ones(4, 5, 3), index(2, 2)], {}, 5),
    "batched": ("GatherND", [ones(2, 5, 3), index(2, 1)], {"batch_dims": 1}, 5),
    "scatter": ("ScatterElements", [ones(2, 5), index(2, 1), ones(2, 1)], {"axis": 1}, 5),
    "sum": ("ScatterElements", [ones(5), index(3), ones(3)], {"reduction": "add"}, 5),
    "scatter-nd": ("ScatterND", [ones(4, 5, 3), index(1, 2), ones(1, 3)], {}, 5),
    "rows": ("ScatterND", [ones(5, 32), index(2, 1), ones(2, 32)], {"reduction": "mul"}, 5),
    "unpool": ("MaxUnpool", [ones(1, 1, 2), index(1, 1, 2)], {"kernel_shape": [2]}, 3),
    "regions": ("RoiAlign", [ones(2, 1, 4, 4), ones(1, 4), index(1)], {}, 2),
    "loss": ("NegativeLogLikelihoodLoss", [ones(2, 5), index(2)], {}, 5),
    "entropy": ("SoftmaxCrossEntropyLoss", [ones(2, 5), index(2)], {}, 5),
}


def test_an_index_out_of_range_is_reported_with_its_layer(backend, tmp_path):
    folders = []
    for name, (operator, arrays, attributes, length) in INDEXERS.items():
        feed = {f"x{i}": array for i, array in enumerate(arrays)}
        nodes = [make_node(operator, list(feed), ["y"], "culprit", **attributes)]
        kinds = {key: (array.dtype, array.shape) for key, array in feed.items()}
        model = make_model(nodes, kinds, {"y": ("float32", None)})
        # The large ones are 0 once they are cut to 32 bits, or multiplied by an element's size.
        for bad in [length, -length - 1, 2**32, 2**62, -(2**63)]:
            inputs = [array.copy() for array in arrays]
            next(array for array in inputs if array.dtype == np.int64).flat[-1] = bad
            folders.append(write_case(tmp_path / f"{name}{bad}", model, (inputs, [ones()])))
    failed = failed_cases(folders, "--backend", backend, "--level", 0)
    messages = {folder.name: failed[folder.name]["message"] for folder in folders}
    assert not {
        name: message
        for name, message in messages.items()
        if "culprit" not in message or "out of range" not in message
    }


def test_a_gpu_fault_exits_with_3_and_tenon_sync_names_its_layer(tmp_path):
    nodes = [make_node("Softmax", [f"t{i}"], [f"t{i + 1}"], f"step{i}") for i in range(3)]
    kind = ("float32", [4])
    onnx.save(make_model(nodes, {"t0": kind}, {"t3": kind}), tmp_path / "model.onnx")
    np.save(tmp_path / "x.npy", ones(4))
    run = ["run", "model.onnx", "-i", "x.npy", "--backend=cuda", "--level=0", "--no-cache"]
    faulty = STAND_IN | {"STAND_IN_FAULT_AFTER": "1"}
    assert "TENON_SYNC=1" in tenon(*run, status=3, cwd=tmp_path, environment=faulty).stderr
    stepped = tenon(*run, status=3, cwd=tmp_path, environment=faulty | {"TENON_SYNC": "1"})
    assert "layer 'step1'" in stepped.stderr


ENDLESS = """<ir_version: 8, opset_import: ["" : 17]> endless (float[1] x) => (float[1] y) {
    go = Constant<value = bool {1}>()
    y = Loop(, go, x) <body = body (int64 i, bool going, float[1] a) => (bool again, float[1] b) {
        again = Identity(going)
        b = Neg(a)
    }>
}"""


def processor_ticks(group):
    """Maps each live process of the group to the time that it has run."""
    ticks = {}
    for file in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            fields = file.read_text().rpartition(")")[2].split()
            if int(fields[2]) == group and fields[0] != "Z":
                ticks[file.parent.name] = int(fields[11])
    return ticks


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize(
    "command",
    [
        "run a/model.onnx -i a/test_data_set_0/input_0.pb --output-dir new",
        "bench a/model.onnx --trace new/trace.json",
        "check a b",
        "trtexec --onnx=a/model.onnx",
    ],
)
def test_ctrl_c_ends_an_endless_loop(tmp_path, command):
    for name in "ab":
        write_case(tmp_path / name, onnx.parser.parse_model(ENDLESS), ([ones(1)], [ones(1)]))
    process = subprocess.Popen(
        [TENON, *command.split(), "--backend=cpu"], cwd=tmp_path, start_new_session=True
    )
    try:
        wait_until(lambda: max(processor_ticks(process.pid).values()) >= 20)
        process.send_signal(signal.SIGINT)  # to the first process alone: its workers must follow
        wait_until(lambda: not processor_ticks(process.pid))
    finally:
        os.killpg(process.pid, signal.SIGKILL)
    assert process.wait() not in (0, -signal.SIGKILL)
    assert not (tmp_path / "new").exists()

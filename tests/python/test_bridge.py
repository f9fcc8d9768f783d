"""`--backend tensorrt`, on the stand-ins for the driver and for the bridge."""

import json
import struct

import numpy as np
import onnx
import pytest
from onnx.helper import make_node

from harness import STAND_IN, TENON, make_model, run_model, tenon

BRIDGE = TENON.parents[1] / "stand-in/bridge.so"
BRIDGED = STAND_IN | {"TENON_TENSORRT_BRIDGE": str(BRIDGE), "TENON_NVRTC": "absent"}
X = np.array([[1, -2], [-3, 4]], np.float32)
TENSORRT = ["--backend=tensorrt", "--shape=1x2:2x2:4x2"]


@pytest.fixture
def model(tmp_path):
    kind = ("float32", ["n", 2])
    made = make_model([make_node("Neg", ["x"], ["y"])], {"x": kind}, {"y": kind})
    onnx.helper.set_model_props(made, {"author": "a test"})
    onnx.save(made, tmp_path / "m.onnx")
    return tmp_path / "m.onnx"


def test_a_plan_keeps_the_engine_and_can_be_rebuilt_without_it(model):
    plan = model.with_suffix(".plan")
    built = tenon("build", model, "-o", plan, *TENSORRT, "--precision=fp16", environment=BRIDGED)
    assert "the stand-in builds at precision 2" in built.stderr
    described = tenon("inspect", plan).stdout
    assert "tensorrt" in described and "a test" in described
    assert np.array_equal(run_model(plan, {"x": X}, environment=BRIDGED)[0], -X)
    assert np.array_equal(run_model(plan, {"x": X}, "--backend=cpu")[0], -X)


@pytest.mark.parametrize(
    "prefix", [b"", struct.pack("<I", 15) + b'{"task": "det"}'], ids=["bare", "ultralytics"]
)
def test_an_engine_file_runs_and_is_timed(model, prefix):
    plan, engine = model.with_suffix(".plan"), model.with_suffix(".engine")
    tenon("build", model, "-o", plan, "--backend=cpu", TENSORRT[1])
    engine.write_bytes(prefix + b"ftrt" + plan.read_bytes())
    assert np.array_equal(run_model(engine, {"x": X}, environment=BRIDGED)[0], -X)
    timed = tenon("bench", engine, "--profile", "--warmup=0", "-n", 3, environment=BRIDGED)
    assert "all of it" in timed.stdout and "TensorRT" in timed.stderr
    assert "floors are unknown" in timed.stderr

    assert "bridge did not load" in tenon("bench", engine, status=3).stderr
    engine.write_bytes(prefix + b"ftrt" + b"from another version")
    assert "stand-in: not a Tenon" in tenon("bench", engine, environment=BRIDGED, status=2).stderr


@pytest.mark.parametrize(
    ("options", "words"),
    [(TENSORRT[:1], "input 'x' is dynamic"), ([*TENSORRT, "--io-format=fp16"], "tensor formats")],
)
def test_what_tensorrt_cannot_take_is_named(model, options, words):
    plan = model.with_suffix(".plan")
    refused = tenon("build", model, "-o", plan, *options, environment=BRIDGED, status=2)
    assert words in refused.stderr and not plan.exists()


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({}, None),
        ({"STAND_IN_REFUSES": "1"}, "found another version"),
        ({"TENON_TENSORRT_BRIDGE": "libm.so.6"}, "lacks tn_bridge_open"),
        ({"TENON_TENSORRT_BRIDGE": "/no/bridge.so"}, "TENON_TENSORRT_BRIDGE does not load"),
        ({"TENON_TENSORRT_BRIDGE": ""}, "build bridges/tensorrt"),
    ],
)
def test_the_doctor_says_what_it_found(changes, reason):
    text = tenon("doctor", environment=BRIDGED | changes).stdout
    assert "not been run against the real library" in text and (reason or "10.12.3") in text
    found = json.loads(tenon("doctor", "--json", environment=BRIDGED | changes).stdout)
    assert found["backends"]["tensorrt"]["available"] == (reason is None)

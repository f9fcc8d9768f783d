"""`tenon compare` names the layer where accuracy is lost."""

import json

import numpy as np
import onnx
import pytest
from onnx.helper import make_node

from harness import make_model, tenon


@pytest.fixture
def model(tmp_path):
    """Four products of 1, 1e3, 1e6 and 1e3 times the input: FP16 cannot hold the third."""
    names = ["first", "second", "too large", "last"]
    nodes = [make_node("MatMul", [f"v{i}", f"w{i}"], [f"v{i + 1}"], n) for i, n in enumerate(names)]
    weights = {
        f"w{i}": np.full((8, 8), g / 8, np.float32) for i, g in enumerate([1, 1e3, 1e3, 1e-3])
    }
    kind = ("float32", [2, 8])
    onnx.save(make_model(nodes, {"v0": kind}, {"v4": kind}, weights), tmp_path / "m.onnx")
    np.save(tmp_path / "x.npy", np.full((2, 8), 1.0003, np.float32))
    return [tmp_path / "m.onnx", "--input", tmp_path / "x.npy"]


def compare(*arguments, status):
    return json.loads(tenon("compare", *arguments, "--json", status=status).stdout)


def test_fp32_follows_the_reference_layer_by_layer(model, backend):
    report = compare(*model, "--backend", backend, status=0)
    assert report["first_fault"] is None
    assert [row["layer"] for row in report["layers"]] == ["first", "second", "too large", "last"]
    assert [row["largest"] for row in report["layers"]] == pytest.approx(
        [1, 1e3, 1e6, 1e3], rel=1e-3
    )


def test_drift_is_measured(model, backend):
    options = ["--backend", backend, "--io-format", "v0=fp16", "--max-error", 1e-4]
    fault = compare(*model, *options, status=1)["first_fault"]
    assert (fault["tensor"], fault["fault"]) == ("v1", "drift")
    assert fault["error"] == pytest.approx(3e-4, rel=0.01)  # FP16 rounds the input to 1
    assert "drift in 'first" in tenon("compare", *model, *options, status=1).stdout


def test_an_overflow_in_fp16_is_named_and_the_advice_mends_it(model, backend):
    if backend == "cpu":
        pytest.skip("the CPU computes FP16 in FP32")
    fault = compare(*model, "--backend", backend, "--precision", "fp16", status=1)["first_fault"]
    assert (fault["layer"], fault["fault"]) == ("too large", "infinity")
    assert "--precision bf16" in fault["advice"]
    compare(*model, "--backend", backend, "--precision", "bf16", status=0)

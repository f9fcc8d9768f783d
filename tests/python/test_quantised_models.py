"""Models with QuantizeLinear and DequantizeLinear run on integers, and give what they specify."""

import numpy as np
import onnx
import pytest
from onnx.helper import make_node
from onnxruntime import quantization
from onnxruntime.quantization import QuantType

from harness import make_model, run_model, run_onnxruntime, tenon
from quantised_support import (
    PRODUCTS,
    integer_products,
    relative_error,
    residual_network,
    samples,
    stored_types,
)


class Reader(quantization.CalibrationDataReader):
    def __init__(self):
        self.feeds = ({"x": x} for x in samples(4))

    def get_next(self):
        return next(self.feeds, None)


def build(model, folder, backend):
    onnx.save(model, folder / "model.onnx")
    options = ["--backend", backend, "--level", 0, "--no-fallback"]
    tenon("build", folder / "model.onnx", "-o", folder / "model.plan", *options)
    return folder / "model.plan"


@pytest.mark.parametrize(
    ("activations", "weights", "per_channel"),
    [(QuantType.QInt8, QuantType.QInt8, True), (QuantType.QUInt8, QuantType.QUInt8, False)],
)
def test_a_statically_quantised_network(tmp_path, backend, activations, weights, per_channel):
    onnx.save(residual_network(), tmp_path / "float.onnx")
    quantization.quantize_static(
        tmp_path / "float.onnx",
        tmp_path / "quantised.onnx",
        Reader(),
        per_channel=per_channel,
        activation_type=activations,
        weight_type=weights,
    )
    model = onnx.load(tmp_path / "quantised.onnx")
    plan = build(model, tmp_path, backend)
    assert integer_products(plan) == PRODUCTS
    stored = stored_types(plan)
    assert all("int8" in stored[name] for name in [*PRODUCTS[:-1], "pool"])

    feed = {"x": samples(1, seed=2)[0]}
    # A sum that lies half way between two steps may round either way.
    assert relative_error(run_model(plan, feed), run_onnxruntime(model, feed)) < 5e-3


@pytest.mark.parametrize("form", ["QLinear", "Integer"])
def test_quantised_operators_run_on_integers(tmp_path, backend, form):
    files = tmp_path / "float.onnx", tmp_path / "quantised.onnx"
    onnx.save(residual_network(), files[0])
    unsigned = {"weight_type": QuantType.QUInt8}
    if form == "QLinear":
        quantization.quantize_static(*files, Reader(), quantization.QuantFormat.QOperator,
                                     activation_type=QuantType.QUInt8, **unsigned)  # fmt: skip
    else:
        quantization.quantize_dynamic(*files, **unsigned)
    model = onnx.load(files[1])
    assert any(form in node.op_type for node in model.graph.node)
    plan = build(model, tmp_path, backend)
    assert len(integer_products(plan)) >= len(PRODUCTS)
    feed = {"x": samples(1, seed=2)[0]}
    assert relative_error(run_model(plan, feed), run_onnxruntime(model, feed)) < 0.02


# The operator, the shapes of x and w, w's quantised axis, attributes, and whether it runs on
# integers.
FORMS = {
    "conv of one axis": ("Conv", [2, 5, 9], [7, 5, 3], 0, {"pads": [2, 1]}, True),
    "wide groups": ("Conv", [1, 32, 5, 5], [6, 16, 3, 3], 0, {"group": 2, "pads": [1] * 4}, True),
    "batched rows": ("MatMul", [2, 3, 70], [70, 90], 1, {}, True),
    "thousands of channels": ("Gemm", [2, 4], [4100, 4], 0, {"transB": 1}, True),
    "depthwise": ("Conv", [1, 8, 5, 5], [8, 1, 3, 3], 0, {"group": 8}, True),
    "transposed": ("ConvTranspose", [1, 8, 3, 3], [8, 5, 3, 3], 1, {}, False),
    "scales along the sum": ("MatMul", [3, 6], [6, 6], 0, {}, False),
}


@pytest.mark.parametrize("form", FORMS)
def test_float_weights_that_the_model_quantises(tmp_path, backend, form):
    kind, x_shape, w_shape, axis, attributes, on_integers = FORMS[form]
    random = np.random.default_rng(3)
    weights = {
        "w": random.normal(0, 1, w_shape).astype(np.float32),
        "ws": random.uniform(0.02, 0.04, w_shape[axis]).astype(np.float32),
        "wz": random.integers(-9, 9, w_shape[axis], np.int8),
        "xs": np.float32(0.03),
        "xz": np.uint8(100),
    }
    nodes = [
        make_node("QuantizeLinear", ["x", "xs", "xz"], ["xq"]),
        make_node("DequantizeLinear", ["xq", "xs", "xz"], ["xd"]),
        make_node("QuantizeLinear", ["w", "ws", "wz"], ["wq"], axis=axis),
        make_node("DequantizeLinear", ["wq", "ws", "wz"], ["wd"], axis=axis),
        make_node(kind, ["xd", "wd"], ["y"], "product", **attributes),
    ]
    model = make_model(nodes, {"x": ("float32", x_shape)}, {"y": ("float32", None)}, weights)
    plan = build(model, tmp_path, backend)
    assert integer_products(plan) == (["product"] if on_integers else [])
    feed = {"x": random.normal(0, 1, x_shape).astype(np.float32)}
    assert relative_error(run_model(plan, feed), run_onnxruntime(model, feed)) < 1e-5

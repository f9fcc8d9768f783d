"""What the CPU does for itself: its choice of layers for INT8, BF16, and dynamic quantisation."""

import json

import ml_dtypes
import numpy as np
import onnx
import pytest
from onnx.helper import make_node

from harness import make_model, run_model, run_onnxruntime, tenon
from quantised_support import integer_products, layers_of, relative_error

X = np.random.default_rng(0).normal(0, 1, [1, 64, 40, 40]).astype(np.float32)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data").mkdir()
    np.save("data/x.npy", X)


@pytest.fixture
def isa(request, monkeypatch):
    monkeypatch.setenv("TENON_CPU_ISA", request.param)
    if json.loads(tenon("doctor", "--json").stdout)["backends"]["cpu"]["isa"] != request.param:
        pytest.skip(f"this CPU lacks {request.param}")


def convolutions(**shapes):
    """A chain of them from x, named as their weights are."""
    random, nodes, weights, x = np.random.default_rng(1), [], {}, "x"
    for name, shape in shapes.items():
        spread = np.prod(shape[1:]) ** -0.5
        weights[f"{name}.w"] = random.normal(0, spread, shape).astype(np.float32)
        window = {"pads": [shape[2] // 2] * 4, "group": shape[0] if shape[1] == 1 else 1}
        nodes.append(make_node("Conv", [x, f"{name}.w"], [x := f"{name}.y"], name, **window))
    return make_model(nodes, {"x": ("float32", X.shape)}, {x: ("float32", None)}, weights)


def build(model, *options):
    onnx.save(model, "m.onnx")
    tenon("build", "m.onnx", "-o", "m.plan", "--backend", "cpu", *options)
    return [layer["TacticName"] for layer in layers_of("m.plan") if layer["LayerType"] != "map"]


def test_winograd_can_be_turned_off():
    model = convolutions(square=[64, 64, 3, 3])
    assert build(model)[0].startswith("winograd")
    assert build(model, "--no-winograd") == ["conv"]


@pytest.mark.parametrize(
    ("isa", "options", "wanted"),
    [
        ("avx512vnni", [], ["square", "wide", "narrowing"]),
        ("avx2", [], ["wide"]),  # Winograd's method saves more
        ("avx2", ["--no-winograd"], ["square", "wide"]),
        ("avx2", ["--layer-precision=expanding=int8"], ["wide", "expanding"]),
    ],
    indirect=["isa"],
)
def test_a_layer_that_int8_would_slow_stays_as_it_was(isa, options, wanted):
    model = convolutions(
        square=[64, 64, 3, 3],
        wide=[256, 64, 1, 1],
        narrowing=[8, 256, 1, 1],
        expanding=[64, 8, 1, 1],
        depthwise=[64, 1, 3, 3],
    )
    build(model, "--precision", "int8", "--calibrate", "data", *options)
    assert integer_products("m.plan") == wanted
    assert relative_error(run_model("m.plan", {"x": X}), run_onnxruntime(model, {"x": X})) < 0.05


def as_bfloat16(array):
    return array.astype(ml_dtypes.bfloat16).astype(np.float32)


@pytest.mark.parametrize("isa", ["avx512bf16"], indirect=True)
def test_bf16_rounds_the_factors_and_nothing_else(isa):
    model = convolutions(product=[40, 64, 5, 5])
    assert build(model, "--precision=bf16", "--layer-precision=product=fp32") == ["conv"]
    assert build(model, "--layer-precision=product=bf16") == ["narrow_conv bf16"]
    assert build(model, "--precision=bf16") == ["narrow_conv bf16"]
    weights = model.graph.initializer[0]
    rounded = as_bfloat16(onnx.numpy_helper.to_array(weights))
    weights.CopyFrom(onnx.numpy_helper.from_array(rounded, weights.name))
    wanted = run_onnxruntime(model, {"x": as_bfloat16(X)})
    assert relative_error(run_model("m.plan", {"x": X}), wanted) < 1e-6


def test_dynamic_quantisation_takes_two_passes_and_is_exact():
    weights = {
        "w": np.random.default_rng(2).integers(0, 256, [24, 64, 3, 3], np.uint8),
        "wz": np.uint8(171),
        "identity": np.eye(64, dtype=np.float32).reshape(64, 64, 1, 1),
    }
    nodes = [
        make_node("Conv", ["x", "identity"], ["copy"]),
        make_node("DynamicQuantizeLinear", ["copy"], ["q", "scale", "zero"]),
        make_node("ConvInteger", ["q", "w", "zero", "wz"], ["y"], pads=[1] * 4),
    ]
    model = make_model(nodes, {"x": ("float32", X.shape)}, {"y": ("int32", None)}, weights)
    _, range_pass, product = build(model)
    assert range_pass == "range"
    assert product.endswith("with quantise")
    np.testing.assert_array_equal(run_model("m.plan", {"x": X}), run_onnxruntime(model, {"x": X}))

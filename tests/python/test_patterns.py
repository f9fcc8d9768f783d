"""Attention and normalisation, as exporters spell them, become one layer with the same results."""

import json

import numpy as np
import onnx
import pytest

from harness import check_cases, run_onnxruntime, tenon, write_case

HEADER = '<ir_version: 10, opset_import: ["" : 17]>'
QKV = "float[B, 2, L, 8] q, float[B, 2, 8, S] k, float[B, 2, S, 8] v"
PLAIN = {"B": 2, "L": 3, "S": 5}


def attention(inputs, masking, constants=""):
    """`masking` makes `masked` of `scores`."""
    return f"""g ({inputs}) => (float[] y) <{constants}> {{
        scores = MatMul(q, k)  {masking}  p = Softmax(masked)  y = MatMul(p, v) }}"""


def filled(fill, after="masked = Identity(kept)", keeps="B, 1, L, S"):
    inputs = f"{QKV}, bool[{keeps}] keeps, float[B, 1, 1, S] bias"
    return attention(
        inputs, f"kept = Where(keeps, scores, fill) {after}", f"float fill = {{{fill}}}"
    )


def filled_above_the_scores(keeps):
    """Scores lie around -1e5, so the filled keys get all the weight."""
    return f"""g ({QKV}, bool[{keeps}] keeps) => (float[] y)
            <float fill = {{-1e4}}, float up = {{100}}, float down = {{-125}}> {{
        high = Add(q, up)  low = Add(k, down)  scores = MatMul(high, low)
        masked = Where(keeps, scores, fill)  p = Softmax(masked)  y = MatMul(p, v) }}"""


BESIDE_ANOTHER_MASK = "low = Mul(bias, fill)  masked = Add(kept, low)"


def normalisation(ending):
    return f"""g (float[B, L, 4] x) => (float[] y)
           <float epsilon = {{1e-5}}, float power = {{-0.5}},
            float[4] gamma = {{1, 2, -3, 4}}, float[4] beta = {{5, 0, 7, 1}}, float zero = {{0}}> {{
        mean = ReduceMean<axes = [-1]>(x)  centred = Sub(x, mean)  squares = Mul(centred, centred)
        variance = ReduceMean<axes = [-1]>(squares)  sum = Add(variance, epsilon)
        root = Sqrt(sum)  inverse = Reciprocal(root)  {ending} }}"""


def distributed(g, beta, mean="mean"):
    return normalisation(
        f"g = {g} a = Mul(x, g) b = Mul({mean}, g) c = Sub({beta}, b) y = Add(a, c)"
    )


# Each is a model in ONNX's text form, the layer that it becomes, and the lengths to run it with.
RECOGNISED = {
    "mask_with_lengths_of_its_own": (
        attention(f"{QKV}, float[N, 1, R, C] bias", "masked = Add(scores, bias)"),
        "attention",
        [
            PLAIN | {"N": 2, "R": 3, "C": 5},
            PLAIN | {"N": 1, "R": 1, "C": 1},
            {"B": 1, "L": 1, "S": 5, "N": 3, "R": 4, "C": 5},
        ],
    ),
    "mask_that_stretches_the_keys": (
        attention(
            "float[3, 8] q, float[8, S] k, float[C, 8] v, float[3, C] bias",
            "masked = Add(scores, bias)",
        ),
        "attention",
        [{"S": 4, "C": 4}, {"S": 1, "C": 4}],
    ),
    "heads_that_share_keys": (
        attention(
            "float[B, 2, L, 8] q, float[B, 1, 8, S] k, float[B, 1, S, 8] v",
            "masked = Identity(scores)",
        ),
        "attention",
        [PLAIN],
    ),
    "heads_split_only_for_the_mask": (
        attention(
            "float[6, L, 8] q, float[6, 8, S] k, float[6, S, 8] v, float[3, 1, L, S] bias",
            """joined = Shape(scores)  last = Shape<start = 1>(scores)
            shape = Concat<axis = 0>(heads, last)  split = Reshape(scores, shape)
            sum = Add(split, bias)  masked = Reshape(sum, joined)""",
            "int64[2] heads = {3, 2}",
        ),
        "attention",
        [PLAIN],
    ),
    **{f"fill_{fill}": (filled(fill), "attention", [PLAIN]) for fill in (-1e9, -3.4e38)},
    "mild_fill_of_whole_keys": (filled(-3.0, keeps="B, 1, 1, S"), "attention", [PLAIN]),
    "mild_fill_of_whole_keys_beside_another_mask": (
        filled(-3.0, BESIDE_ANOTHER_MASK, keeps="2, 1, S"),
        "attention",
        [PLAIN],
    ),
    "fill_of_whole_keys_above_the_scores": (
        filled_above_the_scores("B, 1, 1, S"),
        "attention",
        [PLAIN | {"B": 3, "S": 16}],
    ),
    "centred_last": (distributed("Mul(inverse, gamma)", "beta"), "normalise", [PLAIN]),
    "centred_last_with_no_weights": (
        distributed("Identity(inverse)", "zero"),
        "normalise",
        [PLAIN],
    ),
    "root_as_a_power": (
        normalisation("g = Pow(sum, power)  y = Mul(centred, g)"),
        "normalise",
        [PLAIN],
    ),
}

LOOKALIKES = {
    "mild_fill_beside_another_mask": (filled(-1e9, BESIDE_ANOTHER_MASK), "attention", [PLAIN]),
    "fill_above_the_scores": (
        filled_above_the_scores("B, 1, L, S"),
        "attention",
        [PLAIN | {"S": 16}],
    ),
    "fill_that_leaves_weight": (filled(-3.0), "attention", [PLAIN]),
    "shifted_by_no_mean": (distributed("Mul(inverse, gamma)", "beta", "sum"), "normalise", [PLAIN]),
}


def make_feed(model, lengths, random):
    feed = {}
    for port in model.graph.input:
        tensor = port.type.tensor_type
        shape = [lengths.get(dim.dim_param, dim.dim_value) for dim in tensor.shape.dim]
        feed[port.name] = random.normal(size=shape).astype(np.float32)
        if tensor.elem_type == onnx.TensorProto.BOOL:
            feed[port.name] = feed[port.name] > 0
            feed[port.name].reshape(-1, shape[-1])[0] = False  # a query that sees no key
    return feed


@pytest.mark.parametrize("name", RECOGNISED | LOOKALIKES)
def test_pattern(name, backend, tmp_path):
    text, layer, runs = (RECOGNISED | LOOKALIKES)[name]
    model = onnx.parser.parse_model(HEADER + text)
    random = np.random.default_rng(0)
    feeds = [make_feed(model, lengths, random) for lengths in runs]
    data = [(feed.values(), run_onnxruntime(model, feed)) for feed in feeds]
    folder = write_case(tmp_path / name, model, *data)
    options = "--backend", backend, "--level", 0
    check_cases([folder], *options)

    tenon("build", folder / "model.onnx", "-o", tmp_path / "plan", *options)
    layers = json.loads(tenon("inspect", tmp_path / "plan", "--json").stdout)["Layers"]
    assert any(step["LayerType"] == layer for step in layers) == (name in RECOGNISED)

"""Single operators: against ONNX Runtime, for every type, and given what they must refuse."""

from itertools import product

import ml_dtypes
import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper
from onnx.reference import ReferenceEvaluator

import geometry_cases
import microsoft_cases
import operator_cases
import operator_table
from harness import (
    TENON,
    check_cases,
    failed_cases,
    make_model,
    run_model,
    run_onnxruntime,
    write_case,
)
from operator_cases import case, floats, ints, real, whole

GROUPS = operator_cases.GROUPS | geometry_cases.GROUPS | microsoft_cases.GROUPS
BFLOAT16 = helper.tensor_dtype_to_np_dtype(TensorProto.BFLOAT16)
INTEGERS = [np.dtype(f"{sign}int{bits}") for sign in ("", "u") for bits in (8, 16, 32, 64)]
TYPES = [np.dtype(bool), *INTEGERS, BFLOAT16, *map(np.dtype, ["float16", "float32", "float64"])]


def model_of(node, form="static"):
    """The model and its feed. In the form "weights", only the first input is not a constant."""
    names = ["" if array is None else f"x{i}" for i, array in enumerate(node.inputs)]
    arrays = {name: np.asarray(a) for name, a in zip(names, node.inputs, strict=True) if name}
    weights = {name: a for name, a in arrays.items() if form == "weights" and name != "x0"}
    feed = {name: array for name, array in arrays.items() if name not in weights}
    inputs = {
        name: (array.dtype, [None] * array.ndim if form == "dynamic" else array.shape)
        for name, array in feed.items()
    }
    outputs = [f"y{i}" for i in range(node.outputs)]
    nodes = [helper.make_node(node.operator, names, outputs, **node.attributes)]
    model = make_model(nodes, inputs, {}, weights, node.opset)
    if nodes[0].domain:
        model.opset_import.append(helper.make_opsetid(nodes[0].domain, 1))
    model.graph.output.extend(map(helper.make_empty_tensor_value_info, outputs))
    return model, feed


def write_forms(folder, name, node, expected, forms=("static", "dynamic", "weights")):
    for form in forms:
        model, feed = model_of(node, form)
        write_case(folder / f"{name}_{form}", model, (feed.values(), expected))


@pytest.mark.parametrize("group", GROUPS)
def test_agrees_with_onnx_runtime(group, backend, tmp_path):
    for number, node in enumerate(GROUPS[group]):
        write_forms(tmp_path, f"{number}_{node.operator}", node, run_onnxruntime(*model_of(node)))
    check_cases(sorted(tmp_path.iterdir()), "--backend", backend, "--level", 0, "--jobs", 2)


def typed_cases(dtype):
    """Small numbers that every type holds exactly, whose results fit too."""
    low = 0 if dtype.kind in "bu" else -3
    x, y = whole(low, 4, 3, 5).astype(dtype), whole(1, 4, 5).astype(dtype)
    unary = """Abs BitwiseNot Celu Erf Floor Gelu HardSwish Hardmax IsNaN Neg NonZero Not Relu Round
        Sigmoid Sign Softmax Trilu ArgMax ArgMin ReduceL1 ReduceMax ReduceMin ReduceSum"""
    binary = "Add And BitwiseXor Div Equal Greater LessOrEqual MatMul Max Min Mul PRelu Pow Sub"
    yield from (case(operator, x) for operator in unary.split())
    yield from (case(operator, x, y) for operator in binary.split())
    yield case("Mod", x, y, fmod=int(dtype.kind not in "iu"))
    yield case("BitShift", x, y, direction="LEFT")
    yield case("Clip", x, y.min(), y.max())
    yield case("Where", whole(0, 2, 3, 1).astype(bool), x, y)
    yield case("CumSum", x, ints(1))
    yield case("TopK", x, ints([3]), outputs=2)
    yield case("Gather", x, ints([2, 0]))
    yield case("ScatterND", x, ints([[1]]), y[None])
    yield case("Einsum", x, y, equation="ij,j->i")
    yield from (case("Cast", abs(x), to=helper.np_dtype_to_tensor_dtype(to)) for to in TYPES)


def takes(node, dtype):
    schema = onnx.defs.get_schema(node.operator, node.opset)
    data = schema.inputs[1 if node.operator == "Where" else 0]
    name = TensorProto.DataType.Name(helper.np_dtype_to_tensor_dtype(dtype)).lower()
    return f"tensor({name})" in data.types


@pytest.mark.parametrize("dtype", TYPES, ids=str)
def test_every_type_that_the_specification_allows(dtype, backend, tmp_path):
    for number, node in enumerate(typed_cases(dtype)):
        if takes(node, dtype):
            model, feed = model_of(node)
            expected = ReferenceEvaluator(model).run(None, feed)
            write_forms(tmp_path, f"{number}_{node.operator}", node, expected, ["static"])
    check_cases(sorted(tmp_path.iterdir()), "--backend", backend, "--level", 0, "--jobs", 2)


def test_a_sum_of_large_integers_is_exact(backend, tmp_path):
    """Not every release of ONNX Runtime gets this right, so it is no oracle here."""
    node = case("ReduceSum", ints([2**62 + 1, -(2**62) - 3, 7, -7]))
    write_forms(tmp_path, "sum", node, [ints([-2])])
    check_cases(sorted(tmp_path.iterdir()), "--backend", backend, "--level", 0)


def test_a_range_may_span_all_integers(backend, tmp_path):
    low, high = -(2**63), 2**63 - 1
    spans = [(low, high, 2**62), (0, high, 2**62), (1, 5, high), (-(2**62), 2**62, 2**61 + 1)]
    spans += [(limit, start, -step) for start, limit, step in spans]
    spans += [(high, low, 1), (low, high, -1), (high, low, low), (0, low, low), (low, low + 2, 1)]
    for number, span in enumerate(spans):
        node, expected = case("Range", *map(ints, span)), [ints(list(range(*span)))]
        write_forms(tmp_path, number, node, expected, ["static", "weights"])
        model, feed = model_of(node)
        model.graph.initializer.extend(numpy_helper.from_array(a, name) for name, a in feed.items())
        del model.graph.input[:]
        write_case(tmp_path / f"{number}_constant", model, ([], expected))
    check_cases(sorted(tmp_path.iterdir()), "--backend", backend, "--level", 0)


def test_a_block_may_be_as_long_as_any_integer(backend, tmp_path):
    x, scale = ints([[1, 2, 3]], np.int8), floats([[2]])
    node = case("DequantizeLinear", x, scale, block_size=2**63 - 1)
    write_forms(tmp_path, "block", node, [x * scale])
    check_cases(sorted(tmp_path.iterdir()), "--backend", backend, "--level", 0)


@np.errstate(all="ignore")
def test_a_power_keeps_what_its_base_cannot_hold_of_the_exponent(backend, tmp_path):
    bases = np.array([[-1], [1], [-2], [-0.5], [-0.0], [-np.inf]])
    odd = [ints(2**24 + 1, np.int32), ints(-(2**53) - 1), ints(2**64 - 1, np.uint64)]
    odd += [ints(2**63 - 1), np.float64(2**24 + 1), ints([3, -3])]
    for number, (dtype, exponent) in enumerate(product(TYPES[-3:], odd)):
        for name, e, sign in [
            ("odd", exponent, np.sign(1 / bases + bases)),
            ("even", exponent - 1, 1),
        ]:
            y = sign * abs(bases) ** e.astype(np.float64)
            node = case("Pow", bases.astype(dtype), e)
            write_forms(
                tmp_path, f"{number}_{name}", node, [y.astype(dtype)], ["static", "weights"]
            )
    almost_whole = case("Pow", floats([-2]), np.float64(2 + 1e-9))
    write_forms(tmp_path, "fraction", almost_whole, [floats([np.nan])])
    narrow = case("Pow", ints([0, -1, 3], np.int32), ints([2**32, 2**32 + 1, 2 - 2**32]))
    write_forms(tmp_path, "integers", narrow, [ints([0, -1, 0], np.int32)])
    check_cases(sorted(tmp_path.iterdir()), "--backend", backend, "--level", 0, "--jobs", 2)


def test_an_affine_grid_puts_a_lone_pixel_in_the_middle(backend, tmp_path):
    """As PyTorch does. Aligned, ONNX Runtime gives 1, and ONNX's reference divides by zero."""
    for spatial, aligns in product([2, 3], [0, 1]):
        theta, lone = real(2, spatial, spatial + 1), [1] * spatial
        node = case("AffineGrid", theta, ints([2, 1, *lone]), align_corners=aligns)
        write_forms(tmp_path, f"{spatial}_{aligns}", node, [theta[..., -1].reshape(2, *lone, -1)])
    check_cases(sorted(tmp_path.iterdir()), "--backend", backend, "--level", 0)


def test_a_convolution_of_an_empty_image_gives_its_bias(tmp_path):
    filters = [(3, 1, 3), (3, 1, 1), (32, 1, 1), (32, 1, 3), (32, 32, 3)]
    for number, (channels, groups, side) in enumerate(filters):
        w, bias = real(32, channels // groups, side, side), real(32)
        for height, width in [(0, 40), (40, 0)]:
            node = case(
                "Conv", real(2, channels, height, width), w, bias, group=groups, pads=[2] * 4
            )
            y = np.broadcast_to(bias[:, None, None], (2, 32, height + 5 - side, width + 5 - side))
            write_forms(tmp_path, f"{number}_{height}", node, [y])
    check_cases(sorted(tmp_path.iterdir()), "--backend", "cpu")


def reshaper(x_shape, like_shape):
    nodes = [
        helper.make_node("Shape", ["like"], ["shape"]),
        helper.make_node("Reshape", ["x", "shape"], ["y"]),
    ]
    inputs = {"x": (np.float32, x_shape), "like": (np.float32, like_shape)}
    return make_model(nodes, inputs, {"y": (np.float32, None)})


@pytest.mark.parametrize("x_shape", [[2, 6], ["rows", 6], [None, None]], ids=str)
def test_a_reshape_copies_the_length_that_another_tensor_lacks(x_shape, backend, tmp_path):
    model = reshaper(x_shape, ["a", "b", "c"])
    shapes = [(0, 3, 2), (4, 3, 1), (2, 0, 1), (0, 0, 1)]
    feeds = [{"x": real(2, 6), "like": real(*shape)} for shape in shapes]
    sets = [(feed.values(), run_onnxruntime(model, feed)) for feed in feeds]
    check_cases([write_case(tmp_path / "case", model, *sets)], "--backend", backend, "--level", 0)


def test_a_reshape_keeps_an_empty_length_that_its_input_shares(backend, tmp_path):
    model = reshaper([6, "rows"], ["rows", 6])
    folder = write_case(tmp_path / "case", model, ([real(6, 0), real(0, 6)], [real(0, 6)]))
    check_cases([folder], "--backend", backend, "--level", 0)


def test_hardmax_takes_an_empty_axis(backend, tmp_path):
    write_forms(tmp_path, "empty", case("Hardmax", real(2, 0)), [real(2, 0)])
    write_forms(tmp_path, "lowest", case("Hardmax", floats([-np.inf] * 2)), [floats([1, 0])])
    check_cases(sorted(tmp_path.iterdir()), "--backend", backend, "--level", 0)


def test_a_quantised_vector_takes_a_scale_for_each_column(backend, tmp_path):
    a = np.uint8([3, 0, 8]), floats(0.5), np.uint8(1)
    b = np.uint8([[5, 2], [0, 6], [7, 10]]), floats([0.5, 0.25]), np.uint8([1, 2])
    node = case("QLinearMatMul", *a, *b, floats(0.5), np.uint8(100))
    write_forms(tmp_path, "row", node, run_onnxruntime(*model_of(node)))
    check_cases(sorted(tmp_path.iterdir()), "--backend", backend, "--level", 0)


def test_bit_casts_of_normal_numbers_are_exact(backend, tmp_path):
    for dtype in TYPES[-4:]:
        integer = np.dtype(f"uint{8 * dtype.itemsize}")
        powers = np.arange(4096, dtype=integer) << integer.type(8 * dtype.itemsize - 12)
        bits = np.concatenate([powers, powers - 1, powers + 1])
        with np.errstate(invalid="ignore"):
            sizes = abs(bits.view(dtype)).astype(np.float64)
        bits = bits[(sizes == 0) | (sizes >= ml_dtypes.finfo(dtype).smallest_normal)]
        for x, y in [(bits, bits.view(dtype)), (bits.view(dtype), bits)]:
            node = case("BitCast", x, opset=26, to=helper.np_dtype_to_tensor_dtype(y.dtype))
            write_forms(tmp_path, f"{x.dtype}_{y.dtype}", node, [y], ["static"])
    check_cases(sorted(tmp_path.iterdir()), "--backend", backend, "--rtol", 0, "--atol", 0)


REFUSALS = geometry_cases.REFUSALS | {
    "inner dimensions differ": case("MatMul", real(2, 3), real(4, 2)),
    "does not broadcast": case("Gemm", real(2, 3), real(3, 2), real(3)),
    "out of range": case("Gather", real(3), ints([0, 3])),
    "range": case("ScatterElements", real(3), ints([0, -4]), real(2)),
    "more of an axis": case("GatherElements", real(2, 2), whole(0, 2, 2, 3)),
    "more axes than there are": case("GatherND", real(3), ints([[0, 0]])),
    "updates do not have the shape": case("ScatterND", real(3, 2), ints([[0]]), real(1, 3)),
    "k is more than": case("TopK", real(3), ints([4]), outputs=2),
    "empty axis": case("ArgMax", real(0)),
    "is not valid": case("Einsum", real(2, 2), equation="ij->ik"),
    "term of the equation": case("Einsum", real(2, 2), equation="ijk"),
    "not square": case("Det", real(2, 3)),
    "too l": case("Range", ints(-(2**63)), ints(2**63 - 1), ints(1)),
    "one element": case("Clip", real(3), real(2)),
    "divide into the groups": case(
        "GroupNormalization", real(1, 5), real(5), real(5), num_groups=2
    ),
    "hidden size": case("GRU", real(2, 1, 3), real(1, 5, 3), real(1, 6, 2), hidden_size=2),
    "'Wave'": case("RNN", real(2, 1, 3), real(1, 2, 3), real(1, 2, 2), activations=["Wave"]),
    "multiple of the key heads": case(
        "Attention", real(1, 3, 2, 4), *[real(1, 2, 2, 4)] * 2, opset=23
    ),
    "past the limit": case("DFT", real(1, 4, 1), ints(10**6)),
    "depth must be positive": case("OneHot", ints([0]), ints(-2), floats([0, 1])),
    "differ in width": case("BitCast", real(2), opset=26, to=TensorProto.INT64),
}


def test_bad_operands_are_refused_with_the_cause(backend, tmp_path):
    causes = list(REFUSALS)
    for number, node in enumerate(REFUSALS.values()):
        write_forms(tmp_path, number, node, [real(1)] * node.outputs)
    failed = failed_cases(sorted(tmp_path.iterdir()), "--backend", backend, "--level", 0)
    for folder in tmp_path.iterdir():
        assert causes[int(folder.name.split("_")[0])] in failed[folder.name]["message"], folder.name


def test_the_manual_lists_them_as_they_are(backend):
    """If this fails, run `make docs`."""
    written = operator_table.PAGE.read_text().partition(operator_table.MARKER)[2].splitlines()
    other_column = 4 if backend == "cpu" else 3
    rows = [line.split("|") for line in written]
    rows = [row[:other_column] + row[other_column + 1 :] if len(row) == 6 else row for row in rows]
    assert ["|".join(row) for row in rows] == operator_table.tables(TENON, [backend.upper()])


def scatter_model(feed, reduction):
    node = helper.make_node("ScatterElements", list(feed), ["y"], reduction=reduction)
    inputs = {name: (array.dtype.name, array.shape) for name, array in feed.items()}
    return make_model([node], inputs, {"y": inputs["data"]}, opset=18)


@pytest.mark.parametrize("reduction", ["add", "mul"])
def test_updates_to_one_place_give_the_same_bits_on_every_run(backend, reduction):
    random, count = np.random.default_rng(0), 100_000
    feed = {
        "data": np.ones(50, np.float32),
        "places": random.integers(0, 50, count),
        "updates": random.normal(1, 0.01, count).astype(np.float32),
    }
    model = scatter_model(feed, reduction)
    first, second = (run_model(model, feed, "--backend", backend)[0] for _ in range(2))
    np.testing.assert_array_equal(first, second)
    np.testing.assert_allclose(first, run_onnxruntime(model, feed)[0], rtol=1e-4)


@pytest.mark.parametrize("reduction", ["min", "max"])
def test_the_extreme_of_two_zeros_has_the_same_sign_on_every_run(backend, reduction):
    random, count = np.random.default_rng(0), 100_000
    feed = {
        "data": np.zeros(500),
        "places": random.integers(0, 500, count),
        "updates": random.choice([0.0, -0.0], count),
    }
    model = scatter_model(feed, reduction)
    first, second = (run_model(model, feed, "--backend", backend)[0] for _ in range(2))
    assert first.tobytes() == second.tobytes()
    assert not first.any()

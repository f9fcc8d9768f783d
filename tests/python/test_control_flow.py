"""If, Loop, Scan, the model's own functions, and nodes whose axes arrive only at run time."""

import numpy as np
import onnx
import pytest

from harness import check_cases, run_onnxruntime, tenon, write_case
from operator_cases import floats, ints, real

HEADER = '<ir_version: 10, opset_import: ["" : 18, "local" : 1]>'
YES, NO = np.array(True), np.array(False)

# Each is a model in ONNX's text form, and the inputs to run in turn on one context.
MODELS = {
    "branches_of_different_lengths": (
        """g (bool c, float[N, 3] x) => (float[?, 3] y) <float[3] w = {1, 2, 3}> {
            e = Exp(x)
            t = If(c) <then_branch = a () => (float[?, 3] r) { r = Concat<axis = 0>(e, x) },
                       else_branch = b () => (float[?, 3] r) { r = Mul(e, w) }>
            y = Relu(t)
        }""",
        [(YES, real(2, 3)), (NO, real(2, 3)), (YES, real(0, 3)), (NO, real(5, 3))],
    ),
    "branch_that_suits_only_some_shapes": (
        """g (float[N, M] x) => (float[] y) <int64 one = {1}, int64[1] axes = {1}> {
            s = Shape(x)
            m = Gather(s, one)
            c = Equal(m, one)
            y = If(c) <then_branch = a () => (float[] r) { r = Squeeze(x, axes) },
                       else_branch = b () => (float[] r) { r = Identity(x) }>
        }""",
        [(real(2, 1),), (real(2, 3),), (real(4, 1),)],
    ),
    "nested_branches_read_shapes_from_outside": (
        """g (bool c, bool d, float[N] x) => (float[?] y) {
            s = Shape(x)
            y = If(c) <then_branch = a () => (float[?] r) {
                r = If(d) <then_branch = a () => (float[?] q) { q = ConstantOfShape(s) },
                           else_branch = b () => (float[?] q) { q = Cast<to = 1>(s) }>
            }, else_branch = b () => (float[?] r) { r = Neg(x) }>
        }""",
        [(YES, YES, real(3)), (YES, NO, real(4)), (NO, NO, real(2))],
    ),
    "loop_whose_state_grows": (
        """g (int64 n, float[1, 2] x) => (float[?, 2] y, float[?, 1, 2] sums)
            <bool go = {1}, int64[1] axes = {0}> {
            y, sums = Loop(n, go, x) <body = b (int64 i, bool c, float[?, 2] rows)
                => (bool d, float[?, 2] more, float[1, 2] sum) {
                d = Identity(c)
                sum = ReduceSum(rows, axes)
                more = Concat<axis = 0>(rows, sum)
            }>
        }""",
        [(ints(3), real(1, 2)), (ints(1), real(1, 2)), (ints(6), real(1, 2))],
    ),
    "while_loop_around_a_branch": (
        """g (float x) => (float y, int64[?] steps) <float limit = {100}, float ten = {10}> {
            go = Less(x, limit)
            y, steps = Loop("", go, x) <body = b (int64 i, bool c, float v)
                => (bool d, float w, int64 step) {
                small = Less(v, ten)
                w = If(small) <then_branch = a () => (float r) { r = Mul(v, v) },
                               else_branch = b () => (float r) { r = Add(v, v) }>
                d = Less(w, limit)
                step = Identity(i)
            }>
        }""",
        [(floats(1.5),), (floats(200),), (floats(60),)],
    ),
    "loop_with_axes_from_an_input": (
        """g (float[2, 2] x, int64[1] axes) => (float[2, 2] y) <int64 n = {3}, bool go = {1}> {
            y = Loop(n, go, x) <body = b (int64 i, bool c, float[] v) => (bool d, float[] w) {
                d = Identity(c)
                s = ReduceSum(v, axes)
                w = Add(v, s)
            }>
        }""",
        [(real(2, 2), ints([0])), (real(2, 2), ints([1]))],
    ),
    "scan_along_other_axes_and_backwards": (
        """g (float[2] s, float[2, T] a, float[T, 2] b) => (float[2] y, float[2, T] all) {
            y, all = Scan(s, a, b) <num_scan_inputs = 2, scan_input_axes = [-1, 0],
                scan_input_directions = [0, 1],
                scan_output_axes = [1], scan_output_directions = [1],
                body = g (float[2] v, float[2] p, float[2] q) => (float[2] w, float[2] out) {
                    t = Mul(v, p)
                    w = Add(t, q)
                    out = Neg(w)
                }>
        }""",
        [(real(2), real(2, 4), real(4, 2)), (real(2), real(2, 1), real(1, 2))],
    ),
    "functions_pass_attributes_on": (
        """g (float[N, 3] x) => (float[N, 3] y, float[N, 3] z) {
            y = local.Outer<slope = 0.5>(x)
            z = local.Outer(y)
        }
        <domain: "local", opset_import: ["" : 18, "local" : 1]>
        Outer <slope: float = 0.25> (x) => (y) { t = Neg(x)  y = local.Inner<a: float = @slope>(t) }
        <domain: "local", opset_import: ["" : 18]>
        Inner <a> (x, low) => (y) { t = LeakyRelu<alpha: float = @a>(x)  y = Clip(t, low) }
        """,
        [(real(2, 3),), (real(5, 3),)],
    ),
    "axes_that_depend_on_deferred_results": (
        """g (float[2, 3] x, int64[1] axes) => (float[] y, float[] z) {
            u = local.Raise(x, axes)
            s = Shape<start = -1>(u)
            y = Unsqueeze(u, s)
            z = Squeeze(y)
        }
        <domain: "local", opset_import: ["" : 18]>
        Raise (x, axes) => (y) { a = Abs(axes)  y = Unsqueeze(x, a) }
        """,
        [(real(2, 3), ints([0])), (real(2, 3), ints([-2])), (real(2, 3), ints([0]))],
    ),
    "sequences_as_lists": (
        """g (float[N, 5] x, int64 at) => (float[] y, float[] z, int64 count)
            <int64 two = {2}, int64 first = {0}, int64[2] sizes = {4, 1}> {
            pairs = SplitToSequence<axis = 1>(x, two)
            parts = SplitToSequence<axis = -1>(x, sizes)
            picked = SequenceAt(parts, at)
            more = SequenceInsert(pairs, picked, at)
            fewer = SequenceErase(more, first)
            y = ConcatFromSequence<axis = 1>(fewer)
            rows = SplitToSequence<keepdims = 0>(x)
            count = SequenceLength(rows)
            row = SequenceAt(rows, first)
            none = SequenceEmpty()
            one = SequenceInsert(none, row)
            same = SequenceAt(one, first)
            both = SequenceConstruct(row, same)
            z = ConcatFromSequence<axis = -1, new_axis = 1>(both)
        }""",
        [(real(2, 5), ints(1)), (real(3, 5), ints(-2))],
    ),
    "window_whose_size_comes_with_the_weights": (
        "g (float[1, 2, 5] x, float[3, 2, K] w, float[3] b) => (float[] y) { y = Conv(x, w, b) }",
        [(real(1, 2, 5), real(3, 2, size), real(3)) for size in (1, 3)],
    ),
    "loop_that_computes_an_axis": (
        """g (float[2, 3] x, int64 n) => (float[] y, float[] z) <bool go = {1}> {
            y, z = Loop(n, go, x) <body = b (int64 i, bool c, float[] v)
                                            => (bool d, float[] w, float[] s) {
                d = Identity(c)
                w = CumSum(v, i)
                s = Neg(w)
            }>
        }""",
        [(real(2, 3), ints(2)), (real(2, 3), ints(1))],
    ),
    "loop_whose_sum_begins_as_a_scalar": (
        """g (float[N] x, int64 n) => (float[] y) <bool go = {1}, float zero = {0}> {
            y = Loop(n, go, zero) <body = b (int64 i, bool c, float[] v) => (bool d, float[] w) {
                d = Identity(c)
                w = Add(v, x)
            }>
        }""",
        [(real(3), ints(4)), (real(2), ints(0))],
    ),
    "loop_around_a_squeeze_that_may_do_nothing": (
        """g (float[N, 3] x) => (float[] y) <int64 n = {3}, bool go = {1}, int64[1] axes = {0},
                                             int64[1] one = {1}> {
            y = Loop(n, go) <body = b (int64 i, bool c) => (bool d, float[] s) {
                d = Identity(c)
                rows = Shape<end = 1>(x)
                single = Equal(rows, one)
                s = If(single) <then_branch = a () => (float[] r) { r = Squeeze(x, axes) },
                                else_branch = e () => (float[] r) { r = Neg(x) }>
            }>
        }""",
        [(real(1, 3),), (real(2, 3),)],
    ),
    "loop_over_a_sequence": (
        """g (float[2] x, int64 n) => (float[2] y) <bool go = {1}> {
            e = Exp(x)
            s = SequenceConstruct(x, e)
            y = Loop(n, go, x) <body = b (int64 i, bool c, float[2] v) => (bool d, float[2] w) {
                d = Identity(c)
                item = SequenceAt(s, i)
                w = Add(v, item)
            }>
        }""",
        [(real(2), ints(2)), (real(2), ints(1))],
    ),
    "one_name_for_height_and_width": (
        "g (float[size, size] x) => (float[?, ?] y) { y = Transpose(x) }",
        [(real(2, 3),)],
    ),
}


@pytest.mark.parametrize("name", MODELS)
def test_agrees_with_onnx_runtime(name, backend, tmp_path):
    text, feeds = MODELS[name]
    model = onnx.parser.parse_model(HEADER + text)
    names = [port.name for port in model.graph.input]
    data = [(feed, run_onnxruntime(model, dict(zip(names, feed, strict=True)))) for feed in feeds]
    check_cases([write_case(tmp_path / name, model, *data)], "--backend", backend, "--level", 0)


def refusal(text, tmp_path):
    onnx.save(onnx.parser.parse_model(HEADER + text), tmp_path / "model.onnx")
    return tenon("build", tmp_path / "model.onnx", "-o", tmp_path / "plan", status=2).stderr


def function(name, body):
    return f'<domain: "local", opset_import: ["" : 18, "local" : 1]> {name} (x) => (y) {{ {body} }}'


CALLER = "g (float[2] x) => (float[2] y) { y = local.F0(x) }"


def test_a_function_that_calls_itself_is_refused(tmp_path):
    assert "limit of 32" in refusal(CALLER + function("F0", "y = local.F0(x)"), tmp_path)


def test_functions_that_double_at_each_level_are_refused(tmp_path):
    levels = [function(f"F{i}", f"t = local.F{i + 1}(x)  y = local.F{i + 1}(t)") for i in range(30)]
    text = CALLER + "".join(levels) + function("F30", "y = Neg(x)")
    assert "functions expand past the limit" in refusal(text, tmp_path)


def test_an_error_names_the_node_and_the_calls_that_led_to_it(tmp_path):
    message = refusal(CALLER + function("F0", "t = Flatten<axis = 5>(x)  y = Neg(t)"), tmp_path)
    assert "node 'y' (F0): node 't' (Flatten): axis 5 is out of range" in message


def test_axes_computed_inside_a_loop_that_data_may_end_are_refused(tmp_path):
    text = """g (float[2, 2] x, bool more) => (float[2, 2] y) <int64 n = {2}, bool go = {1}> {
        y = Loop(n, go, x) <body = b (int64 i, bool c, float[] v) => (bool d, float[] w) {
            d = Identity(more)
            w = CumSum(v, i)
        }>
    }"""
    assert "a rank or an axis depends on the iteration" in refusal(text, tmp_path)


@pytest.mark.parametrize(
    "use",
    [
        "y = Neg(s)",
        "y = SequenceConstruct(s)",
        "y = SequenceErase(s)",
    ],
)
def test_a_sequence_cannot_stand_for_a_tensor(use, tmp_path):
    text = f"g (float[2] x) => (float[2] y) {{ s = SequenceConstruct(x, x)  {use} }}"
    assert "is not supported here" in refusal(text, tmp_path)

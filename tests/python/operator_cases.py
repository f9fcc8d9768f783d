"""Single nodes in the corners that ONNX's node tests leave out: older opsets, rare attributes,
empty tensors and numbers that are easy to get wrong."""

from dataclasses import dataclass
from itertools import product

import numpy as np

RANDOM = np.random.default_rng(0)


@dataclass
class Case:
    operator: str
    inputs: tuple  # arrays, and None for one that is left out
    opset: int
    outputs: int
    attributes: dict


def case(operator, *inputs, opset=21, outputs=1, **attributes):
    return Case(operator, inputs, opset, outputs, attributes)


def real(*shape, low=-1.0, high=1.0):
    return RANDOM.uniform(low, high, shape).astype(np.float32)


def whole(low, high, *shape, dtype=np.int64):
    return RANDOM.integers(low, high, shape, dtype=dtype)


def ints(values, dtype=np.int64):
    return np.array(values, dtype)


def floats(values):
    return np.array(values, np.float32)


def older_opsets():
    for operator, opset in product(["Softmax", "LogSoftmax", "Hardmax"], [7, 11, 13]):
        yield case(operator, real(2, 3, 4), opset=opset)
        yield case(operator, real(2, 3, 4, 2), opset=opset, axis=2)
    kinds = "L1 L2 LogSum LogSumExp Max Mean Min Prod Sum SumSquare"
    for kind, opset in product(kinds.split(), [7, 12]):
        yield case(f"Reduce{kind}", real(2, 3, 4, low=0.1), opset=opset, axes=[0, 2], keepdims=0)
        yield case(f"Reduce{kind}", real(2, 3, low=0.1), opset=opset)
    yield case("ReduceMean", real(2, 3, 4), opset=17, axes=[-1])
    yield case("Clip", real(9), opset=7, min=-0.5)
    yield case("Clip", real(9), opset=10, min=-0.2, max=0.3)
    yield case("Clip", real(9), None, floats(0.3), opset=11)
    yield case("TopK", real(3, 7), opset=9, outputs=2, k=3)
    yield case("TopK", real(7, 3), ints([2]), opset=10, outputs=2, axis=0)
    yield case("Scatter", real(3, 3), ints([[1, 0, 2]]), real(1, 3), opset=9)
    yield case("Gemm", real(3, 4), real(3, 5), real(4, 1), opset=7, transA=1, alpha=0.5, beta=2.0)
    yield case("PRelu", real(2, 3, 4), real(3, 1), opset=7)
    statistics = real(3, 4), real(3, 4), real(3, 4), real(3, 4, low=0.1)
    yield case("BatchNormalization", real(2, 3, 4), *statistics, opset=7, spatial=0)
    yield case("BatchNormalization", real(2, 4), *(s[0] for s in statistics), opset=9, epsilon=0.1)
    yield case("MeanVarianceNormalization", real(2, 3, 4, 5), opset=9, axes=[2, 3])
    yield case("QuantizeLinear", real(9) * 40, floats(0.1), ints(3, np.int8), opset=10)
    yield case("DFT", real(2, 6, 3, 1), opset=17)


def arithmetic():
    large = ints([2**62 + 1, -(2**62) - 3, 7, -7])
    for operator in ["Add", "Sub", "Div", "Mod", "Max", "Less", "Equal"]:
        yield case(operator, large, ints([[3], [-5]]))
    yield case("Pow", ints([3, -3, 2]), ints([30, 3, 0]))
    for power in [1, 2, 3, 0.5, -1, 2.5]:
        yield case("Pow", real(2, 3, low=0.1), floats(power))
    yield case("Pow", real(3), floats([[2], [2]]))
    yield case("Clip", real(9), floats(0.5), floats(-0.5))
    yield case("Mean", real(2, 1, 3), real(4, 1), real(3))
    yield case("Where", real(2, 1, 1) > 0, real(3, 1), real(4))
    for operator in ["Sigmoid", "Tanh", "Softplus", "Elu", "Selu", "Mish", "Softsign", "Gelu"]:
        yield case(operator, floats([-1e4, -100, -20, -1e-3, 0, 1e-3, 20, 100, 1e4]))
    yield case("ReduceLogSumExp", floats([[1e4, 1e4], [-1e4, -1e4 + 1]]), ints([1]))
    yield case("ReduceMean", ints([[1, 2], [-1, -2]], np.int32), ints([1]))
    yield case("CumSum", large, ints(0), reverse=1, exclusive=1)
    yield case("LRN", real(2, 7, 3, 2) * 9, size=5, alpha=0.1, beta=0.6, bias=2.0)
    yield case("LpNormalization", real(3, 4), p=1, axis=0)
    yield case("InstanceNormalization", real(2, 3, 7) + 50, real(3), real(3))
    yield case("GroupNormalization", real(2, 6, 3, 2, 2), real(6), real(6), num_groups=3)
    yield case("LayerNormalization", real(2, 3, 4), real(3, 4), outputs=3, axis=1)


def empty_tensors():
    yield case("Add", real(0, 3), real(3))
    yield case("MatMul", real(2, 0), real(0, 3))
    yield case("MatMul", real(0, 2, 4), real(4, 3))
    yield case("Gather", real(4, 3), whole(0, 1, 0, 2))
    yield case("ScatterND", real(4, 3), whole(0, 1, 0, 1), real(0, 3))
    yield case("Softmax", real(0, 3))
    yield case("ReduceSum", real(2, 0), ints([1]))
    yield case("TopK", real(2, 5), ints([0]), outputs=2)
    yield case("NonZero", np.zeros((2, 3), np.float32))
    yield case("NonZero", real(0, 3))
    yield case("Compress", real(3, 2), np.zeros(3, bool), axis=0)
    yield case("Unique", real(0), outputs=4)
    yield case("NonMaxSuppression", real(1, 0, 4), real(1, 2, 0), ints([5]))
    yield case("NonMaxSuppression", real(1, 5, 4), real(1, 2, 5))


def products():
    for a, b in [((4,), (4,)), ((4,), (2, 4, 3)), ((2, 3, 4), (4,)), ((2, 1, 3, 4), (5, 4, 2))]:
        yield case("MatMul", real(*a), real(*b))
    yield case("MatMul", whole(-(2**28), 2**28, 3, 4), whole(-(2**28), 2**28, 4, 2))
    equations = {
        "bhqd,bhkd->bhqk": [(2, 3, 4, 5), (2, 3, 6, 5)],
        "bmchw,bnmc->bmhwn": [(2, 3, 4, 2, 3), (2, 5, 3, 4)],
        "ij,jk,kl": [(2, 3), (3, 4), (4, 5)],
        "ab,ab,ab->b": [(2, 3)] * 3,
        "...ij, ...jk -> k...i": [(2, 1, 3, 4), (1, 5, 4, 2)],
        "i,j": [(3,), (4,)],
        "iij,jk->ki": [(3, 3, 2), (2, 4)],
        "ba": [(2, 3)],
        "abc,cd->a": [(2, 3, 4), (4, 2)],
    }
    for equation, shapes in equations.items():
        yield case("Einsum", *(real(*shape) for shape in shapes), equation=equation)
    for x in [real(2, 3, 5, 5), real(1, 1), floats([[0, 1], [2, 0]]), np.ones((3, 3), np.float32)]:
        yield case("Det", x)
    yield case("Det", real(70, 70) / 70 + np.eye(70, dtype=np.float32)[::-1])


def indexing():
    yield case("Gather", real(3, 4, 5), whole(-4, 4, 2, 3, dtype=np.int32), axis=-2)
    yield case("Gather", real(3, 4), ints(-1), axis=1)
    yield case("Gather", real(3, 4, 2), ints([[2]]), axis=1)
    yield case("GatherElements", real(4, 5, 3), whole(-5, 5, 2, 7, 3), axis=1)
    yield case("GatherND", real(2, 3, 4, 5), whole(-3, 3, 2, 6, 2), batch_dims=1)
    for reduction in ["add", "mul", "min", "max"]:
        yield case("ScatterND", real(3, 4, 2), whole(-3, 3, 9, 2), real(9, 2), reduction=reduction)
        yield case(
            "ScatterElements", real(3, 4), whole(0, 3, 6, 2), real(6, 2), reduction=reduction
        )
    yield case("OneHot", whole(-7, 7, 3, 4), ints([5]), floats([-1, 2]), axis=1)
    yield case("ReverseSequence", real(3, 5, 2), ints([5, 1, 3]), batch_axis=0, time_axis=1)
    yield case("TopK", whole(0, 3, 4, 40), ints([9]), outputs=2)
    yield case("ArgMax", whole(0, 3, 4, 40, dtype=np.int32), axis=1, select_last_index=1)
    yield case("NonZero", whole(0, 2, 2, 3, 4))
    for is_sorted in [0, 1]:
        yield case("Unique", whole(-3, 3, 4, 5), outputs=4, sorted=is_sorted)
        yield case("Unique", whole(0, 2, 2, 9, 1), outputs=4, sorted=is_sorted, axis=1)
    for centred in [0, 1]:
        boxes, limits = real(2, 60, 4, low=0), (ints([12]), floats([0.3]), floats([0.1]))
        yield case("NonMaxSuppression", boxes, real(2, 3, 60), *limits, center_point_box=centred)
    yield case("NonMaxSuppression", real(1, 9, 4), real(1, 1, 9), ints([2**63 - 1]), floats([0.5]))


def quantised():
    def byte(*shape):
        return whole(0, 256, *shape, dtype=np.uint8)

    def scale(*shape):
        return 2.0 ** whole(-6, -4, *shape).astype(np.float32)  # exact, so that ties are the same

    yield case("QuantizeLinear", real(2, 3, 4) * 9, scale(4), byte(4), axis=-1)
    yield case("QuantizeLinear", real(3, 7), scale(3, 3), byte(3, 3), axis=1, block_size=3)
    yield case("DequantizeLinear", whole(-(2**30), 2**30, 5, dtype=np.int32), scale(5), axis=0)
    yield case("DynamicQuantizeLinear", real(3, 9, low=0.5), outputs=3)
    yield case("MatMulInteger", byte(2, 3, 9), byte(9, 4), byte(), byte(4))
    yield case("ConvInteger", byte(1, 4, 6, 5), byte(6, 2, 3, 2), byte(), group=2, pads=[1] * 4)
    result = floats(0.25), ints(128, np.uint8)
    yield case("QLinearMatMul", byte(3, 9), scale(), byte(), byte(9, 4), scale(4), byte(4), *result)
    x, w = (byte(2, 3, 9), scale(), byte()), (byte(4, 3, 3), scale(4), ints([100] * 4, np.uint8))
    yield case("QLinearConv", *x, *w, *result, whole(-999, 999, 4, dtype=np.int32), strides=[2])


def recurrent():
    def layer(operator, steps, direction, extras=0, **attributes):
        gates = {"RNN": 1, "GRU": 3, "LSTM": 4}[operator]
        ways, states = 2 if direction == "bidirectional" else 1, 2 if operator == "LSTM" else 1
        weights = real(ways, gates * 4, 5), real(ways, gates * 4, 4) / 2, real(ways, gates * 8)
        optional = [ints([steps, 1, steps // 2], np.int32)]
        optional += [real(ways, 3, 4) for _ in range(states)] + [real(ways, 12)] * (states - 1)
        inputs = real(steps, 3, 5), *weights, *optional[:extras]
        attributes |= {"hidden_size": 4, "direction": direction}
        return case(operator, *inputs, outputs=1 + states, **attributes)

    for operator, steps in product(["RNN", "GRU", "LSTM"], [5, 70]):
        yield layer(operator, steps, "reverse", opset=7)
        yield layer(operator, steps, "bidirectional", extras=4, clip=0.9)
    yield layer("GRU", 5, "bidirectional", extras=2, linear_before_reset=1)
    yield layer("LSTM", 5, "forward", input_forget=1)
    parameters = {"activation_alpha": [0.3, 0.1], "activation_beta": [0.4]}
    yield layer("GRU", 5, "forward", activations=["HardSigmoid", "LeakyRelu"], **parameters)


def attention():
    q, k, v = real(2, 4, 3, 8), real(2, 2, 5, 8), real(2, 2, 5, 6)
    yield case("Attention", q, k, v, real(2, 1, 3, 5), opset=23, scale=0.2)
    yield case("Attention", q, k, v, np.tri(3, 5, 1, dtype=bool), opset=23)
    past = real(2, 2, 4, 8), real(2, 2, 4, 6)
    new = k[:, :, :3], v[:, :, :3]
    yield case("Attention", q, *new, None, *past, opset=23, outputs=3, is_causal=1)
    tables = real(9, 2), real(9, 2), whole(0, 9, 2, 3)
    yield case("RotaryEmbedding", q, *tables, opset=23, interleaved=1, rotary_embedding_dim=4)


def signals():
    yield case("DFT", real(2, 7, 2), ints(5), inverse=1)
    yield case("DFT", real(2, 7, 3, 1), ints(10), ints(1), onesided=1)
    yield case("STFT", real(2, 50, 1), ints(7), real(12))
    yield case("MelWeightMatrix", ints(20), ints(400), ints(16000), floats(20), floats(7600))
    yield case("HannWindow", ints(9), periodic=0)
    pool = {"pool_int64s": [0, 1, 2, 0, 1, 2, 2], "ngram_counts": [0, 3]}
    pool |= {"ngram_indexes": [0, 1, 2, 3, 4], "weights": [1.0, 2.0, 3.0, 4.0, 5.0]}
    lengths = {"min_gram_length": 1, "max_gram_length": 2, "max_skip_count": 2}
    for mode in ["IDF", "TFIDF"]:
        yield case("TfIdfVectorizer", whole(0, 4, 2, 9), mode=mode, **pool, **lengths)


GROUPS = {
    group.__name__: list(group())
    for group in [
        older_opsets,
        arithmetic,
        empty_tensors,
        products,
        indexing,
        quantised,
        recurrent,
        attention,
        signals,
    ]
}

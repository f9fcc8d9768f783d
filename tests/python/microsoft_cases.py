"""Single nodes of ONNX Runtime's own domain."""

from functools import partial
from itertools import product

import numpy as np

import operator_cases
from operator_cases import floats, ints, real, whole

case = partial(operator_cases.case, domain="com.microsoft")


def fusions():
    x, w = real(1, 3, 5, 5), real(4, 3, 3, 3)
    convolve = partial(case, "FusedConv", kernel_shape=[3, 3])
    yield convolve(x, w, real(4), activation="Relu", pads=[1] * 4)
    yield convolve(x, w, activation="Clip", activation_params=[-0.5, 0.25])
    yield convolve(
        x, w, real(4), real(1, 4, 3, 3), activation="HardSigmoid", activation_params=[0.3, 0.4]
    )
    yield case(
        "FusedGemm",
        real(3, 4),
        real(5, 4),
        real(5),
        transB=1,
        activation="LeakyRelu",
        activation_alpha=0.2,
    )
    yield case("FusedMatMul", real(2, 4, 3), real(2, 5, 4), transA=1, transB=1, alpha=0.5)
    yield case(
        "FusedMatMul", real(3, 2, 6, 4), real(5, 2, 6, 4), transBatchA=1, transBatchB=1, transB=1
    )
    x = real(2, 3, 8) * 3
    yield from (case(operator, x) for operator in ["Gelu", "FastGelu", "QuickGelu"])
    yield from (case(operator, x, real(8)) for operator in ["BiasGelu", "FastGelu"])
    yield case("SkipLayerNormalization", x, real(2, 3, 8), real(8), real(8), real(8))
    yield case("SkipLayerNormalization", x, real(3, 8), real(8), epsilon=0.1)
    yield case("SkipSimplifiedLayerNormalization", x, real(2, 3, 8), real(8), real(8))
    yield operator_cases.case("SimplifiedLayerNormalization", x, real(8), epsilon=0.1)
    ids, mask = whole(0, 2, 2, 3, dtype=np.int32), ints([[1, 1, 0], [1, 0, 0]], np.int32)
    tables = real(9, 8), real(5, 8)
    yield case(
        "EmbedLayerNormalization", ids, ids, *tables, real(2, 8), real(8), real(8), mask, outputs=3
    )
    yield case(
        "EmbedLayerNormalization", ids, None, *tables, None, real(8), real(8), None, mask, outputs=2
    )


def key_masks(queries, keys):
    yield None
    yield ints([keys, 2], np.int32)
    for shape in [(2, keys), (2, queries, keys)]:
        mask = whole(0, 2, *shape, dtype=np.int32)
        mask[..., 0] = 1
        yield mask


def attention():
    x, projection = real(2, 3, 6), (real(6, 24), real(24))
    for mask, causal in product(key_masks(3, 3), [0, 1]):
        yield case("Attention", x, *projection, mask, num_heads=2, unidirectional=causal)
    yield case("Attention", x, *projection, ints([3, 2, 1, 0], np.int32), num_heads=4, scale=0.3)
    yield case(
        "Attention",
        x,
        *projection,
        None,
        None,
        real(1, 2, 3, 3),
        num_heads=2,
        qkv_hidden_sizes=[6, 6, 12],
    )
    yield case(
        "Attention",
        x,
        *projection,
        None,
        real(2, 2, 2, 4, 4),
        outputs=2,
        num_heads=2,
        unidirectional=1,
    )

    attend = partial(case, "MultiHeadAttention", num_heads=2)
    q, k, v = real(2, 3, 8), real(2, 5, 8), real(2, 5, 6)
    for mask in key_masks(3, 5):
        yield attend(q, k, v, real(22), mask)
    yield attend(q, k, v, None, None, real(2, 1, 3, 5), scale=0.7)
    yield attend(q, real(2, 2, 5, 4), real(2, 2, 5, 4))
    pasts = real(2, 2, 4, 4), real(2, 2, 4, 4)
    yield attend(
        q, real(2, 3, 8), real(2, 3, 8), None, None, None, *pasts, outputs=3, unidirectional=1
    )


def quantised():
    """The result's scale is irrational enough that no value falls on a tie."""

    def triple(*shape):
        return whole(0, 256, *shape, dtype=np.uint8), floats(1 / 64), ints(120, np.uint8)

    result = floats(0.0314159), ints(100, np.uint8)
    for operator in ["QLinearAdd", "QLinearMul"]:
        yield case(operator, *triple(2, 3), *triple(3), *result)
    yield case("QLinearSigmoid", *triple(2, 5), *result)
    yield case("QLinearLeakyRelu", *triple(2, 5), *result, alpha=0.2)
    softmax = case("QLinearSoftmax", *triple(2, 3, 2), floats(1 / 256), ints(0, np.uint8), axis=1)
    softmax.attributes["opset"] = 13
    yield softmax
    for last in [0, 1]:
        yield case("QLinearGlobalAveragePool", *triple(1, 3, 4, 5), *result, channels_last=last)
    yield case("QLinearAveragePool", *triple(1, 2, 4, 5), *result, kernel_shape=[2, 3])
    yield case("QLinearConcat", *result, *triple(2, 3), *triple(2, 1), axis=1)
    yield case("QLinearWhere", real(2, 3) > 0, *triple(2, 3), *triple(2, 3), *result)
    yield case("DequantizeLinear", *triple(4))
    yield case("QuantizeLinear", real(4), *result)
    a, b, bias = triple(3, 6), triple(6, 4), real(4)
    yield case("QGemm", *a, *triple(4, 6), whole(-999, 999, 4, dtype=np.int32), transB=1, alpha=0.5)
    yield case("QGemm", *a, *b, None, *result)
    yield case("MatMulIntegerToFloat", a[0], b[0], a[1], real(4, low=0.5) / 64, a[2], b[2], bias)
    yield case("DynamicQuantizeMatMul", real(2, 3, 6), *b, bias)
    x, w = triple(2, 3, 6), triple(6, 12)
    yield case("QAttention", x[0], w[0], real(12), x[1], w[1], None, x[2], w[2], num_heads=2)


GROUPS = {f"microsoft_{group.__name__}": list(group()) for group in [fusions, attention, quantised]}

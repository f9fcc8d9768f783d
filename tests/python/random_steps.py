"""The steps that random graphs are made of: rich in what rewrites and kernel selection look for.

Each takes a graph and a value, and returns a new value, or None if it does not fit that one. All
are continuous and well conditioned, so that rounding cannot explain a difference.
"""

import math

import numpy as np

from random_graph import Graph, same

MOST_ELEMENTS = 40_000


def is_image(x):
    return x.rank in (3, 4, 5) and x.fixed(1)


def divisor(g, number):
    return g.pick(*(d for d in range(1, number + 1) if number % d == 0))


# ---- Element by element ----


def gelu(g, x):
    if g.chance(0.5):
        scaled = g.add("Div", x, 2**0.5) if g.chance(0.5) else g.add("Mul", x, 0.5**0.5)
        curve = g.add("Erf", scaled)
    else:
        cubic = g.add("Add", x, g.add("Mul", g.add("Pow", x, 3), g.pick(0.044715, 0.044715, 0.1)))
        curve = g.add("Tanh", g.add("Mul", cubic, math.sqrt(2 / math.pi)))
    factors = g.random.sample([x, g.add("Add", curve, 1), g.constant(g.pick(0.5, 0.5, 0.4))], 3)
    return g.add("Mul", g.add("Mul", *factors[:2]), factors[2])


def activation(g, x):
    return g.pick(
        lambda: g.add("Relu", x),
        lambda: g.add(
            g.pick("Sigmoid", "Tanh", "HardSwish", "HardSigmoid", "Elu", "Neg", "Abs"), x
        ),
        lambda: g.add("LeakyRelu", x, alpha=g.pick(0.1, -0.5, 1.5)),
        lambda: g.add("Clip", x, *g.pick((0, 6), (-0.3, 0.4), (None, 0.2))),
        lambda: g.add("Mul", *g.random.sample([x, g.add("Sigmoid", x)], 2)),
        lambda: g.add("Mul", x, g.add("HardSigmoid", x, alpha=g.pick(1 / 6, 0.2))),
        lambda: g.add(
            "Div", g.add("Mul", x, g.add("Clip", g.add("Add", x, 3), 0, 6)), g.pick(6, 5)
        ),
        lambda: g.add("Where", *g.node("Less", [x, 0], x.dims), g.add("Tanh", x), x),
        lambda: gelu(g, x),
    )()


def with_constant(g, x):
    lengths = [(g.chance(0.4) and x.fixed(axis)) or 1 for axis in range(x.rank)]
    shape = lengths[g.random.randint(0, x.rank) :]
    if g.chance(0.15):
        return g.add("Div", x, g.weight(*shape, size=0.5, around=g.pick(1.5, -1.5)))
    operand = g.weight(*shape) if g.chance(0.8) else g.constant(np.full(shape, g.pick(0, 1)))
    return g.add(g.pick("Add", "Mul", "Sub", "Max"), *g.random.sample([x, operand], 2))


def residual(g, x):
    others = [y for y in g.values if same(y.dims, x.dims)]
    other = g.pick(*others) if g.chance(0.9) else g.input([g.pick(1, dim) for dim in x.dims])
    return g.add(g.pick("Add", "Add", "Sub", "Mul", "Min"), *g.random.sample([x, other], 2))


def batch_norm(g, x):
    if not is_image(x):
        return None
    parameters = [g.weight(x.fixed(1)) for _ in range(3)] + [g.weight(x.fixed(1), around=1.5)]
    return g.add("BatchNormalization", x, *parameters, dims=x.dims)


# ---- Windows ----


def window(g, x, size=None, dilates=True):
    """Attributes that fit x, and the spatial lengths that they give."""
    axes, is_plain = range(2, x.rank), g.chance(0.6)
    size, stride = size or g.pick(1, 1, 2, 3, 3, 3, 5), g.pick(1, 1, 1, 2)
    sizes = [size if is_plain else g.random.randint(1, size) for _ in axes]
    strides = [stride if is_plain else g.pick(1, 2, 3) for _ in axes]
    dilations = [g.pick(1, 2) if dilates and not is_plain else 1 for _ in axes]
    pads = [k // 2 if is_plain else g.random.randrange(k) for k in sizes * 2]
    lengths = [
        (x.dims[axis] + pads[i] + pads[i + len(axes)] - (sizes[i] - 1) * dilations[i] - 1)
        // strides[i]
        + 1
        for i, axis in enumerate(axes)
    ]
    if np.min(lengths) < 1:
        return window(g, x, 1, dilates)
    attributes = {"kernel_shape": sizes, "strides": strides, "pads": pads}
    return attributes | ({"dilations": dilations} if dilates else {}), lengths


def conv(g, x, size=None, depthwise=None, channels=None):
    if not is_image(x):
        return None
    depthwise = g.chance(0.2) if depthwise is None else depthwise
    groups = x.fixed(1) if depthwise else 1 if channels or g.chance(0.8) else divisor(g, x.fixed(1))
    channels = channels or groups * (
        g.pick(1, 1, 1, 2) if groups > 1 else g.pick(1, 3, 8, 16, 20, 32)
    )
    attributes, lengths = window(g, x, size)
    shape = [channels, x.fixed(1) // groups, *attributes["kernel_shape"]]
    inputs = [x, g.weight(*shape, size=2 / math.sqrt(math.prod(shape[1:])))]
    inputs += [g.weight(channels)] if g.chance(0.6) else []
    return g.add("Conv", *inputs, dims=[x.dims[0], channels, *lengths], group=groups, **attributes)


def conv_block(g, x, **choices):
    y = conv(g, x, **choices)
    for step in [batch_norm, with_constant, residual, activation, residual]:
        y = step(g, y) if y and g.chance(0.45) else y
    return y


def inverted_residual(g, x):
    if not is_image(x):
        return None
    wide = activation(g, conv(g, x, 1, False, x.fixed(1) * g.pick(2, 3)))
    return residual(g, conv(g, activation(g, conv(g, wide, 3, True)), 1, False, x.fixed(1)))


def siblings(g, x):
    if not is_image(x):
        return None
    branches = [conv_block(g, x, size=1, depthwise=False) for _ in range(3)]
    return concat(g, g.pick(*branches))


def conv_transpose(g, x):
    if not is_image(x):
        return None
    (size, stride, pad), spatial = g.pick((2, 2, 0), (4, 2, 1), (3, 1, 1), (3, 2, 0)), x.rank - 2
    w = g.weight(x.fixed(1), g.pick(2, 8), *[size] * spatial, size=1 / math.sqrt(x.fixed(1) * size))
    dims = [x.dims[0], w.dims[1], *((n - 1) * stride + size - 2 * pad for n in x.dims[2:])]
    attributes = {"strides": [stride] * spatial, "pads": [pad] * 2 * spatial}
    return g.add("ConvTranspose", x, w, g.weight(w.fixed(1)), dims=dims, **attributes)


def pool(g, x):
    if not is_image(x):
        return None
    attributes, lengths = window(g, x, dilates=False)
    if any(np.min(n) < k for n, k in zip(x.dims[2:], attributes["kernel_shape"], strict=True)):
        return None  # ONNX Runtime refuses some of these
    if g.chance(0.5):
        return g.add("MaxPool", x, dims=x.dims[:2] + lengths, **attributes)
    attributes["count_include_pad"] = g.pick(0, 1)
    return g.add("AveragePool", x, dims=x.dims[:2] + lengths, **attributes)


def squeeze_and_excite(g, x):
    if not is_image(x):
        return None
    mean = g.add("GlobalAveragePool", x, dims=x.dims[:2] + [1] * (x.rank - 2))
    return g.add("Mul", x, g.add("Sigmoid", conv(g, mean, 1, False, x.fixed(1))))


def pad(g, x):
    mode, first = g.pick("constant", "constant", "edge", "reflect"), g.pick(2, 2, 0)
    most = [min(2, np.min(n) - 1) if axis >= first else 0 for axis, n in enumerate(x.dims)]
    pads = [g.random.randint(0, limit) for limit in most * 2]
    dims = [n + pads[axis] + pads[axis + x.rank] for axis, n in enumerate(x.dims)]
    y = g.add("Pad", x, g.integers(*pads), g.pick(None, 0, 0.5), dims=dims, mode=mode)
    return g.pick(conv, pool, with_constant)(g, y) or y


def resize(g, x):
    if x.rank != 4:
        return None
    mode, coordinates = g.pick(
        ("nearest", "asymmetric"), ("linear", "half_pixel"), ("linear", "align_corners")
    )
    scales = [1, 1, g.pick(1, 2), 2]
    dims = [n * scale for n, scale in zip(x.dims, scales, strict=True)]
    attributes = {
        "mode": mode,
        "coordinate_transformation_mode": coordinates,
        "nearest_mode": "floor",
    }
    return g.add("Resize", x, None, g.constant(scales), dims=dims, **attributes)


# ---- Moving data ----


def any_axis(g, x):
    return 1 if x.rank > 1 and g.chance(0.4) else g.random.randrange(x.rank)


def concat(g, x):
    axis = any_axis(g, x)
    fitting = [
        y for y in g.values if y.rank == x.rank and same(y.resized(axis, 1), x.resized(axis, 1))
    ]
    parts = [x, *g.random.choices(fitting[-6:], k=g.pick(1, 2, 3))]
    g.random.shuffle(parts)
    dims = x.resized(axis, sum(part.dims[axis] for part in parts))
    return g.add("Concat", *parts, dims=dims, axis=axis)


def split(g, x):
    axis = any_axis(g, x)
    if (x.fixed(axis) or 0) < 2:
        return None
    first = g.pick(x.fixed(axis) // 2, g.random.randrange(1, x.fixed(axis)))
    lengths = [first, x.fixed(axis) - first]
    parts = g.node(
        "Split", [x, g.integers(*lengths)], *(x.resized(axis, n) for n in lengths), axis=axis
    )
    g.values += parts
    return g.pick(*parts)


def slice_axis(g, x):
    axis, step = any_axis(g, x), g.pick(1, 1, 2, 3, -1, -2)
    start, end = g.pick(0, 1, 2, -2), g.pick(2**63 - 1, -1, 5)
    start, end = (start, end) if step > 0 else (-1, g.pick(0, -(2**63)))
    lengths = np.array([len(range(n)[start:end:step]) for n in x.dims[axis]])
    limits = map(g.integers, [start, end, axis, step])
    return lengths.min() > 0 and g.add("Slice", x, *limits, dims=x.resized(axis, lengths))


def gather(g, x):
    axis = any_axis(g, x)
    shortest, shape = np.min(x.dims[axis]), g.pick([3], [1], [] if x.rank > 1 else [2])
    indices = g.constant(g.numbers.integers(-shortest, shortest, shape), np.int64)
    return g.add("Gather", x, indices, dims=x.dims[:axis] + shape + x.dims[axis + 1 :], axis=axis)


def transpose(g, x):
    return g.transpose(x, g.random.sample(range(x.rank), x.rank))


def reshape(g, x):
    entries, axis = [[i] for i in range(x.rank)], any_axis(g, x)
    if x.rank < 5 and x.fixed(axis) and g.chance(0.5):
        outer = divisor(g, x.fixed(axis))
        entries[axis : axis + 1] = [outer, x.fixed(axis) // outer]
    else:
        end = g.random.randint(axis + 1, x.rank)
        entries[axis:end] = [list(range(axis, end))]
    return g.reshape(x, entries)


def shuffle_channels(g, x):
    if x.rank != 4 or not x.fixed(1):
        return None
    groups = divisor(g, x.fixed(1))
    y = g.transpose(g.reshape(x, [[0], groups, x.fixed(1) // groups, [2], [3]]), [0, 2, 1, 3, 4])
    return g.reshape(y, [[0], [1, 2], [3], [4]])


def expand(g, x):
    if x.rank > 4:
        return None
    axis, times = g.random.randint(0, x.rank), g.pick(1, 3)
    y = g.add("Unsqueeze", x, g.integers(axis), dims=[*x.dims[:axis], 1, *x.dims[axis:]])
    shape = g.integers(times, *[1] * (x.rank - axis))
    return g.add("Expand", y, shape, dims=y.resized(axis, times))


# ---- Transformers ----


def linear(g, x, width=None):
    depth, width = x.fixed(-1), width or g.pick(1, 5, 16, 24, 40)
    if not depth or depth > 1000:
        return None
    dims, size = x.resized(-1, width), 2 / math.sqrt(depth)
    if x.rank == 2 and g.chance(0.5):
        w, factors = (
            g.weight(width, depth, size=size),
            {"alpha": g.pick(1.0, 0.5), "beta": g.pick(1.0, 2.0)},
        )
        return g.add("Gemm", x, w, g.weight(width), dims=dims, transB=1, **factors)
    y = g.add("MatMul", x, g.weight(depth, width, size=size), dims=dims)
    return g.add("Add", g.weight(width), y) if g.chance(0.7) else y


def reduced(g, operator, x, axes):
    dims = [1 if axis in axes else n for axis, n in enumerate(x.dims)]
    return g.add(operator, x, dims=dims, axes=axes)


def reduce(g, x):
    axes = g.random.sample(range(x.rank), g.random.randint(1, min(2, x.rank)))
    y = reduced(g, g.pick("ReduceMean", "ReduceMax", "ReduceMin"), x, axes)
    return g.add("Sub", x, y) if g.chance(0.5) else y


def softmax(g, x):
    return g.add(g.pick("Softmax", "Softmax", "LogSoftmax"), x, axis=g.pick(-1, any_axis(g, x)))


def layer_norm(g, x):
    if x.fixed(-1) and g.chance(0.3):
        parameters = g.weight(x.fixed(-1)), g.weight(x.fixed(-1))
        return g.add("LayerNormalization", x, *parameters, epsilon=0.01)
    axes = [g.pick(x.rank - 1, any_axis(g, x))]
    centred = g.add("Sub", x, reduced(g, "ReduceMean", x, axes)) if g.chance(0.7) else x
    squares = g.add("Pow", centred, 2) if g.chance(0.5) else g.add("Mul", centred, centred)
    axes = axes if g.chance(0.9) else [0]  # a near miss
    spread = g.add("Sqrt", g.add("Add", reduced(g, "ReduceMean", squares, axes), 0.01))
    y = (
        g.add("Div", centred, spread)
        if g.chance(0.5)
        else g.add("Mul", centred, g.add("Reciprocal", spread))
    )
    return with_constant(g, with_constant(g, y))


def attention(g, x):
    if x.rank != 3 or not x.fixed(2) or x.fixed(2) > 1000 or np.max(x.dims[1]) > 80:
        return None
    heads, size, (batch, length, _) = g.pick(1, 2, 3), g.pick(4, 8, 16, 32), x.dims
    q, k, v = (g.reshape(linear(g, x, heads * size), [[0], [1], heads, size]) for _ in "qkv")
    q, k, v = (
        g.transpose(q, [0, 2, 1, 3]),
        g.transpose(k, [0, 2, 3, 1]),
        g.transpose(v, [0, 2, 1, 3]),
    )
    scaled_early = g.chance(0.4)
    if scaled_early:
        q, k = g.add("Mul", q, size**-0.25), g.add("Mul", k, size**-0.25)
    scores = g.add("MatMul", q, k, dims=[batch, heads, length, length])
    scores = scores if scaled_early else g.add("Div", scores, size**0.5)
    if g.chance(0.6):
        mask = g.input(g.pick([batch, 1, 1, length], [length, length], [1, heads, length, length]))
        if g.chance(0.5):
            scores = g.add("Add", scores, mask)
        else:
            scores = g.add("Where", *g.node("Less", [mask, -0.5], mask.dims), -1e4, scores)
            g.values.pop()  # too large for other steps to start from
    weights = g.add("Softmax", scores, axis=g.pick(-1, -1, -1, 2))
    y = g.transpose(g.add("MatMul", weights, v, dims=v.dims), [0, 2, 1, 3])
    return g.reshape(y, [[0], [1], [2, 3]])


ANYWHERE = [activation, with_constant, residual, concat, split, slice_axis, transpose, reshape]
RARE = [pad, gather, expand, reduce, softmax, layer_norm, linear, conv]
IMAGES = [conv_block] * 6 + [inverted_residual, siblings, conv_transpose, pool, pad, resize]
IMAGES += [squeeze_and_excite, shuffle_channels, batch_norm, concat]
SEQUENCES = [linear, layer_norm, attention, gelu, residual] * 3


def random_graph(seed):
    g = Graph(seed)
    width = g.pick(1, 3, 4, 8, 16, 19, 32)
    if g.chance(0.6):
        steps = IMAGES + ANYWHERE + RARE
        x = g.input([g.length(1, 2), width, g.length(1, 14), g.length(3, 18)])
    else:
        steps = SEQUENCES + ANYWHERE + RARE
        x = g.input([g.length(1, 3), g.length(1, 20), width])
    x = activation(g, x) if g.chance(0.2) else g.add("Identity", x)
    for _ in range(g.random.randint(2, 12)):
        small = [y for y in g.values if y.rank and np.prod(y.dims, axis=0).max() <= MOST_ELEMENTS]
        x = x if x in small and g.chance(0.75) else g.pick(*small)
        x = g.pick(*steps)(g, x) or x
    return g

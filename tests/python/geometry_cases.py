"""Single nodes that move data, slide a window or resample, over seeded random attributes."""

from itertools import product

import numpy as np
from onnx import numpy_helper

from operator_cases import case, floats, ints, real, whole

RANDOM = np.random.default_rng(1)
LAST = 2**63 - 1


def some(count, low, high):
    return RANDOM.integers(low, high + 1, count).tolist()


def one_of(*choices):
    return choices[RANDOM.integers(len(choices))]


def shapes():
    x = real(2, 3, 1, 4)
    for shape in [[0, -1], [-1, 0, 2], [4, 0, 0, -1], [24]]:
        yield case("Reshape", x, ints(shape), opset=7)
    yield case("Reshape", real(1, 1), ints([]))
    yield case("Reshape", real(3, 0), ints([0, 5]), allowzero=1)
    yield case("Squeeze", real(1, 3, 1), opset=7)
    yield case("Squeeze", x, opset=11, axes=[-2])
    yield case("Unsqueeze", x, opset=7, axes=[5, 0])
    yield from (case("Flatten", x, axis=axis) for axis in [0, 4, -1])
    yield case("Expand", real(3, 1), ints([2, 1, 4]))
    yield case("Expand", x, ints([0, 1]))
    yield case("Tile", x, ints([2, 1, 3, 2]))
    yield case("Tile", real(2, 2), ints([0, 2]))
    yield case("Shape", x, start=-3, end=9)
    yield case("DepthToSpace", real(2, 18, 2, 3), blocksize=3, mode="CRD")
    yield case("DepthToSpace", real(2, 8, 2, 3), opset=7, blocksize=2)
    yield case("SpaceToDepth", real(2, 3, 6, 9), blocksize=3)
    yield case("Dropout", x, opset=10, ratio=0.4)
    yield case("ConstantOfShape", ints([2, 0]), value=numpy_helper.from_array(ints([2**60 + 1])))
    for bounds in [(9, -2, -3), (0, 0, 1), (5, 1, 2), (2**40, 2**40 + 7, 2)]:
        yield case("Range", *map(ints, bounds))
    yield case("Range", floats(0.5), floats(3), floats(0.25))


def slices():
    marks = [-LAST - 1, -9, -5, -2, -1, 0, 1, 4, 5, 9, LAST]
    for _ in range(40):
        step = one_of(-3, -1, 1, 2)
        ends = marks if step > 0 else marks[:-1]  # ONNX Runtime reads that one as "to the start"
        bounds = ints([one_of(*marks), 1]), ints([one_of(*ends), LAST])
        yield case("Slice", real(3, 5), *bounds, ints([-1, 0]), ints([step, 1]))
    yield case("Slice", real(4, 5), opset=9, starts=[1, -3], ends=[1000, -1])
    yield case("Slice", real(0, 5), ints([-1], np.int32), ints([-9], np.int32))
    yield case("Split", real(2, 7), opset=11, outputs=3, axis=-1, split=[3, 0, 4])
    yield case("Split", real(6, 2), opset=13, outputs=3)
    yield case("Split", real(2, 7), outputs=3, axis=1, num_outputs=3)
    yield case("Concat", real(2, 0, 3), real(2, 4, 3), real(2, 1, 3), axis=-2)
    for mode, _ in product(["constant", "edge", "reflect", "wrap"], range(4)):
        low = 0 if mode == "wrap" else -1
        yield case("Pad", real(2, 6, 7), ints(some(4, low, 3)), None, ints([2, 1]), mode=mode)
    yield case("Pad", real(2, 3), opset=7, pads=[0, 2, 1, 0], value=1.5)
    yield case("Pad", whole(0, 9, 2, 3), ints([1, 0, 0, 2]), ints(2**60 + 1), opset=13)
    yield case("CenterCropPad", real(7, 4, 3), ints([4, 7]), axes=[0, -2])


def window(rank, dilates=True):
    """Attributes, and an input's spatial lengths that the window fits."""
    size = some(rank, 1, 3)
    attributes = {"kernel_shape": size, "strides": some(rank, 1, 3)}
    auto_pad = one_of(None, None, None, "SAME_UPPER", "SAME_LOWER", "VALID")
    if auto_pad:  # with which ONNX Runtime takes no dilations, and no stride past the size
        strides = np.minimum(attributes["strides"], size).tolist()
        return attributes | {"auto_pad": auto_pad, "strides": strides}, some(rank, 3, 7)
    attributes["pads"] = [int(RANDOM.integers(length)) for length in size * 2]
    if dilates:
        attributes["dilations"] = some(rank, 1, 2)
    return attributes, some(rank, 5, 8)


def convolutions():
    for rank, _ in product([1, 2, 2, 3], range(5)):
        attributes, lengths = window(rank)
        groups, size = one_of(1, 2), attributes["kernel_shape"]
        x, bias = real(2, 4, *lengths), real(6)
        yield case("Conv", x, real(6, 4 // groups, *size), bias, group=groups, **attributes)
        if "pads" in attributes:
            attributes["output_padding"] = [step - 1 for step in attributes["strides"]]
        w = real(4, 6 // groups, *size)
        yield case("ConvTranspose", x, w, bias, group=groups, **attributes)
    for wanted in [[8, 7], [9, 6]]:
        x, w = real(1, 2, 4, 3), real(2, 3, 3, 3)
        yield case("ConvTranspose", x, w, kernel_shape=[3, 3], strides=[2, 2], output_shape=wanted)
    geometry = {"strides": [2, 1], "pads": [1, 0, 1, 1], "dilations": [1, 2]}
    yield case("Col2Im", real(2, 12, 20), ints([6, 8]), ints([2, 3]), **geometry)


def pools():
    for rank, _ in product([1, 2, 2, 3], range(5)):
        attributes, lengths = window(rank)
        x = real(2, 3, *lengths)
        # ONNX Runtime departs from the specification where auto_pad meets either of these.
        attributes["ceil_mode"], counts_padding = some(2, 0, int("pads" in attributes))
        yield case("MaxPool", x, outputs=2, storage_order=one_of(0, 1), **attributes)
        yield case("AveragePool", x, count_include_pad=counts_padding, **attributes)
        yield case("LpPool", x, p=one_of(1, 2, 3), **attributes)
    for operator in ["GlobalMaxPool", "GlobalAveragePool", "GlobalLpPool"]:
        yield case(operator, real(2, 3, 4, 2, 3))
    yield case(
        "MaxPool", whole(-128, 0, 1, 2, 5, 5, dtype=np.int8), kernel_shape=[2, 2], pads=[1] * 4
    )
    places = RANDOM.permutation(2 * 25)[:8].reshape(1, 2, 2, 2)
    sliding = {"kernel_shape": [2, 2], "strides": [2, 2]}
    yield case("MaxUnpool", real(1, 2, 2, 2), places, ints([1, 2, 5, 5]), **sliding)


def resizes():
    mappings = ["half_pixel", "pytorch_half_pixel", "align_corners", "asymmetric"]
    filters = [{"mode": "linear"}, {"mode": "cubic"}, {"mode": "cubic", "exclude_outside": 1}]
    roundings = ["floor", "ceil", "round_prefer_floor", "round_prefer_ceil"]
    filters += [{"nearest_mode": rounding} for rounding in roundings]
    x = real(2, 2, 4, 7)
    for mapping, attributes in product([*mappings, "half_pixel_symmetric"], filters):
        attributes = attributes | {"coordinate_transformation_mode": mapping}
        yield case("Resize", x, None, floats([1, 1, 2, one_of(0.5, 1.25, 4)]), **attributes)
        yield case("Resize", x, None, None, ints([2, 2, one_of(1, 2, 8), 14]), **attributes)
    for mode in ["nearest", "linear"]:
        yield case("Upsample", x, opset=7, mode=mode, scales=[1.0, 1.0, 2.0, 1.5])
        yield case("Upsample", x, floats([1, 3, 2, 1]), opset=9, mode=mode)
        yield case("Resize", x, floats([1, 1, 0.75, 2]), opset=10, mode=mode)
        yield case("Resize", real(3, 5), floats([]), floats([2, 1.4]), opset=11, mode=mode)
        yield case("Resize", real(1, 2, 3, 2, 4), None, floats([1, 1, 2, 2, 0.5]), mode=mode)
        crop = {"coordinate_transformation_mode": "tf_crop_and_resize", "extrapolation_value": 7.0}
        roi = floats([0, 0, -0.3, 0.2, 1, 1, 0.9, 1.3])
        yield case("Resize", x, roi, None, ints([2, 2, 6, 5]), mode=mode, **crop)
    yield case("Resize", whole(0, 255, 1, 3, 2, 3, dtype=np.uint8), None, floats([1, 2, 3, 1]))
    yield case("Resize", real(3), None, floats([3]), opset=13)
    legacy = {"coordinate_transformation_mode": "tf_half_pixel_for_nn", "nearest_mode": "floor"}
    yield case("Resize", x, floats([]), floats([]), ints([2, 2, 9, 3]), opset=11, **legacy)
    for policy in ["not_larger", "not_smaller"]:
        fitting = {"axes": [2, 3], "keep_aspect_ratio_policy": policy}
        yield case("Resize", x, None, None, ints([6, 9]), mode="linear", **fitting)


def sampling():
    modes = product(["linear", "nearest", "cubic"], ["zeros", "border", "reflection"], [0, 1])
    for mode, padding, aligns in modes:
        attributes = {"mode": mode, "padding_mode": padding, "align_corners": aligns}
        yield case("GridSample", real(2, 3, 4, 5), real(2, 3, 6, 2) * 2.5, **attributes)
        if mode != "cubic":
            yield case("GridSample", real(1, 2, 3, 2, 4), real(1, 2, 3, 2, 3) * 1.5, **attributes)
    yield case("GridSample", real(1, 2, 3, 4), real(1, 2, 2, 2), opset=16, mode="bicubic")
    yield case("AffineGrid", real(2, 2, 3), ints([2, 1, 3, 5]), align_corners=1)
    x, corners = real(2, 3, 9, 11), real(5, 2, low=-4, high=12)
    regions = np.concatenate([corners, corners + real(5, 2, low=0, high=14)], 1)
    for opset, mode, ratio in product([10, 16], ["avg", "max"], [0, 2]):
        sizes = {"output_height": 2, "output_width": 3, "spatial_scale": 0.75}
        inputs = x, regions, whole(0, 2, 5)
        yield case("RoiAlign", *inputs, opset=opset, mode=mode, sampling_ratio=ratio, **sizes)
    yield case("RoiAlign", x, real(0, 4), ints([]), sampling_ratio=2)
    listed = np.concatenate([floats([[0], [1], [1], [0], [1]]), regions], 1)
    yield case("MaxRoiPool", x, listed, pooled_shape=[2, 3], spatial_scale=0.75)


GROUPS = {
    group.__name__: list(group())
    for group in [shapes, slices, convolutions, pools, resizes, sampling]
}

REFUSALS = {
    "number of elements": case("Reshape", real(2, 3), ints([4, -1])),
    "more than one dimension": case("Reshape", real(2, 3), ints([-1, -1])),
    "limit of 8": case("Reshape", real(1), ints([1] * 9)),
    "length other than 1": case("Squeeze", real(2, 3), ints([0])),
    "listed twice": case("Unsqueeze", real(2), ints([0, -3])),
    "'perm' must list": case("Transpose", real(2, 3), perm=[0]),
    "step is 0": case("Slice", real(3), ints([0]), ints([2]), ints([0]), ints([0])),
    "do not add up": case("Split", real(5), ints([2, 2]), outputs=2),
    "crops more": case("Pad", real(3), ints([-2, -2])),
    "negative": case("ConstantOfShape", ints([2, -1])),
    "the step is 0": case("Range", ints(0), ints(4), ints(0)),
    "too short for the window": case("MaxPool", real(1, 1, 2, 2), kernel_shape=[3, 3]),
    "'strides' cannot hold 0": case("MaxPool", real(1, 1, 2), kernel_shape=[1], strides=[0]),
    "match 'kernel_shape'": case("Conv", real(1, 1, 4), real(1, 1, 2), kernel_shape=[3]),
    "bias differ": case("Conv", real(1, 1, 4), real(2, 1, 2), real(3), kernel_shape=[2]),
    "scale is not positive": case("Resize", real(2, 2), None, floats([1, -1])),
    "cannot be 'area'": case("Resize", real(2, 2), None, floats([1, 2]), mode="area"),
    "must be an integer": case("Flatten", real(2, 2), axis=1.0),
    "input 1 is missing": case("Tile", real(2)),
}

"""ONNX's node tests, each damaged in a few seeded ways, must run or be refused; never crash."""

import os
import random
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx import AttributeProto, helper, numpy_helper

from harness import failed_cases, value_info, write_case
from test_operators import GROUPS, model_of

FIRST, END = map(int, os.environ.get("TENON_SEEDS", "0-1000").split("-"))
BATCH = 1000
NUMBERS = [-(2**63), -(2**31), -9, -3, -2, -1, -1, 0, 0, 1, 1, 2, 3, 4, 8, 9, 2**63 - 1]
TYPES = [bool, np.int8, np.uint8, np.int32, np.int64, np.uint64, np.float16, np.float32, np.float64]


@pytest.fixture(scope="module")
def originals():
    """For each operator, its models of one node, each with its feed."""
    samples = [model_of(node) for group in GROUPS.values() for node in group]
    for folder in sorted((Path(onnx.__file__).parent / "backend/test/data/node").iterdir()):
        model = onnx.load(folder / "model.onnx")
        inputs = model.graph.input
        if len(model.graph.node) == 1 and all(
            0 < x.type.tensor_type.elem_type < 14 for x in inputs
        ):
            files = [folder / f"test_data_set_0/input_{i}.pb" for i in range(len(inputs))]
            arrays = [numpy_helper.to_array(onnx.load_tensor(file)) for file in files]
            samples.append((model, {x.name: a for x, a in zip(inputs, arrays, strict=True)}))
    by_operator = {}
    for model, feed in samples:
        if feed and all(array.size < 2000 and array.dtype != object for array in feed.values()):
            by_operator.setdefault(model.graph.node[0].op_type, []).append((model, feed))
    return list(by_operator.values())


def change_shape(rng, _model, feed):
    name = rng.choice(list(feed))
    shape, axis = list(feed[name].shape), rng.randint(0, feed[name].ndim)
    shape[axis : axis + rng.choice([0, 1, 1])] = rng.choices([0, 1, 1, 2, 3], k=rng.randint(0, 1))
    shape = rng.choice([shape, shape, shape, [], [1] * (8 - len(shape)) + shape])
    feed[name] = np.resize(feed[name], shape)


def change_type(rng, _model, feed):
    name, dtype = rng.choice(list(feed)), rng.choice(TYPES)
    for other in feed if rng.random() < 0.5 else [name]:
        feed[other] = feed[other].astype(dtype)


def change_element(rng, _model, feed):
    name = rng.choice(list(feed))
    feed[name] = feed[name].copy()
    if feed[name].size:
        number = np.array(rng.choice([*NUMBERS, np.nan, np.inf])).astype(feed[name].dtype)
        feed[name].flat[rng.randrange(feed[name].size)] = number


def change_attribute(rng, model, _feed):
    node = model.graph.node[0]
    kinds = {attribute.name: attribute.type for attribute in node.attribute}
    if onnx.defs.has(node.op_type):
        known = onnx.defs.get_schema(node.op_type).attributes
        kinds |= {name: int(known[name].type) for name in sorted(known)}
    name = rng.choice([*kinds, "axis"])
    kept = [attribute for attribute in node.attribute if attribute.name != name]
    value = {
        AttributeProto.INT: rng.choice(NUMBERS),
        AttributeProto.INTS: rng.choices(NUMBERS, k=rng.choice([1, 2, 2, 4, 9])),
        AttributeProto.FLOAT: rng.choice([0.0, -1.0, 1e30, np.nan]),
    }.get(kinds.get(name))
    node.ClearField("attribute")
    node.attribute.extend(kept + ([] if value is None else [helper.make_attribute(name, value)]))


def change_inputs(rng, model, feed):
    inputs = model.graph.node[0].input
    inputs.extend([""] * rng.choice([0, 0, 1, 2]))
    inputs[rng.randrange(len(inputs))] = rng.choice(["", *feed])


def change_opset(rng, model, _feed):
    model.opset_import[0].version = rng.randint(7, 26)


CHANGES = [change_shape, change_element, change_attribute] * 2
CHANGES += [change_type, change_inputs, change_opset]


def write_mutant(folder, originals, seed):
    rng, model = random.Random(seed), onnx.ModelProto()
    original, feed = rng.choice(rng.choice(originals))
    model.CopyFrom(original)
    feed = dict(feed)
    with np.errstate(all="ignore"):
        for change in rng.choices(CHANGES, k=rng.choice([1, 1, 2, 3])):
            change(rng, model, feed)

    graph, constant_share, dynamic = model.graph, rng.choice([0, 0.5, 1]), rng.random() < 0.4
    graph.ClearField("input")
    for name, array in list(feed.items()):
        if rng.random() < constant_share:
            graph.initializer.append(numpy_helper.from_array(np.asarray(feed.pop(name)), name))
        else:
            shape = [None] * array.ndim if dynamic else array.shape
            graph.input.append(value_info(name, array.dtype, shape))
    for output in graph.output:
        output.ClearField("type")
    name = f"{seed}_{graph.node[0].op_type}"
    write_case(folder / name, model, (feed.values(), [np.float32(0)] * len(graph.output)))


@pytest.mark.parametrize("first", range(FIRST, END, BATCH))
def test_none_crashes(first, originals, tmp_path):
    for seed in range(first, min(first + BATCH, END)):
        write_mutant(tmp_path, originals, seed)
    failed = failed_cases(sorted(tmp_path.iterdir()), "--backend", "cpu", "--threads", 1)
    statuses = [case["status"] for case in failed.values()]
    assert (
        statuses.count("mismatch") > len(statuses) / 5
    )  # these ran; no answer is expected of them
    faults = {
        name: case["message"] for name, case in failed.items() if case["status"] == "internal error"
    }
    assert not faults, "\n".join(f"{name}: {message}" for name, message in faults.items())

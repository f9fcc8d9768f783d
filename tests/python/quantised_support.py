"""Small models to quantise, and what `tenon inspect` says of their plans."""

import json

import numpy as np
from onnx.helper import make_node

from harness import make_model, tenon

SHAPE = [1, 16, 12, 12]


def residual_network(seed=0):
    """Convolutions joined by a residual, a max-pool and a concat, then a classifier."""
    random = np.random.default_rng(seed)
    weights, nodes = {}, []

    def product(kind, name, x, shape, **attributes):
        gains = random.uniform(0.3, 2, [shape[0]] + [1] * (len(shape) - 1))
        spread = np.prod(shape[1:]) ** -0.5
        weights[f"{name}.w"] = (random.normal(0, spread, shape) * gains).astype(np.float32)
        weights[f"{name}.b"] = random.normal(0, 0.1, shape[0]).astype(np.float32)
        add(kind, name, x, f"{name}.w", f"{name}.b", **attributes)

    def add(kind, name, *inputs, **attributes):
        nodes.append(make_node(kind, inputs, [f"{name}.y"], name, **attributes))

    product("Conv", "first", "x", [16, 16, 3, 3], pads=[1] * 4)
    add("Relu", "relu1", "first.y")
    product("Conv", "inner", "relu1.y", [32, 16, 3, 3], pads=[1] * 4)
    add("Sigmoid", "gate", "inner.y")
    add("Mul", "silu", "inner.y", "gate.y")
    product("Conv", "outer", "silu.y", [16, 32, 1, 1])
    add("Add", "skip", "outer.y", "relu1.y")
    add("Relu", "relu2", "skip.y")
    add("MaxPool", "pool", "relu2.y", kernel_shape=[2, 2], strides=[2, 2])
    product("Conv", "left", "pool.y", [16, 16, 1, 1])
    product("Conv", "right", "pool.y", [16, 16, 3, 3], pads=[1] * 4)
    add("Concat", "join", "left.y", "right.y", axis=1)
    product("Conv", "last", "join.y", [8, 32, 1, 1])
    add("Flatten", "flat", "last.y")
    product("Gemm", "head", "flat.y", [40, 8 * 36], transB=1)
    return make_model(nodes, {"x": ("float32", SHAPE)}, {"head.y": ("float32", [1, 40])}, weights)


PRODUCTS = ["first", "inner", "outer", "left", "right", "last", "head"]


def samples(count, seed=1):
    random = np.random.default_rng(seed)
    return [random.normal(0, 1, SHAPE).astype(np.float32) for _ in range(count)]


def layers_of(plan):
    return json.loads(tenon("inspect", plan, "--json").stdout)["Layers"]


def types_of(tensors):
    return [tensor["Format/Datatype"].split()[0] for tensor in tensors]


def relative_error(got, wanted):
    return np.linalg.norm(np.subtract(got, wanted)) / np.linalg.norm(wanted)


def name_of(layer):
    """The model's name for the layer's own node, past one that only quantises its input."""
    return layer["Nodes"][layer["TacticName"].endswith("with quantise")]


def stored_types(plan):
    return {name_of(layer): types_of(layer["Outputs"])[0] for layer in layers_of(plan)}


def integer_products(plan):
    """The model's names for the convolutions and matmuls that multiply 8-bit integers."""
    return [
        name_of(layer)
        for layer in layers_of(plan)
        if layer["LayerType"] in ("conv", "matmul")
        and "int8" in types_of(layer["Inputs"])[0] + layer["TacticName"]
    ]

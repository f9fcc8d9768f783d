"""Builds a random ONNX graph, and follows the shape of each value through several data sets."""

import random
from dataclasses import dataclass

import numpy as np
from onnx import helper

from harness import make_model

DATA_SETS = 3


@dataclass(eq=False)
class Value:
    name: str
    dims: list  # each is an array, with the length in each data set

    @property
    def rank(self):
        return len(self.dims)

    def fixed(self, axis):
        """The length of an axis if it is the same in all data sets, and else None."""
        return int(self.dims[axis][0]) if np.ptp(self.dims[axis]) == 0 else None

    def resized(self, axis, length):
        dims = list(self.dims)
        dims[axis] = length
        return dims


def as_dims(lengths):
    return [np.broadcast_to(length, DATA_SETS) for length in lengths]


def same(dims, others):
    return len(dims) == len(others) and all(map(np.array_equal, as_dims(dims), as_dims(others)))


class Graph:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.numbers = np.random.default_rng(seed)
        self.is_dynamic = self.chance(0.5)
        self.nodes, self.weights, self.inputs, self.values = [], {}, [], []

    def chance(self, probability):
        return self.random.random() < probability

    def pick(self, *choices):
        return self.random.choice(choices)

    def length(self, low, high):
        """One that may differ between the data sets, if the graph is dynamic."""
        count = DATA_SETS if self.is_dynamic and self.chance(0.6) else 1
        return self.numbers.integers(low, high + 1, count)

    def input(self, dims):
        self.inputs.append(Value(f"input{len(self.inputs)}", as_dims(dims)))
        self.values.append(self.inputs[-1])
        return self.inputs[-1]

    def constant(self, array, dtype=np.float32):
        name = f"weight{len(self.weights)}"
        self.weights[name] = np.array(array, dtype)
        return Value(name, as_dims(np.shape(array)))

    def integers(self, *items):
        return self.constant(items, np.int64)

    def weight(self, *shape, size=1.0, around=0.0):
        return self.constant(around + size * self.numbers.uniform(-1, 1, shape))

    def node(self, operator, inputs, *output_dims, **attributes):
        """Adds a node whose outputs no later step picks up. A number stands for a constant."""
        inputs = [self.constant(x) if isinstance(x, int | float) else x for x in inputs]
        outputs = [
            Value(f"{operator}{len(self.nodes)}_{number}", as_dims(dims))
            for number, dims in enumerate(output_dims)
        ]
        names = [[x.name if x else "" for x in values] for values in (inputs, outputs)]
        self.nodes.append(helper.make_node(operator, *names, **attributes))
        return outputs

    def add(self, operator, *inputs, dims=None, **attributes):
        """Adds a node with one output, which by default has its inputs' broadcast shape."""
        if dims is None:
            shapes = [x.dims for x in inputs if isinstance(x, Value)]
            rank = max(map(len, shapes))
            dims = list(np.max([as_dims([1] * (rank - len(s)) + s) for s in shapes], axis=0))
        self.values += self.node(operator, inputs, dims, **attributes)
        return self.values[-1]

    def shape_entry(self, x, axis):
        """The length of an axis, computed as exporters do it."""
        (shape,) = self.node("Shape", [x], [x.rank])
        return self.node("Gather", [shape, self.integers(axis)], [1])[0]

    def reshape(self, x, entries):
        """An entry is a number, or a list of the axes of x that merge."""
        dims, parts, may_infer = [], [], self.chance(0.5)
        for entry in entries:
            axes = entry if isinstance(entry, list) else []
            dims.append(np.prod([x.dims[axis] for axis in axes], axis=0) if axes else entry)
            if axes and may_infer:
                part, may_infer = self.integers(-1), False
            elif all(x.fixed(axis) for axis in axes):
                part = self.integers(np.max(dims[-1]))
            else:
                part = self.shape_entry(x, axes[0])
                for axis in axes[1:]:
                    (part,) = self.node("Mul", [part, self.shape_entry(x, axis)], [1])
            parts.append(part)
        (target,) = self.node("Concat", parts, [len(parts)], axis=0)
        return self.add("Reshape", x, target, dims=dims)

    def transpose(self, x, order):
        return self.add("Transpose", x, dims=[x.dims[axis] for axis in order], perm=order)

    def model(self):
        """Its outputs are the values that nothing reads, and a few that something does."""
        read = {name for node in self.nodes for name in node.input}
        computed = [x for x in self.values if x not in self.inputs]
        outputs = [x for x in computed if x.name not in read or self.chance(0.04)]
        inputs = {
            x.name: (np.float32, [x.fixed(i) or f"n{x.dims[i]}" for i in range(x.rank)])
            for x in self.inputs
        }
        outputs = {x.name: (np.float32, None) for x in outputs}
        return make_model(self.nodes, inputs, outputs, self.weights)

    def feeds(self):
        for number in range(DATA_SETS if self.is_dynamic else 1):
            shapes = {x.name: [dim[number] for dim in x.dims] for x in self.inputs}
            yield {
                name: self.numbers.uniform(-1, 1, shape).astype(np.float32)
                for name, shape in shapes.items()
            }

"""Models whose answers a test can work out, and a way to run a script that uses the binding."""

import os
import subprocess
import sys

import numpy as np
from onnx.helper import make_node

from harness import make_model


def arithmetic(dtype=np.float32, shape=("rows", 3)):
    """Gives the "sum" and the "product" of "a" and "b"."""
    kind = (dtype, shape)
    nodes = [make_node("Add", ["a", "b"], ["sum"]), make_node("Mul", ["a", "b"], ["product"])]
    return make_model(nodes, {"a": kind, "b": kind}, {"sum": kind, "product": kind})


def unary(operator, dtype=np.float32, shape=("n",)):
    kind = (dtype, shape)
    return make_model([make_node(operator, ["x"], ["y"])], {"x": kind}, {"y": kind})


def nonzero():
    nodes = [make_node("NonZero", ["x"], ["y"])]
    return make_model(nodes, {"x": (np.float32, ["n"])}, {"y": (np.int64, [1, "found"])})


def lookup():
    """Gives 10, 20 or 30 for each index."""
    nodes = [make_node("Gather", ["table", "x"], ["y"], name="lookup")]
    table = np.float32([10, 20, 30])
    return make_model(nodes, {"x": (np.int64, ["n"])}, {"y": (np.float32, ["n"])}, {"table": table})


def convolutions(depth=2, channels=32, batch="batch"):
    random = np.random.default_rng(0)
    names = ["x", *(f"t{i}" for i in range(1, depth)), "y"]
    nodes = [
        make_node("Conv", [names[i], f"w{i}"], [names[i + 1]], name=f"conv{i}", pads=[1] * 4)
        for i in range(depth)
    ]
    shape = (channels, channels, 3, 3)
    weights = {f"w{i}": random.normal(0, 0.06, shape).astype(np.float32) for i in range(depth)}
    kind = (np.float32, [batch, channels, 8, 8])
    return make_model(nodes, {"x": kind}, {"y": kind}, weights)


def features(seed=0, batch=1):
    """An input for `convolutions`."""
    return np.random.default_rng(seed).normal(size=(batch, 32, 8, 8)).astype(np.float32)


def run_script(source):
    """In an interpreter of its own, which must end cleanly and quietly. Returns what it prints."""
    process = subprocess.run(
        [sys.executable, "-c", source],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert (process.returncode, process.stderr) == (0, ""), process.stderr[-4000:]
    return process.stdout

"""What a call from Python adds to an inference on the CPU.

Each model negates its inputs. The binding's share is the median time of a call, less that of
`tenon bench` on the same model. ONNX Runtime's whole call is timed beside it.
"""

import functools
import importlib.util
import json
import statistics
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper

import tenon
from agreement import open_session

SAMPLES, CALLS_IN_SAMPLE = 101, 100
# The number of inputs, which is also that of outputs, and the elements in each.
CASES = [(1, 4), (3, 4), (1, 65536)]


def negations(count: int, length: int) -> onnx.ModelProto:
    def ports(letter: str) -> list[onnx.ValueInfoProto]:
        names = (f"{letter}{index}" for index in range(count))
        return [helper.make_tensor_value_info(n, TensorProto.FLOAT, [length]) for n in names]

    nodes = [helper.make_node("Neg", [f"x{index}"], [f"y{index}"]) for index in range(count)]
    graph = helper.make_graph(nodes, "negations", ports("x"), ports("y"))
    return helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", 17)])


def microseconds(call: Callable[[], object]) -> float:
    times = timeit.repeat(call, number=CALLS_IN_SAMPLE, repeat=SAMPLES)
    return statistics.median(times) / CALLS_IN_SAMPLE * 1e6


def native_microseconds(model: Path) -> float:
    options = ["--backend=cpu", "--threads=1", f"--burst={CALLS_IN_SAMPLE}", "--json", "--quiet"]
    report = subprocess.check_output([sys.executable, "-m", "tenon", "bench", model, *options])
    return json.loads(report)["ms"] * 1e3


def calls(model: Path, length: int) -> Iterator[tuple[str, Callable[[], object]]]:
    engine = tenon.Engine(model, tenon.Config(backend="cpu", threads=1))
    feed = {info.name: np.ones(length, np.float32) for info in engine.inputs}
    yield "Engine.run", functools.partial(engine.run, *feed.values())

    options = tenon.SessionOptions(intra_op_num_threads=1)
    session = tenon.InferenceSession(model, options, ["CPUExecutionProvider"])
    yield "InferenceSession.run", functools.partial(session.run, None, feed)

    if importlib.util.find_spec("torch"):
        import torch

        tensors = [torch.ones(length) for _ in feed]
        out = {info.name: torch.empty(length) for info in engine.outputs}
        yield "Engine.run, PyTorch", functools.partial(engine.run, *tensors)
        context = engine.context()
        yield "Context.enqueue, PyTorch", functools.partial(context.enqueue, *tensors, out=out)


def peer_microseconds(model: Path, length: int) -> float:
    session = open_session(model, threads=1)
    feed = {port.name: np.ones(length, np.float32) for port in session.get_inputs()}
    return microseconds(functools.partial(session.run, None, feed))


def main() -> None:
    for count, length in CASES:
        with tempfile.TemporaryDirectory() as folder:
            model = Path(folder) / "model.onnx"
            onnx.save(negations(count, length), model)
            native = native_microseconds(model)
            print(f"{count} in, {count} out, {length} floats each: {native:.1f} us in C")
            for name, call in calls(model, length):
                whole = microseconds(call)
                print(f"  {name:<26}{whole:7.1f} us, which adds {whole - native:.1f}")
            print(f"  {'ONNX Runtime on the CPU':<26}{peer_microseconds(model, length):7.1f} us")


if __name__ == "__main__":
    main()

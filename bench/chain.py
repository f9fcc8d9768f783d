"""Shows that building grows linearly: times chains of 10,000 and of 100,000 nodes.

The exit code is 1 if the longer takes over 15 times the time or the memory of the shorter.
$TENON names the program to time.
"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

TENON = os.environ.get("TENON", "build/bin/tenon")
LENGTHS = 10_000, 100_000
MOST_GROWTH = 15
# Each chain repeats its operators, which take the named weight as their second input.
CHAINS = {
    "element-wise": [("Add", "row"), ("Tanh", None)],
    "convolutions": [("Conv", "filters"), ("Relu", None)],
    "views": [("Transpose", None), ("Reshape", "shape"), ("Softmax", None)],
}


def write_chain(path: Path, steps: list[tuple[str, str | None]], length: int) -> None:
    """Runs in a process of its own: a child's peak memory starts from its parent's."""
    import numpy as np
    import onnx
    from onnx import TensorProto, helper, numpy_helper

    shape = [1, 8, 4, 4]
    weights = {
        "row": np.ones(4, np.float32),
        "filters": np.ones((8, 8, 1, 1), np.float32),
        "shape": np.array(shape),
    }
    nodes = []
    for i in range(length):
        operator, weight = steps[i % len(steps)]
        inputs = [f"t{i}", weight] if weight else [f"t{i}"]
        nodes.append(helper.make_node(operator, inputs, [f"t{i + 1}"]))
    graph = helper.make_graph(
        nodes,
        "chain",
        [helper.make_tensor_value_info("t0", TensorProto.FLOAT, shape)],
        [helper.make_tensor_value_info(f"t{length}", TensorProto.FLOAT, None)],
        [numpy_helper.from_array(array, name) for name, array in weights.items()],
    )
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)]), path)


def cost_of_building(model: Path) -> tuple[float, float]:
    """Processor seconds, and peak megabytes."""
    build = [TENON, "build", model, "-o", model.with_suffix(".plan"), "--backend", "cpu", "--quiet"]
    process = subprocess.Popen(list(map(str, build)), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit("the build failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def main() -> int:
    worst = 0.0
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(1) as writer:
        model = Path(scratch) / "chain.onnx"
        for name, steps in CHAINS.items():
            costs = []
            for length in LENGTHS:
                writer.submit(write_chain, model, steps, length).result()
                costs.append(cost_of_building(model))
                print(f"{name}, {length} nodes: {costs[-1][0]:.3f} s, {costs[-1][1]:.0f} MB")
            worst = max(worst, *(long / short for short, long in zip(*costs, strict=True)))
    print(f"The worst growth is {worst:.1f} times.")
    return 0 if worst <= MOST_GROWTH else 1


if __name__ == "__main__":
    sys.exit(main())

"""Times ONNX Runtime or OpenVINO, as peer.py describes.

usage: peer_cpu.py onnxruntime|openvino THREADS MODEL.onnx INPUTS.npz

Both are held to FP32, with every optimisation on.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

import peer
from agreement import Feed, open_session
from sampling import Sampling

Runner = Callable[[Feed], object]


def load_onnxruntime(model: Path, threads: int) -> Runner:
    session = open_session(model, threads)
    return lambda feed: session.run(None, feed)


def load_openvino(model: Path, threads: int, feed: Feed) -> Runner:
    sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]  # so it reports nothing
    import openvino

    core = openvino.Core()
    network = core.read_model(model)
    if network.is_dynamic():
        network.reshape({name: array.shape for name, array in feed.items()})
    config = {
        "INFERENCE_NUM_THREADS": threads,
        "PERFORMANCE_HINT": "LATENCY",
        "INFERENCE_PRECISION_HINT": "f32",  # it would pick bf16 where the CPU has it
    }
    request = core.compile_model(network, "CPU", config).create_infer_request()
    return lambda feed: request.infer(feed, share_inputs=True, share_outputs=True)


def time_round(run: Runner, feed: Feed, threads: int, sampling: Sampling) -> float:
    ms = sampling.median_ms(lambda: run(feed))
    if threads > 1:  # they spin for a while, and would slow whoever is timed next
        time.sleep(0.2)
    return ms


def memory_bytes(field: str) -> int:
    return int(Path("/proc/self/status").read_text().split(f"{field}:")[1].split()[0]) * 1024


def load() -> tuple[dict[str, float], peer.Timers]:
    name, threads, model = sys.argv[1], int(sys.argv[2]), Path(sys.argv[3])
    feed = dict(np.load(sys.argv[4]))
    interpreter, began = memory_bytes("VmRSS"), time.perf_counter()
    if name == "openvino":
        run = load_openvino(model, threads, feed)
    else:
        run = load_onnxruntime(model, threads)
    run(feed)
    cold_ms = (time.perf_counter() - began) * 1000
    run(feed)
    facts = {"cold_ms": cold_ms, "peak_bytes": memory_bytes("VmHWM") - interpreter}
    return facts, {name: partial(time_round, run, feed, threads)}


if __name__ == "__main__":
    peer.serve(load)

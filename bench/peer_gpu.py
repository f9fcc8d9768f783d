"""Times PyTorch at its best on a benchmark model, as peer.py describes.

usage: peer_gpu.py NAME BATCH fp16|fp32

  graph     batch norm folded, channels-last, cuDNN autotuned, TF32 off, replayed as a CUDA graph
  compile   the same through torch.compile with frozen weights

Method: input and output stay on the GPU; CUDA events around 20 back-to-back replays, or the fewer
that take 10 ms, make one sample.
"""

import functools
import itertools
import math
import statistics
import sys
import time
import traceback
from collections.abc import Callable

import torch
from torch import nn
from torch.nn.utils import fuse_conv_bn_eval

import models
import peer
from sampling import Sampling


def fold_batch_norm(module: nn.Module) -> None:
    for (conv_name, conv), (norm_name, norm) in itertools.pairwise(list(module.named_children())):
        if isinstance(conv, nn.Conv2d) and isinstance(norm, nn.BatchNorm2d):
            setattr(module, conv_name, fuse_conv_bn_eval(conv, norm))
            setattr(module, norm_name, nn.Identity())
    for child in module.children():
        fold_batch_norm(child)


def to_gpu(tensor: torch.Tensor, dtype: torch.dtype) -> torch.Tensor:
    tensor = tensor.to("cuda", dtype if tensor.is_floating_point() else None)
    return tensor.contiguous(memory_format=torch.channels_last) if tensor.ndim == 4 else tensor


def sample_ms(graph: torch.cuda.CUDAGraph, burst: int) -> float:
    start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    start.record()
    for _ in range(burst):
        graph.replay()
    end.record()
    end.synchronize()
    return start.elapsed_time(end) / burst


def median_ms(graph: torch.cuda.CUDAGraph, _kept_alive: object, sampling: Sampling) -> float:
    alone = [sample_ms(graph, 1) for _ in range(3)][-1]
    burst = min(20, math.ceil(10 / alone))
    samples = [sample_ms(graph, burst) for _ in range(sampling.dropped + sampling.kept)]
    return statistics.median(samples[sampling.dropped :])


def capture(model: nn.Module, inputs: list[torch.Tensor]) -> Callable[[Sampling], float]:
    for _ in range(3):
        model(*inputs)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        model(*inputs)
    torch.cuda.synchronize()
    return functools.partial(median_ms, graph, (model, inputs))


def load() -> tuple[dict[str, float], peer.Timers]:
    name, batch = sys.argv[1], int(sys.argv[2])
    dtype = {"fp16": torch.float16, "fp32": torch.float32}[sys.argv[3]]
    torch.set_grad_enabled(False)
    torch.backends.cudnn.benchmark = True
    torch.backends.cudnn.allow_tf32 = False
    torch.backends.cuda.matmul.allow_tf32 = False
    model = models.build(name)
    fold_batch_norm(model)
    model = model.to("cuda", dtype).to(memory_format=torch.channels_last)
    inputs = [to_gpu(tensor, dtype) for tensor in models.example(name, batch).values()]
    timers = {"graph": capture(model, inputs)}
    if name.startswith("gemm"):  # that was cuBLAS, and there is nothing to compile
        return {}, timers
    from torch._inductor import config

    config.freezing = True
    began = time.monotonic()
    try:
        timers["compile"] = capture(torch.compile(model, dynamic=False), inputs)
    except Exception:  # its cell stays empty, and the other variant still stands
        traceback.print_exc()
        return {}, timers
    return {"compile_seconds": time.monotonic() - began}, timers


if __name__ == "__main__":
    peer.serve(load)

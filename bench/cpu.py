"""The CPU benchmark: one case at a time, since they share the cores."""

import importlib.util
import time
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from peer import Peer
from subject import HERE, Case, CaseError, Result, Subject, execute, tenon

SUITE = ["lraspp", "mobilenet_v3_large", "resnet50", "yolov8n", "vit_b_16"]
TRAINED = HERE.parents[1] / "shared/data/models"
TRAINED_SUITE = ["yolox_nano", "deeplabv3_voc_257"]


def default_cases(full: bool) -> list[str]:
    trained = [str(p) for p in sorted(TRAINED.glob("*.onnx")) if "fp16" not in p.name]
    suite = SUITE + [path for path in trained if Path(path).stem in TRAINED_SUITE]
    others = ["minilm", "gemm1024"] + [path for path in trained if path not in suite]
    return suite + others if full else suite


def peak_flops(scratch: Path) -> float:
    """One core's multiply-add peak, measured."""
    execute(
        "cc", "-O2", "-march=native", "-ffp-contract=fast", HERE / "peak.c", "-o", scratch / "p"
    )
    return float(execute(scratch / "p"))


def cold_start(subject: Subject, *options: object) -> dict[str, float]:
    """From a new process and the ONNX file to the first result, and the memory that takes."""
    model = [subject.model, "--backend", "cpu", *subject.inputs, *subject.shapes, *options]
    began = time.perf_counter()
    tenon("run", *model)
    cold_ms = (time.perf_counter() - began) * 1000
    peak = tenon("bench", *model, "--warmup", 0, "--iterations", 2)["peak_host_bytes"]
    return {"cold_ms": cold_ms, "peak_bytes": peak}


def start_peers(subject: Subject, result: Result, peers: list[Peer]) -> None:
    inputs = subject.folder / "inputs.npz"
    np.savez(inputs, allow_pickle=False, **subject.feed)
    for name in filter(importlib.util.find_spec, ("onnxruntime", "openvino")):
        peers.append(Peer("peer_cpu.py", name, result.threads, subject.model, inputs))
        result.facts |= {f"{name}_{key}": value for key, value in peers[-1].read().items()}


def measure(subject: Subject, result: Result, settings: Namespace) -> None:
    threads = ["--threads", result.threads]
    result.facts |= subject.build("--backend", "cpu", *threads, *settings.build_options)
    subject.verify(*threads)
    peers: list[Peer] = []
    try:
        if not settings.no_peers:
            start_peers(subject, result, peers)
        subject.race(result, peers, settings.rounds, *threads)
    finally:
        for peer in peers:
            peer.close()
    if result.threads == settings.threads[-1]:
        result.facts |= cold_start(subject, *threads)
        result.facts |= subject.pace(*threads) if settings.full else {}


def run(settings: Namespace, scratch: Path) -> Iterator[Result]:
    peak = peak_flops(scratch)
    for text in settings.cases or default_cases(settings.full):
        case, subject = Case.parse(text, "fp32"), None
        for threads in settings.threads:
            result = Result(Path(case.model).stem, case.batch, case.precision, threads)
            result.facts["peak_flops"] = peak * threads
            try:
                subject = subject or Subject(case, settings.models, scratch)
                measure(subject, result, settings)
            except CaseError as error:
                result.failure = str(error)
            yield result

"""The GPU benchmark. Exports and the peer's compiles, which take minutes, run side by side; tuning
and timing then have the GPU to themselves."""

import os
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from cases import CONVOLUTIONAL, TRANSFORMERS, Case, export_all
from peer import Peer
from result import Result
from sampling import Sampling
from subject import Subject


def default_cases(full: bool) -> list[str]:
    cases = [f"{name}:{batch}" for batch in (1, 32) for name in CONVOLUTIONAL] + ["lraspp:1:fp32"]
    cases += [f"{name}:{batch}" for batch in (1, 32) for name in TRANSFORMERS]
    products = [f"gemm{side}:1:{p}" for side in (4096, 1024, 2048, 8192) for p in ("fp16", "fp32")]
    return cases + products if full else cases


def prepare(cases: list[Case], settings: Namespace, scratch: Path) -> list[Future[Subject]]:
    """Exports each model, once, and runs ONNX Runtime on it."""
    export_all(cases, settings.models)
    with ThreadPoolExecutor(4) as pool:
        return [pool.submit(Subject, case, settings.models, scratch) for case in cases]


def build(subject: Subject, settings: Namespace) -> dict[str, float]:
    # As the peer is handed them: channels-last, in the type that it computes in.
    io_format = ["--io-format", f"{subject.case.precision},channels-last"]
    return subject.build("--backend", "cuda", *io_format, *settings.build_options)


def measure(subject: Subject, peers: list[Peer], result: Result, settings: Namespace) -> None:
    result.facts |= build(subject, settings)
    subject.verify()
    subject.race(result, peers, settings.rounds, Sampling(5, 30))


def measure_more(subject: Subject, result: Result, settings: Namespace) -> None:
    result.facts |= subject.pace()
    result.facts["warm_build_seconds"] = build(subject, settings)["build_seconds"]


def run(settings: Namespace, scratch: Path) -> Iterator[Result]:
    """Yields each result once it has its times, and again if it gains more facts."""
    cases = [Case.parse(text, "fp16") for text in settings.cases or default_cases(settings.full)]
    share = str(max(2, (os.cpu_count() or 1) // len(cases)))
    os.environ["TENON_CACHE_DIR"] = str(scratch / "cache")  # so that a first build is cold
    os.environ |= {"OMP_NUM_THREADS": share, "TORCHINDUCTOR_COMPILE_THREADS": share}
    peers = [
        []
        if settings.no_peers or c.is_file
        else [Peer("peer_gpu.py", c.model, c.batch, c.precision)]
        for c in cases
    ]
    subjects = prepare(cases, settings, scratch)
    results = [Result(case.name, case.batch, case.precision) for case in cases]
    for result, own_peers in zip(results, peers, strict=True):
        for peer in own_peers:
            result.facts |= peer.read()
    for subject, own_peers, result in zip(subjects, peers, results, strict=True):
        with result.noting_failure():
            measure(subject.result(), own_peers, result, settings)
        for peer in own_peers:
            peer.close()
        yield result
    for subject, result in zip(subjects, results, strict=True):
        is_wanted = result.model in CONVOLUTIONAL and result.batch == 1
        if settings.full and is_wanted and result.precision == "fp16" and not result.failure:
            with result.noting_failure():
                measure_more(subject.result(), result, settings)
            yield result

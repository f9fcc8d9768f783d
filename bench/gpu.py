"""The GPU benchmark. Exports and the peer's compiles, which take minutes, run side by side; tuning
and timing then have the GPU to themselves."""

import os
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from peer import Peer
from subject import Case, CaseError, Result, Subject

SUITE = ["lraspp", "mobilenet_v3_large", "resnet50", "yolov8n", "vit_b_16", "minilm"]


def default_cases(full: bool) -> list[str]:
    cases = [f"{name}:{batch}" for batch in (1, 32) for name in SUITE] + ["lraspp:1:fp32"]
    products = [f"gemm{side}:1:{p}" for p in ("fp16", "fp32") for side in (1024, 2048, 4096, 8192)]
    return cases + products if full else cases


def prepare(cases: list[Case], settings: Namespace, scratch: Path) -> list[Future[Subject]]:
    """Exports each model, once, and runs ONNX Runtime on it."""
    distinct = {(case.model, case.batch): case for case in cases}.values()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for case in distinct:
            pool.submit(case.onnx_file, settings.models)  # a failure comes again below
    with ThreadPoolExecutor(4) as pool:
        return [pool.submit(Subject, case, settings.models, scratch) for case in cases]


def measure(subject: Subject, peers: list[Peer], result: Result, settings: Namespace) -> None:
    # As the peer is handed them: channels-last, in the type that it computes in.
    io_format = ["--io-format", f"{result.precision},channels-last"]
    result.facts |= subject.build("--backend", "cuda", *io_format, *settings.build_options)
    subject.verify()
    subject.race(result, peers, settings.rounds, "--iterations", 30)
    if settings.full and result.batch == 1 and result.model in SUITE:
        result.facts |= subject.pace()


def run(settings: Namespace, scratch: Path) -> Iterator[Result]:
    cases = [Case.parse(text, "fp16") for text in settings.cases or default_cases(settings.full)]
    share = str(max(2, (os.cpu_count() or 1) // len(cases)))
    os.environ |= {"OMP_NUM_THREADS": share, "TORCHINDUCTOR_COMPILE_THREADS": share}
    peers = [
        []
        if settings.no_peers or c.is_file
        else [Peer("peer_gpu.py", c.model, c.batch, c.precision)]
        for c in cases
    ]
    subjects = prepare(cases, settings, scratch)
    results = [Result(Path(case.model).stem, case.batch, case.precision) for case in cases]
    for result, own_peers in zip(results, peers, strict=True):
        for peer in own_peers:
            result.facts |= peer.read()
    for subject, own_peers, result in zip(subjects, peers, results, strict=True):
        try:
            measure(subject.result(), own_peers, result, settings)
        except CaseError as error:
            result.failure = str(error)
        for peer in own_peers:
            peer.close()
        yield result

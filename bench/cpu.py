"""The CPU benchmark: one case at a time, since they share the cores."""

import importlib.util
import json
import os
import statistics
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from unittest import mock

from cases import SEEDED_SUITE, TRAINED, TRAINED_SUITE, Case
from peer import Peer
from program import HERE, execute, tenon
from result import Result
from sampling import Sampling
from subject import Subject


def suite_and_others() -> tuple[list[str], list[str]]:
    trained = [str(p) for p in sorted(TRAINED.glob("*.onnx")) if "fp16" not in p.name]
    suite = SEEDED_SUITE + [path for path in trained if Path(path).stem in TRAINED_SUITE]
    return suite, ["minilm", "gemm1024"] + [path for path in trained if path not in suite]


def peak_flops(scratch: Path, *instructions: str) -> float:
    """One core's multiply-add peak, measured."""
    program = scratch / "peak"
    execute("cc", "-O2", *instructions, "-ffp-contract=fast", HERE / "peak.c", "-o", program)
    return float(execute(program))


def start_peer(name: str, subject: Subject, threads: int) -> Peer:
    return Peer("peer_cpu.py", name, threads, subject.model, subject.archive)


def cold_start(subject: Subject, threads: int, with_peer: bool) -> dict[str, float]:
    """From a new process and the ONNX file to the first result, and the memory that takes."""
    model = [subject.model, "--backend", "cpu", "--threads", threads]
    model += [*subject.inputs, *subject.shapes]
    began = time.perf_counter()
    tenon("run", *model)
    facts = {"cold_ms": (time.perf_counter() - began) * 1000}
    facts["peak_bytes"] = tenon("bench", *model, "--warmup", 0, "-n", 2)["peak_host_bytes"]
    if with_peer:
        with closing(start_peer("onnxruntime", subject, threads)) as peer:
            facts |= {f"onnxruntime_{key}": value for key, value in peer.read().items()}
    return facts


def cold_starts(subject: Subject, threads: int, settings: Namespace) -> dict[str, float]:
    rounds = [cold_start(subject, threads, not settings.no_peers) for _ in range(settings.rounds)]
    return {key: statistics.median(r[key] for r in rounds if key in r) for key in rounds[0]}


def race(subject: Subject, result: Result, settings: Namespace, peer_names: list[str]) -> None:
    threads = ["--threads", result.threads]
    result.facts |= subject.build("--backend", "cpu", *threads, *settings.build_options)
    subject.verify(*threads)
    with ExitStack() as stack:
        started = (start_peer(name, subject, result.threads) for name in peer_names)
        peers = [stack.enter_context(closing(peer)) for peer in started]
        for peer in peers:
            peer.read()
        sampling = Sampling.for_time(subject.bench(*threads, "--warmup", 1, "-n", 1)["ms"])
        subject.race(result, peers, settings.rounds, sampling, *threads)


def measure(subject: Subject, result: Result, settings: Namespace, paced: bool) -> None:
    installed = filter(importlib.util.find_spec, ("onnxruntime", "openvino"))
    race(subject, result, settings, [] if settings.no_peers else list(installed))
    if result.threads == settings.threads[-1]:
        result.facts |= cold_starts(subject, result.threads, settings)
        result.facts |= subject.pace("--threads", result.threads) if paced else {}


def in_turn(first: Subject, second: Subject, settings: Namespace) -> Result:
    threads = settings.threads[-1]
    result = Result(f"{first.case.name} and {second.case.name}", 1, first.case.precision, threads)
    files = [first.plan, first.archive, second.plan, second.archive]
    with result.noting_failure():
        answer = execute(sys.executable, HERE / "turns.py", threads, settings.rounds, *files)
        result.facts = json.loads(answer)
    return result


def with_avx2_alone(subject: Subject, settings: Namespace) -> Result:
    case = subject.case
    result = Result(case.name, case.batch, case.precision, threads=1, isa="avx2")
    with result.noting_failure(), mock.patch.dict(os.environ, TENON_CPU_ISA="avx2"):
        result.facts["peak_flops"] = peak_flops(subject.folder, "-mavx2", "-mfma")
        race(subject, result, settings, peer_names=[])
    return result


def measure_together(subjects: list[Subject], settings: Namespace) -> Iterator[Result]:
    for first, second in zip(subjects[::2], subjects[1::2], strict=False):
        yield in_turn(first, second, settings)
    if "avx2" in tenon("doctor")["backends"]["cpu"]["features"].split():
        for subject in subjects:
            if settings.cases or subject.case.name == "resnet50":
                yield with_avx2_alone(subject, settings)


def run(settings: Namespace, scratch: Path) -> Iterator[Result]:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy's threads would spin while a peer starts
    peak = peak_flops(scratch, "-march=native")
    chosen, others = (settings.cases, []) if settings.cases else suite_and_others()
    measured = []
    for text in chosen + others if settings.full else chosen:
        case, subject = Case.parse(text, "fp32"), None
        for threads in settings.threads:
            result = Result(case.name, case.batch, case.precision, threads)
            result.facts["peak_flops"] = peak * threads
            with result.noting_failure():
                subject = subject or Subject(case, settings.models, scratch)
                measure(subject, result, settings, paced=settings.full and text in chosen)
            yield result
        if subject and text in chosen and not result.failure:
            measured.append(subject)
    if settings.full:
        yield from measure_together(measured, settings)

"""Times reduced precision against Tenon's own wider one, in alternating rounds.

On the CPU: calibrated INT8 and BF16 against FP32, with Winograd's method off and on, and INT8
against the faster of ONNX Runtime's two static quantisations, whose Q/DQ file Tenon runs too. A
model whose name holds "int8" comes quantised, and both engines run it as it is. On a GPU: INT8
against FP16. The exit code is 1 if a plan's outputs are wrong, or a peer fails. $TENON names the
program to time.
"""

import argparse
import logging
import statistics
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import onnxruntime
from onnxruntime import quantization

import agreement
import precision_peer
import tables
from cases import CONVOLUTIONAL, TRAINED, TRANSFORMERS, Case, add_arguments, export_all
from peer import Peer
from program import CaseError, choose_backend, tenon
from result import Result
from sampling import Sampling
from subject import PEER_FAILED, Subject, save_samples

DIRECT = ", no Winograd"
PEER, PEERS_FILE = "onnxruntime int8", "int8 from its file"
VARIANTS = {
    "cpu": [name + suffix for suffix in (DIRECT, "") for name in ("fp32", "bf16", "int8")],
    "cuda": ["fp16", "int8"],
}
# Each is a variant's speed over another's.
RATIOS = [
    ("int8" + DIRECT, "fp32" + DIRECT),
    ("bf16" + DIRECT, "fp32" + DIRECT),
    ("int8", "fp32"),
    ("bf16", "fp32"),
    ("int8", PEER),
    (PEERS_FILE, PEER),
    ("int8", "fp16"),
]
# Relative L2 errors that rounding does not explain. precision.py measures accuracy.
MOST_ERROR = {"fp32": 1e-4, "fp16": 0.02, "bf16": 0.1, "int8": 0.3}


@dataclass
class Contest:
    """One model's plans, and the files that ONNX Runtime is to run."""

    subject: Subject
    plans: dict[str, Path] = field(default_factory=dict)
    peer_models: list[Path] = field(default_factory=list)


def default_cases(backend: str) -> list[str]:
    if backend == "cuda":
        return [f"{name}:{n}" for n in (1, 32) for name in CONVOLUTIONAL + TRANSFORMERS]
    return ["resnet50", "yolov8n", *map(str, sorted(TRAINED.glob("copyleft/*int8.onnx")))]


def check(subject: Subject, plan: Path, precision: str) -> None:
    ran = tenon("run", plan, *subject.inputs, "--output-dir", subject.folder)
    for output, wanted in zip(ran["outputs"], subject.wanted, strict=True):
        error = agreement.relative_l2(np.load(output["file"]), wanted)
        if not error <= MOST_ERROR[precision]:
            raise CaseError(f"{plan.stem} is off by {error:.3g}")


def build(subject: Subject, variant: str, backend: str) -> Path:
    precision, plan = variant.removesuffix(DIRECT), subject.folder / f"{variant}.plan"
    options: list[object] = ["--precision", precision, "--backend", backend]
    if variant.endswith(DIRECT):
        options += ["--no-winograd"]
    if backend == "cuda":
        options += ["--lean", "--io-format", "fp16,channels-last"]
    if precision == "int8":
        samples = subject.folder / "samples"
        save_samples(samples, [subject.feed])
        options += ["--calibrate", samples, "--calibration-cache", subject.folder / "ranges"]
    tenon("build", subject.model, "-o", plan, *subject.shapes, *options)
    check(subject, plan, precision)
    return plan


def quantise_for_peer(subject: Subject) -> Iterator[Path]:
    """Unsigned activations and signed weights, which are its fastest."""
    optimised = subject.folder / "optimised.onnx"
    precision_peer.optimise(subject.model, optimised)
    logging.getLogger().setLevel(logging.ERROR)
    for form in quantization.QuantFormat.QDQ, quantization.QuantFormat.QOperator:
        path = subject.folder / f"{form.name}.onnx"
        quantization.quantize_static(
            optimised,
            path,
            precision_peer.Reader(iter([subject.feed])),
            quant_format=form,
            per_channel=True,
            activation_type=quantization.QuantType.QUInt8,
            weight_type=quantization.QuantType.QInt8,
        )
        yield path


def prepare(case: Case, settings: argparse.Namespace, scratch: Path) -> Contest:
    subject = Subject(case, settings.models, scratch)
    if "int8" in case.name:
        subject.build("--backend", settings.backend)
        subject.verify()
        return Contest(subject, {"int8": subject.plan}, [subject.model])
    plans = {name: build(subject, name, settings.backend) for name in VARIANTS[settings.backend]}
    if settings.backend == "cuda":
        return Contest(subject, plans)
    peer_models = list(quantise_for_peer(subject))
    plans[PEERS_FILE] = subject.plan
    tenon("build", peer_models[0], "-o", subject.plan, *subject.shapes, "--backend", "cpu")
    check(subject, subject.plan, "int8")
    return Contest(subject, plans, peer_models)


def race(contest: Contest, threads: int, rounds: int) -> dict[str, float]:
    """Each variant's median round, in milliseconds."""
    subject, times = contest.subject, defaultdict(list)

    def time_plan(plan: Path, sampling: Sampling) -> float:
        counts = ["--warmup", sampling.dropped, "-n", sampling.kept, "--threads", threads]
        return tenon("bench", plan, *subject.inputs, *counts)["ms"]

    slowest = max(time_plan(plan, Sampling(1, 1)) for plan in contest.plans.values())
    sampling = Sampling.for_time(slowest)
    with ExitStack() as stack:
        peers = [
            stack.enter_context(
                closing(Peer("peer_cpu.py", "onnxruntime", threads, model, subject.archive))
            )
            for model in contest.peer_models
        ]
        if not all(peer.read() for peer in peers):
            raise CaseError(PEER_FAILED)
        for _ in range(rounds):
            for name, plan in contest.plans.items():
                times[name].append(time_plan(plan, sampling))
            answers = [peer.time(sampling) for peer in peers]
            if not all(answers):
                raise CaseError(PEER_FAILED)
            if answers:
                times[PEER].append(min(answer["onnxruntime"] for answer in answers))
    return {name: statistics.median(values) for name, values in times.items()}


def measure(text: str, settings: argparse.Namespace, scratch: Path) -> Iterator[Result]:
    case, contest = Case.parse(text, "fp32"), None
    for threads in settings.threads if settings.backend == "cpu" else [0]:
        result = Result(case.name, case.batch, "", threads)
        with result.noting_failure():
            contest = contest or prepare(case, settings, scratch)
            result.ms = race(contest, threads, settings.rounds)
        times = "; ".join(f"{name} {tables.figure(ms)} ms" for name, ms in result.ms.items())
        print(f"{result.model} ({result.setting}): {result.failure or times}", file=sys.stderr)
        yield result


def speed_over(fast: str, slow: str) -> tables.Column:
    def cell(result: Result) -> str:
        known = fast in result.ms and slow in result.ms
        return tables.figure(result.ms[slow] / result.ms[fast] if known else None)

    return f"{fast.removesuffix(DIRECT)} over {slow}", cell


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add_arguments(parser, "MODEL[:BATCH], by name or file")
    parser.add_argument("--backend", choices=VARIANTS, default="cpu")
    return parser.parse_args()


def main() -> int:
    settings = parse_arguments()
    _, device = choose_backend(settings.backend)
    cases = settings.cases or default_cases(settings.backend)
    export_all((Case.parse(text, "fp32") for text in cases), settings.models)
    with tempfile.TemporaryDirectory() as scratch:
        results = [result for text in cases for result in measure(text, settings, Path(scratch))]

    print(f"{device}; ONNX Runtime {onnxruntime.__version__}\n")
    times = [tables.time_of(name) for name in [*VARIANTS[settings.backend], PEERS_FILE, PEER]]
    for columns in times, [speed_over(*pair) for pair in RATIOS]:
        print("\n".join(tables.table(results, columns)))
    return int(any(result.failure for result in results))


if __name__ == "__main__":
    sys.exit(main())

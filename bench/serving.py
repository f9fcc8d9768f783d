"""Measures `tenon serve` under load from a native generator on the same machine.

  overhead MODEL    a tiny model, beside FastAPI with ONNX Runtime
  throughput MODEL  a model of some milliseconds, beside `tenon bench`
  batching          a ResNet-50 that takes UINT8 images, with and without dynamic batching

MODEL is an ONNX file or a name in models.py. A server is timed only once its answer has agreed with
ONNX Runtime's. Each figure is that of the median round. $TENON names the program.
"""

import argparse
import os
import shlex
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import agreement
from cases import Case
from program import HERE, CaseError, execute, tenon
from serving_load import Endpoint, fastapi_server, request_for, tenon_server
from subject import Subject

Figures = dict[str, float]
WARM_UP_SECONDS = 0.2


def race(entrants: dict[str, Callable[[], Figures]], rounds: int) -> dict[str, Figures]:
    """Runs each in turn, again and again, and keeps its median round by throughput."""
    results = [{name: run() for name, run in entrants.items()} for _ in range(rounds)]
    return {
        name: sorted((r[name] for r in results), key=lambda f: f["per_second"])[rounds // 2]
        for name in entrants
    }


def print_table(title: str, rows: dict[str, Figures], **more_columns: str) -> None:
    columns = {"per_second": "Requests/s", "median_ms": "Median ms", "p99_ms": "p99 ms"}
    columns |= more_columns
    print(f"| {title} | {' | '.join(columns.values())} |\n| --- |{' ---: |' * len(columns)}")
    for name, figures in rows.items():
        values = [figures.get(key) for key in columns]
        cells = ["" if v is None else f"{v:,.0f}" if v >= 100 else f"{v:.3g}" for v in values]
        print(f"| {name} | {' | '.join(cells)} |")
    print(flush=True)


def verify(
    server: Endpoint, request: bytes, model: Path, wanted: list[Any], precision: str
) -> None:
    if why := agreement.disagreement(model, server.outputs(request), wanted, precision):
        raise CaseError(f"a server disagrees with ONNX Runtime: {why}")


def bench(subject: Subject, *options: object) -> Figures:
    """What the engine does with no server around it."""
    ms = subject.bench(*options)["ms"]
    return {"per_second": 1000 / ms, "median_ms": ms}


def overhead(subject: Subject, settings: argparse.Namespace) -> None:
    cores = len(os.sched_getaffinity(0))
    with ExitStack() as stack:
        own = tenon_server(subject.plan, *settings.serve_options)
        servers = {"tenon serve": stack.enter_context(own)}
        for workers in sorted({1, cores}):
            peer = fastapi_server(subject.model, workers)
            servers[f"FastAPI, {workers} worker{'s' * (workers > 1)}"] = stack.enter_context(peer)
        for form, clients in (("binary", 1), ("binary", 64), ("JSON", 64)):
            request = request_for(subject.feed, binary=form == "binary")
            entrants: dict[str, Callable[[], Figures]] = {}
            for name, server in servers.items():
                verify(server, request, subject.model, subject.wanted, "fp32")
                server.load(request, clients, WARM_UP_SECONDS)
                entrants[name] = partial(server.load, request, clients, settings.seconds)
            if clients == 1:
                entrants["tenon bench"] = partial(bench, subject, "-n", 2000)
            title = f"{subject.case.name}, {form}, {clients} client{'s' * (clients > 1)}"
            print_table(title, race(entrants, settings.rounds))


def throughput(subject: Subject, settings: argparse.Namespace) -> None:
    request = request_for(subject.feed)
    runs = max(10, round(settings.seconds * bench(subject, "-n", 10)["per_second"]))
    with tenon_server(subject.plan, *settings.serve_options) as server:
        verify(server, request, subject.model, subject.wanted, "fp32")
        server.load(request, 8, WARM_UP_SECONDS)
        entrants: dict[str, Callable[[], Figures]] = {
            "tenon bench": partial(bench, subject, "-n", runs),
            "tenon serve, 1 client": partial(server.load, request, 1, settings.seconds),
            "tenon serve, 8 clients": partial(server.load, request, 8, settings.seconds),
        }
        print_table(subject.case.name, race(entrants, settings.rounds))


def load_with_stages(server: Endpoint, request: bytes, seconds: float) -> Figures:
    """Also says where a request's time went, and how much of the run the model was computing."""
    before = server.statistics()
    figures = server.load(request, 64, seconds, threads=min(4, len(os.sched_getaffinity(0))))
    after = server.statistics()

    def growth(read: Callable[[dict[str, Any]], float]) -> float:
        return read(after) - read(before)

    def mean_ms(stage: str) -> float:
        return growth(lambda s: s["inference_stats"][stage]["ns"]) / 1e6 / figures["answered"]

    computing_ns = growth(lambda s: sum(b["compute_infer"]["ns"] for b in s["batch_stats"]))
    stages = ("queue", "compute_input", "compute_infer", "compute_output")
    return (
        figures
        | {stage: mean_ms(stage) for stage in stages}
        | {
            "batch": figures["answered"] / growth(lambda s: s["execution_count"]),
            "busy": computing_ns / 1e7 / (figures["answered"] / figures["per_second"]),
        }
    )


def batching(settings: argparse.Namespace, scratch: Path) -> None:
    backend = settings.backend
    precision = "fp32" if backend == "cpu" else "fp16"
    model = settings.models / f"{settings.model}-uint8.onnx"
    if not model.exists():
        execute(sys.executable, HERE / "serving_model.py", settings.model, model)
    feed = {"images": np.random.default_rng(0).integers(0, 256, (1, 224, 224, 3), np.uint8)}
    request, wanted = request_for(feed), agreement.open_session(model).run(None, feed)
    # Each server gets a plan that is tuned for its own batches.
    shapes = {"No batching": "1x224x224x3"}
    shapes["Dynamic batching"] = "1x224x224x3:32x224x224x3:32x224x224x3"
    with ExitStack() as stack:
        entrants: dict[str, Callable[[], Figures]] = {}
        for name, shape in shapes.items():
            plan = scratch / f"{len(entrants)}.plan"
            options = [f"--backend={backend}", f"--precision={precision}", f"--shape={shape}"]
            tenon("build", model, "-o", plan, *options)
            own = tenon_server(plan, "--instances=1", "--device=0", *settings.serve_options)
            server = stack.enter_context(own)
            verify(server, request, model, wanted, precision)
            load_with_stages(server, request, settings.seconds)
            entrants[name] = partial(load_with_stages, server, request, settings.seconds)
        rows = race(entrants, settings.rounds)
    columns = {"batch": "Mean batch", "busy": "Computing, % of the time", "queue": "Queue ms"}
    columns |= {f"compute_{s}": f"{s.title()} ms" for s in ("input", "infer", "output")}
    print_table(f"{settings.model}, {backend}, {precision}, 64 clients", rows, **columns)
    ratio = rows["Dynamic batching"]["per_second"] / rows["No batching"]["per_second"]
    print(f"Dynamic batching gives {ratio:.2f} times the throughput.")


def main() -> None:
    formatter = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=formatter)
    add = parser.add_argument
    add("measure", choices=["overhead", "throughput", "batching"])
    add("model", nargs="?", default="resnet50")
    add("--backend", choices=["cpu", "cuda"], default="cuda", help="for batching")
    add("--rounds", type=int, default=3)
    add("--seconds", type=float, default=2, help="of load in each round")
    add("--serve-options", type=shlex.split, default=[], help="as --serve-options='--threads 1'")
    add("--models", type=Path, default=Path("build/models"), help="where exports are kept")
    settings = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if settings.measure == "batching":
            batching(settings, Path(scratch))
            return
        subject = Subject(Case.parse(settings.model, "fp32"), settings.models, Path(scratch))
        subject.build("--backend=cpu")
        (overhead if settings.measure == "overhead" else throughput)(subject, settings)


if __name__ == "__main__":
    try:
        main()
    except CaseError as error:
        sys.exit(str(error))

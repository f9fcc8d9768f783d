"""Times Tenon beside its peers, in alternating rounds, and prints the tables.

On the CPU the peers are ONNX Runtime and OpenVINO. On a GPU they are PyTorch in a CUDA graph, and
compiled. A time counts only if that very plan agrees with ONNX Runtime; if one does not, or a peer
fails, the exit code is 1. $TENON names the program to time.
"""

import argparse
import dataclasses
import json
import shlex
import sys
import tempfile
from pathlib import Path

import cases
import cpu
import gpu
import report
from chart import chart
from program import choose_backend
from result import Result
from tables import figure


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    cases.add_arguments(parser, "MODEL[:BATCH[:PRECISION]], by name or file (default: the suite)")
    add = parser.add_argument
    add("--backend", choices=["cpu", "cuda"], help="default: cuda if it can be used")
    add("--full", action="store_true", help="add more models and more measures")
    add("--no-peers", action="store_true", help="time only Tenon")
    add("--build-options", type=shlex.split, default=[], help="as --build-options='--level 5'")
    add("--output", type=Path, help="a folder for the results as JSON, Markdown and SVG")
    return parser.parse_args()


def save(folder: Path, backend: str, machine: str, rounds: int, results: list[Result]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    data = {
        "machine": machine,
        "rounds": rounds,
        "results": [dataclasses.asdict(result) for result in results],
    }
    (folder / f"{backend}.json").write_text(json.dumps(data, indent=1))
    (folder / f"{backend}.md").write_text(report.markdown(machine, results))
    (folder / f"{backend}.svg").write_text(chart(machine, results))


def main() -> int:
    settings = parse_arguments()
    backend, machine = choose_backend(settings.backend)
    if backend == "cuda":
        machine += ", inputs and outputs channels-last"
    results: list[Result] = []
    with tempfile.TemporaryDirectory() as scratch:
        for result in (gpu.run if backend == "cuda" else cpu.run)(settings, Path(scratch)):
            times = ", ".join(f"{name} {figure(ms)} ms" for name, ms in result.ms.items())
            outcome = "; ".join(filter(None, (times, result.failure))) or "measured"
            print(f"{result.model} ({result.setting}): {outcome}", file=sys.stderr)
            if not any(result is earlier for earlier in results):
                results.append(result)
            if settings.output:  # each time, so that a run which is cut short leaves something
                save(settings.output, backend, machine, settings.rounds, results)
    print(report.markdown(machine, results), end="")
    return int(any(result.failure for result in results))


if __name__ == "__main__":
    sys.exit(main())

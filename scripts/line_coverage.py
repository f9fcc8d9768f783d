"""Runs the tests on a build for coverage, and counts the lines of src/ that they ran.

CUDA's lines are left out, as are those for other processors and systems. Each source is written to
BUILD/unrun/ with its unrun lines marked. The exit code is 1 if a test fails, or under 90% ran.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

SOURCES = Path(__file__).resolve().parents[1] / "src"
LEAST_SHARE = 0.9
THINNEST_SHOWN = 15


def read_counts(build: Path) -> dict[Path, Counter[int]]:
    """How often each line ran. A file may be compiled many times, as for each instruction set."""
    notes = [str(path) for path in (build / "src").rglob("*.gcno")]
    output = subprocess.check_output(
        ["gcov", "--json-format", "--stdout", *notes], stderr=subprocess.DEVNULL
    )
    counts: dict[Path, Counter[int]] = defaultdict(Counter)
    for unit in map(json.loads, output.splitlines()):
        for file in unit["files"]:
            path = (build / file["file"]).resolve()
            if path.is_relative_to(SOURCES) and "cuda" not in path.relative_to(SOURCES).parts:
                for line in file["lines"]:
                    counts[path.relative_to(SOURCES)][line["line_number"]] += line["count"]
    return counts


def write_marked(path: Path, counts: Counter[int], folder: Path) -> None:
    lines = enumerate((SOURCES / path).read_text().splitlines(keepends=True), start=1)
    (folder / path).parent.mkdir(parents=True, exist_ok=True)
    (folder / path).write_text(
        "".join(("! " if counts.get(number) == 0 else "  ") + text for number, text in lines)
    )


def report(counts: dict[Path, Counter[int]]) -> float:
    unrun = Counter({path: list(lines.values()).count(0) for path, lines in counts.items()})

    def show(name: str, paths: list[Path]) -> float:
        total = sum(len(counts[path]) for path in paths)
        share = 1 - sum(unrun[path] for path in paths) / total
        print(f"{name:<48}{share:7.1%} of {total:,} lines")
        return share

    print("The files with the most unrun lines:")
    for path, _ in unrun.most_common(THINNEST_SHOWN):
        show(f"  {path}", [path])
    for folder in sorted({path.parts[0] for path in counts}):
        show(f"src/{folder}", [path for path in counts if path.parts[0] == folder])
    return show("src", list(counts))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--jobs", default="1")
    parser.add_argument("--no-tests", action="store_true", help="report on what has run so far")
    arguments = parser.parse_args()
    build, failed = arguments.build.resolve(), False
    if not arguments.no_tests:
        for stale in build.rglob("*.gcda"):
            stale.unlink()
        runner = Path(__file__).with_name("run_tests.py")
        tests = subprocess.run([sys.executable, runner, "--jobs", arguments.jobs, build])
        failed = tests.returncode != 0
    counts = read_counts(build)
    for path, lines in counts.items():
        write_marked(path, lines, build / "unrun")
    return int(report(counts) < LEAST_SHARE or failed)


if __name__ == "__main__":
    sys.exit(main())

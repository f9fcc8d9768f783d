"""Measures how quickly each limit is refused in 1 GB, and how costs grow below the limits.

The exit code is 1 if a refusal takes over a second of processor time, or if ten times the size
takes over 15 times the time or the memory. $TENON names the program.
"""

import argparse
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from limit_cases import OF_ANY_SIZE, PAST_A_LIMIT
from program import TENON

MOST_SECONDS, MOST_GROWTH = 1, 15
CAPPED = ["prlimit", "--as=1000000000"]


@dataclass
class Cost:
    seconds: float  # of the processor
    megabytes: float  # at the peak
    errors: str


def measure(folder: Path, arguments: str, through: list[str]) -> Cost:
    """A child of this process would start from its peak memory, so `time` stands between."""
    program = str(Path(TENON).resolve())
    command = ["time", "--quiet", "--format=%U %S %M", *through, program, *arguments.split()]
    process = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    *errors, figures = process.stderr.splitlines()
    user, system, kilobytes = map(float, figures.split())
    return Cost(user + system, kilobytes / 1000, " ".join(errors) if process.returncode else "")


def is_refused_quickly(folder: Path, name: str, arguments: str, words: str) -> bool:
    cost = measure(folder, arguments, CAPPED)
    named = words in cost.errors
    remark = "" if named else f"  but: {cost.errors or 'it ran'}"
    print(f"{name:<22}{cost.seconds:7.2f} s{cost.megabytes:6.0f} MB{remark}", flush=True)
    return named and cost.seconds <= MOST_SECONDS


def grows_linearly(name: str, size: int, small: Cost, large: Cost) -> bool:
    growth = large.seconds / max(small.seconds, 0.01), large.megabytes / small.megabytes
    costs = "".join(f"{cost.seconds:7.2f} s{cost.megabytes:6.0f} MB" for cost in (small, large))
    print(f"{name:<22}{size:>12,}{costs}{growth[0]:6.1f} times {large.errors}", flush=True)
    return max(growth) <= MOST_GROWTH and not small.errors and not large.errors


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="the cases to run; default: all")
    names = parser.parse_args().names
    if unknown := set(names) - {case.__name__ for case in (*PAST_A_LIMIT, *OF_ANY_SIZE)}:
        parser.error(f"there is no case {', '.join(sorted(unknown))}: see limit_cases.py")
    held = []
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        print("Refusals")
        for write, words in PAST_A_LIMIT.items():
            if not names or write.__name__ in names:
                held.append(is_refused_quickly(folder, write.__name__, write(folder), words))
        print("\nBuilding and running once, at a size and at ten times that")
        for grow, size in OF_ANY_SIZE.items():
            if not names or grow.__name__ in names:
                small, large = (measure(folder, grow(folder, n), []) for n in (size, 10 * size))
                held.append(grows_linearly(grow.__name__, size, small, large))
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())

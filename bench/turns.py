"""Times two engines in one process, each alone and then in turn, and watches them idle.

usage: turns.py THREADS ROUNDS FIRST.plan FIRST.npz SECOND.plan SECOND.npz

Each has threads of its own, which is the hard case: those of one must leave the cores to the other.
"""

import json
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

import engine
from sampling import Sampling

IDLE_SECONDS = 0.5


def idle_percent() -> float:
    """How much of a core this process takes, just after its last inference."""
    time.sleep(0.02)  # the system counts a running thread's time only at each tick
    began = time.process_time()
    time.sleep(IDLE_SECONDS)
    return (time.process_time() - began) / IDLE_SECONDS * 100


def measure(
    first: Callable[[], object], second: Callable[[], object], rounds: int
) -> dict[str, float]:
    def both() -> None:
        first()
        second()

    sampling = Sampling.for_time(Sampling(1, 1).median_ms(both))
    alone, in_turn = [], []
    for _ in range(rounds):
        alone.append(sampling.median_ms(first) + sampling.median_ms(second))
        in_turn.append(sampling.median_ms(both))
    return {
        "alone_ms": statistics.median(alone),
        "in_turn_ms": statistics.median(in_turn),
        "idle_percent": idle_percent(),
    }


def main() -> None:
    threads, rounds, *files = sys.argv[1:]
    first, second = (
        partial(engine.load(Path(plan), int(threads)), dict(np.load(inputs)))
        for plan, inputs in zip(files[::2], files[1::2], strict=True)
    )
    print(json.dumps(measure(first, second, int(rounds))))


if __name__ == "__main__":
    main()

"""Loads a plan into this process, with the library that lies beside the program under test."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from agreement import Array, Feed
from program import HERE, TENON, CaseError

os.environ["TENON_PREFIX"] = str(Path(TENON).resolve().parents[1])
sys.path[:0] = [str(HERE.parent / folder) for folder in ("bindings/python", "python")]  # or bundled

import tenon  # noqa: E402


def load(plan: Path, threads: int) -> Callable[[Feed], Array]:
    """An engine with threads of its own, as a function that gives the first output."""
    engine = tenon.Engine(plan, tenon.Config(threads=threads))

    def run(feed: Feed) -> Array:
        try:
            return next(iter(engine.run(feed).values()))
        except tenon.Error as error:
            raise CaseError(error) from error

    return run

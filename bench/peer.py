"""A peer runs in a process of its own, which stays loaded between rounds.

It prints one JSON line when it is ready, and then one more, with a time for each of its variants,
for every line that it reads, which says how many samples to take.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sampling import Sampling

Timers = dict[str, Callable[[Sampling], float]]


def serve(load: Callable[[], tuple[dict[str, float], Timers]]) -> None:
    """The peer's side. `load` gives facts about loading, and a timer for each variant."""
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # frameworks chatter on stdout
    facts, timers = load()
    print(json.dumps(facts), file=answers, flush=True)
    for line in sys.stdin:
        times = {name: time(Sampling(*json.loads(line))) for name, time in timers.items()}
        print(json.dumps(times), file=answers, flush=True)
    os._exit(0)  # a framework takes seconds to wind down


class Peer:
    """The benchmark's side. A peer that fails has said why on stderr, and answers nothing."""

    def __init__(self, script: str, *arguments: object) -> None:
        command = [sys.executable, str(Path(__file__).with_name(script)), *map(str, arguments)]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def read(self) -> dict[str, Any]:
        assert self.process.stdout
        return json.loads(self.process.stdout.readline() or "{}")

    def time(self, sampling: Sampling) -> dict[str, float]:
        assert self.process.stdin
        try:
            os.write(self.process.stdin.fileno(), f"{json.dumps(sampling)}\n".encode())
        except BrokenPipeError:
            return {}
        return self.read()

    def close(self) -> None:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.close()
        self.process.stdout.close()
        self.process.wait()

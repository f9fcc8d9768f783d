"""How many samples make one round. Tenon and its peers always take the same number."""

import statistics
import time
from collections.abc import Callable
from typing import NamedTuple


class Sampling(NamedTuple):
    dropped: int
    kept: int

    @classmethod
    def for_time(cls, ms: float) -> "Sampling":
        """40, but fewer if they would take over half a second, and more if under 20 ms."""
        kept = round(max(10, min(40, 500 / ms), min(1000, 20 / ms)))
        return cls(max(2, kept // 8), kept)

    def median_ms(self, run: Callable[[], object]) -> float:
        samples = []
        for _ in range(self.dropped + self.kept):
            began = time.perf_counter()
            run()
            samples.append((time.perf_counter() - began) * 1000)
        return statistics.median(samples[self.dropped :])

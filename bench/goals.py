"""Tenon's goals on the CPU, each with the figure that a run gives it."""

import statistics
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from cases import SEEDED_SUITE, TRAINED_SUITE
from result import Result

SUITE = SEEDED_SUITE + TRAINED_SUITE
MEAN_SPEEDS = {"onnxruntime": 1.5, "openvino": 1.15}
SCALES_ABOVE_MS = 5


@dataclass(frozen=True)
class Goal:
    """Each of the named figures should be at least the limit, or at most."""

    what: str
    limit: float
    figures: list[tuple[str, float]]
    at_most: bool = False

    @classmethod
    def over(
        cls,
        what: str,
        limit: float,
        figures: Iterable[tuple[str, float | None]],
        at_most: bool = False,
    ) -> "Goal":
        """Leaves out what was not measured, and puts the worst first."""
        known = [(name, value) for name, value in figures if value is not None]
        return cls(what, limit, sorted(known, key=lambda pair: pair[1], reverse=at_most), at_most)

    @property
    def misses(self) -> list[tuple[str, float]]:
        sign = -1 if self.at_most else 1
        return [(name, value) for name, value in self.figures if sign * value < sign * self.limit]


def mean_speed(results: list[Result], peer: str) -> tuple[str, float | None]:
    ratios = [ratio for r in results if r.model in SUITE and (ratio := r.speedup(peer))]
    return f"{len(ratios)} models", statistics.geometric_mean(ratios) if len(ratios) > 1 else None


def speed_goals(results: list[Result]) -> Iterator[Goal]:
    for setting in dict.fromkeys(r.setting for r in results):
        group = [r for r in results if r.setting == setting]
        for peer, limit in MEAN_SPEEDS.items():
            what = f"The suite's mean speed over {peer}'s ({setting})"
            yield Goal.over(what, limit, [mean_speed(group, peer)])
        speeds = ((r.model, r.speedup()) for r in group)
        yield Goal.over(f"Each model's speed over the faster peer's ({setting})", 1, speeds)
    calls = ((r.setting, r.speedup("onnxruntime")) for r in results if r.model == "mnist")
    yield Goal.over("One call of mnist: speed over onnxruntime's", 1, calls)


def scaling(results: list[Result]) -> Iterator[tuple[str, float]]:
    ms = {(r.model, r.threads): r.ms["tenon"] for r in results if "tenon" in r.ms and not r.isa}
    for (model, threads), one in ms.items():
        if threads == 1 and one > SCALES_ABOVE_MS and (model, 2) in ms:
            yield model, one / ms[model, 2]


def core_goals(results: list[Result]) -> Iterator[Goal]:
    shares = [(r, r.percent_of_peak()) for r in results if r.threads == 1]
    products = ((r.model, share) for r, share in shares if r.model == "gemm1024" and not r.isa)
    yield Goal.over("A matrix product: % of one core's peak", 85, products)
    capped = ((r.model, share) for r, share in shares if r.isa == "avx2")
    yield Goal.over("AVX2 alone: % of one core's AVX2 peak", 70, capped)
    yield Goal.over(f"Two threads over one, above {SCALES_ABOVE_MS} ms", 1.8, scaling(results))


def footprint_goals(results: list[Result]) -> Iterator[Goal]:
    for what, limit, part, whole in (
        ("Cold start over onnxruntime's", 1, "cold_ms", "onnxruntime_cold_ms"),
        ("Peak memory over onnxruntime's", 0.7, "peak_bytes", "onnxruntime_peak_bytes"),
        ("Two engines in turn over each alone", 1.1, "in_turn_ms", "alone_ms"),
    ):
        yield Goal.over(what, limit, ((r.model, r.ratio(part, whole)) for r in results), True)
    idle = ((r.model, r.facts.get("idle_percent")) for r in results)
    yield Goal.over("Two idle engines: % of a core", 0.1, idle, at_most=True)


def measured_goals(results: list[Result]) -> list[Goal]:
    on_cpu = [r for r in results if r.threads]
    goals = [*speed_goals(on_cpu), *core_goals(on_cpu), *footprint_goals(on_cpu)]
    return [goal for goal in goals if goal.figures]

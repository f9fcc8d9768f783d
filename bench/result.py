"""What was measured for one case."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from program import CaseError


@dataclass
class Result:
    """One row of the tables. `ms` has Tenon's time only if its plan agreed with ONNX Runtime."""

    model: str
    batch: int
    precision: str
    threads: int = 0
    ms: dict[str, float] = field(default_factory=dict)
    facts: dict[str, float] = field(default_factory=dict)
    failure: str = ""
    isa: str = ""  # that the CPU was held to

    @property
    def setting(self) -> str:
        threads = f"{self.threads} thread{'s' * (self.threads > 1)}"
        size = threads if self.threads else f"batch {self.batch}"
        return ", ".join(filter(None, (self.precision, size, self.isa)))

    def speedup(self, peer: str | None = None) -> float | None:
        """Tenon's speed over one peer's, or over that of the fastest."""
        times = [ms for name, ms in self.ms.items() if name != "tenon" and peer in (None, name)]
        return min(times) / self.ms["tenon"] if times and "tenon" in self.ms else None

    def flop_rate(self) -> float | None:
        return self.facts["flops"] / self.ms["tenon"] * 1000 if "tenon" in self.ms else None

    def percent_of_peak(self) -> float | None:
        rate, peak = self.flop_rate(), self.facts.get("peak_flops")
        return 100 * rate / peak if rate is not None and peak else None

    def ratio(self, part: str, whole: str) -> float | None:
        """One fact over another."""
        known = part in self.facts and self.facts.get(whole)
        return self.facts[part] / self.facts[whole] if known else None

    @contextmanager
    def noting_failure(self) -> Iterator[None]:
        try:
            yield
        except CaseError as error:
            self.failure = str(error)

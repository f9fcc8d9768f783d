"""Tenon's side of one benchmark case: its model, its plan, and proof that the plan is right."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

import agreement
from peer import Peer
from sampling import Sampling

HERE = Path(__file__).resolve().parent
BUNDLED = HERE.parent / "bin/tenon"
TENON = os.environ.get("TENON", BUNDLED if BUNDLED.exists() else HERE.parent / "build/bin/tenon")


class CaseError(Exception):
    """One case gives no time; the others go on."""


def execute(*command: object) -> str:
    process = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if process.returncode != 0:
        lines = process.stderr.strip().splitlines() or [f"exit {process.returncode}"]
        raise CaseError(lines[-1])
    return process.stdout


def tenon(*arguments: object) -> dict[str, Any]:
    return json.loads(execute(TENON, *arguments, "--json"))


@dataclass(frozen=True)
class Case:
    """Written MODEL[:BATCH[:PRECISION]], where MODEL is a name in models.py or an ONNX file."""

    model: str
    batch: int
    precision: str

    @classmethod
    def parse(cls, text: str, precision: str) -> "Case":
        model, *rest = text.split(":")
        return cls(model, int(rest[0]) if rest else 1, rest[1] if len(rest) > 1 else precision)

    @property
    def name(self) -> str:
        return Path(self.model).stem

    @property
    def is_file(self) -> bool:
        return self.model.endswith(".onnx")

    def onnx_file(self, folder: Path) -> Path:
        """Exports the model into `folder`, unless it is there."""
        path = Path(self.model) if self.is_file else folder / f"{self.model}-b{self.batch}.onnx"
        if not self.is_file and not path.exists():
            execute(sys.executable, HERE / "models.py", folder, f"{self.model}:{self.batch}")
        return path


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


class Subject:
    """ONNX Runtime's answer to a seeded input, and the files that Tenon needs to give its own."""

    def __init__(self, case: Case, models: Path, scratch: Path) -> None:
        self.case, self.model = case, case.onnx_file(models)
        self.folder = Path(tempfile.mkdtemp(dir=scratch))
        self.plan = self.folder / "model.plan"
        self.archive = self.folder / "inputs.npz"
        session = agreement.open_session(self.model)
        self.feed = agreement.make_feed(self.model, session)
        self.wanted = session.run(None, self.feed)
        np.savez(self.archive, allow_pickle=False, **self.feed)
        self.inputs: list[str] = []
        self.shapes: list[str] = []
        for index, (name, array) in enumerate(self.feed.items()):
            np.save(self.folder / f"input_{index}.npy", array)
            self.inputs += ["--input", f"{name}={self.folder}/input_{index}.npy"]
            self.shapes += ["--shape", f"{name}={'x'.join(map(str, array.shape))}"]

    def build(self, *options: object) -> dict[str, float]:
        """Builds the plan, and gives the time that took and the work in it."""
        precision = ["--precision", self.case.precision]
        built = tenon("build", self.model, "-o", self.plan, *precision, *self.shapes, *options)
        description = tenon("inspect", self.plan)
        layers = description["Layers"]
        return {
            "weight_bytes": description["WeightBytes"],
            "build_seconds": built["seconds"],
            "flops": sum(max(layer["Flops"], 0) for layer in layers),
            "fallbacks": sum(layer["Fallback"] for layer in layers),
        }

    def verify(self, *options: object) -> None:
        ran = tenon("run", self.plan, *self.inputs, "--output-dir", self.folder, *options)
        got = [np.load(output["file"]) for output in ran["outputs"]]
        if why := agreement.disagreement(self.model, got, self.wanted, self.case.precision):
            raise CaseError(f"disagrees with ONNX Runtime: {why}")

    def bench(self, *options: object) -> dict[str, Any]:
        return tenon("bench", self.plan, *self.inputs, *options)

    def race(
        self, result: Result, peers: list[Peer], rounds: int, sampling: Sampling, *options: object
    ) -> None:
        """Times Tenon and each peer in turn, again and again; records each one's median round."""
        times = defaultdict(list)
        for _ in range(rounds):
            timed = self.bench(*options, "--warmup", sampling.dropped, "-n", sampling.kept)
            times["tenon"].append(timed["ms"])
            result.facts["load_ms"] = timed["load_ms"]
            for peer in peers:
                if not (answer := peer.time(sampling)):
                    result.failure = "a peer failed, and has said why on stderr"
                for name, ms in answer.items():
                    times[name].append(ms)
        result.ms = {name: statistics.median(values) for name, values in times.items()}

    def pace(self, *options: object) -> dict[str, float]:
        """Latency from host memory to host memory when frames come far apart."""
        facts: dict[str, float] = {}
        for interval, frames in ((33, 60), (1000, 5)):
            timed = self.bench("--interval", interval, "--iterations", frames, *options)
            facts |= {f"{key}_at_{interval}": timed[key] for key in ("ms", "max_ms")}
        return facts

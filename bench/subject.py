"""Tenon's side of one benchmark case: its model, its plan, and proof that the plan is right."""

import statistics
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

import agreement
from agreement import Feed
from cases import Case
from peer import Peer
from program import CaseError, tenon
from result import Result
from sampling import Sampling

PEER_FAILED = "a peer failed, and has said why on stderr"


def shape_options(feed: Feed) -> list[str]:
    return [f"--shape={name}={'x'.join(map(str, array.shape))}" for name, array in feed.items()]


def save_samples(folder: Path, feeds: Iterable[Feed]) -> None:
    """As `--calibrate` reads them."""
    for index, feed in enumerate(feeds):
        for name, array in feed.items():
            (folder / name).mkdir(parents=True, exist_ok=True)
            np.save(folder / name / f"{index}.npy", array)


class Subject:
    """ONNX Runtime's answer to a seeded input, and the files that Tenon needs to give its own."""

    def __init__(self, case: Case, models: Path, scratch: Path) -> None:
        self.case, self.model = case, case.onnx_file(models)
        self.folder = Path(tempfile.mkdtemp(dir=scratch))
        self.plan = self.folder / "model.plan"
        self.archive = self.folder / "inputs.npz"
        try:
            session = agreement.open_session(self.model)
            self.feed = agreement.make_feed(self.model, session)
            self.wanted = session.run(None, self.feed)
        except Exception as error:  # ONNX Runtime's have no common base
            raise CaseError(f"ONNX Runtime gives no answer: {error}") from error
        np.savez(self.archive, allow_pickle=False, **self.feed)
        self.inputs: list[str] = []
        self.shapes = shape_options(self.feed)
        for index, (name, array) in enumerate(self.feed.items()):
            np.save(self.folder / f"input_{index}.npy", array)
            self.inputs += ["--input", f"{name}={self.folder}/input_{index}.npy"]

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
                    result.failure = PEER_FAILED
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

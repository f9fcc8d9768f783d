"""Measures how well reduced precision agrees with FP32, on trained models.

FP32 is ONNX Runtime's. Tenon's INT8 stands beside ONNX Runtime's quantize_static, calibrated on the
same inputs; the test's inputs come from other photos and texts. $TENON names the program.
"""

import argparse
import hashlib
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime

import agreement
import engine
import precision_peer
from agreement import Array, Feed
from precision_tasks import CALIBRATION, TASKS, TEST
from program import TENON, CaseError, choose_backend
from subject import save_samples, shape_options
from tables import markdown_table

CALIBRATION_INPUTS = 64
SAMPLED_VALUES = 4096
FAILED = "failed"
BUILD_OPTIONS = {
    "fp32": [],
    "tf32": ["--precision=tf32"],
    "fp16": ["--precision=fp16"],
    "bf16": ["--precision=bf16"],
    "int8": ["--precision=int8"],
    "int8-entropy": ["--precision=int8", "--calibration-method=entropy"],
    "int8-percentile": ["--precision=int8", "--calibration-method=percentile"],
}
DEFAULTS = {
    "cpu": ["bf16", "int8", "int8-entropy", "int8-percentile", *precision_peer.OPERATORS],
    "cuda": ["fp16", "bf16", "int8", *precision_peer.OPERATORS],
}


class Readings(NamedTuple):
    """For each input, the model's answer and a seeded sample of its output's values."""

    answers: list[Array]
    values: list[Array]


@dataclass
class Trial:
    name: str
    settings: argparse.Namespace
    scratch: Path

    @property
    def model(self) -> Path:
        return self.settings.folder / f"{self.name}.onnx"

    def inputs(self, part: str) -> Iterator[Feed]:
        count = CALIBRATION_INPUTS if part == CALIBRATION else self.settings.count
        return TASKS[self.name].inputs(self.settings.folder, part, count)

    def read(self, run: Callable[[Feed], Array]) -> Readings:
        readings, random = Readings([], []), np.random.default_rng(0)
        for feed in self.inputs(TEST):
            output = run(feed)
            readings.answers.append(TASKS[self.name].answer(output, feed))
            readings.values.append(output.flat[random.integers(output.size, size=SAMPLED_VALUES)])
        return readings

    def sample_folder(self) -> Path:
        folder = self.scratch / "samples"
        if not folder.exists():
            save_samples(folder, self.inputs(CALIBRATION))
        return folder

    def read_tenon(self, variant: str) -> Readings:
        plan, threads = self.scratch / "model.plan", self.settings.threads
        options = [*BUILD_OPTIONS[variant], "--backend", self.settings.backend]
        options += ["--calibrate", self.sample_folder()] if "int8" in variant else []
        options += shape_options(next(self.inputs(TEST)))
        command = [TENON, "build", self.model, "-o", plan, "--threads", threads, *options]
        # Its warnings are shown, since one may say that the device lacks the precision.
        if subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL).returncode:
            raise CaseError("the build failed")
        return self.read(engine.load(plan, threads))

    def read_peer(self, variant: str) -> Readings:
        model = self.model
        if variant in precision_peer.OPERATORS:
            model = precision_peer.quantise(model, variant, self.inputs(CALIBRATION), self.scratch)
        session = agreement.open_session(model, self.settings.threads)
        return self.read(lambda feed: session.run(None, feed)[0])

    def recall_peer(self, variant: str) -> Readings:
        """The peer's readings are kept, under a hash of what they depend on."""
        folder, here = self.settings.folder, Path(__file__).parent
        facts = onnxruntime.__version__, self.settings.count, CALIBRATION_INPUTS, SAMPLED_VALUES
        key = hashlib.sha256(repr(facts).encode())
        data = [self.model, folder / "texts.npy", *sorted((folder / "photos").iterdir())]
        for source in [*data, here / "precision_peer.py", here / "precision_tasks.py"]:
            key.update(source.read_bytes())
        path = folder / "cache" / f"{self.name}-{variant}-{key.hexdigest()[:16]}"
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            path.with_suffix(".part").write_bytes(pickle.dumps(tuple(self.read_peer(variant))))
            path.with_suffix(".part").replace(path)
        return Readings(*pickle.loads(path.read_bytes()))

    def cell(self, variant: str, wanted: Readings) -> str:
        try:
            got = (
                self.read_tenon(variant) if variant in BUILD_OPTIONS else self.recall_peer(variant)
            )
        except CaseError as failure:
            print(f"{self.name}, {variant}: {failure}", file=sys.stderr)
            return FAILED
        share = TASKS[self.name].agreement(got.answers, wanted.answers)
        error = agreement.relative_l2(np.array(got.values), np.array(wanted.values))
        print(f"{self.name}, {variant}: {share:.2%}, error {error:.3g}", file=sys.stderr)
        return f"{share:.1%} ({error:#.2g})"

    def row(self) -> list[str]:
        wanted = self.recall_peer("reference")
        cells = [self.cell(variant, wanted) for variant in self.settings.variants]
        return [self.name, TASKS[self.name].compared, *cells]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="as scripts/trained.py leaves it")
    add("--models", nargs="+", choices=TASKS, help="default: all that the folder has")
    add("--variants", nargs="+", choices=[*BUILD_OPTIONS, *precision_peer.OPERATORS])
    add("--backend", choices=DEFAULTS, help="default: cuda if it can be used")
    add("--count", type=int, default=500, help="of the test's inputs")
    add("--threads", type=int, default=0, help="default: one for each core")
    settings = parser.parse_args()
    settings.backend, _ = choose_backend(settings.backend)
    settings.variants = settings.variants or DEFAULTS[settings.backend]
    present = [name for name in TASKS if (settings.folder / f"{name}.onnx").exists()]
    settings.models = settings.models or present
    if not present or not set(settings.models) <= set(present):
        parser.error(f"a model is missing from '{settings.folder}': see scripts/trained.py")
    return settings


def main() -> int:
    settings = parse_arguments()
    rows = [["model", "compared", *settings.variants]]
    for name in settings.models:
        with tempfile.TemporaryDirectory() as scratch:
            rows.append(Trial(name, settings, Path(scratch)).row())
    print(f"{settings.backend}, {settings.count} inputs, ONNX Runtime {onnxruntime.__version__}\n")
    print("\n".join(markdown_table(rows)), end="")
    return int(any(FAILED in row for row in rows))


if __name__ == "__main__":
    sys.exit(main())

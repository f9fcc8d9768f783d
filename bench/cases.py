"""The suite's models, and how a command line names a case and has it exported."""

import os
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from program import HERE, execute

CONVOLUTIONAL = ["resnet50", "lraspp", "mobilenet_v3_large", "yolov8n"]
TRANSFORMERS = ["vit_b_16", "minilm"]
# The CPU's suite is these seeded models, and these trained ones if their folder is there.
SEEDED_SUITE = ["lraspp", "mobilenet_v3_large", "resnet50", "yolov8n", "vit_b_16"]
TRAINED_SUITE = ["yolox_nano", "deeplabv3_voc_257"]
TRAINED = HERE.parents[1] / "shared/data/models"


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


def export_all(cases: Iterable[Case], folder: Path) -> None:
    """Side by side, and each model once. A failure comes again when the case asks for its file."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for case in {(case.model, case.batch): case for case in cases}.values():
            pool.submit(case.onnx_file, folder)


def case_text(text: str) -> str:
    if not re.fullmatch(r"[^:]+(:[1-9]\d*(:\w+)?)?", text):
        raise ArgumentTypeError(f"'{text}' is not MODEL[:BATCH[:PRECISION]]")
    return text


def counts(text: str) -> list[int]:
    return [int(word) for word in text.split(",")]


def add_arguments(parser: ArgumentParser, cases_help: str) -> None:
    """Those that every race takes."""
    add = parser.add_argument
    add("cases", nargs="*", type=case_text, help=cases_help)
    add("--rounds", type=int, default=3)
    add("--threads", type=counts, default=[1, 2], help="on the CPU (default: 1,2)")
    add("--models", type=Path, default=Path("build/models"), help="where exports are kept")

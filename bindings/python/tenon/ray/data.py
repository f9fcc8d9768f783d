"""Classes for Ray Data's `map_batches`. Each actor loads the model once."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from .._arrays import Array
from ..config import Config
from ..engine import Engine, Model
from ..errors import FileError, InvalidArgumentError, LimitExceededError
from ..vision import Vision
from ..vision.model import Labels, Option
from ._worker import worker_config

Batch = Mapping[str, Array]

_NOTHING = {"width": 0, "height": 0, "truncated": False, "results": []}


class Predictor:
    """Feeds columns to a model whose first axis is the batch, and adds a column for each output.

    An input is read from the column of its own name, unless `columns` maps it to another. Those
    columns are dropped, and all others are kept.
    """

    def __init__(
        self, model: Model, config: Config | None = None, columns: Mapping[str, str] | None = None
    ) -> None:
        self.engine = Engine(model, worker_config(config))
        self.columns = {info.name: info.name for info in self.engine.inputs} | dict(columns or {})
        lengths = (info.shape[0] for info in self.engine.inputs if info.shape)
        self.fixed_rows = next((n for n in lengths if isinstance(n, int)), None)

    def __call__(self, batch: Batch) -> dict[str, Array]:
        inputs = {name: _stacked(_column(batch, column)) for name, column in self.columns.items()}
        parts = [self._run(chunk) for chunk in _chunks(inputs, self.fixed_rows)]
        kept = {name: rows for name, rows in batch.items() if name not in self.columns.values()}
        return kept | {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}

    def _run(self, chunk: Batch) -> dict[str, Array]:
        rows = _row_count(chunk)
        size = self.fixed_rows or rows
        if rows < size:  # repeats of real rows are valid input, which zeros may not be
            chunk = {name: array[np.arange(size) % rows] for name, array in chunk.items()}
        outputs = self.engine.run(chunk)
        for name, output in outputs.items():
            if output.shape[:1] != (size,):
                raise InvalidArgumentError(
                    f"output '{name}' has the shape {output.shape}, not a row for each of {size}"
                )
        return {name: output[:rows] for name, output in outputs.items()}


class VisionPredictor:
    """Replaces a column of images with "width", "height", "truncated" and "results".

    The images are arrays, as `read_images` gives, or files' bytes or paths. With `keep_errors`, one
    that cannot be read has no results and says why in the column "error"; otherwise it is raised.
    """

    def __init__(
        self,
        model: Model,
        config: Config | None = None,
        *,
        column: str = "image",
        keep_errors: bool = False,
        labels: Labels | None = None,
        **options: Option,
    ) -> None:
        self.vision = Vision(model, worker_config(config), labels=labels, **options)
        self.column = column
        self.keep_errors = keep_errors

    def __call__(self, batch: Batch) -> dict[str, Array]:
        rows = self._rows(list(_column(batch, self.column)))
        columns = {name: values for name, values in batch.items() if name != self.column}
        for name in ("width", "height", "truncated", *(["error"] if self.keep_errors else [])):
            columns[name] = np.array([row.get(name, "") for row in rows])
        columns["results"] = np.fromiter((row["results"] for row in rows), object, len(rows))
        return columns

    def _rows(self, images: Sequence[Any]) -> list[dict[str, Any]]:
        try:
            return [result.to_dict() for result in self.vision.run_batch(images)]
        except (FileError, InvalidArgumentError, LimitExceededError, TypeError) as error:
            if not self.keep_errors:
                raise
            if len(images) > 1:
                return [row for image in images for row in self._rows([image])]
            return [_NOTHING | {"error": str(error)}]


def _column(batch: Batch, name: str) -> Array:
    if name not in batch:
        raise InvalidArgumentError(f"there is no column {name!r}; they are {list(batch)}")
    return batch[name]


def _stacked(column: Array) -> Array:
    """Ray gives a column of lists as an array of arrays."""
    return np.stack(list(column)) if column.dtype == object else column


def _row_count(batch: Batch) -> int:
    return len(next(iter(batch.values())))


def _chunks(batch: Batch, size: int | None) -> Iterator[Batch]:
    if size is None:
        yield batch
        return
    for start in range(0, _row_count(batch), size):
        yield {name: rows[start : start + size] for name, rows in batch.items()}

"""A vision model: images in, labelled results out."""

import codecs
import itertools
import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np

from .. import _abi as abi
from .._native import Handle, StrPath, create, decode, encode, quick_vision, vision
from ..config import Config
from ..engine import Engine, Model
from ..errors import FileError, InvalidArgumentError
from ._frames import Frame, Pixels, native_frame
from .results import TASKS, Result, Task, read_result

Option = str | float | Sequence[float] | Sequence[str] | None
Labels = StrPath | Sequence[str] | Mapping[int, str]

# Images are decoded for so many inferences at a time, so that a whole folder needs little memory.
_BATCHES_AT_ONCE = 8


class _Session:
    """A tn_vision, which serves one thread at a time."""

    def __init__(self, engine: Engine, options: Mapping[bytes, bytes]) -> None:
        self.device = engine._loaded.device
        pairs = (abi.tn_vision_option * len(options))(
            *map(abi.tn_vision_option, options, options.values())
        )
        self.handle = create(
            vision.tn_vision_create,
            engine._loaded.handle,
            pairs,
            len(pairs),
            destroy=vision.tn_vision_destroy,
            needs=engine._loaded.handle,
        )
        self.batch_size: int = vision.tn_vision_get_info(self.handle).contents.batch_size
        self.results: list[Handle] = []

    def run(self, images: Iterable["Frame | Pixels"]) -> list[Result]:
        rest, results = iter(images), []
        while part := list(itertools.islice(rest, _BATCHES_AT_ONCE * self.batch_size)):
            results += self._run_together(part)
        return results

    def _run_together(self, images: Sequence["Frame | Pixels"]) -> list[Result]:
        held = [native_frame(image, self.device) for image in images]
        count = len(held)
        while len(self.results) < count:
            destroy = quick_vision.tn_vision_results_destroy
            self.results.append(create(quick_vision.tn_vision_results_create, destroy=destroy))
        frames = (abi.tn_frame * count)(*(frame for frame, _ in held))
        results = self.results[:count]
        vision.tn_vision_run(self.handle, frames, count, (abi.HANDLE * count)(*results))
        return list(map(read_result, results))


class Vision:
    """Runs a model of any of the six tasks on images. Thread-safe.

    `options` are those of `tenon vision`, with underscores: `confidence=0.4`, `family="yolox"`.
    What they leave open comes from the model. `labels` is the class names, or a file of them.
    """

    def __init__(
        self,
        model: Engine | Model,
        config: Config | None = None,
        *,
        labels: Labels | None = None,
        **options: Option,
    ) -> None:
        if labels is not None:
            options["class_names"] = _class_names(labels)
        self._options = {
            encode(name.replace("_", "-")): encode(_spell(name, value))
            for name, value in options.items()
            if value is not None
        }
        for name, value in self._options.items():  # before the build, which may be long
            vision.tn_vision_check_option(name, value, None)
        if isinstance(model, Engine) and config is not None:
            raise InvalidArgumentError("an Engine has been built already, and takes no config")
        self.engine = model if isinstance(model, Engine) else Engine(model, config)
        self._first = _Session(self.engine, self._options)
        self._idle = [self._first]

    @property
    def task(self) -> Task:
        return TASKS[vision.tn_vision_get_info(self._first.handle).contents.task]

    @property
    def settings(self) -> dict[str, str]:
        """What each option came to."""
        names = itertools.takewhile(bool, map(vision.tn_vision_option_name, itertools.count()))
        found = ((n, vision.tn_vision_get_setting(self._first.handle, n, None)) for n in names)
        return {decode(name).replace("-", "_"): decode(value) for name, value in found if value}

    def run(self, image: "Frame | Pixels") -> Result:
        """Takes an array of height x width x channels, a Pillow image, a file or its bytes."""
        return self.run_batch([image])[0]

    def run_batch(self, images: Iterable["Frame | Pixels"]) -> list[Result]:
        """Runs images of any sizes, as many at a time as the model takes."""
        if isinstance(images, str | bytes) or getattr(images, "ndim", None) == 3:
            raise TypeError("`run_batch` takes several images; give a single one to `run`")
        try:
            session = self._idle.pop()
        except IndexError:
            session = _Session(self.engine, self._options)
        try:
            return session.run(images)
        finally:
            self._idle.append(session)


def _spell(name: str, value: object) -> str:
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, str) or not isinstance(value, Iterable):
        return str(value)
    if name == "class_names":
        return json.dumps(list(value), ensure_ascii=False)
    return ",".join(map(str, value))


def _class_names(labels: Labels) -> str | list[str]:
    if isinstance(labels, Mapping):
        if sorted(labels) != list(range(len(labels))):
            raise InvalidArgumentError("the keys of `labels` must be the class numbers, from 0 up")
        return [labels[number] for number in range(len(labels))]
    if isinstance(labels, Iterable) and not isinstance(labels, str):
        return list(labels)
    try:
        data = Path(labels).read_bytes()
        is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return data.decode("utf-16" if is_wide else "utf-8-sig")
    except OSError as error:
        raise FileError(f"cannot read the labels '{labels}': {error.strerror}") from None
    except UnicodeError:
        raise InvalidArgumentError(f"the labels '{labels}' are not UTF-8 or UTF-16") from None

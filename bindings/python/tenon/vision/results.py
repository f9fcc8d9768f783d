"""What a vision model found in one image, in that image's pixels."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

import numpy as np

from .. import _abi as abi
from .._arrays import Array, address_of, view_memory
from .._native import Handle, decode, quick_vision

Task = Literal["det", "cls", "seg", "sem", "pose", "obb"]
TASKS: tuple[Task, ...] = get_args(Task)


class Box(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float


class Keypoint(NamedTuple):
    x: float
    y: float
    score: float


@dataclass(frozen=True, eq=False)
class Mask:
    """An object's mask, cut to the rectangle whose top left corner is at `x`, `y`."""

    x: int
    y: int
    pixels: Array
    """Booleans."""

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Mask)
            and (self.x, self.y) == (other.x, other.y)
            and np.array_equal(self.pixels, other.pixels)
        )

    def on_image(self, width: int, height: int) -> Array:
        whole = np.zeros((height, width), bool)
        rows, columns = self.pixels.shape
        whole[self.y : self.y + rows, self.x : self.x + columns] = self.pixels
        return whole


@dataclass(frozen=True)
class Item:
    """One object, or one class of a classifier or of a semantic map."""

    class_id: int
    label: str
    score: float
    """For a semantic class, its share of the map."""
    box: Box | None = None
    corners: tuple[tuple[float, float], ...] = ()
    keypoints: tuple[Keypoint, ...] = ()
    mask: Mask | None = None
    pixel_count: int = 0
    """Of the mask; for a semantic class, of the model's own map."""


@dataclass(frozen=True, eq=False)
class Result:
    task: Task
    width: int
    height: int
    items: list[Item]
    """The best comes first."""
    truncated: bool
    """Whether more passed than `top_k` keeps."""
    class_map: Array | None
    """A semantic model's class for each pixel, or -1 where it did not look."""

    def to_dict(self) -> dict[str, Any]:
        """Plain data, with the fields of `tenon vision --json`."""
        return {
            "width": self.width,
            "height": self.height,
            "task": self.task,
            "truncated": self.truncated,
            "results": [_plain(item, self.task) for item in self.items],
        }


def _plain(item: Item, task: Task) -> dict[str, Any]:
    fields: dict[str, Any] = {"class_id": item.class_id, "label": item.label}
    fields |= {"pixels": item.pixel_count} if task == "sem" else {"score": item.score}
    if item.box:
        fields["box"] = list(item.box)
    if task == "seg":
        fields["mask_pixels"] = item.pixel_count
    if task == "pose":
        fields["keypoints"] = list(map(list, item.keypoints))
    if task == "obb":
        fields["corners"] = list(map(list, item.corners))
    return fields


def read_result(results: Handle) -> Result:
    """Copies a tn_vision_results."""
    summary = quick_vision.tn_vision_results_summary(results).contents
    task, width, height = TASKS[summary.task], summary.frame_width, summary.frame_height
    items = [
        _read_item(quick_vision.tn_vision_results_item(results, index).contents, summary)
        for index in range(summary.item_count)
    ]
    class_map = _read_class_map(results, width, height) if task == "sem" else None
    return Result(task, width, height, items, bool(summary.truncated), class_map)


def _read_item(item: abi.tn_vision_item, summary: abi.tn_vision_summary) -> Item:
    task = TASKS[summary.task]
    points = item.keypoints[: summary.keypoint_count] if task == "pose" else ()
    corners = item.corners if task == "obb" else ()
    return Item(
        item.class_id,
        decode(item.label),
        item.score,
        box=None if task in ("cls", "sem") else Box(*item.box),
        corners=tuple(zip(corners[::2], corners[1::2], strict=True)),
        keypoints=tuple(Keypoint(point.x, point.y, point.score) for point in points),
        mask=_read_mask(item) if task == "seg" else None,
        pixel_count=item.pixel_count,
    )


def _read_mask(item: abi.tn_vision_item) -> Mask:
    region = item.mask_region
    shape, strides = (region.height, region.width), (region.width, 1)
    pixels = view_memory(item.mask, np.dtype(bool), shape, strides, owner=None)
    return Mask(region.x, region.y, pixels.copy())


def _read_class_map(results: Handle, width: int, height: int) -> Array:
    classes = np.empty((height, width), np.int32)
    for y, row in enumerate(classes):
        quick_vision.tn_vision_results_class_row(results, y, address_of(row))
    return classes

"""What each trained model is fed, and what it means for two of its answers to be the same."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from agreement import Array, Feed

# The inputs are one of two parts, which share no photo and no text.
CALIBRATION, TEST = "calibration", "test"


def part_of(items: Array, part: str) -> Array:
    return items[(np.arange(len(items)) % 3 == 0) == (part == CALIBRATION)]


@dataclass(frozen=True)
class Crops:
    """Seeded random crops of the photos, each over 0.4 of a side, as (pixel - mean) / deviation."""

    name: str
    side: int
    mean: tuple[float, ...] = (0,)
    deviation: tuple[float, ...] = (1,)
    bgr: bool = False
    channels_last: bool = False

    def __call__(self, folder: Path, part: str, count: int) -> Iterator[Feed]:
        paths = part_of(np.array(sorted((folder / "photos").iterdir())), part)
        photos = [Image.open(path).convert("RGB") for path in paths]
        random = np.random.default_rng(0)
        for index in range(count):
            photo = photos[index % len(photos)]
            size = random.uniform(0.4, 1, 2) * photo.size
            left, top = random.uniform(0, 1, 2) * (photo.size - size)
            box = (left, top, left + size[0], top + size[1])
            yield self.feed(photo.resize((self.side, self.side), Image.Resampling.BILINEAR, box))

    def feed(self, crop: Image.Image) -> Feed:
        planes = np.ascontiguousarray(np.asarray(crop).transpose(2, 0, 1), np.float32)
        mean, deviation = (
            np.array(v, np.float32)[:, None, None] for v in (self.mean, self.deviation)
        )
        x = ((planes[::-1] if self.bgr else planes) - mean) / deviation
        return {
            self.name: np.ascontiguousarray(
                (x.transpose(1, 2, 0) if self.channels_last else x)[None]
            )
        }


def sentences(folder: Path, part: str, count: int) -> Iterator[Feed]:
    texts = part_of(np.load(folder / "texts.npy"), part)
    if count > len(texts):
        raise ValueError(f"{count} texts are wanted for {part}, and there are {len(texts)}")
    for tokens in np.random.default_rng(0).permutation(texts)[:count, None]:
        mask = (tokens != 0).astype(np.int64)
        yield {"input_ids": tokens, "attention_mask": mask, "token_type_ids": 0 * mask}


def best_classes(scores: Array, _: Feed) -> Array:
    return scores.argmax(-1).astype(np.int16)


def share_equal(got: list[Array], wanted: list[Array]) -> float:
    return float(np.mean(np.equal(got, wanted)))


def overlaps(box: Array, others: Array) -> Array:
    """Intersection over union; 0 across classes. A box is x1, y1, x2, y2 and its class."""
    sides = np.minimum(box[2:4], others[:, 2:4]) - np.maximum(box[:2], others[:, :2])
    common = sides.clip(0).prod(-1) * (others[:, 4] == box[4])
    areas = np.prod(box[2:4] - box[:2]) + np.prod(others[:, 2:4] - others[:, :2], -1)
    return common / (areas - common)


def yolox_detections(output: Array, feed: Feed) -> Array:
    """Those that score 0.3 or more, after suppression at an overlap of 0.45."""
    side = feed["images"].shape[-1]
    cells = [
        (*np.indices((side // stride,) * 2)[::-1], np.full((side // stride,) * 2, stride))
        for stride in (8, 16, 32)
    ]
    grid = np.concatenate([np.stack(level, -1).reshape(-1, 3) for level in cells])
    scores = output[0, :, 4] * output[0, :, 5:].max(-1)
    order = np.argsort(-scores)[: np.count_nonzero(scores >= 0.3)]
    rows, strides = output[0, order], grid[order, 2:]
    centres, halves = (rows[:, :2] + grid[order, :2]) * strides, np.exp(rows[:, 2:4]) * strides / 2
    kept = np.empty((0, 5))
    for box in np.column_stack([centres - halves, centres + halves, rows[:, 5:].argmax(-1)]):
        if not np.any(overlaps(box, kept) > 0.45):
            kept = np.vstack([kept, box])
    return kept


def share_matched(got: list[Array], wanted: list[Array]) -> float:
    """Of both sides' detections, those that the other has too, with an overlap of 0.5 or more."""
    pairs = [*zip(got, wanted, strict=True), *zip(wanted, got, strict=True)]
    matched = [np.any(overlaps(box, others) >= 0.5) for own, others in pairs for box in own]
    return float(np.mean(matched))


def embedding(states: Array, feed: Feed) -> Array:
    mean = states[feed["attention_mask"] == 1].mean(0)
    return mean / np.linalg.norm(mean)


def share_of_neighbours(got: list[Array], wanted: list[Array]) -> float:
    """How many texts are closest to the same other text."""

    def nearest(embeddings: list[Array]) -> list[Array]:
        likeness = np.inner(embeddings, embeddings)
        np.fill_diagonal(likeness, -np.inf)
        return list(likeness.argmax(-1))

    return share_equal(nearest(got), nearest(wanted))


@dataclass(frozen=True)
class Task:
    compared: str
    inputs: Callable[[Path, str, int], Iterator[Feed]]
    answer: Callable[[Array, Feed], Array]  # from the first output
    agreement: Callable[[list[Array], list[Array]], float]


IMAGENET = Crops("image", 224, (123.675, 116.28, 103.53), (58.395, 57.12, 57.375))
COCO = Crops("images", 416, bgr=True)
VOC = Crops("sub_7", 257, (127.5,), (127.5,), channels_last=True)
TASKS = {
    "resnet50": Task("top-1 classes", IMAGENET, best_classes, share_equal),
    "yolox_nano": Task("detections", COCO, yolox_detections, share_matched),
    "deeplabv3_voc_257": Task("pixels", VOC, best_classes, share_equal),
    "minilm": Task("nearest texts", sentences, embedding, share_of_neighbours),
}

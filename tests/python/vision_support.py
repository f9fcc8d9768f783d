"""What the tests of the vision commands share: running them, and models with known answers."""

import json

import numpy as np
import onnx
from onnx import helper
from PIL import Image

from harness import make_model, tenon


def vision(*arguments, status=0):
    """The JSON objects that `tenon vision` prints, one for each image."""
    process = tenon("vision", *arguments, "--json", status=status)
    return [json.loads(line) for line in process.stdout.splitlines()]


def refusal(command, *arguments, status=2):
    """The one line that the command fails with."""
    process = tenon(command, *arguments, status=status)
    assert process.stdout == ""
    assert len(process.stderr.splitlines()) == 1, process.stderr
    return process.stderr


def iou(first, second):
    width = max(0, min(first[2], second[2]) - max(first[0], second[0]))
    height = max(0, min(first[3], second[3]) - max(first[1], second[1]))
    areas = [(box[2] - box[0]) * (box[3] - box[1]) for box in (first, second)]
    return width * height / (sum(areas) - width * height)


def pattern(width=97, height=61):
    y, x, channel = np.indices((height, width, 3))
    return ((7 * x + 13 * y + 101 * channel + x * y) % 256).astype(np.uint8)


def save_image(path, pixels, **options):
    Image.fromarray(np.asarray(pixels, np.uint8)).save(path, **options)
    return path


def save_model(path, model, **metadata):
    helper.set_model_props(model, {key: str(value) for key, value in metadata.items()})
    onnx.save(model, path)
    return path


def fixed_model(path, outputs, shape=(1, 3, 64, 64), **metadata):
    """A model that gives the float32 `outputs`, a dict of arrays, whatever the image."""
    nodes = [
        helper.make_node("ReduceMax", ["images"], ["peak"], keepdims=0),
        helper.make_node("Sub", ["peak", "peak"], ["zero"]),
        *(helper.make_node("Add", [f"{name}.value", "zero"], [name]) for name in outputs),
    ]
    arrays = {name: np.asarray(array, np.float32) for name, array in outputs.items()}
    model = make_model(
        nodes,
        {"images": (np.float32, shape)},
        {name: (np.float32, array.shape) for name, array in arrays.items()},
        {f"{name}.value": array for name, array in arrays.items()},
    )
    return save_model(path, model, **metadata)


def color_model(path, shape=(1, 3, 32, 32)):
    """A classifier whose three scores are the image's mean red, green and blue."""
    nodes = [helper.make_node("ReduceMean", ["images"], ["means"], axes=[2, 3], keepdims=0)]
    model = make_model(
        nodes, {"images": (np.float32, shape)}, {"means": (np.float32, [shape[0], 3])}
    )
    return save_model(path, model, names=["red", "green", "blue"])


def color_map_model(path, shape=(1, 3, 32, 32)):
    """A semantic model whose class at each pixel is the strongest of red, green and blue."""
    kind = (np.float32, shape)
    model = make_model(
        [helper.make_node("Relu", ["images"], ["map"])], {"images": kind}, {"map": kind}
    )
    return save_model(path, model, names=["red", "green", "blue"])


def table(rows, count=100):
    """A channels-first output of `count` boxes, which begins with `rows`."""
    padded = np.zeros((count, len(rows[0])), np.float32)
    padded[: len(rows)] = rows
    return padded.T[None]


def ultralytics(task, names, **more):
    """The metadata that an Ultralytics export has."""
    return {"author": "Ultralytics", "task": task, "names": dict(enumerate(names)), **more}


def disc_model(path, names=("disc", "other")):
    """A segmenter that finds a disc of radius 12 at 24, 32 and a 10 by 20 block at 50, 30."""
    y, x = np.indices((32, 32)) * 2 + 1.0
    prototypes = np.stack([12 - np.hypot(x - 24, y - 32), np.ones_like(x)])[None]
    rows = [[24, 32, 28, 28, 0.9, 0, 1, 0], [50, 30, 10, 20, 0, 0.6, 0, 5]]
    outputs = {"output0": table(rows), "output1": prototypes}
    return fixed_model(path, outputs, **ultralytics("segment", names))

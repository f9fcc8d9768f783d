"""What it means to agree with ONNX Runtime on a whole model, and on which input.

In FP32, every value is within 1e-4, absolute or relative. In FP16, the relative L2 error is under
1e-2. The exceptions go by the model's file name, and each has its reason.
"""

from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

Array = NDArray[Any]
Feed = dict[str, Array]

DTYPES = {"float": "float32", "double": "float64"}


def open_session(model: Path, threads: int = 0) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(str(model), options, ["CPUExecutionProvider"])


def picture_of_text(shape: list[int]) -> Array:
    from PIL import Image, ImageDraw

    page = Image.new("L", (shape[3] // 2, shape[2] // 2), 255)
    for top in range(8, page.height, 24):
        ImageDraw.Draw(page).text((6, top), f"Line {top} of some ordinary text " * 4, fill=0)
    return np.broadcast_to(np.asarray(page.resize((shape[3], shape[2]))) / 64 - 2, shape)


def random_input(model: Path, name: str, dtype: str, shape: list[int]) -> Array:
    random = np.random.default_rng(0)
    if name == "attention_mask":
        return np.ones(shape)
    if dtype.startswith("int"):
        return random.integers(0, 1000 if name == "input_ids" else 2, shape)
    if "yolox" in model.name:  # on normal input, two correct engines differ by 1e-3
        return random.uniform(0, 255, shape)
    if "ocr" in model.name:  # on noise, its output is all but zero
        return picture_of_text(shape)
    return random.standard_normal(shape)


def make_feed(
    model: Path, session: onnxruntime.InferenceSession, shape: list[int] | None = None
) -> Feed:
    """Seeded inputs. A dynamic one takes `shape`, or else a small default."""
    feed = {}
    for tensor in session.get_inputs():
        dtype = tensor.type.removeprefix("tensor(").removesuffix(")")
        defaults = shape or ([1, 128] if len(tensor.shape) == 2 else [1, 3, 320, 320])
        dims = [d if isinstance(d, int) else defaults[i] for i, d in enumerate(tensor.shape)]
        values = random_input(model, tensor.name, dtype, dims)
        feed[tensor.name] = np.ascontiguousarray(values, DTYPES.get(dtype, dtype))
    return feed


def relative_l2(got: Array, wanted: Array) -> float:
    exact = wanted.astype(np.float64)
    return float(np.linalg.norm(got.astype(np.float64) - exact) / np.linalg.norm(exact))


def worst_error(got: Array, wanted: Array) -> float:
    exact = wanted.astype(np.float64)
    return float(np.max(np.abs(got.astype(np.float64) - exact) / np.maximum(np.abs(exact), 1)))


def errors(model: Path, got: Array, wanted: Array, precision: str) -> list[tuple[float, float]]:
    """Each measure of one output's error, with its limit."""
    if "int8" in model.name:  # dynamic quantisation amplifies rounding, most in mask prototypes
        return [(relative_l2(got, wanted), 0.08 if wanted.ndim == 4 else 0.03)]
    if precision == "fp32" and wanted.dtype != np.float16:
        return [(worst_error(got, wanted), 1e-4)]
    if "yolov" in model.name and wanted.ndim == 3:  # together, the boxes would hide wrong scores
        axis = 1 if wanted.shape[1] < wanted.shape[2] else 2
        boxes, scores = zip(np.split(got, [4], axis), np.split(wanted, [4], axis), strict=True)
        return [(relative_l2(*boxes), 2e-3), (relative_l2(*scores), 1e-2)]
    return [(relative_l2(got, wanted), 1e-2)]


def disagreement(model: Path, got: list[Array], wanted: list[Array], precision: str) -> str | None:
    """Why the outputs do not agree, or None if they do."""
    if [output.shape for output in got] != [output.shape for output in wanted]:
        return f"shapes {[o.shape for o in got]}, not {[o.shape for o in wanted]}"
    for index, pair in enumerate(zip(got, wanted, strict=True)):
        for error, limit in errors(model, *pair, precision):
            if not error <= limit:
                return f"output {index} is off by {error:.3g}, past {limit:g}"
    return None

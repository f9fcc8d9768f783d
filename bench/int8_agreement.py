"""Measures how well INT8 agrees with FP32, for Tenon's calibration and for ONNX Runtime's.

The inputs are seeded random crops. Every other photo calibrates, and the rest test.
"""

import argparse
import ctypes
import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray
from onnxruntime import quantization
from PIL import Image

Array = NDArray[np.float32]
Runner = Callable[[Array], Array]

TENON = Path(os.environ.get("TENON", Path(__file__).resolve().parents[1] / "build/bin/tenon"))
CALIBRATION_INPUTS = 32


class HostTensor(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("dtype", ctypes.c_int32),
        ("padding", ctypes.c_int32),
        ("rank", ctypes.c_int32),
        ("dims", ctypes.c_int64 * 8),
        ("data", ctypes.c_void_p),
    )


def tenon_runner(plan: Path) -> Runner:
    library = ctypes.CDLL(str(TENON.resolve().parents[1] / "lib/libtenon.so"))
    library.tn_last_error.restype = ctypes.c_char_p
    engine, context, one = ctypes.c_void_p(), ctypes.c_void_p(), ctypes.c_size_t(1)

    def check(status: int) -> None:
        if status:
            raise RuntimeError(library.tn_last_error().decode())

    def run(x: Array) -> Array:
        given, y = HostTensor(None, onnx.TensorProto.FLOAT, 0, x.ndim, x.shape), HostTensor()
        given.data = x.ctypes.data
        check(library.tn_context_run(context, ctypes.byref(given), one, ctypes.byref(y), one))
        values = ctypes.cast(y.data, ctypes.POINTER(ctypes.c_float))
        return np.ctypeslib.as_array(values, y.dims[: y.rank]).copy()

    check(library.tn_engine_open(bytes(plan), None, None, ctypes.byref(engine)))
    check(library.tn_context_create(engine, ctypes.byref(context)))
    return run


def onnxruntime_runner(model: Path, inputs: list[Array], folder: Path) -> Runner:
    """Per-channel weights. They are unsigned, since signed ones can saturate without VNNI."""
    source = onnx.load(model)
    if max(opset.version for opset in source.opset_import) < 13:
        source = onnx.version_converter.convert_version(source, 13)
        source.ir_version = max(source.ir_version, 7)
    onnx.save(source, folder / "source.onnx")
    name = source.graph.input[0].name
    feeds = ({name: x} for x in inputs)
    reader = type("Reader", (), {"get_next": lambda _: next(feeds, None)})()
    unsigned = quantization.QuantType.QUInt8
    quantization.quantize_static(
        folder / "source.onnx",
        folder / "quantised.onnx",
        reader,
        per_channel=True,
        activation_type=unsigned,
        weight_type=unsigned,
    )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(folder / "quantised.onnx", options)
    return lambda x: session.run(None, {name: x})[0]


def crops(photos: list[Path], count: int, options: argparse.Namespace) -> Iterator[Array]:
    shape = [
        d.dim_value for d in onnx.load(options.model).graph.input[0].type.tensor_type.shape.dim
    ]
    planar = shape[1] == 3
    height, width = shape[2:] if planar else shape[1:3]
    images = [Image.open(photo).convert("RGB") for photo in photos]
    random = np.random.default_rng(0)
    for index in range(count):
        image = images[index % len(images)]
        size = random.uniform(0.4, 1, 2) * image.size
        corner = random.uniform(0, 1, 2) * (image.size - size)
        box = (corner[0], corner[1], corner[0] + size[0], corner[1] + size[1])
        pixels = np.asarray(image.resize((width, height), Image.Resampling.BILINEAR, box))
        x = ((pixels[..., ::-1] if options.bgr else pixels) - np.array(options.mean)) / options.std
        yield np.ascontiguousarray((x.transpose(2, 0, 1) if planar else x)[None], np.float32)


def make_runners(
    options: argparse.Namespace, inputs: list[Array], folder: Path
) -> dict[str, Runner]:
    (folder / "data").mkdir()
    for index, x in enumerate(inputs):
        np.save(folder / f"data/{index}.npy", x)
    runners = {}
    for method in ["fp32", *options.methods]:
        plan = folder / f"{method}.plan"
        flags = ["--precision=int8", f"--calibrate={folder}/data", f"--calibration-method={method}"]
        command = [TENON, "build", options.model, "-o", plan, "--backend", options.backend, "-q"]
        command += flags if method != "fp32" else []
        subprocess.run(list(map(str, command)), check=True)
        runners[method] = tenon_runner(plan)
    return {**runners, "onnxruntime": onnxruntime_runner(options.model, inputs, folder)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "model", type=Path, help="with one image input, and classes on the last axis"
    )
    parser.add_argument("photos", type=Path)
    parser.add_argument("--mean", type=float, nargs="+", default=[0], help="of values up to 255")
    parser.add_argument("--std", type=float, nargs="+", default=[1])
    parser.add_argument("--bgr", action="store_true")
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--methods", nargs="+", default=["minmax", "entropy", "percentile"])
    parser.add_argument("--backend", default="cpu")
    options = parser.parse_args()

    photos = sorted(options.photos.iterdir())
    with tempfile.TemporaryDirectory() as folder:
        inputs = list(crops(photos[::2], CALIBRATION_INPUTS, options))
        runners = make_runners(options, inputs, Path(folder))
        reference = runners.pop("fp32")
        scores: dict[str, list[tuple[float, float]]] = {name: [] for name in runners}
        for x in crops(photos[1::2], options.count, options):
            wanted = reference(x)
            for name, run in runners.items():
                got = run(x)
                error = float(np.linalg.norm(got - wanted) / np.linalg.norm(wanted))
                scores[name].append((np.mean(got.argmax(-1) == wanted.argmax(-1)), error))
    for name, pairs in scores.items():
        same, error = np.mean(pairs, axis=0)
        print(f"{name:12} top-1 agreement {same:7.2%}   relative L2 error {error:.4f}")


if __name__ == "__main__":
    main()

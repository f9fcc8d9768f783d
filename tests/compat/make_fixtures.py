"""Stores what this release writes, and its headers, in a folder that later releases must work with.

usage: make_fixtures.py    ($TENON names the program; CUDA's plans need NVRTC, but no GPU)
"""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import onnx
from onnx import numpy_helper

from harness import REPOSITORY, STAND_IN, run_onnxruntime, tenon, write_case

RANDOM = np.random.default_rng(1)
HEADING = '<ir_version: 8, opset_import: ["" : 18]>'
INSTRUCTION_SETS = ["portable", "avx2", "avx512"]


def real(*shape):
    return RANDOM.standard_normal(shape, np.float32)


def parse(text, **weights):
    model = onnx.parser.parse_model(HEADING + text)
    model.graph.initializer.extend(numpy_helper.from_array(a, name) for name, a in weights.items())
    return model


def classifier():
    """Packed weights, and shapes that are formulas."""
    text = """g (float[N, 3, 6, 6] x) => (float[N, 5] y) {
        c = Conv<pads = [1, 1, 1, 1], strides = [2, 2]>(x, filters, bias)
        r = Relu(c)
        f = Flatten(r)
        y = MatMul(f, dense)
    }"""
    model = parse(text, filters=real(8, 3, 3, 3), bias=real(8), dense=real(72, 5) / 8)
    return model, [{"x": real(batch, 3, 6, 6)} for batch in (1, 3)]


def control():
    """A loop, a branch, and a size that data decides."""
    text = """g (float[3] x, int64 turns, bool flip) => (float[] y, int64[] places) {
        last, y = Loop(turns, , x) <body = b (int64 i, bool c, float[3] v)
                                        => (bool d, float[3] w, float[3] s) {
            d = Identity(c)
            w = If(flip) <then_branch = t () => (float[3] p) { p = Neg(v) },
                          else_branch = e () => (float[3] q) { q = Identity(v) }>
            s = Identity(w)
        }>
        places = NonZero(last)
    }"""
    feeds = [(3, True), (2, False)]
    x = np.float32([1, 0, -2])
    return parse(text), [{"x": x, "turns": np.array(n), "flip": np.array(f)} for n, f in feeds]


def deferred():
    """An axis that arrives at run time."""
    text = """g (double[2, 4] x, int64 axis) => (double[] y) {
        p = MatMul(x, w)
        y = CumSum<reverse = 1>(p, axis)
    }"""
    model = parse(text, w=real(4, 3).astype(np.float64))
    return model, [{"x": real(2, 4).astype(np.float64), "axis": np.array(a)} for a in (0, 1)]


def references():
    """Attributes and expressions, as a plan stores those of a reference."""
    text = """g (double[2, 4] x) => (double[2, 2] y, int64[2, 2] places) <int64[1] k = {2}> {
        p = MatMul(x, w)
        s = Softmax<axis = 0>(p)
        y, places = TopK<largest = 0>(s, k)
    }"""
    return parse(text, w=real(4, 3).astype(np.float64)), [{"x": real(2, 4).astype(np.float64)}]


def calibrated():
    """Scales in the plan, which a rebuild needs."""
    text = "g (float[1, 32, 4, 4] x) => (float[] y) { c = Conv(x, w)  y = Relu(c) }"
    return parse(text, w=real(32, 32, 1, 1)), [{"x": real(1, 32, 4, 4)}]


def write_plans(folder, make, *options, for_cuda=False):
    model, feeds = make()
    data_sets = [(list(feed.values()), run_onnxruntime(model, feed)) for feed in feeds]
    case = write_case(folder / make.__name__, model, *data_sets)
    build = ["build", case / "model.onnx", "--no-cache", "--meta", "kept=yes", *options]
    for name in INSTRUCTION_SETS:
        capped = {"TENON_CPU_ISA": name}
        tenon(*build, "--backend=cpu", "-o", case / f"{name}.plan", environment=capped)
    if for_cuda:
        tenon(*build, "--backend=cuda", "--arch=75", "--level=0", "-o", case / "cuda.plan")


def write_calibrated_plans(folder):
    with tempfile.TemporaryDirectory() as samples:
        np.save(Path(samples) / "0.npy", 1.5 * real(1, 32, 4, 4))
        scales = ["--calibrate", samples, "--calibration-cache", folder / "calibration.txt"]
        write_plans(folder, calibrated, "--precision=int8", *scales)


def write_timing_cache(folder):
    """Timed on the stand-in, so that no GPU is needed; its entries fit no real one."""
    options = ["--backend=cuda", "--no-cache", "--timing-cache", folder / "timings"]
    model = folder / "calibrated/model.onnx"
    tenon("build", model, *options, "-o", "/dev/null", environment=STAND_IN)


def write_header(folder):
    """All the public headers as one, without their comments."""
    seen = set()

    def expand(name):
        if name in seen:
            return ""
        seen.add(name)
        source = re.sub(r" *//.*", "", (REPOSITORY / "include" / name).read_text())
        return re.sub(r'#include "(.*)"', lambda match: expand(match[1]), source)

    text = re.sub(r"\n\n+", "\n", expand("tenon/tenon.h") + expand("tenon/vision.h"))
    remark = "// This release's headers, as `make compat-fixtures` stored them. Do not edit."
    (folder / "headers.inc").write_text(f"{remark}{text}")


def main():
    release = re.search(r"\d+\.\d+", tenon("--version").stdout)[0]
    folder = Path(__file__).parent / release
    tagged = subprocess.check_output(["git", "tag", "--list", f"v{release}.*"], cwd=REPOSITORY)
    if tagged:
        raise SystemExit(f"{release} has been released, so {folder} must stay as it is.")
    shutil.rmtree(folder, ignore_errors=True)
    write_plans(folder, classifier, "--shape=1x3x6x6:2x3x6x6:4x3x6x6", for_cuda=True)
    write_plans(folder, control, for_cuda=True)
    write_plans(folder, deferred)
    write_plans(folder, references)
    write_calibrated_plans(folder)
    write_timing_cache(folder)
    write_header(folder)
    print(f"Wrote {folder}")


if __name__ == "__main__":
    main()

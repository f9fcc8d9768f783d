"""Stores what this release writes, and its headers, in a folder that later releases must work with.

usage: make_fixtures.py    ($TENON names the program)

It needs a CPU with AVX512-BF16 and AVX-VNNI, and NVRTC, but no GPU.
"""

import json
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
INTEGER_SETS = [*INSTRUCTION_SETS, "avxvnni", "avx512vnni"]
ANY_GPU = ["cuda", "--arch=75"]
LEAN_HOPPER = ["cuda_90_lean", "--arch=90", "--precision=fp16", "--lean"]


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


def whole(dtype, *shape):
    return RANDOM.integers(0, 100, shape, dtype)


def convolutions():
    """Each packing of FP32 filters. What is large is made inside, which keeps the files small."""
    text = """g (float[1, 4, 1, 12] x, float[1, 1, 12, 1] column) => (float[] y, float[] z) {
        image = Mul(x, column)
        stem = Conv<pads = [1, 1, 1, 1]>(image, first)
        large_tiles = Conv<pads = [1, 1, 1, 1]>(stem, square)
        wide = Conv(large_tiles, expand)
        filtered = Conv<group = 20>(wide, each)
        narrow = Conv(filtered, project)
        both = Concat<axis = 1>(stem, large_tiles)
        deep = Mul(by_output, by_input)
        small_tiles = Conv(both, deep)
        small = MaxPool<kernel_shape = [2, 2], strides = [2, 2]>(small_tiles)
        grown = ConvTranspose<strides = [2, 2]>(small, up)
        resized = Resize<mode = "linear">(grown, , scales)
        y = ReduceMean(resized, rows)
        z = Conv<strides = [4, 4]>(narrow, last)
    }"""
    filters = {"first": (16, 4, 3, 3), "square": (16, 16, 3, 3), "expand": (20, 16, 1, 1)}
    filters |= {"each": (20, 1, 3, 3), "project": (16, 20, 1, 1), "up": (16, 3, 2, 2)}
    filters |= {"by_output": (16, 1, 3, 1), "by_input": (1, 32, 1, 3)}
    weights = {name: real(*shape) / 8 for name, shape in filters.items()}
    others = {"last": real(3, 16, 1, 1), "scales": np.float32([1, 1, 2, 2]), "rows": np.int64([2])}
    return parse(text, **weights, **others), [{"x": real(1, 4, 1, 12), "column": real(1, 1, 12, 1)}]


def transformer():
    """Attention, and an index that a GPU reports through its fault word."""
    text = """g (int64[1, L] tokens) => (float[] y) {
        x = Gather(table, tokens)
        q = MatMul(x, w)
        k = Transpose<perm = [0, 2, 1]>(x)
        scores = MatMul(q, k)
        p = Softmax(scores)
        mixed = MatMul(p, x)
        y = LayerNormalization(mixed, gain)
    }"""
    model = parse(text, table=real(10, 32), w=real(32, 32) / 32, gain=real(32))
    return model, [{"tokens": whole(np.int64, 1, length) % 10} for length in (3, 20)]


def selections():
    """The CPU's routines that pick and place elements."""
    text = """g (float[3, 5] x) => (float[] y, int64[] best, float[] sums) {
        top, places = TopK(x, k)
        y = ScatterElements<axis = 1, reduction = "add">(x, places, top)
        best = ArgMax(x)
        sums = CumSum(x, axis)
    }"""
    return parse(text, k=np.int64([2]), axis=np.int64(1)), [{"x": real(3, 5)}]


def quantised():
    """Each packing of bytes."""
    text = """g (float[1, 6, 4, 5] x) => (int32[] y, int32[] z) {
        q, scale, zero = DynamicQuantizeLinear(x)
        y = ConvInteger(q, filters, zero)
        z = MatMulInteger(q, dense, zero)
    }"""
    model = parse(text, filters=whole(np.uint8, 3, 6, 3, 3), dense=whole(np.int8, 5, 7))
    return model, [{"x": real(1, 6, 4, 5)}]


def rounded():
    """The packing of BF16."""
    text = """g (float[1, 9, 4, 4] x) => (float[] y) {
        c = Conv<strides = [2, 2]>(x, filters)
        y = MatMul(c, dense)
    }"""
    return parse(text, filters=real(3, 9, 2, 2), dense=real(2, 5)), [{"x": real(1, 9, 4, 4)}]


def tiled():
    """Products that are large enough for a GPU to read them through tensor maps."""
    text = """g (float[1, 64, 1, 8] x, float[1, 1, 8, 1] column) => (float[] y) {
        patch = Mul(x, column)
        image = Tile(patch, repeats)
        filters = Mul(by_output, by_input)
        c = Conv<pads = [1, 1, 1, 1]>(image, filters)
        r = Relu(c)
        mixed = Conv(r, pointwise)
        peaks = Relu(mixed)
        y = ReduceMean(peaks, image_axes)
    }"""
    weights = {"by_output": real(64, 1, 3, 1) / 24, "by_input": real(1, 64, 1, 3)}
    weights |= {"pointwise": real(64, 64, 1, 1) / 8, "image_axes": np.int64([2, 3])}
    model = parse(text, repeats=np.int64([4, 1, 8, 8]), **weights)
    return model, [{"x": real(1, 64, 1, 8), "column": real(1, 1, 8, 1)}]


def write_plans(folder, make, *options, instruction_sets=INSTRUCTION_SETS, gpu=None):
    """`gpu` is the name of a CUDA plan, and then its options."""
    model, feeds = make()
    data_sets = [(list(feed.values()), run_onnxruntime(model, feed)) for feed in feeds]
    case = write_case(folder / make.__name__, model, *data_sets)
    build = ["build", case / "model.onnx", "--no-cache", "--meta", "kept=yes", *options]
    for name in instruction_sets:
        capped = {"TENON_CPU_ISA": name}
        tenon(*build, "--backend=cpu", "-o", case / f"{name}.plan", environment=capped)
    if gpu:
        tenon(*build, "--backend=cuda", "--level=0", *gpu[1:], "-o", case / f"{gpu[0]}.plan")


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


def check_every_routine_is_stored(folder):
    """Only a stored plan shows that a routine has changed how it reads its config or weights."""
    sources = (REPOSITORY / "src/backend/cpu/routines").glob("*.c")
    missing = {
        name
        for source in sources
        for name in re.findall(r'tn_cpu_routine \w+ = \{"(\w+)"', source.read_text())
    }
    for plan in folder.glob("*/avx512.plan"):
        layers = json.loads(tenon("inspect", plan, "--json").stdout)["Layers"]
        missing -= {layer["TacticName"].partition(" ")[0] for layer in layers}
    if missing:
        raise SystemExit(f"No model here uses the CPU's {sorted(missing)}: add one that does.")


def check_instruction_sets():
    for name in [*INTEGER_SETS, "avx512bf16"]:
        doctor = tenon("doctor", "--json", environment={"TENON_CPU_ISA": name})
        if json.loads(doctor.stdout)["backends"]["cpu"]["isa"] != name:
            raise SystemExit(f"This CPU lacks {name}, so it cannot make all the plans.")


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
    check_instruction_sets()
    shutil.rmtree(folder, ignore_errors=True)
    write_plans(folder, classifier, "--shape=1x3x6x6:2x3x6x6:4x3x6x6", gpu=ANY_GPU)
    write_plans(folder, control, gpu=ANY_GPU)
    write_plans(folder, deferred)
    write_plans(folder, references)
    write_plans(folder, convolutions)
    write_plans(folder, transformer, gpu=LEAN_HOPPER)
    write_plans(folder, selections)
    write_plans(folder, quantised, instruction_sets=INTEGER_SETS)
    write_plans(folder, rounded, "--precision=bf16", instruction_sets=["avx512bf16"])
    write_plans(folder, tiled, instruction_sets=[], gpu=LEAN_HOPPER)
    write_calibrated_plans(folder)
    check_every_routine_is_stored(folder)
    write_timing_cache(folder)
    write_header(folder)
    print(f"Wrote {folder}")


if __name__ == "__main__":
    main()

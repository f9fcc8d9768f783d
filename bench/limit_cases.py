"""Inputs that pass one of Tenon's limits, and inputs of any size below them.

Each function writes its files into a folder, and returns the arguments to run `tenon` with there.
"""

import struct
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
import onnx
from onnx import helper

HEADING = '<ir_version: 8, opset_import: ["" : 18, "local" : 1]>'
BENCH = "bench model.onnx --backend=cpu --threads=1 --warmup=0 -n 1"
VISION = "vision model.onnx photo --backend=cpu --threads=1 --task=cls"


def model(folder: Path, text: str) -> str:
    onnx.save(onnx.parser.parse_model(f"{HEADING} {text}"), folder / "model.onnx")
    return BENCH


def graph(folder: Path, lines: Iterable[str], weights: str = "", x: str = "float[4]") -> str:
    return model(folder, f"g ({x} x) => (float[] y) <{weights}> {{ {' '.join(lines)} }}")


def chain(folder: Path, length: int, link: str, weights: str = "", x: str = "float[4]") -> str:
    """`link` makes {b} from {a}, and may name values of its own with {i}."""
    links = (link.format(a=f"t{i}", b=f"t{i + 1}", i=i) for i in range(length))
    return graph(folder, ["t0 = Neg(x)", *links, f"y = Neg(t{length})"], weights, x)


def classifier(folder: Path, photo: bytes) -> str:
    graph(folder, ["y = ReduceMean<keepdims = 0>(x, a)"], "int64[2] a = {2, 3}", "float[1,3,8,8]")
    (folder / "photo").write_bytes(photo)
    return VISION


# ---- Past a limit ----


def rank_of_an_input(folder: Path) -> str:
    return graph(folder, ["y = Neg(x)"], x="float[1,1,1,1,1,1,1,1,1]")


def rank_of_a_result(folder: Path) -> str:
    return graph(folder, ["y = Unsqueeze(x, axes)"], "int64[8] axes = {0, 1, 2, 3, 4, 5, 6, 7}")


def elements(folder: Path) -> str:
    return graph(folder, ["y = Expand(x, shape)"], "int64[3] shape = {1048576, 1048576, 4}")


def field(number: int, payload: bytes) -> bytes:
    """Protobuf, for files that its own library would be slow to write, or would refuse."""
    size = bytes(len(payload) >> shift & 0x7F | (shift < 28) << 7 for shift in range(0, 35, 7))
    return bytes([number << 3 | 2]) + size + payload


def raw_model(folder: Path, graph: bytes) -> str:
    opsets = onnx.ModelProto(opset_import=[helper.make_opsetid("", 18)]).SerializeToString()
    (folder / "model.onnx").write_bytes(opsets + field(7, graph))
    return BENCH


def nodes(folder: Path) -> str:
    node = helper.make_node("Add", ["a", "b"], ["c"], "name").SerializeToString()
    return raw_model(folder, field(1, node) * 1_000_001)


def nested_subgraphs(folder: Path) -> str:
    inner = b""
    for _ in range(33):
        inner = field(1, field(4, b"If") + field(5, field(1, b"then_branch") + field(6, inner)))
    return raw_model(folder, inner)


def doubling_functions(folder: Path) -> str:
    bodies = [f"t = local.F{i + 1}(x)  y = local.F{i + 1}(t)" for i in range(30)] + ["y = Neg(x)"]
    heading = '<domain: "local", opset_import: ["" : 18, "local" : 1]>'
    functions = (f"{heading} F{i} (x) => (y) {{ {body} }}" for i, body in enumerate(bodies))
    return model(folder, "g (float[2] x) => (float[2] y) { y = local.F0(x) }" + "".join(functions))


def unrolled_loops(folder: Path) -> str:
    """An axis depends on each loop's iteration, so all four must be unrolled."""
    body = "w4 = Neg(u3)"
    for i in reversed(range(4)):
        body = f"""w{i} = Loop(turns, , {f"u{i - 1}" if i else "x"}) <body =
            b (int64 i{i}, bool c{i}, float[] v{i}) => (bool d{i}, float[] w{i + 1}) {{
                d{i} = Identity(c{i})  a{i} = Mod(i{i}, two)
                u{i} = CumSum(v{i}, a{i})  {body} }}>"""
    weights = "int64 turns = {256}, int64 two = {2}"
    return graph(folder, [body, "y = Neg(w0)"], weights, "float[2,2]")


def sparse_weights(folder: Path) -> str:
    one = helper.make_tensor("w", onnx.TensorProto.FLOAT, [1], [1])
    place = helper.make_tensor("", onnx.TensorProto.INT64, [1], [0])
    weights = helper.make_sparse_tensor(one, place, [2**28 + 1])
    return raw_model(folder, onnx.GraphProto(sparse_initializer=[weights]).SerializeToString())


def pixels(folder: Path) -> str:
    header = struct.pack("<2sI4xIIiiHH24x", b"BM", 54, 54, 40, 16384, 16385, 1, 24)
    return classifier(folder, header)


# Each with words from its message.
PAST_A_LIMIT: dict[Callable[[Path], str], str] = {
    rank_of_an_input: "limit of 8",
    rank_of_a_result: "limit of 8",
    elements: "limit of 2^40 elements",
    nodes: "limit of 1000000 nodes",
    nested_subgraphs: "limit of 32",
    doubling_functions: "functions expand past the limit",
    unrolled_loops: "loops expand past the limit",
    sparse_weights: "limit of 1 GiB",
    pixels: "16384x16385 is over the limit",
}


# ---- Of any size ----


def element_wise(folder: Path, size: int) -> str:
    return chain(folder, size // 2, "s{i} = Add({a}, w)  {b} = Tanh(s{i})", "float[1] w = {1}")


def convolutions(folder: Path, size: int) -> str:
    weights = f"float[8,8,1,1] w = {{{', '.join(['0.1'] * 64)}}}"
    link = "c{i} = Conv({a}, w)  {b} = Relu(c{i})"
    return chain(folder, size // 2, link, weights, "float[1,8,4,4]")


def views(folder: Path, size: int) -> str:
    link = "p{i} = Transpose({a})  r{i} = Reshape(p{i}, shape)  {b} = Softmax(r{i})"
    return chain(folder, size // 3, link, "int64[3] shape = {8, 4, 4}", "float[8,4,4]")


def weights(folder: Path, size: int) -> str:
    values = ", ".join(f"float[1,1] w{i} = {{{i}}}" for i in range(size))
    return chain(folder, size, "{b} = MatMul({a}, w{i})", values, "float[4,1]")


def branches(folder: Path, size: int) -> str:
    link = """{b} = If(yes) <then_branch = t () => (float[4] p{i}) {{ p{i} = Neg({a}) }},
                              else_branch = e () => (float[4] q{i}) {{ q{i} = Abs({a}) }}>"""
    links = (link.format(a=f"t{i}", b=f"t{i + 1}", i=i) for i in range(size))
    ports = f"(float[4] t0, bool yes) => (float[4] t{size})"
    return model(folder, f"g {ports} {{ {' '.join(links)} }}")


def data_dependent_sizes(folder: Path, size: int) -> str:
    return chain(folder, size, "m{i} = Cast<to = 9>({a})  {b} = Compress({a}, m{i})")


def inputs_and_outputs(folder: Path, size: int) -> str:
    inputs, outputs = (", ".join(f"float[4] {side}{i}" for i in range(size)) for side in "xy")
    lines = " ".join(f"y{i} = Neg(x{i})" for i in range(size))
    return model(folder, f"g ({inputs}) => ({outputs}) {{ {lines} }}")


def fan(folder: Path, size: int, join: str) -> str:
    values = ", ".join(f"float[1] w{i} = {{{i}}}" for i in range(size))
    parts = [f"s{i} = Mul(x, w{i})  p{i} = Softmax(s{i})" for i in range(size)]
    return graph(folder, [*parts, f"y = {join}({', '.join(f'p{i}' for i in range(size))})"], values)


def parts_of_a_concat(folder: Path, size: int) -> str:
    return fan(folder, size, "Concat<axis = 0>")


def terms_of_a_sum(folder: Path, size: int) -> str:
    return fan(folder, size, "Sum")


def turns_of_a_loop(folder: Path, size: int) -> str:
    loop = """last, y = Loop(turns, , x) <body = b (int64 i, bool c, float[4] v)
        => (bool d, float[4] w, float[4] s) { d = Identity(c)  w = Neg(v)  s = Abs(v) }>"""
    return graph(folder, [loop], f"int64 turns = {{{size}}}")


def metadata(folder: Path, size: int) -> str:
    graph(folder, ["y = Neg(x)"])
    proto = onnx.load(folder / "model.onnx")
    helper.set_model_props(proto, {f"key{i}": "value" for i in range(size)})
    onnx.save(proto, folder / "model.onnx")
    return BENCH


def calibrated_tensors(folder: Path, size: int) -> str:
    convolutions(folder, size)
    scales = [f"{letter}{i}: 3c010a14" for i in range(size // 2) for letter in "tc"]
    (folder / "scales").write_text("\n".join(["TRT-8601-EntropyCalibration2", *scales]))
    return f"{BENCH} --precision=int8 --calibration-cache=scales"


def pixels_of_a_photo(folder: Path, size: int) -> str:
    rows = np.zeros((size // 4000, 4000, 3), np.uint8)
    return classifier(folder, b"P6 4000 %d 255\n" % len(rows) + rows.tobytes())


# Each with the smaller of the two sizes to try.
OF_ANY_SIZE: dict[Callable[[Path, int], str], int] = {
    element_wise: 10_000,
    convolutions: 10_000,
    views: 10_000,
    weights: 5_000,
    branches: 2_000,
    data_dependent_sizes: 2_000,
    inputs_and_outputs: 2_000,
    parts_of_a_concat: 2_000,
    terms_of_a_sum: 2_000,
    turns_of_a_loop: 100_000,
    metadata: 150_000,
    calibrated_tensors: 2_000,
    pixels_of_a_photo: 12_000_000,
}

"""What the engine says of itself: TENON_TRACE, and shapes that do not fit together."""

import numpy as np
import onnx

from harness import tenon

MODEL = """<ir_version: 8, opset_import: ["" : 18]>
g (float[N, 2] a, float[N, 2] b, bool flip) => (float[] y) <float[2, 2] w = {1, 2, 3, 4}> {
    product = MatMul(a, w)
    total = Add(product, b)
    y = If(flip) <then_branch = t () => (float[] p) { p = Softmax(total) },
                  else_branch = e () => (float[] q) { q = Tanh(total) }>
}"""


def run(folder, b_rows, **arguments):
    onnx.save(onnx.parser.parse_model(MODEL), folder / "model.onnx")
    feed = {"a": np.ones((3, 2), np.float32), "b": np.ones((b_rows, 2), np.float32), "flip": True}
    for name, array in feed.items():
        np.save(folder / name, array)
    inputs = [f"--input={name}={name}.npy" for name in feed]
    return tenon("run", "model.onnx", *inputs, "--backend=cpu", "-v", cwd=folder, **arguments)


def test_the_graph_is_traced_with_its_bodies_only_on_request(tmp_path):
    traced = run(tmp_path, 3, environment={"TENON_TRACE": "graph"}).stderr
    plain = run(tmp_path, 3).stderr
    assert all(word in traced and word not in plain for word in ("matmul", "normalise", "tanh"))


def test_two_lengths_of_one_named_dimension_are_refused(tmp_path):
    assert "'N', which elsewhere is" in run(tmp_path, 4, status=2).stderr

"""tn_network_save, which the package does not bind, writes ONNX that others can read."""

import ctypes

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper

from harness import make_model
from tenon._native import core


def test_a_saved_network_is_valid_and_computes_the_same(tmp_path):
    parts = map(numpy_helper.from_array, [np.array([5, 7], np.float32), np.array([1, 3])])
    nodes = [
        helper.make_node(
            "Constant", [], ["c"], sparse_value=helper.make_sparse_tensor(*parts, [4])
        ),
        helper.make_node("Sum", ["x", "c", "w"], ["y"]),
    ]
    kind = ("float32", ["n", 4])
    model = make_model(nodes, {"x": kind}, {"y": kind}, {"w": np.ones(4, np.float32)})
    given, saved = tmp_path / "given.onnx", tmp_path / "saved.onnx"
    onnx.save(model, given, save_as_external_data=True, size_threshold=0)

    network = ctypes.c_void_p()
    core.tn_network_load(bytes(given), ctypes.byref(network))
    assert core.tn_network_save(network, bytes(saved)) == 0
    core.tn_network_destroy(network)

    onnx.checker.check_model(saved, full_check=True)
    session = onnxruntime.InferenceSession(saved.read_bytes(), providers=["CPUExecutionProvider"])
    assert session.run(None, {"x": np.zeros((1, 4), np.float32)})[0].tolist() == [[1, 6, 1, 8]]

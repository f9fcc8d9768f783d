"""The measure of agreement with FP32 must be able to show a loss."""

import os
import re
import subprocess
import sys

import numpy as np
import onnx
import pytest
from onnx.helper import make_node
from PIL import Image

import precision_tasks as tasks
from harness import REPOSITORY, TENON, make_model


def test_calibration_and_the_test_share_nothing():
    parts = [set(tasks.part_of(np.arange(10), part)) for part in (tasks.CALIBRATION, tasks.TEST)]
    assert parts[0] and parts[1] and not parts[0] & parts[1]


def test_detections_are_decoded_suppressed_and_matched():
    output = np.zeros((1, 16 + 4 + 1, 7), np.float32)
    output[0, 6] = [0.5, 0.5, np.log(2), 0, 0.9, 0.9, 0]  # row 1, column 2, at a stride of 8
    output[0, 7] = [-0.4, 0.5, np.log(2), 0, 0.8, 0.9, 0]  # all but the same box
    output[0, 20] = [0.5, 0.5, 0, 0, 0.7, 0, 0.9]
    wanted = tasks.yolox_detections(output, {"images": np.zeros((1, 3, 32, 32))})
    np.testing.assert_allclose(wanted, [[12, 8, 28, 16, 0], [0, 0, 32, 32, 1]], atol=1e-5)
    assert tasks.share_matched([wanted[:1]], [wanted]) == pytest.approx(2 / 3)
    assert tasks.share_matched([wanted * [1, 1, 1, 1, 0]], [wanted]) == 0.5


def test_a_text_that_moves_changes_its_nearest():
    def at(*angles):
        return [np.array([np.cos(angle), np.sin(angle)]) for angle in angles]

    assert tasks.share_of_neighbours(at(0, 0.1, 1, 0.3), at(0, 0.1, 1, 1.1)) == 0.75


@pytest.mark.skipif(b"__asan_init" in TENON.read_bytes(), reason="Python cannot load this build")
def test_the_table_has_tenon_beside_the_peer(tmp_path):
    random = np.random.default_rng(0)
    (tmp_path / "photos").mkdir()
    for name in "ab":
        Image.fromarray(random.integers(0, 256, (9, 9, 3), np.uint8)).save(
            tmp_path / f"photos/{name}.png"
        )
    np.save(tmp_path / "texts.npy", np.zeros(0))
    nodes = [
        make_node("MaxPool", ["image"], ["pooled"], kernel_shape=[1, 1], strides=[56, 56]),
        make_node("Flatten", ["pooled"], ["flat"]),
        make_node("MatMul", ["flat", "w"], ["y"]),
    ]
    weights = {"w": random.normal(size=(48, 16)).astype(np.float32)}
    ports = {"image": ("float32", [1, 3, 224, 224])}, {"y": ("float32", [1, 16])}
    onnx.save(make_model(nodes, *ports, weights), tmp_path / "resnet50.onnx")
    options = ["--backend=cpu", "--count=4", "--variants", "fp32", "int8", "onnxruntime"]
    table = subprocess.check_output(
        [sys.executable, REPOSITORY / "bench/precision.py", tmp_path, *options],
        env=os.environ | {"TENON": str(TENON)},
        text=True,
    )
    exact, *rounded = map(float, re.findall(r"% \((.*?)\)", table))
    assert exact < 1e-5 and len(rounded) == 2 and all(1e-3 < error < 0.1 for error in rounded)

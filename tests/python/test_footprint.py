"""What the program costs when it starts, and in memory."""

import numpy as np
import onnx
import pytest
from onnx.helper import make_node

from harness import make_model, tenon


@pytest.fixture
def model(tmp_path):
    kind = ("float32", [4])
    onnx.save(
        make_model([make_node("Tanh", ["x"], ["y"])], {"x": kind}, {"y": kind}), tmp_path / "m"
    )
    np.save(tmp_path / "x.npy", np.ones(4, np.float32))
    return [tmp_path / "m", "--input", tmp_path / "x.npy"]


def test_a_run_with_no_gpu_and_no_images_loads_no_library_for_either(model):
    environment = {"LD_DEBUG": "files", "CUDA_VISIBLE_DEVICES": ""}
    log = tenon("run", *model, environment=environment).stderr
    assert "libtenon.so" in log and "using the CPU: " in log
    assert [name for name in ("nvrtc", "cairo", "jpeg", "libpng", "webp") if name in log] == []

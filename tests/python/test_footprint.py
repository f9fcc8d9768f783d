"""What the program costs when it starts, and in memory."""

import json
import subprocess
import time
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx.helper import make_node

from harness import TENON, make_model, run_model, run_onnxruntime, tenon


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


def scaled_products(path, count, side):
    """A chain of products, each with a scale to fold into its weights."""
    random, nodes, weights = np.random.default_rng(0), [], {}
    for i in range(count):
        nodes.append(make_node("MatMul", [f"v{i}", f"w{i}"], [f"p{i}"]))
        nodes.append(make_node("Mul", [f"p{i}", "scale"], [f"v{i + 1}"]))
        weights[f"w{i}"] = random.standard_normal((side, side), np.float32)
    weights["scale"] = np.full(side, side**-0.5, np.float32)
    kind = ("float32", [1, side])
    onnx.save(make_model(nodes, {"v0": kind}, {f"v{count}": kind}, weights), path)


@pytest.mark.skipif(b"__asan_init" in TENON.read_bytes(), reason="the sanitizer keeps freed memory")
def test_folded_weights_are_resident_only_once(tmp_path):
    scaled_products(tmp_path / "m", count=64, side=512)
    report = json.loads(tenon("bench", tmp_path / "m", "--backend=cpu", "-n", 1, "--json").stdout)
    assert report["peak_host_bytes"] < 1.4 * (tmp_path / "m").stat().st_size


def test_a_folded_constant_lasts_until_its_last_reader(tmp_path):
    nodes = [
        make_node("Neg", ["w"], ["folded"]),
        make_node("Transpose", ["folded"], ["turned"]),
        make_node("MatMul", ["x", "folded"], ["a"]),
        make_node("MatMul", ["a", "turned"], ["b"]),
        make_node("Shape", ["x"], ["rows"], end=1),
        make_node("Slice", ["folded", "zero", "rows"], ["top"]),
        make_node("Add", ["b", "top"], ["y"]),
    ]
    random, kind = np.random.default_rng(0), ("float32", ["rows", 256])
    weights = {"w": random.standard_normal((256, 256), np.float32) / 16, "zero": [0]}
    model = make_model(nodes, {"x": kind}, {"y": kind}, weights)
    onnx.save(model, tmp_path / "m.onnx")
    feed = {"x": random.standard_normal((3, 256), np.float32)}
    got = run_model(tmp_path / "m.onnx", feed)
    np.testing.assert_allclose(got, run_onnxruntime(model, feed), atol=1e-4)


def state_of(thread):
    try:
        return (thread / "stat").read_text().rsplit(") ", 1)[1][0]
    except OSError:
        return "ended"


def test_an_idle_engine_has_every_thread_asleep(model):
    hourly = ["--interval", 3.6e6, "--backend", "cpu", "--threads", 3]
    with subprocess.Popen(list(map(str, [TENON, "bench", *model, *hourly]))) as process:
        try:
            threads, deadline = Path(f"/proc/{process.pid}/task"), time.monotonic() + 120
            while [state_of(thread) for thread in threads.iterdir()] != ["S"] * 3:
                assert process.poll() is None and time.monotonic() < deadline
                time.sleep(0.01)
        finally:
            process.kill()

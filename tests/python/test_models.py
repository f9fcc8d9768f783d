"""Whole models against ONNX Runtime, by the rules of bench/agreement.py."""

import json

import numpy as np
import onnx
import pytest

import agreement
import resnet
from harness import run_model, tenon, write_case

TRAINED = [
    "deeplabv3_voc_257",
    "mnist",
    "sinet_portrait",
    "squeezenet_fp16",
    "super_resolution_x3",
    "ultraface_rfb_320",
    "yolox_nano",
    "copyleft/yolov5n_fp16",
    "copyleft/yolov8n_pose_int8",
    "copyleft/yolov8n_seg_int8",
]


def assert_agrees(path, backend, precision):
    session = agreement.open_session(path, threads=1)
    feed = agreement.make_feed(path, session)
    got = run_model(path, feed, "--backend", backend, "--precision", precision, "--no-fallback")
    assert agreement.disagreement(path, got, session.run(None, feed), precision) is None


@pytest.mark.parametrize("name", TRAINED)
def test_trained_models_agree(shared, backend, name):
    assert_agrees(shared / f"data/models/{name}.onnx", backend, "fp32")


def test_text_detection_agrees_at_three_sizes_on_one_context(shared, backend, tmp_path):
    path = shared / "data/models/ppocrv3_det.onnx"
    session = agreement.open_session(path, threads=1)
    shapes = [[1, 3, 96, 320], [2, 3, 160, 128], [1, 3, 64, 224]]
    feeds = [agreement.make_feed(path, session, shape) for shape in shapes]
    data_sets = [(feed.values(), session.run(None, feed)) for feed in feeds]
    assert all(outputs[0].max() > 0.5 for _, outputs in data_sets)  # it does find text
    case = write_case(tmp_path / "case", onnx.load(path), *data_sets)
    tenon("check", case, "--backend", backend, "--rtol", 1e-4, "--atol", 1e-4, "--no-fallback")


def test_regression_cases_pass(shared, backend):
    cases = sorted(path.parent for path in shared.glob("cases/*/model.onnx"))
    report = json.loads(tenon("check", *cases, "--backend", backend, "--json", status=None).stdout)
    assert [case for case in report["cases"] if not case["passed"]] == []
    assert report["passed"] == len(cases) > 0


def narrow_resnet(batch=1):
    """The demo's architecture, with seeded weights and an eighth of its channels."""
    random, weights = np.random.default_rng(0), {}

    def conv_norm(conv, norm, *shape):
        weights[f"{conv}.weight"] = random.normal(0, np.prod(shape[1:]) ** -0.5, shape)
        for part in ("weight", "bias", "running_mean", "running_var"):
            weights[f"{norm}.{part}"] = random.uniform(0.5, 1, shape[0])

    conv_norm("conv1", "bn1", 8, 3, 7, 7)
    for stage, (before, after) in enumerate([(8, 8), (8, 16), (16, 32), (32, 64)], 1):
        name = f"layer{stage}.0"
        conv_norm(f"{name}.conv1", f"{name}.bn1", after, before, 3, 3)
        conv_norm(f"{name}.conv2", f"{name}.bn2", after, after, 3, 3)
        if before != after:
            conv_norm(f"{name}.downsample.0", f"{name}.downsample.1", after, before, 1, 1)
    weights |= {"fc.weight": random.normal(0, 0.1, (10, 64)), "fc.bias": random.normal(0, 1, 10)}
    return resnet.make_model({n: a.astype(np.float32) for n, a in weights.items()}, batch=batch)


@pytest.mark.parametrize("precision", ["fp32", "fp16"])
def test_a_resnet_agrees(tmp_path, backend, precision):
    onnx.save(narrow_resnet(), tmp_path / "resnet.onnx")
    assert_agrees(tmp_path / "resnet.onnx", backend, precision)

"""`tenon vision` on trained models and real photos, against what ONNX Runtime found in them."""

import json
from pathlib import Path

import numpy as np
import pytest

from harness import TENON, tenon
from vision_support import iou, vision

# The models are twenty times slower under AddressSanitizer, so there they see one photo.
PHOTOS = "pilots.jpg" if b"__asan_init" in TENON.read_bytes() else "*.jpg"


@pytest.fixture(scope="module")
def data(shared):
    return shared / "data"


@pytest.fixture
def photos(data, backend):
    """Runs a model on the photos, and pairs each one's results with the expected ones."""
    expected = json.loads((data / "expected.json").read_text())

    def run(model, *options, key=None):
        path = data / "models" / model
        if not path.exists():
            pytest.skip(f"no {model}")
        files = sorted((data / "photos").glob(PHOTOS))
        lines = vision(path, *files, "--backend", backend, "--level", "0", *options)
        wanted = expected[key or path.stem]
        assert [Path(line["image"]).name for line in lines] == [file.name for file in files]
        return [(line["results"], wanted[Path(line["image"]).name]) for line in lines]

    return run


def twins(pairs, score_tolerance, least_iou):
    """Checks that each expected detection over 0.5 was found, and pairs it with its twin."""
    matched = []
    for found, expected in pairs:
        for wanted in (detection for detection in expected if detection["score"] > 0.5):
            same_class = [result for result in found if result["class_id"] == wanted["class_id"]]
            twin = max(same_class, key=lambda result: iou(result["box"], wanted["box"]))
            assert twin["label"] == wanted["label"]
            assert twin["score"] == pytest.approx(wanted["score"], abs=score_tolerance)
            assert iou(twin["box"], wanted["box"]) >= least_iou
            matched.append((twin, wanted))
    assert matched
    return matched


def check_float_detector(pairs):
    twins(pairs, 0.02, 0.95)
    twins([(expected, found) for found, expected in pairs], 0.02, 0.95)


def test_yolox_finds_three_people_and_the_ball(data, backend, tmp_path):
    process = tenon(
        *("vision", data / "models/yolox_nano.onnx", data / "photos/soccer.jpg"),
        *("--task", "det", "--family", "yolox", "--labels", data / "labels/coco80.txt"),
        *("--output-json", tmp_path / "out.json", "--backend", backend),
    )
    line = json.loads((tmp_path / "out.json").read_text())
    assert [result["label"] for result in line["results"]] == ["person"] * 3 + ["sports ball"]
    assert (line["width"], line["height"], line["task"]) == (1280, 853, "det")
    assert process.stdout.count("person") == 3


def test_yolox(photos, data):
    labels = data / "labels/coco80.txt"
    check_float_detector(
        photos("yolox_nano.onnx", "--family", "yolox", "--labels", labels, "--confidence", 0.3)
    )


def test_yolov5_in_fp16(photos):
    check_float_detector(photos("copyleft/yolov5n_fp16.onnx", "--confidence", 0.3))


def test_ultraface_with_separate_boxes_and_scores(photos, tmp_path):
    (tmp_path / "labels").write_text("background\nface")
    check_float_detector(
        photos(
            *("ultraface_rfb_320.onnx", "--labels", tmp_path / "labels", "--stretch"),
            *("--scale", 1, "--mean", 127, "--std", 128, "--confidence", 0.7),
            *("--iou-threshold", 0.3, "--box-format", "xyxy", "--box-units", "normalized"),
            *("--background-class", 0),
        )
    )


def test_deeplab(photos):
    for found, expected in photos(
        *("deeplabv3_voc_257.onnx", "--task", "sem", "--class-count", 21),
        *("--input-shape", "1x257x257x3", "--tensor-layout", "NHWC", "--resize", "stretch"),
        *("--mean", "0.5,0.5,0.5", "--std", "0.5,0.5,0.5"),
    ):
        areas = np.zeros(21)
        for sign, results in ((1, found), (-1, expected)):
            for result in results:
                areas[result["class_id"]] += sign * result["pixels"]
        assert np.abs(areas).max() <= 0.005 * 257 * 257


@pytest.mark.parametrize(
    ("key", "values"),
    [
        ("squeezenet_fp16", ["--no-normalize"]),
        ("squeezenet_fp16_mean_subtracted", ["--scale", 1, "--mean", "104,117,123"]),
    ],
)
def test_squeezenet(photos, key, values):
    options = ("--task", "cls", "--resize", "stretch", "--color-order", "BGR", *values)
    for found, expected in photos("squeezenet_fp16.onnx", *options, key=key):
        assert found[0]["class_id"] == expected[0]["class_id"]
        assert found[0]["score"] == pytest.approx(expected[0]["score"], abs=0.02)


def test_mnist_takes_one_channel(data, backend):
    expected = json.loads((data / "expected.json").read_text())["mnist"]["mnist_digit.png"]
    files = data / "models/mnist.onnx", data / "models/mnist_digit.png"
    (line,) = vision(*files, "--no-normalize", "--backend", backend)
    assert line["results"][0]["class_id"] == expected["class_id"]
    by_class = sorted(line["results"], key=lambda result: result["class_id"])
    assert [result["score"] for result in by_class] == pytest.approx(expected["logits"], abs=0.1)


def test_yolov8_masks_in_int8_need_no_flag(photos):
    for twin, wanted in twins(photos("copyleft/yolov8n_seg_int8.onnx"), 0.07, 0.92):
        assert twin["mask_pixels"] == pytest.approx(wanted["mask_pixels"], rel=0.05)


def test_yolov8_poses_in_int8_need_no_flag(photos):
    for twin, wanted in twins(photos("copyleft/yolov8n_pose_int8.onnx"), 0.07, 0.92):
        x1, y1, x2, y2 = wanted["box"]
        found, expected = np.array(twin["keypoints"]), np.array(wanted["keypoints"])
        distances = np.hypot(*(found - expected)[expected[:, 2] > 0.5, :2].T)
        assert distances.max() <= 0.04 * max(x2 - x1, y2 - y1)


@pytest.mark.parametrize("tile", [700, 416], ids=["whole people", "a lone arm"])
def test_tiles_count_an_object_on_a_seam_once(data, backend, tile):
    (line,) = vision(
        *(data / "models/yolox_nano.onnx", data / "photos/soccer.jpg", "--family", "yolox"),
        *("--tile", tile, "--confidence", 0.4, "--backend", backend),
    )
    expected = json.loads((data / "expected.json").read_text())["yolox_nano"]["soccer.jpg"]
    assert len(line["results"]) == len(expected)
    for wanted in expected:
        assert max(iou(result["box"], wanted["box"]) for result in line["results"]) > 0.8

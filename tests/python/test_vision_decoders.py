"""Each kind of model output, decoded from tensors whose answers are known."""

import json
import math
import subprocess

import numpy as np
import onnx
import pytest
from onnx import helper

from harness import TENON, make_model, tenon
from vision_support import (
    color_map_model,
    disc_model,
    fixed_model,
    pattern,
    refusal,
    save_image,
    save_model,
    table,
    ultralytics,
    vision,
)

NAMES = ["cat", "dog"]


@pytest.fixture
def find(tmp_path, backend):
    """Decodes for a 128 by 64 photo, which fills rows 16 to 48 of the input at half size."""
    photo = save_image(tmp_path / "photo.png", pattern(128, 64))

    def run(outputs, *options, **metadata):
        model = fixed_model(tmp_path / "model.onnx", outputs, **metadata)
        (line,) = vision(model, photo, "--backend", backend, "--level", 0, *options)
        return line["results"]

    return run


def brief(results):
    return [(result["label"], round(result["score"], 3), result["box"]) for result in results]


OVERLAPPING = [
    [20, 30, 10, 10, 0.9, 0.1],
    [21, 30, 10, 10, 0.8, 0.1],  # an IoU of 0.82 with the first
    [23, 30, 10, 10, 0.7, 0.1],  # 0.54 with the first, 0.67 with the second
    [20, 30, 10, 10, 0.1, 0.6],
    [60, 44, 20, 20, 0.25, 0.25],  # a tie, exactly at the threshold, and over the edge
    [40, 20, 4, 4, 0.2, 0.1],
]


@pytest.mark.parametrize(
    ("options", "scores"),
    [
        ([], [0.9, 0.7, 0.6, 0.25]),
        (["--iou-threshold", 0.45], [0.9, 0.6, 0.25]),
        (["--iou-threshold", 0.6], [0.9, 0.7, 0.6, 0.25]),  # the suppressed suppress nothing
        (["--nms-mode", "Agnostic"], [0.9, 0.7, 0.25]),
        (["--no-nms", "--confidence", 0.65], [0.9, 0.8, 0.7]),
    ],
)
def test_suppression(find, options, scores):
    results = find({"output0": table(OVERLAPPING)}, *options, **ultralytics("detect", NAMES))
    assert [round(result["score"], 3) for result in results] == scores


def test_boxes_are_in_the_photos_pixels_and_clipped(find):
    results = brief(find({"output0": table(OVERLAPPING)}, **ultralytics("detect", NAMES)))
    assert results[0] == ("cat", 0.9, [30, 18, 50, 38])
    assert results[-1] == ("cat", 0.25, [100, 36, 128, 64])


def test_classic_v5_multiplies_by_the_objectness(find):
    rows = table([[20, 30, 10, 10, 0.5, 0.2, 0.8]], count=3 * 84).transpose(0, 2, 1)
    assert brief(find({"output0": rows}, names=NAMES)) == [("dog", 0.4, [30, 18, 50, 38])]


def test_fewer_rows_than_channels(find):
    rows = table([[20, 30, 10, 10, 0.1, 0.9]], count=3)
    assert brief(find({"output0": rows}, names=NAMES)) == [("dog", 0.9, [30, 18, 50, 38])]


@pytest.mark.parametrize("cells", [84, 85], ids=["strides to 32", "to 64"])
def test_yolox_grid(find, cells):
    rows = np.zeros((1, cells, 7))
    rows[0, 64 + 4 + 2] = [0.5, 0.25, 0, math.log(0.5), 1, 0.9, 0]  # stride 16, column 2, row 1
    assert brief(find({"output": rows}, "--family", "yolox")) == [("0", 0.9, [64, 32, 96, 48])]


@pytest.mark.parametrize(
    "metadata",
    [{"end2end": True}, {"args": {"nms": True}}, {"description": "Ultralytics YOLOv10n model"}],
)
def test_end_to_end_rows_are_not_suppressed(find, metadata):
    rows = [[[15, 25, 25, 35, 0.5, 0], [15, 25, 25, 35, 0.75, 0], [0] * 6]]
    results = find({"output0": rows}, "--confidence", 0, **ultralytics("detect", NAMES, **metadata))
    assert brief(results) == [("cat", score, [30, 18, 50, 38]) for score in (0.75, 0.5)]


@pytest.mark.parametrize("scores", [[0.1, 0.2, 0.9], [0.9, 2]], ids=["scores", "score and class"])
def test_rtdetr_is_stretched_and_normalised(find, scores):
    metadata = ultralytics("detect", [*NAMES, "owl"], description="Ultralytics rtdetr-l model")
    results = find({"output0": [[[0.5, 0.5, 0.25, 0.5, *scores]] * 2]}, **metadata)
    assert brief(results) == [("owl", 0.9, [48, 16, 80, 48])] * 2


POINTS = [10, 20, 0.5, 30, 40, 0.25]


@pytest.mark.parametrize(
    ("outputs", "more"),
    [
        ({"output0": table([[20, 30, 10, 10, 0.9, *POINTS]])}, {}),
        ({"output0": [[[15, 25, 25, 35, 0.9, 0, *POINTS]]]}, {"end2end": True}),
        ({"boxes": table([[20, 30, 10, 10, 0.9]]), "kpts": table([POINTS])}, {}),
    ],
    ids=["in the row", "end to end", "apart"],
)
def test_pose(find, outputs, more):
    (result,) = find(outputs, **ultralytics("pose", ["ant"], kpt_shape=[2, 3], **more))
    assert result["box"] == [30, 18, 50, 38]
    assert result["keypoints"] == [[20, 8, 0.5], [60, 48, 0.25]]


@pytest.mark.parametrize(
    ("rows", "options", "more"),
    [
        (table([[20, 30, 20, 4, 0.9, math.pi / 2]]), [], {}),
        (table([[20, 30, 20, 4, 0.9, 90]]), ["--angle-degrees"], {}),
        ([[[20, 30, 20, 4, 0.9, 0, math.pi / 2]]], [], {"end2end": True}),
    ],
)
def test_oriented_corners(find, rows, options, more):
    (result,) = find({"output0": rows}, *options, **ultralytics("obb", ["ship"], **more))
    assert result["corners"] == [[44, 8], [44, 48], [36, 48], [36, 8]]
    assert result["box"] == [36, 8, 44, 48]


def test_oriented_boxes_are_suppressed_even_by_suppressed_ones(find):
    chain = [[20 + 3 * i, 30, 20, 4, 0.9 - i / 10, 0] for i in range(3)]  # probIoU 0.82, then 0.64
    crossing = [20, 30, 20, 4, 0.5, math.pi / 2]
    results = find({"output0": table([*chain, crossing])}, **ultralytics("obb", ["ship"]))
    assert [round(result["score"], 3) for result in results] == [0.9, 0.5]


def test_masks_have_the_photos_resolution(tmp_path, backend):
    photo = save_image(tmp_path / "photo.png", pattern(256, 256))
    (line,) = vision(disc_model(tmp_path / "model.onnx"), photo, "--backend", backend)
    disc, block = (result["mask_pixels"] for result in line["results"])
    assert disc == pytest.approx(math.pi * 48**2, rel=0.01)
    assert block == 40 * 80


def test_classification_modes(find):
    assert [r["class_id"] for r in find({"y": [[-1, 2, 2, 0]]})] == [1, 2, 3, 0]
    results = find({"y": [[0, math.log(3)]]}, "--classification-score-mode", "logits")
    assert [result["score"] for result in results] == [0.75, 0.25]


def test_semantic_maps_of_each_form(find):
    classes = np.array([[0, 2, 2, 2] * 2] * 8)
    planes = np.eye(5)[classes]
    for output in (planes[None], planes.transpose(2, 0, 1)[None]):
        assert [(r["class_id"], r["pixels"]) for r in find({"y": output})] == [(2, 48), (0, 16)]
    results = find({"y": classes[None, None] * 0.3}, "--task", "sem")
    assert [(r["class_id"], r["pixels"]) for r in results] == [(1, 48), (0, 16)]


@pytest.mark.parametrize(
    ("outputs", "options", "flag"),
    [
        ({"y": np.zeros((1, 56, 84))}, [], "--task"),
        ({"y": np.zeros((1, 1, 8, 8))}, [], "--task"),
        ({"y": np.zeros((1, 56, 84))}, ["--task", "pose"], "--keypoint-count"),
        ({"y": np.zeros((1, 56, 84))}, ["--task", "seg"], "--mask-prototypes-output"),
        ({"y": np.zeros((1, 84, 9))}, ["--task", "det"], "--has-objectness"),
        ({"y": np.zeros((1, 84, 9))}, ["--class-count", 4], "--family yolox"),
        ({"y": np.zeros((1, 300, 6))}, ["--task", "det"], "--layout end2end"),
        ({"y": np.zeros((1, 8, 8, 8))}, [], "--class-count"),
        ({"a": np.zeros((1, 9, 2)), "b": np.zeros((1, 9, 4))}, [], "--box-format"),
        ({"y": np.zeros((1, 9, 84))}, ["--task", "det", "--class-count", 7], "--class-count"),
        ({"y": np.zeros((1, 9))}, ["--input-shape", "1x3x32x32"], "--input-shape"),
        ({"y": np.zeros((1, 9))}, ["--batch", 2], "--batch"),
    ],
)
def test_a_doubt_names_the_flag_that_settles_it(tmp_path, outputs, options, flag):
    model = fixed_model(tmp_path / "model.onnx", outputs)
    assert flag in refusal("vision", model, save_image(tmp_path / "a.png", pattern()), *options)


@pytest.mark.parametrize(
    ("outputs", "task"),
    [
        (table([[1, 1, 1, 1, 0, 0], [1, 1, 1, 1, 0, math.nan]]), "det"),
        (table([[1, math.inf, 1, 1, 0.9, 0]]), "det"),
        ([[0, math.nan]], "cls"),
        (np.full((1, 3, 8, 8), -math.inf), "sem"),
    ],
)
def test_values_that_are_not_finite_are_an_error(tmp_path, backend, outputs, task):
    files = (
        fixed_model(tmp_path / "m.onnx", {"y": outputs}),
        save_image(tmp_path / "a.png", pattern()),
    )
    assert "finite" in refusal("vision", *files, "--task", task, "--backend", backend)


def test_what_was_inferred_and_what_was_cut_are_said(tmp_path):
    metadata = ultralytics("detect", NAMES)
    model = fixed_model(tmp_path / "model.onnx", {"output0": table(OVERLAPPING)}, **metadata)
    photo = save_image(tmp_path / "a.png", pattern())
    process = tenon("vision", model, photo, "--top-k", 3, "--json")
    assert "metadata: --task det" in process.stderr
    assert "--input-shape 1x3x64x64" in process.stderr
    assert "--top-k 3 cut off" in process.stderr
    assert json.loads(process.stdout)["truncated"]
    assert "cut off" not in tenon("vision", model, photo, "--top-k", 4).stderr


def blob_model(path, batch, task):
    """Finds the box around the white pixels, end to end, with the pixels as its mask."""
    node = helper.make_node
    nodes = [node("ReduceMax", ["x"], ["grey"], axes=[1])]
    for name, other_axis in (("x", 2), ("y", 3)):
        nodes += [
            node("ReduceMax", ["grey"], [f"{name}.line"], axes=[other_axis], keepdims=0),
            node("Mul", [f"{name}.line", "up"], [f"{name}.up"]),
            node("Mul", [f"{name}.line", "down"], [f"{name}.down"]),
            node("ReduceMax", [f"{name}.up"], [f"{name}2"], axes=[2]),
            node("ReduceMax", [f"{name}.down"], [f"{name}.gap"], axes=[2]),
            node("Sub", ["side", f"{name}.gap"], [f"{name}1"]),
        ]
    columns = ["x1", "y1", "x2", "y2", "score", "class"] + ["score"] * (task == "segment")
    nodes += [
        node("ReduceMax", ["x.line"], ["score"], axes=[2]),
        node("Sub", ["score", "score"], ["class"]),
        node("Concat", columns, ["rows"], axis=2),
        node("Sub", ["grey", "half"], ["protos"]),
    ]
    up = np.arange(1, 65, dtype=np.float32)
    weights = {"up": up, "down": up[::-1].copy(), "side": np.float32(64), "half": np.float32(0.5)}
    outputs = {"rows": (np.float32, None), "protos": (np.float32, None)}
    model = make_model(nodes, {"x": (np.float32, [batch, 3, 64, 64])}, outputs, weights)
    return save_model(path, model, **ultralytics(task, ["blob"], end2end=True))


@pytest.mark.parametrize(
    ("box", "overlap", "batch"),
    [
        ([55, 10, 62, 20], 0.25, 1),  # whole in two tiles
        ([40, 10, 60, 20], 0.25, 4),  # whole in one, cut in the next
        ([20, 30, 150, 100], 0.25, "n"),  # larger than any tile
        ([50, 50, 80, 80], 0, 3),  # on a corner of tiles that only touch
    ],
)
def test_an_object_on_a_seam_counts_once(tmp_path, backend, box, overlap, batch):
    pixels = np.zeros((128, 192, 3))
    pixels[box[1] : box[3], box[0] : box[2]] = 255
    files = (
        blob_model(tmp_path / "m.onnx", batch, "segment"),
        save_image(tmp_path / "a.png", pixels),
    )
    options = ["--batch", 5] if batch == "n" else []
    (line,) = vision(*files, "--tile", 64, "--overlap", overlap, "--backend", backend, *options)
    (result,) = line["results"]
    assert result["box"] == box
    assert result["mask_pixels"] == (box[2] - box[0]) * (box[3] - box[1])


def test_objects_in_different_tiles_stay_apart(tmp_path):
    pixels = np.zeros((64, 128, 3))
    pixels[5:20, 50:64] = pixels[40:60, 64:80] = 255
    files = blob_model(tmp_path / "m.onnx", 1, "detect"), save_image(tmp_path / "a.png", pixels)
    (line,) = vision(*files, "--tile", 64, "--overlap", 0)
    assert [result["box"] for result in line["results"]] == [[50, 5, 64, 20], [64, 40, 80, 60]]


def test_a_tiled_map_has_the_photos_pixels(tmp_path, backend):
    pixels = pattern(100, 70)
    files = color_map_model(tmp_path / "m.onnx"), save_image(tmp_path / "a.png", pixels)
    vision(
        *files, "--tile", 32, "--semantic-artifact-output-directory", tmp_path, "--backend", backend
    )
    classes = np.fromfile(tmp_path / "semantic-class-index.i32.bin", np.int32)
    assert np.array_equal(classes.reshape(70, 100), pixels.argmax(2))


@pytest.mark.parametrize("form", ["fp16", "channels-last", "fp16,channels-last"])
def test_a_plan_with_other_tensor_formats(tmp_path, backend, form):
    pixels = pattern(32, 32)
    files = color_map_model(tmp_path / "m.onnx"), save_image(tmp_path / "a.png", pixels)
    (line,) = vision(*files, "--io-format", form, "--backend", backend)
    counts = {result["class_id"]: result["pixels"] for result in line["results"]}
    assert counts == dict(enumerate(np.bincount(pixels.argmax(2).ravel())))


def test_a_model_of_bytes_that_takes_its_own_argmax(tmp_path, backend):
    nodes = [helper.make_node("ArgMax", ["x"], ["y"], axis=3, keepdims=0)]
    model = make_model(nodes, {"x": (np.uint8, [1, 32, 32, 3])}, {"y": (np.int64, [1, 32, 32])})
    pixels = pattern(32, 32)
    files = save_model(tmp_path / "m.onnx", model), save_image(tmp_path / "a.png", pixels)
    (line,) = vision(*files, "--task", "sem", "--class-count", 3, "--backend", backend)
    counts = {result["class_id"]: result["pixels"] for result in line["results"]}
    assert counts == dict(enumerate(np.bincount(pixels.argmax(2).ravel())))


def test_a_dynamic_size_comes_from_the_metadata_or_the_flag(tmp_path):
    model = color_map_model(tmp_path / "m.onnx", ["n", 3, "h", "w"])
    photo = save_image(tmp_path / "a.png", pattern())
    assert "--input-shape" in refusal("vision", model, photo)

    def area(*options):
        return sum(result["pixels"] for result in vision(model, photo, *options)[0]["results"])

    assert area("--input-shape", "1x3x24x40") == 24 * 40
    save_model(model, onnx.load(model), author="Ultralytics", imgsz=[16, 48])
    assert area() == 16 * 48


def test_an_nms_export_is_held_to_its_own_batch(tmp_path):
    model = blob_model(tmp_path / "m.onnx", "n", "detect")
    save_model(model, onnx.load(model), **ultralytics("detect", ["a"], args={"nms": True}, batch=2))
    photo = save_image(tmp_path / "a.png", pattern())
    assert "at most 2" in refusal("vision", model, photo, "--batch", 3)
    assert "--batch 2" in tenon("vision", model, photo, "--input-shape", "8x3x64x64").stderr


def test_options_given_to_build_stay_in_the_plan(tmp_path, backend):
    model = fixed_model(tmp_path / "m.onnx", {"y": table(OVERLAPPING)})
    (tmp_path / "labels").write_text("a=b\nc,d\n")
    plan, photo = tmp_path / "m.plan", save_image(tmp_path / "a.png", pattern())
    options = "--task", "det", "--labels", tmp_path / "labels", "--confidence", 0.5
    tenon("build", model, "-o", plan, "--backend", backend, *options)
    (tmp_path / "labels").unlink()
    no_nvrtc = {"TENON_NVRTC": str(tmp_path / "absent")}
    process = tenon("vision", plan, photo, "--json", environment=no_nvrtc)
    assert [result["label"] for result in json.loads(process.stdout)["results"]] == ["a=b", "c,d"]
    assert "on the host" not in process.stderr
    assert len(vision(plan, photo, "--confidence", 0.8)[0]["results"]) == 1


@pytest.mark.parametrize("target", ["--backend=cpu", "--arch=86"])
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--task=det", "--class-count=7"], "--class-count gives 7"),
        (["--task=cls"], "one score for each class"),
        (["--task=det", "--output-name=z"], "no output named 'z'"),
        (["--task=det", "--input-shape=1x3x32x32"], "the model takes 1x3x64x64"),
        (["--task=det", "--batch=2"], "fixed at 1"),
        (["--task=det", "--resize=center-crop", "--resize-shorter-side=63"], "cannot be cropped"),
    ],
)
def test_build_refuses_options_that_do_not_fit_the_model(tmp_path, target, options, cause):
    model = fixed_model(tmp_path / "m.onnx", {"y": table(OVERLAPPING)})
    assert cause in refusal("build", model, "-o", tmp_path / "m.plan", target, *options)
    assert list(tmp_path.iterdir()) == [model]


def test_build_may_leave_a_choice_to_the_vision_command(tmp_path):
    model = fixed_model(tmp_path / "m.onnx", {"y": table(OVERLAPPING)})
    plan, photo = tmp_path / "m.plan", save_image(tmp_path / "a.png", pattern())
    build = "build", model, "-o", plan, "--backend=cpu", "--confidence=0.8"
    assert "give --task" in tenon(*build).stderr
    assert tenon(*build, "--quiet").stderr == ""
    assert len(vision(plan, photo, "--task=det")[0]["results"]) == 1
    assert tenon(*build, "--task=det", "--gpu-processing=true").stderr == ""


def test_a_senseless_keypoint_shape_in_the_metadata_is_passed_over(tmp_path):
    metadata = ultralytics("detect", ["a", "b"], kpt_shape=[17, 1])
    model = fixed_model(tmp_path / "m.onnx", {"y": table(OVERLAPPING)}, **metadata)
    assert vision(model, save_image(tmp_path / "a.png", pattern()))[0]["results"]


def test_the_yolov5_example_reads_camera_frames(tmp_path):
    rows = table([[20, 30, 10, 10, 0.9, 0, 1]], count=3 * 84).transpose(0, 2, 1)
    model = fixed_model(tmp_path / "m.onnx", {"output0": rows}, names=dict(enumerate(NAMES)))
    command = [TENON.parents[1] / "examples/yolov5", model, "128", "64"]
    process = subprocess.run(
        command, input=bytes(2 * 128 * 64 * 3), capture_output=True, check=True
    )
    assert process.stdout.decode().splitlines() == [
        f"frame {number}: dog 0.90 from 30,18 to 50,38" for number in range(2)
    ]


@pytest.mark.parametrize(
    ("shape", "options", "label_count"),
    [
        ((1, 252, 8), [], 4),  # YOLOv5: the objectness would become a class
        ((1, 84, 8), ["--family", "yolox"], 4),
        ((1, 7, 84), ["--task", "det"], 2),  # YOLOv8: a class would become the objectness
    ],
)
def test_labels_that_are_one_line_out_are_refused(tmp_path, shape, options, label_count):
    model = fixed_model(tmp_path / "model.onnx", {"output0": np.zeros(shape)})
    photo = save_image(tmp_path / "photo.png", pattern())
    (tmp_path / "labels").write_text("name\n" * label_count)
    message = refusal("vision", model, photo, "--labels", tmp_path / "labels", *options)
    assert "scores 3 classes" in message and f"gives {label_count}" in message


def test_a_wrong_task_is_held_against_the_metadata(tmp_path):
    model, photo = disc_model(tmp_path / "m.onnx"), save_image(tmp_path / "a.png", pattern())
    assert "the model's metadata gives 2" in refusal("vision", model, photo, "--task", "det")

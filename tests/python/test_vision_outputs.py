"""The files that `tenon vision` writes, and `tenon verify` on its artifacts."""

import base64
import json
import os
import shutil
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageDraw

from harness import tenon
from vision_support import (
    color_map_model,
    color_model,
    disc_model,
    fixed_model,
    pattern,
    save_image,
    table,
    ultralytics,
    vision,
)

SEMANTIC = "semantic-map-artifacts.manifest.json"
MASKS = "segmentation-mask-artifacts.manifest.json"


@pytest.fixture
def discs(tmp_path):
    """A segmenter, and a black photo at four times the scale of its input."""
    return disc_model(tmp_path / "m.onnx"), save_image(tmp_path / "17.png", np.zeros((256, 256, 3)))


def true_disc():
    y, x = np.indices((256, 256)) + 0.5
    return np.hypot(x - 96, y - 128) <= 48


def mask_iou(first, second):
    return (first & second).sum() / (first | second).sum()


def decode_runs(segmentation):
    """COCO's compressed run lengths as a mask."""
    counts, value, shift = [], 0, 0
    for bits in (byte - 48 for byte in segmentation["counts"].encode()):
        value |= (bits & 31) << shift
        shift += 5
        if not bits & 32:
            value -= (1 << shift) * bool(bits & 16)
            counts.append(value + (counts[-2] if len(counts) > 2 else 0))
            value = shift = 0
    return np.repeat(np.arange(len(counts)) % 2 == 1, counts).reshape(
        segmentation["size"], order="F"
    )


def test_coco_results(discs, tmp_path):
    (line,) = vision(*discs, "--output-coco", tmp_path / "coco.json")
    disc, block = json.loads((tmp_path / "coco.json").read_text())
    assert (block["image_id"], block["category_id"], block["bbox"]) == (17, 1, [180, 80, 40, 80])
    mask = decode_runs(disc["segmentation"])
    assert mask.sum() == line["results"][0]["mask_pixels"]
    assert mask_iou(mask, true_disc()) > 0.99


def test_coco_ids_come_from_the_annotations(discs, tmp_path):
    categories = [{"id": 90, "name": "disc"}, {"id": 13, "name": "other"}]
    annotations = {"images": [{"id": 5, "file_name": "val/17.png"}], "categories": categories}
    (tmp_path / "truth.json").write_text(json.dumps(annotations))
    options = "--output-coco", tmp_path / "coco.json", "--coco-annotations", tmp_path / "truth.json"
    vision(*discs, *options)
    results = json.loads((tmp_path / "coco.json").read_text())
    assert [(result["image_id"], result["category_id"]) for result in results] == [(5, 90), (5, 13)]
    vision(*discs, *options, "--confidence", 1)
    assert json.loads((tmp_path / "coco.json").read_text()) == []


def test_coco_ids_are_never_shared_or_guessed(tmp_path):
    model, results = disc_model(tmp_path / "m.onnx"), tmp_path / "results.json"
    photos = [save_image(tmp_path / name, np.zeros((64, 64, 3))) for name in ("7.png", "007.png")]
    tenon("vision", model, *photos, "--output-coco", results)
    ids = {found["file_name"]: found["image_id"] for found in json.loads(results.read_text())}
    assert ids == {"7.png": 1, "007.png": 2}

    images = [{"id": 1, "file_name": "day/7.png"}, {"id": 2, "file_name": "night/7.png"}]
    categories = [{"id": 1, "name": "disc"}, {"id": 2, "name": "other"}]
    annotations = tmp_path / "annotations.json"
    annotations.write_text(json.dumps({"images": images, "categories": categories}))
    options = "--output-coco", results, "--coco-annotations", annotations
    process = tenon("vision", model, photos[0], *options, status=2)
    assert "several ids for the image '7.png'" in process.stderr


def test_yolovision_embeds_a_background_from_a_pipe(tmp_path):
    model = fixed_model(tmp_path / "m.onnx", {"y": table([[20, 30, 10, 10, 0.9]])})
    photo, picture = save_image(tmp_path / "a.png", np.zeros((64, 64, 3))), tmp_path / "a.svg"
    options = "--model", model, "--image", photo, "--visualization", picture
    piped = "sh", "-c", 'cat "$0" | "$@"', photo
    tenon("yolovision", *options, "--visualization-background=/dev/stdin", through=piped)
    assert (
        f"image/png;base64,{base64.b64encode(photo.read_bytes()).decode()}" in picture.read_text()
    )


def test_coco_masks_of_a_semantic_map(tmp_path):
    pixels = pattern(32, 32)
    files = color_map_model(tmp_path / "m.onnx"), save_image(tmp_path / "a.png", pixels)
    vision(*files, "--output-coco", tmp_path / "coco.json")
    results = json.loads((tmp_path / "coco.json").read_text())
    assert len(results) == 3
    for result in results:
        assert np.array_equal(
            decode_runs(result["segmentation"]), pixels.argmax(2) == result["category_id"]
        )


def test_yolo_polygons(discs, tmp_path):
    vision(*discs, "--output-yolo", tmp_path / "labels")
    disc, block = (
        np.array(line.split(), float)
        for line in (tmp_path / "labels/17.txt").read_text().splitlines()
    )
    assert block[0] == 1
    assert (block[1:] * 256).round().tolist() == [220, 80, 220, 160, 180, 160, 180, 80]
    canvas = Image.new("1", (256, 256))
    ImageDraw.Draw(canvas).polygon((disc[1:] * 256 - 0.5).tolist(), fill=1)
    assert mask_iou(np.asarray(canvas), true_disc()) > 0.96


def test_yolo_boxes_and_keypoints(tmp_path):
    metadata = ultralytics("pose", ["ant"], kpt_shape=[1, 3])
    model = fixed_model(
        tmp_path / "m.onnx", {"y": table([[16, 32, 8, 16, 0.5, 48, 16, 0.75]])}, **metadata
    )
    vision(
        model,
        save_image(tmp_path / "a.png", pattern(64, 64)),
        "--output-yolo",
        tmp_path,
        "--yolo-scores",
    )
    assert (tmp_path / "a.txt").read_text() == "0 0.25 0.5 0.125 0.25 0.75 0.25 0.75 0.5\n"


@pytest.mark.parametrize("extension", ["png", "JPEG"])
def test_an_overlay_tints_the_mask_and_only_that(discs, tmp_path, extension):
    vision(*discs, "--visualization", tmp_path / f"overlay.{extension}")
    picture = np.asarray(Image.open(tmp_path / f"overlay.{extension}"))
    assert picture.shape == (256, 256, 3)
    inside_the_box = np.s_[76:180, 44:148]
    assert mask_iou((picture[..., 2] > 60)[inside_the_box], true_disc()[inside_the_box]) > 0.98


def test_a_semantic_overlay_allows_for_the_padding(tmp_path):
    pixels = np.zeros((300, 600, 3))
    pixels[:240, :, 0] = pixels[240:, :, 1] = 20
    files = (
        color_map_model(tmp_path / "m.onnx", (1, 3, 60, 60)),
        save_image(tmp_path / "a.png", pixels),
    )
    vision(*files, "--visualization", tmp_path / "overlay.png")
    column = np.asarray(Image.open(tmp_path / "overlay.png"))[:, 590].astype(int)
    assert np.array_equal(column[:, 0] > column[:, 2], np.arange(300) >= 240)  # blue, then red


def test_an_image_too_long_to_draw_fails_alone(tmp_path):
    photos = [save_image(tmp_path / f"{width}.png", pattern(width, 2)) for width in (40000, 9)]
    options = "--resize", "stretch", "--visualization", tmp_path / "out"
    process = tenon("vision", color_model(tmp_path / "m.onnx"), *photos, *options, status=2)
    assert "40000.png': an overlay's sides are limited" in process.stderr
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["9.jpg"]


def test_inputs_with_one_stem_get_their_own_outputs(tmp_path):
    names = ["x/a.png", "x/a.jpg", "y/a.png", "y/b.png"]
    for name in names:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        save_image(tmp_path / name, pattern())
    options = "--visualization", tmp_path / "out", "--visualization-format", "svg"
    vision(color_model(tmp_path / "m.onnx"), tmp_path / "x", tmp_path / "y", *options)
    written = sorted(path.name for path in (tmp_path / "out").iterdir())
    assert written == ["a.jpg.svg", "a.png-2.svg", "a.png-3.svg", "b.svg"]


@pytest.mark.parametrize("command", ["vision", "yolovision"])
def test_any_label_and_file_name_stay_text(discs, tmp_path, command):
    (tmp_path / "labels").write_bytes(
        b"<a href='x'>&\"\\\n\xff\xed\xa0\x80\x01\xef\xbf\xbe\xe8\xb5\x9b"
    )
    photo = shutil.copy(discs[1], tmp_path / os.fsdecode(b"<&'\"\xff.png"))
    options = (
        "--model",
        discs[0],
        "--image",
        photo,
        "--labels",
        tmp_path / "labels",
        "--task",
        "seg",
    )
    tenon(
        command,
        *options,
        "--visualization",
        tmp_path / "a.svg",
        "--output-json",
        tmp_path / "a.json",
    )
    texts = "".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
    assert "<a href='x'>&\"\\ 0.9" in texts
    assert "\ufffd赛 0.6" in texts
    report = json.dumps(json.loads((tmp_path / "a.json").read_text()), ensure_ascii=False)
    assert "<&'\\\"\ufffd.png" in report
    tenon("vision", *options, "--visualization", tmp_path / "a.png")


def test_dump_holds_the_tensors_and_the_settings(tmp_path, backend):
    pixels = pattern(32, 16)
    files = color_model(tmp_path / "m.onnx"), save_image(tmp_path / "a.png", pixels)
    vision(*files, "--resize", "letterbox", "--dump", tmp_path / "dump", "--backend", backend)
    padded = np.pad(pixels, [(8, 8), (0, 0), (0, 0)], constant_values=114).transpose(2, 0, 1)[None]
    assert np.array_equal(np.load(tmp_path / "dump/input.npy"), padded * np.float32(1 / 255))
    assert np.allclose(np.load(tmp_path / "dump/output_0.npy"), padded.mean((2, 3)) / 255)
    dump = json.loads((tmp_path / "dump/settings.json").read_text())
    assert dump["pad"] == [0, 8]
    assert dump["settings"]["resize"] == {"value": "letterbox", "from": "option"}
    assert dump["settings"]["task"] == {"value": "cls", "from": "shapes"}


def findings(manifest, *options):
    process = tenon("verify", manifest, *options, status=None)
    report = json.loads(manifest.with_suffix(".validation.json").read_text())
    assert process.returncode == (not report["passed"])
    assert f"FailedFindingCount={len(report['findings'])}" in process.stdout
    return {finding["id"] for finding in report["findings"]}


@pytest.fixture
def class_map(tmp_path):
    """A copy of a map's artifacts, whose originals stay as they are, and the expected classes."""
    files = color_map_model(tmp_path / "m.onnx"), save_image(tmp_path / "a.png", pattern(32, 32))
    vision(*files, "--semantic-artifact-output-directory", tmp_path / "first")
    pattern(32, 32).argmax(2).astype(np.int32).tofile(tmp_path / "expected.bin")
    return shutil.copytree(
        tmp_path / "first", tmp_path / "copy"
    ) / SEMANTIC, tmp_path / "expected.bin"


def test_verify_finds_a_changed_class(class_map):
    manifest, expected = class_map
    assert tenon("verify", manifest, "--expected", expected).stdout == (
        "ValidationState=passed ClassIndexMatches=True HistogramMatches=True FailedFindingCount=0\n"
    )
    file = manifest.with_name("semantic-class-index.i32.bin")
    whole, changed = (
        file.read_bytes(),
        {"artifact-sha256", "reference-class-index-sha256", "class-histogram"},
    )
    file.write_bytes(b"\0" + whole[1:])
    assert findings(manifest, "--expected", expected) == changed
    file.write_bytes(b"\3" + whole[1:])
    assert findings(manifest, "--expected", expected) == changed | {"class-index-range"}
    file.write_bytes(whole + b"\0")
    assert findings(manifest) == {"artifact-sha256", "artifact-file-length"}
    file.unlink()
    assert findings(manifest) == {"artifact-missing"}


def test_verify_finds_a_changed_manifest(class_map):
    manifest, _ = class_map
    original = manifest.read_text()
    for old, new, finding in [
        ("artifacts.v1", "artifacts.v2", "schema-version"),
        ('"task": "sem"', '"task": "det"', "task"),
        ("index-map", "other", "artifact-role"),
        ("int32-little", "int32-big", "artifact-data-type"),
        ("major-hw", "major-wh", "artifact-layout"),
        ('"width": 32', '"width": -32', "dimensions"),
        ('"pixelCount": 1024', '"pixelCount": 1', "pixel-count"),
        ("[32, 32]", "[16, 64]", "artifact-shape"),
        ('"byteLength": 4096', '"byteLength": 1', "artifact-length-contract"),
        ("classIndexArtifact", "other", "class-index-artifact"),
        ('"classId": 1', '"classId": 0', "class-histogram"),
    ]:
        manifest.write_text("\ufeff" + original.replace(old, new))
        assert findings(manifest) == {finding}
    manifest.write_text(original.replace("1024", "1024.0"))
    assert findings(manifest) == set()


def test_verify_finds_a_changed_mask(discs, tmp_path):
    vision(*discs, "--segmentation-mask-output-directory", tmp_path)
    assert findings(tmp_path / MASKS) == set()
    file = tmp_path / "prediction-00-class-0-source-0-source-thresholded.u8.bin"
    assert mask_iou(np.fromfile(file, bool).reshape(256, 256), true_disc()) > 0.99
    file.write_bytes(b"\2" + file.read_bytes()[1:])
    assert findings(tmp_path / MASKS) == {"artifact-sha256", "mask-values", "active-pixel-count"}

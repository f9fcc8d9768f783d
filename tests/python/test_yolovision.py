"""`tenon yolovision` against YoloVision's own figures, lines, report and exit codes."""

import hashlib
import json
import math
from xml.etree import ElementTree

import numpy as np
import pytest
from onnx import helper

from harness import make_model, tenon
from vision_support import (
    color_map_model,
    color_model,
    disc_model,
    fixed_model,
    pattern,
    save_image,
    save_model,
    table,
)

IMAGENET = "--mean", "0.485,0.456,0.406", "--std", "0.229,0.224,0.225"
ORACLES = [
    (
        64,
        [],
        "Resized=64x40 Pad=0,12",
        "cd82e77d7e24b67dd0f393e40f0c4a73cd2d3dce188cf0f33fbba647f1011dab",
    ),
    (
        128,
        ["--family", "yolox"],
        "Resized=127x80 Pad=0,0",
        "088daf9bfef394a574cb56e50e2361b6aa6a352e397f989c58350d4be367d4c8",
    ),
    (
        64,
        ["--stretch", *IMAGENET],
        "Resized=64x64",
        "845e7b2825d4e1cb26c551b9ee16b0e131b93ab118e2ad8030a471f89ce60ec0",
    ),
    (
        32,
        ["--task", "cls"],
        "Resized=50x32 Pad=0,0 Crop=9,0",
        "5d197edc0248382f2722cb13415a283b0a7e9903b4e9be95f7635afbc453929f",
    ),
]


@pytest.fixture
def photo(tmp_path):
    return save_image(tmp_path / "pattern.ppm", pattern())


def lines(*arguments, **options):
    return tenon("yolovision", *arguments, **options).stdout.splitlines()


def report(tmp_path, *arguments):
    tenon("yolovision", *arguments, "--output", tmp_path / "report.json")
    return json.loads((tmp_path / "report.json").read_text())


def sha256(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


def marked(path, marker):
    return ElementTree.parse(path).findall(f".//*[@data-{marker}='true']")


@pytest.mark.parametrize(("side", "options", "geometry", "digest"), ORACLES)
def test_preprocessing_is_bit_exact(photo, tmp_path, side, options, geometry, digest):
    shape = "--input-shape", f"1x3x{side}x{side}"
    printed = lines("--preprocess-only", "--image", photo, *shape, *options, cwd=tmp_path)
    (tensor,) = tmp_path.glob(
        f"artifacts/yolovision/preprocessed/pattern-*-{side}x{side}-NCHW-*.fp32.bin"
    )
    assert sha256(tensor) == digest
    assert geometry in printed[1]
    assert printed[-1] == "YoloVision PreprocessOnly=True"


@pytest.mark.parametrize(("side", "options", "geometry", "digest"), ORACLES)
def test_so_is_that_of_tenon_vision(photo, tmp_path, backend, side, options, geometry, digest):
    cells = sum((side // stride) ** 2 for stride in (8, 16, 32))
    output = np.zeros((1, 2) if "cls" in options else (1, cells, 7))
    model = fixed_model(tmp_path / "m.onnx", {"y": output}, (1, 3, side, side), names=["a", "b"])
    tensor = tmp_path / "input.bin"
    tenon(
        "vision",
        model,
        photo,
        "--family",
        "custom",
        *options,
        "--preprocessed-output",
        tensor,
        "--backend",
        backend,
    )
    assert sha256(tensor) == digest


def test_the_contract_hash(photo, tmp_path):
    options = "--resize", "stretch", "--scale", "0.003921568627451", *IMAGENET
    printed = lines(
        "--preprocess-only",
        "--image",
        photo,
        "--input-shape",
        "1,3;320X320",
        *options,
        cwd=tmp_path,
    )
    assert printed[2] == (
        "ImagePreprocessNormalization Mean=0.485,0.456,0.406 Std=0.229,0.224,0.225 "
        "ContractSha256=9f2dc5f182e1db1ea124cfcf8cf11c685dcb836b7695a67b14405851d6910a39"
    )


def test_detection(photo, tmp_path, backend):
    rows = table([[40, 30, 8, 8, 0.5, 0], [20.125, 30, 10, 10, 0, 0.75]])
    model = fixed_model(tmp_path / "m.onnx", {"output0": rows})
    (tmp_path / "labels").write_text("cat\n\n")
    options = (
        "--MODEL",
        model,
        "--input-image",
        photo,
        "--labels",
        tmp_path / "labels",
        "--backend",
        backend,
    )
    options += "--family", "Yolo_V8", "--family", "ignored", "--tensor-rt-line", "trt11"
    printed = lines(*options, cwd=tmp_path)
    assert printed[:2] == [
        f"YoloVision TensorRtLine=11 Model={model}",
        "Profile Family=YoloV8 Task=Detection Layout=Auto Nms=True NmsMode=ClassAware "
        "ClassificationScoreMode=Raw",
    ]
    assert "Input=images:[1, 3, 64, 64] Inputs=1 Output=output0:[1, 6, 100] Outputs=1" in printed
    assert printed[-4:] == [
        "Detection Class=1 Score=0.75 BoxCxCyWh=20.125,30,10,10",
        "Detection Class=cat Score=0.5 BoxCxCyWh=40,30,8,8",
        "OutputValidated=False",
        "YoloVision Passed=True",
    ]
    assert not (tmp_path / "artifacts").exists()
    result = report(tmp_path, *options)
    assert result["predictions"][0] == {
        **{"task": "det", "classId": 1, "className": "1", "score": 0.75, "sourceIndex": 1},
        "box": {"x": 20.125, "y": 30, "width": 10, "height": 10},
    }
    assert (result["modelFamily"], result["labels"]["classCount"]) == ("yolov8", 2)
    assert result["input"]["image"]["sha256"] == sha256(photo)
    assert result["input"]["preprocessedTensor"]["sha256"] == ORACLES[0][3]
    assert result["input"]["letterbox"]["scaleY"] == pytest.approx(64 / 97)
    assert result["outputs"][0]["valueSha256"] == hashlib.sha256(rows.tobytes()).hexdigest()
    assert (result["postprocess"]["nmsThreshold"], result["postprocess"]["topK"]) == (0.45, 10)


def test_v26_heads_are_end_to_end(tmp_path):
    options = "--family", "v26", "--visualization", tmp_path / "a.svg"
    model = fixed_model(tmp_path / "m.onnx", {"y": [[[20, 30, 8, 4, 0.5, 3, 2.5]]]})
    (box,) = report(tmp_path, "--model", model, "--task", "obb", *options)["predictions"]
    assert (box["classId"], box["center"], box["angle"]) == (3, {"x": 20, "y": 30}, 2.5)
    assert "3 0.500 angle=143.2" in (tmp_path / "a.svg").read_text()

    points = [value for i in range(17) for value in (i, 2 * i, 0.2 if i == 0 else 0.3)]
    fixed_model(model, {"y": [[[10, 20, 30, 40, 0.5, 0, *points]]]})
    result = report(tmp_path, "--model", model, "--task", "pose", "--keypoint-count", 17, *options)
    assert result["predictions"][0]["keypoints"][5] == {"index": 5, "x": 5, "y": 10, "score": 0.3}
    assert result["postprocess"]["nmsMode"] == "None"
    assert len(marked(tmp_path / "a.svg", "pose-keypoint")) == 16
    assert len(marked(tmp_path / "a.svg", "pose-skeleton")) == 17


def test_masks_follow_the_spatial_transform(tmp_path):
    photo = save_image(tmp_path / "a.png", pattern(128, 64))
    result = report(
        *(tmp_path, "--model", disc_model(tmp_path / "m.onnx"), "--image", photo, "--task", "seg"),
        *("--mask-spatial-transform", "--mask-coordinate-space", "model-input"),
        *("--segmentation-mask-output-directory", tmp_path / "masks"),
        *("--visualization", tmp_path / "a.svg", "--visualization-background", photo),
    )
    disc, block = result["predictions"]
    assert disc["spatialTransform"]["finalMaskPixelCount"] == pytest.approx(
        math.pi * 24**2, rel=0.02
    )
    assert block["maskPixelCount"] == 32 * 32
    assert block["spatialTransform"]["sourceBox"] == {"x": 100, "y": 28, "width": 20, "height": 40}
    wanted = np.zeros((64, 128), np.float32)
    wanted[9:49, 91:111] = 1 / (1 + math.exp(-5))  # by the pixels' positions in the model's input
    file = tmp_path / "masks/prediction-01-class-1-source-1-source-probability.f32.bin"
    assert np.allclose(np.fromfile(file, np.float32).reshape(64, 128), wanted)
    assert marked(tmp_path / "a.svg", "spatial-mask-cell")
    assert len(marked(tmp_path / "a.svg", "source-image")) == 1
    tenon("verify", tmp_path / "masks/segmentation-mask-artifacts.manifest.json")


def test_a_semantic_map_end_to_end(photo, tmp_path, backend):
    tensor, reference = tmp_path / "input.bin", tmp_path / "reference.json"
    options = "--model", color_map_model(tmp_path / "m.onnx"), "--image", photo, "--task", "sem"
    options += "--class-count", 3, "--preprocessed-output", tensor, "--backend", backend, "--noTF32"
    options += (
        "--semantic-artifact-output-directory",
        tmp_path,
        "--visualization",
        tmp_path / "a.svg",
    )
    (prediction,) = report(tmp_path, *options)["predictions"]
    values = np.fromfile(tensor, np.float32)
    classes = values.reshape(3, -1).argmax(0).astype(np.int32)
    assert [row["pixelCount"] for row in prediction["classHistogram"]] == np.bincount(
        classes
    ).tolist()
    assert (
        sum(int(cell.get("width")) for cell in marked(tmp_path / "a.svg", "semantic-cell")) == 1024
    )
    assert len(marked(tmp_path / "a.svg", "semantic-legend")) == 1
    classes.tofile(tmp_path / "expected.bin")
    tenon(
        "verify",
        tmp_path / "semantic-map-artifacts.manifest.json",
        "--expected",
        tmp_path / "expected.bin",
    )

    options += "--reference-outputs", f"map:{reference}"
    write_reference(reference, "map", [1, 3, 32, 32], values.tolist())
    assert lines(*options)[-2:] == ["OutputValidated=True", "YoloVision Passed=True"]
    values[0] += 10
    write_reference(reference, "map", [1, 3, 32, 32], values.tolist())
    (tmp_path / "a.svg").unlink()
    printed = lines(*options, status=1)
    assert printed[-2:] == ["OutputValidated=False", "YoloVision Passed=False"]
    assert "Compared=3072 Mismatches=1 FirstMismatch=0 " in "".join(printed)
    assert (tmp_path / "a.svg").exists()


def write_reference(path, name, shape, values):
    members = {"SchemaVersion": 1, "tensorname": name, "shape": shape, "values": values}
    path.write_text("\ufeff" + json.dumps({**members, "sourceClassification": "a test"}))


@pytest.mark.parametrize(
    ("expected", "options", "mismatches"),
    [
        ([100, "NaN", "-Infinity"], [], 1),
        ([100, "NaN", "-Infinity"], ["--reference-nan-policy", "equal"], 0),
        ([100, "NaN", "Infinity"], ["--reference-nan-policy", "equal"], 1),
        ([100, 0, "-Infinity"], ["--reference-infinity-policy", "reject"], 2),
        ([101, 0, 0], ["--reference-abs-tolerance", 1], 2),
        ([125, 0, 0], ["--reference-rel-tolerance", 0.2], 2),
        ([101, 0, 0], ["--reference-abs-tolerance", 0.6, "--reference-rel-tolerance", 0.006], 3),
        ([100, 0], [], 1),
    ],
)
def test_reference_rules(tmp_path, expected, options, mismatches):
    model = fixed_model(tmp_path / "m.onnx", {"y": [[1]], "z": [[100, math.nan, -math.inf]]})
    write_reference(tmp_path / "y.json", "y", [1, 1], [1])
    write_reference(tmp_path / "z.json", "z", [1, len(expected)], expected)
    tenon(
        *("yolovision", "--model", model, "--task", "cls", "--output", tmp_path / "out.json"),
        *("--reference-outputs", f"z:{tmp_path}/z.json;y:{tmp_path}/y.json", *options),
        status=int(mismatches > 0),
    )
    validation = json.loads((tmp_path / "out.json").read_text())["referenceValidation"]
    assert [row["mismatchCount"] for row in validation["tensorComparisons"]] == [0, mismatches]
    assert validation["completed"] == (len(expected) == 3)


def test_several_inputs_from_each_kind_of_source(tmp_path):
    kind = (np.float32, [1, "n"])
    nodes = [helper.make_node("Sum", list("abcd"), ["y"])]
    model = save_model(
        tmp_path / "m.onnx", make_model(nodes, dict.fromkeys("abcd", kind), {"y": kind})
    )
    (tmp_path / "a.txt").write_text('1, "2";\r\n3\n')
    np.float32([10, 20, 30]).tofile(tmp_path / "b.BIN")
    (tmp_path / "c").write_bytes(bytes([0, 255, 0]))
    result = report(
        *(tmp_path, "--model", model, "--task", "cls", "--input-shapes", "d:1x3,c:1,3;b:1x3,a:1x3"),
        *("--load-inputs", f"a:{tmp_path}/a.txt,b:{tmp_path}/b.BIN"),
        *("--load-byte-inputs", f"c:{tmp_path}/c", "--input-patterns", "d:ramp"),
    )
    assert result["outputs"][0]["valuePreview"] == pytest.approx([11, 23 + 1 / 255, 33 + 2 / 255])
    assert [row["tensorName"] for row in result["inputTensors"]] == list("abcd")


def test_refusals_write_nothing(photo, tmp_path):
    model = color_model(tmp_path / "m.onnx")
    invalid_row = fixed_model(tmp_path / "rows.onnx", {"y": table([[1, 1, -1, 1, 0]])})
    write_reference(tmp_path / "y.json", "y", [1], [1])
    classify = ["--model", model, "--task", "cls"]
    for arguments, kind, text in [
        ([], "InvalidArguments", "--model"),
        (["--model", photo], "InvalidArguments", "pattern.ppm"),
        (["--model", model], "UnsupportedOutput", "means"),
        (["--model", invalid_row], "InvalidArguments", "row 0"),
        (["--model", invalid_row, "--task", "pose"], "InvalidArguments", "--keypoint-count"),
        ([*classify, "--family", "yolox"], "UnsupportedOutput", "YOLOX"),
        ([*classify, "--colour"], "InvalidArguments", "--colour"),
        ([*classify, "--top-k", "ten"], "InvalidArguments", "--top-k"),
        ([*classify, "--tensor-rt-line", 9], "InvalidArguments", "--tensor-rt-line"),
        ([*classify, "--input-shape", "1x3x8x8"], "InvalidArguments", "32"),
        ([*classify, "--image", photo, "--input", photo], "InvalidArguments", "excludes"),
        ([*classify, "--input", photo], "InvalidArguments", "3072"),
        ([*classify, "--classification-score-mode", "prob"], "InvalidArguments", "probabilities"),
        ([*classify, "--semantic-artifact-output-directory", tmp_path], "InvalidArguments", "sem"),
        ([*classify, "--reference-outputs", f"y:{tmp_path}/y.json"], "InvalidArguments", "means"),
        ([*classify, "--reference-outputs", f"means:{photo}"], "InvalidArguments", "JSON"),
        ([*classify, "--DryRun"], "InvalidArguments", "--dryRun"),
        (["--list-capabilities"], "InvalidArguments", "--list-capabilities"),
        (["--self-test-end2end"], "InvalidArguments", "--self-test-end2end"),
    ]:
        (line,) = lines(*arguments, "--output", tmp_path / "out.json", status=2)
        assert line.startswith(f"YoloVision={kind} Reason=")
        assert text in line
        assert not (tmp_path / "out.json").exists()


def test_a_missing_gpu_is_not_a_success(tmp_path, machine):
    if machine["backends"]["cuda"]["available"]:
        pytest.skip("this machine has a GPU")
    (line,) = lines("--model", color_model(tmp_path / "m.onnx"), "--backend", "cuda", status=3)
    assert line.startswith("YoloVision=Skipped Reason=")

"""Files like those of the tests, for each fuzz target to start from: NAME_fuzz has seed_NAME."""

import gzip
import json
import os
import tempfile
import zlib
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper
from PIL import Image

from harness import STAND_IN, tenon
from random_steps import random_graph
from test_operators import GROUPS, model_of
from test_serve_clients import RESHAPED
from test_serve_repository import BAD_CONFIGS
from vision_support import color_map_model, disc_model, pattern, save_image, vision

LARGEST_SEED = 8192


def write_texts(folder, *texts):
    for number, text in enumerate(texts):
        (folder / str(number)).write_text(text, encoding="utf-8")


def models():
    node_tests = Path(onnx.__file__).parent / "backend/test/data/node"
    yield from (file.read_bytes() for file in sorted(node_tests.glob("*/model.onnx")))
    for node in (node for group in GROUPS.values() for node in group):
        yield from (model_of(node, form)[0].SerializeToString() for form in ["dynamic", "weights"])
    yield from (random_graph(seed).model().SerializeToString() for seed in range(300))


def small_models():
    return [model for model in models() if len(model) <= LARGEST_SEED]


def seed_model(folder):
    for number, model in enumerate(small_models()):
        (folder / f"{number}.onnx").write_bytes(model)


def seed_starved_model(folder):
    seed_model(folder)


def build_each(folder, models, *options):
    for number, model in enumerate(models):
        (folder / "model").write_bytes(model)
        words = [option.format(number) for option in options]
        tenon("build", "model", "--no-cache", *words, cwd=folder, status=None, environment=STAND_IN)
    (folder / "model").unlink()


def seed_plan(folder):
    models = small_models()
    build_each(folder, models[::10], "--backend=cpu", "-o", "cpu-{}")
    build_each(folder, models[::30], "--backend=cuda", "--precision=fp16", "-o", "cuda-{}")


def seed_timing_cache(folder):
    models = [random_graph(seed).model().SerializeToString() for seed in range(10)]
    build_each(folder, models, "--backend=cuda", "--timing-cache={}", "-o", os.devnull)


def seed_npy(folder):
    for number, dtype in enumerate(["<f4", ">f8", "<f2", "?", ">i2", "<u8"]):
        np.save(folder / f"{number}.npy", np.ones((2, 3, 2)[: number % 4], dtype, "CF"[number % 2]))


def seed_image(folder):
    image = Image.fromarray(np.arange(105, dtype=np.uint8).reshape(5, 7, 3))
    for mode in ["1", "L", "P", "RGB", "RGBA"]:
        image.convert(mode).save(folder / f"{mode}.bmp")
    for mode in ["1", "L", "I", "RGB"]:
        image.convert(mode).save(folder / f"{mode}.ppm")


def seed_calibration_cache(folder):
    write_texts(
        folder,
        "TRT-8601-EntropyCalibration2\nimages: 3c010a14\n/model/conv:0: 3d8f1a2b\n",
        "\ufeffTRT-1-MinMaxCalibration\r\nx: 0\r\n\r\n(Tenon model fingerprint): 12ab34cd",
    )


def seed_tensor_file(folder):
    for number, dtype in enumerate(["f4", "f8", "f2", "?", "i1", "i8", "u8"]):
        array = np.ones((2, 3, 2)[: number % 4], dtype)
        raw = numpy_helper.from_array(array, "x")
        listed = helper.make_tensor("x", raw.data_type, array.shape, array.flatten())
        onnx.save_tensor(raw, folder / f"raw-{number}.pb")
        onnx.save_tensor(listed, folder / f"listed-{number}.pb")


def seed_labels(folder):
    names = ["cat", "hot dog", "it's", "caf\u00e9", "\U0001f600", "tab\t"]
    numbered = dict(enumerate(names))
    write_texts(folder, "\ufeff" + "\r\n".join(names), ascii(numbered), json.dumps(numbered))


def seed_vision_metadata(folder):
    exported = "author=Ultralytics\nnames={0: 'a', 1: 'b'}\nimgsz=[32, 32]\nbatch=1\n"
    models = [
        f"{exported}task=detect\ndescription=Ultralytics YOLOv8n\n@y=1x6x21",
        f"{exported}task=detect\nargs={{'nms': True}}\nend2end=True\n@y=1x9x6",
        f"{exported}task=detect\nhead=RTDETRDecoder\n@y=1x9x6",
        f"{exported}task=segment\n@y=1x8x21\n@p=1x2x8x8",
        f"{exported}task=pose\nkpt_shape=[2, 3]\n@y=1x12x21",
        f"{exported}task=obb\n@y=1x7x21",
        "tenon.vision.task=cls\n@y=1x5",
        "tenon.vision.task=sem\n@y=1x3x8x8",
        "tenon.vision.task=det\ntenon.vision.family=yolox\n@y=1x21x7",
        "tenon.vision.task=det\ntenon.vision.family=v5\n@y=1x63x7",
        "tenon.vision.output-role-map=b:boxes,s:scores\n@b=1x9x4\n@s=1x9x3",
    ]
    options = """class-count=2 input-shape=1x3x32x32 tensor-layout=NCHW batch=1 resize=center-crop
        letterbox-alignment=top-left resize-shorter-side=36 color-order=BGR normalize=true scale=0.5
        mean=1,2,3 std=2 tile=16 overlap=0.5 output-name=y layout=boxes-first has-objectness=no
        box-format=xyxy box-units=normalized background-class=0 confidence=0.1 iou-threshold=0.5
        nms-mode=agnostic top-k=3 classification-score-mode=logits mask-coefficient-count=2
        mask-threshold=0.4 mask-crop-to-box=no keep-mask-grids=yes keypoint-count=2
        keypoint-stride=3 aux-channel-start=6 aux-layout=chw angle-unit=degrees strict=true"""
    variants = [f"{model}\ntenon.vision.{option}" for model in models for option in options.split()]
    write_texts(folder, *models, *variants)


def seed_manifest(folder):
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch)
        image = save_image(out / "a.png", pattern(8, 8))
        class_map = color_map_model(out / "map.onnx", (1, 3, 4, 4))
        vision(class_map, image, "--semantic-artifact-output-directory", out)
        vision(disc_model(out / "disc.onnx"), image, "--segmentation-mask-output-directory", out)
        for manifest in out.glob("*.manifest.json"):
            for file in out.glob("*.bin"):
                text = manifest.read_bytes().replace(file.name.encode(), b"artifact")
                (folder / (manifest.name + file.name)).write_bytes(text + b"\0" + file.read_bytes())


def seed_tool_text(folder):
    reference = {"schemaVersion": 1, "tensorName": "y", "sourceClassification": "a test"}
    coco = {"images": [{"id": 5, "file_name": "a/b.png"}], "categories": [{"id": 1, "name": "c"}]}
    write_texts(
        folder,
        json.dumps(reference | {"shape": [1, 3], "values": [1, "NaN", "-Infinity"]}),
        json.dumps(coco),
        "1, 2.5;\r\n-3e2",
        "1x3x224x224",
        "x:1x3,'b:0':scalar,*:2",
    )


def seed_server_config(folder):
    text = """max_batch_size: 8 default_model_filename: "a\\x41\\101\\n"
        input [{name: "x" data_type: TYPE_FP32 format: FORMAT_NCHW dims: [2, -1]},
               <name: 'x1' dims: [-1, 6] reshape {shape: [2, -1, 3]}>]
        instance_group {count: 2 kind: KIND_GPU gpus: [0, 1]}
        version_policy {latest {num_versions: 2}}
        dynamic_batching {preferred_batch_size: [2, 4] max_queue_delay_microseconds: 100
            preserve_ordering: true priority_levels: 2 default_priority_level: 1
            default_queue_policy {timeout_action: DELAY default_timeout_microseconds: 5
                allow_timeout_override: True max_queue_size: 0x10}}
        parameters {key: "threads" value {string_value: "1"}} other: 1.5e3f  # a comment"""
    message = {
        "max_batch_size": "4",
        "output": [{"name": "y", "dims": ["4"], "label_filename": "labels"}],
        "version_policy": {"all": {}},
        "parameters": {"precision": {"string_value": "fp16"}},
    }
    write_texts(folder, text, json.dumps(message), RESHAPED, *(bad for bad, _ in BAD_CONFIGS))


def seed_server_request(folder):
    def tensor(name, datatype, shape, data):
        place = (
            {"parameters": {"binary_data_size": data}} if isinstance(data, int) else {"data": data}
        )
        return {"name": name, "datatype": datatype, "shape": shape} | place

    floats = tensor("x", "FP32", [2, 2], [[1.5e-7, float("nan")], [-float("inf"), 1 / 3]])
    halves = tensor("x", "FP16", [2, 1], [0.1, -0.0])
    models = [
        [floats],
        [floats, tensor("x1", "INT8", [2, 2], 4)],
        [tensor("x1", "INT8", [1, 0, 2], [[]])],
        [tensor("x1", "INT8", [2, 1], [-128, 127])],
        [tensor("x", "FP16", [2, 1], 4)],
        [halves, tensor("x1", "BOOL", [], [True]), tensor("x2", "UINT64", [1], [2**64 - 1])],
    ]
    options = {"id": "é\n", "parameters": {"priority": 1, "timeout": 9, "binary_data_output": True}}
    for model, inputs in enumerate(models):
        output = {
            "name": inputs[0]["name"],
            "parameters": {"classification": 2, "binary_data": False},
        }
        binary = b"abcd" * any("parameters" in given for given in inputs)
        texts = [json.dumps({"inputs": inputs} | more) for more in ({"outputs": [output]}, options)]
        requests = [(len(text), text.encode() + binary) for text in texts] + [(0, bytes(8))]
        for coding, encode in enumerate([bytes, gzip.compress, zlib.compress]):
            for number, (length, body) in enumerate(requests):
                seed = b"%c%d\n%s" % (model + len(models) * coding, length, encode(body))
                (folder / f"{model}-{coding}-{number}").write_bytes(seed)

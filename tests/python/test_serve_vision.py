"""The routes that take an image."""

import io

import numpy as np
import onnx
import pytest
from PIL import Image

from harness import tenon
from serving_support import Server, add_model, batching, http_request, read_reply
from vision_support import color_model, disc_model, pattern, save_image, vision


def without_timings(answer):
    assert answer.pop("timings_ms").keys() == {"read", "preprocess", "inference", "postprocess"}
    return answer


def png(pixels):
    file = io.BytesIO()
    save_image(file, pixels, format="png")
    return file.getvalue()


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return disc_model(tmp_path_factory.mktemp("model") / "disc.onnx")


@pytest.fixture(scope="module")
def server(model, backend):
    with Server(model, "--confidence=0.7", "--max-pixels=10000", backend=backend) as running:
        yield running


def test_the_json_and_the_overlay_are_those_of_tenon_vision(server, model, tmp_path, backend):
    photo, overlay = save_image(tmp_path / "a.jpg", pattern()), tmp_path / "overlay.jpg"
    options = ["--confidence=0.7", f"--backend={backend}", "--visualization", overlay]
    (expected,) = vision(model, photo, *options)
    assert len(expected["results"]) == 1
    reply = server.post("/v2/models/disc/vision?name=%3Cb%3E%20%C3%A9.jpg", photo.read_bytes())
    assert without_timings(reply.json()) == without_timings(expected) | {"image": "<b> é.jpg"}
    reply = server.post("/v2/models/disc/overlay", photo.read_bytes())
    assert reply.headers["Content-Type"] == "image/jpeg"
    assert reply.body == overlay.read_bytes()


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (b"", "empty"),
        (b"{}", "not a JPEG"),
        (png(pattern())[:-99], "must be an image"),
        (png(pattern(101, 100)), "--max-pixels"),
    ],
    ids=range(4),
)
def test_a_bad_image(server, body, words):
    assert words in server.post("/v2/models/disc/vision", body).error(400)


def test_images_are_batched_and_read_as_the_config_says(tmp_path, backend):
    model = onnx.load(color_model(tmp_path / "colors.onnx", ("n", 3, 32, 32)))
    config = """output { name: "means" label_filename: "labels.txt" }
                parameters { key: "vision.top-k" value { string_value: "1" } }"""
    add_model(tmp_path, "colors", model, batching(3) + config)
    (tmp_path / "colors/labels.txt").write_text("rouge\nvert\nbleu\n", "utf-16")
    photos = [png(np.full((20, 30, 3), color)) for color in np.eye(3) * 255]
    with Server(tmp_path, backend=backend) as server:
        waiting = [server.send(http_request("/v2/models/colors/vision", p)) for p in photos]
        found = [read_reply(connection).json()["results"] for connection in waiting]
        assert [result["label"] for (result,) in found] == ["rouge", "vert", "bleu"]
        assert server.batch_sizes("colors") == {3: 1}


def test_a_plan_keeps_its_recipe(shared, tmp_path, backend):
    plan, photo = tmp_path / "yolox.plan", min((shared / "data/photos").glob("*.jpg"))
    recipe = ["--family=yolox", "--labels", shared / "data/labels/coco80.txt"]
    tenon(
        "build", shared / "data/models/yolox_nano.onnx", "-o", plan, f"--backend={backend}", *recipe
    )
    (expected,) = vision(plan, photo, "--threads=1")
    with Server(plan, backend=backend) as server:
        answer = server.post("/v2/models/yolox/vision", photo.read_bytes()).json()
        overlay = server.post("/v2/models/yolox/overlay", photo.read_bytes()).body
    assert answer["results"] == expected["results"] != []
    assert Image.open(io.BytesIO(overlay)).size == (expected["width"], expected["height"])

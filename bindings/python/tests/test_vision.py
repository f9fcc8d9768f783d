"""The vision binding, with `tenon vision` as its oracle."""

import io
import pickle
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PIL import Image

import tenon
import vision_support as support
from tenon import Frame, Vision
from tenon.vision import read_image

PIXELS = support.pattern(96, 60)


def with_extras(task, extras, **metadata):
    outputs = {"output0": support.table([[24, 32, 28, 20, 0.9, *extras]])}
    return lambda path: support.fixed_model(
        path, outputs, **support.ultralytics(task, ["thing"], **metadata)
    )


MODELS = {
    "det": with_extras("detect", []),
    "cls": support.color_model,
    "seg": support.disc_model,
    "sem": support.color_map_model,
    "pose": with_extras("pose", [20, 30, 0.8, 28, 35, 0.4], kpt_shape=[2, 3]),
    "obb": with_extras("obb", [0.5]),
}


def assert_alike(ours, theirs):
    """The command rounds its numbers."""
    if isinstance(ours, dict):
        assert ours.keys() == theirs.keys()
        ours, theirs = list(ours.values()), [theirs[key] for key in ours]
    if isinstance(ours, list):
        for pair in zip(ours, theirs, strict=True):
            assert_alike(*pair)
    else:
        assert ours == pytest.approx(theirs, abs=0.006)


def assert_as_the_command(result, *arguments):
    (theirs,) = support.vision(*arguments)
    del theirs["image"], theirs["timings_ms"]
    assert theirs["results"]
    assert_alike(result.to_dict(), theirs)


@pytest.fixture(scope="module")
def colours(tmp_path_factory):
    return Vision(support.color_model(tmp_path_factory.mktemp("model") / "m.onnx"))


@pytest.mark.parametrize("task", MODELS)
def test_each_task_gives_what_the_command_does(task, tmp_path):
    model, image = MODELS[task](tmp_path / "m.onnx"), support.save_image(tmp_path / "i.png", PIXELS)
    vision = Vision(model)
    result = vision.run(image)
    assert vision.task == result.task == task
    assert_as_the_command(result, model, image)
    assert pickle.loads(pickle.dumps(result)).items == result.items


def test_a_trained_detector_gives_what_the_command_does(data):
    model, photo = data / "models/yolox_nano.onnx", data / "photos/soccer.jpg"
    labels = data / "labels/coco80.txt"
    result = Vision(model, family="yolox", labels=labels, confidence=0.5).run(photo)
    assert [item.label for item in result.items] == ["person"] * 3 + ["sports ball"]
    options = ["--family", "yolox", "--labels", labels, "--confidence", 0.5]
    assert_as_the_command(result, model, photo, *options)


def test_masks_and_maps_lie_on_the_image_and_outlive_the_model(tmp_path):
    disc = Vision(support.disc_model(tmp_path / "m.onnx")).run(PIXELS[:60, :60]).items[0]
    whole = disc.mask.on_image(60, 60)
    assert whole.sum() == disc.pixel_count and whole[30, 22] and not whole[30, 50]

    halves = np.zeros((40, 40, 3), np.uint8)
    halves[:, :20, 2] = halves[:, 20:, 1] = 255
    classes = Vision(support.color_map_model(tmp_path / "s.onnx")).run(halves).class_map
    assert_array_equal(classes, np.tile(np.repeat([2, 1], 20), (40, 1)))


def test_an_image_comes_in_any_form(colours, tmp_path):
    path = support.save_image(tmp_path / "i.png", PIXELS)
    framed = np.pad(PIXELS, ((3, 1), (5, 2), (0, 0)))
    forms = [
        *(path, str(path), path.read_bytes(), Image.open(path), Image.open(path).convert("RGBA")),
        np.asfortranarray(PIXELS),
        framed[3:-1, 5:-2],
        PIXELS[::-1].copy()[::-1],
        np.pad(PIXELS, ((0, 0), (0, 0), (0, 1))),
        tenon.tensor.borrow(PIXELS),
        Frame(PIXELS[..., ::-1], "bgr"),
        Frame(framed, region=(5, 3, 96, 60)),
    ]
    expected = colours.run(PIXELS).items
    assert [result.items for result in colours.run_batch(forms)] == [expected] * len(forms)
    assert colours.run_batch([]) == []


def test_grey_comes_in_any_depth(colours):
    grey = PIXELS[..., 0]
    deep = grey.astype(np.uint16)
    forms = [
        grey,
        grey[..., None],
        deep << 8,
        Frame(deep << 4, bit_depth=12),
        Image.fromarray(deep << 8),
    ]
    expected = colours.run(np.dstack([grey] * 3)).items
    assert [result.items for result in colours.run_batch(forms)] == [expected] * len(forms)


def test_nv12_has_its_chroma_below(colours):
    red = np.vstack([np.full((8, 6), 81), np.tile([90, 240], (4, 3))]).astype(np.uint8)
    result = colours.run(Frame(red, "nv12"))
    assert (result.width, result.height, result.items[0].label) == (6, 8, "red")


def test_files_are_read_upright_in_every_form(data):
    colour, grey = (read_image(data / f"image-forms/{name}8.png") for name in ("rgb", "grey"))
    for path in (data / "image-forms").iterdir():
        expected = grey if path.name.startswith("grey") else colour
        assert np.abs(read_image(path).astype(int) - expected).mean() < 3.2, path.name


def truncated_jpeg():
    file = io.BytesIO()
    Image.fromarray(PIXELS).save(file, "JPEG")
    return file.getvalue()[:-500]


@pytest.mark.parametrize(
    ("image", "error", "message"),
    [
        ("absent.jpg", tenon.FileError, "absent.jpg"),
        (b"GIF89a", tenon.InvalidArgumentError, "not JPEG"),
        (truncated_jpeg(), tenon.InvalidArgumentError, "damaged"),
        (b"P6 90000 90000 255 ", tenon.LimitExceededError, "pixels"),
        (PIXELS / 255, tenon.InvalidArgumentError, "uint8, not .* float64"),
        (PIXELS.T, tenon.InvalidArgumentError, r"not \(3, 96, 60\)"),
        (np.uint8([1]), tenon.InvalidArgumentError, r"not \(1,\)"),
        (PIXELS[:0], tenon.InvalidArgumentError, "96x0"),
        (Frame(PIXELS, "bgra"), tenon.InvalidArgumentError, "x 4"),
        (Frame(PIXELS, "yuv"), tenon.InvalidArgumentError, "pixel format"),
        (Frame(PIXELS[:59, :, 0], "nv12"), tenon.InvalidArgumentError, "NV12"),
        (Frame(PIXELS, region=(90, 0, 10, 10)), tenon.InvalidArgumentError, "not inside"),
        (None, TypeError, "NoneType"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_images_are_refused(colours, image, error, message):
    with pytest.raises(error, match=message):
        colours.run(image)


def test_options_are_python_values(colours):
    vision = Vision(colours.engine, top_k=1, mean=(0, 0, 0.9), normalize=True, confidence=None)
    assert (vision.settings["top_k"], vision.settings["normalize"]) == ("1", "true")
    assert [item.label for item in vision.run(np.full((4, 4, 3), [9, 0, 99], np.uint8)).items] == [
        "red"
    ]
    with pytest.raises(tenon.InvalidArgumentError, match="confidense"):
        Vision("never-read.onnx", confidense=0.5)


def test_labels_come_in_any_form(colours, tmp_path):
    names = ['红 "red"', "green, or\\not", "[blue]"]
    forms = [names, dict(enumerate(names))]
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        forms.append(tmp_path / encoding)
        forms[-1].write_bytes("\r\n".join(names).encode(encoding))
    for labels in forms:
        items = Vision(colours.engine, labels=labels).run(PIXELS).items
        assert {item.class_id: item.label for item in items} == dict(enumerate(names))


def test_threads_share_a_model(colours):
    images = [np.roll(PIXELS, shift, axis=2)[shift:] for shift in range(24)]
    with ThreadPoolExecutor(4) as pool:
        together = [result.items for result in pool.map(colours.run, images)]
    assert together == [result.items for result in colours.run_batch(images)]


def test_a_long_run_of_images_is_not_held_at_once(colours):
    alive = weakref.WeakValueDictionary()

    def images():
        for number in range(200):
            alive[number] = image = PIXELS[: 1 + number % 60]
            assert len(alive) < 100
            yield image

    heights = [result.height for result in colours.run_batch(images())]
    assert heights == [1 + number % 60 for number in range(200)]

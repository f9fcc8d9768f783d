"""Images of every form, label files, folders and video, as `tenon vision` reads them."""

import io
import json
import os
import shutil
import signal
import struct
import subprocess
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps

from harness import TENON, tenon
from vision_support import color_map_model, color_model, pattern, refusal, save_image, vision

needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="no ffmpeg")


@pytest.fixture(scope="module")
def classifier(tmp_path_factory):
    return color_model(tmp_path_factory.mktemp("model") / "colors.onnx")


def decode_folder(folder, scratch, width, height):
    """The pixels that the model is fed for each file, by the file's name."""
    model = color_model(scratch / "same-size.onnx", (1, 3, height, width))
    lines = vision(
        model, folder, "--resize", "stretch", "--no-normalize", "--dump", scratch / "dump"
    )
    assert {(line["width"], line["height"]) for line in lines} == {(width, height)}
    pixels = {}
    for path in (Path(line["image"]) for line in lines):
        dump = next(d for n in (path.name, path.stem) if (d := scratch / "dump" / n).exists())
        pixels[path.name] = np.load(dump / "input.npy")[0].transpose(1, 2, 0)
    return pixels


def pillow_pixels(path):
    image = ImageOps.exif_transpose(Image.open(path))
    if image.mode.startswith("I"):
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    return np.asarray(image.convert("RGB"), np.float32)


def test_every_shared_form_gives_the_same_upright_picture(shared, tmp_path):
    folder = shared / "data/image-forms"
    decoded = decode_folder(folder, tmp_path, 321, 213)
    assert len(decoded) == len(list(folder.iterdir()))
    for name, pixels in decoded.items():
        assert np.abs(pixels - pillow_pixels(folder / name)).max() <= 1, name
        reference = decoded["grey8.png" if "grey" in name else "rgb8.png"]
        assert np.abs(pixels - reference).mean() < 3.2, name


def test_other_forms(tmp_path):
    folder, picture = tmp_path / "forms", Image.fromarray(pattern(13, 7))
    folder.mkdir()
    for mode in ("1", "L", "P", "RGBA"):
        for extension in ("bmp", "png"):
            picture.convert(mode).save(folder / f"{mode}.{extension}")
    for orientation in range(1, 9):
        exif = Image.Exif()
        exif[0x112] = orientation
        stored = picture.transpose(Image.Transpose.TRANSPOSE) if orientation > 4 else picture
        for extension in ("jpg", "png", "webp"):
            stored.save(folder / f"turned{orientation}.{extension}", exif=exif, lossless=True)
    picture.save(folder / "no-extension", "PNG")
    numbers = " ".join(map(str, pattern(13, 7).ravel() // 16))
    (folder / "text.ppm").write_text(f"P3 # a comment\n13 7\n# another\n15\n{numbers}")
    for name, pixels in decode_folder(folder, tmp_path, 13, 7).items():
        assert np.abs(pixels - pillow_pixels(folder / name)).max() <= name.endswith("jpg"), name


def encoded(kind, **options):
    stream = io.BytesIO()
    Image.fromarray(pattern()).save(stream, kind, **options)
    return stream.getvalue()


FILES = {
    "jpg": encoded("JPEG"),
    "progressive.jpg": encoded("JPEG", progressive=True),
    "png": encoded("PNG"),
    "webp": encoded("WEBP"),
    "bmp": encoded("BMP"),
    "ppm": encoded("PPM"),
}


def test_every_truncated_file_is_reported(classifier, tmp_path):
    for extension, whole in FILES.items():
        for size in (0, 2, 11, 20, 40, 60, 200, len(whole) // 2, len(whole) - 40):
            (tmp_path / f"{size}.{extension}").write_bytes(whole[:size])
    process = tenon("vision", classifier, tmp_path, "--output-json", tmp_path / "out", status=2)
    assert process.stdout == ""
    assert not (tmp_path / "out").exists()
    assert all(f"{path}'" in process.stderr for path in tmp_path.iterdir())


def test_damaged_files_never_crash(classifier, tmp_path):
    random = np.random.default_rng(1)
    for extension, whole in FILES.items():
        for number in range(60):
            damaged = np.frombuffer(whole, np.uint8).copy()
            damaged[random.integers(0, 60 if number % 2 else len(whole), 2)] = random.integers(
                0, 256, 2
            )
            damaged.tofile(tmp_path / f"{number}.{extension}")
    process = tenon("vision", classifier, tmp_path, "--json", "--max-pixels", 10**6, status=2)
    failed = process.stderr.count(f"'{tmp_path}/")
    assert len(process.stdout.splitlines()) + failed == 60 * len(FILES)


def test_an_image_over_the_limit_is_refused_from_its_header(classifier, tmp_path):
    header = b"IHDR" + struct.pack(">IIBBBBB", 20000, 20000, 8, 2, 0, 0, 0)
    png, jpeg, bmp = FILES["png"], FILES["jpg"], FILES["bmp"]
    size_at = jpeg.index(b"\xff\xc0") + 5
    for huge in (
        png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:],
        jpeg[:size_at] + struct.pack(">HH", 20000, 20000) + jpeg[size_at + 4 :],
        bmp[:18] + struct.pack("<ii", 20000, -20000) + bmp[26:],
        b"P6 20000 20000 255 x",
    ):
        (tmp_path / "huge").write_bytes(huge)
        assert "20000x20000 is over the limit" in refusal("vision", classifier, tmp_path / "huge")
    (tmp_path / "small").write_bytes(FILES["webp"])
    assert "--max-pixels" in refusal(
        "vision", classifier, tmp_path / "small", "--max-pixels", 97 * 61 - 1
    )


def test_bad_arguments_give_one_message(classifier, tmp_path):
    photo = save_image(tmp_path / "a.png", pattern())
    (tmp_path / "empty").mkdir()
    (tmp_path / "notes.txt").write_text("no picture")
    (tmp_path / "cut.onnx").write_bytes(classifier.read_bytes()[:50])
    notes = tmp_path / "notes.txt"
    (tmp_path / "blank.txt").write_text("\n")
    for arguments, text in [
        ([classifier], "usage"),
        ([tmp_path / "absent.onnx", photo], "absent.onnx"),
        ([tmp_path / "cut.onnx", photo], "cut.onnx"),
        ([classifier, tmp_path / "absent.png"], "absent.png"),
        ([classifier, tmp_path / "empty"], "no images"),
        ([classifier, notes], "not a JPEG"),
        ([classifier, photo, "--confidence", "high"], "--confidence takes a number from 0 to 1"),
        ([classifier, photo, "--std", "1,0,1"], "--std"),
        ([classifier, photo, "--family", "v99"], "--family"),
        ([classifier, photo, "--normalize", "--no-normalize"], "not both"),
        ([classifier, photo, "--labels", photo], "not text"),
        ([classifier, photo, "--labels", notes], "--labels"),
        ([classifier, photo, "--labels", tmp_path / "blank.txt"], "holds no names"),
        ([classifier, photo, "--tile", 32], "--tile"),
        ([classifier, photo, "--visualization", tmp_path / "a.gif"], "--visualization"),
        ([classifier, photo, "--visualization", photo], "replace the input"),
        ([classifier, photo, "--output-json", photo], "replace the input"),
        ([classifier, photo, "--output-json", classifier], "replace the input"),
        ([classifier, photo, "--labels", notes, "--output-coco", notes], "replace the input"),
        ([classifier, photo, "-o", tmp_path / "r", "--output-coco", tmp_path / "r"], "both named"),
        ([classifier, photo, photo, "--visualization", tmp_path / "b.png"], "takes a folder"),
    ]:
        assert text in refusal("vision", *arguments)


@pytest.mark.parametrize(
    "content",
    [
        "rot\r\ngrün\r\nblau\r\n".encode(),
        "\ufeffrot\ngrün\nblau".encode(),
        "rot \rgrün\r\tblau\r\r\r".encode(),
        "rot\r\ngrün\r\nblau\r\n".encode("utf-16"),
        json.dumps(["rot", "grün", "blau"]).encode(),
        json.dumps({0: "rot", 1: "grün", 2: "blau"}, indent=2).encode(),
        json.dumps({2: "blau", 0: "rot", 1: "grün"}).encode(),
        "{0: 'rot',\r\n 1: 'grün',\r\n 2: 'blau',\r\n}\r\n".encode(),
    ],
)
def test_label_files_however_saved(classifier, tmp_path, content):
    (tmp_path / "labels").write_bytes(content)
    photo = save_image(tmp_path / "a.png", np.full((4, 4, 3), [30, 20, 10]))
    (line,) = vision(classifier, photo, "--labels", tmp_path / "labels")
    assert [result["label"] for result in line["results"]] == ["rot", "grün", "blau"]


@pytest.mark.parametrize("keys", [(1, 2, 3), (0, 0, 1), (0, 1, -1), (0, 1, 10**30), "abc"])
def test_a_dictionary_of_labels_must_name_each_class(classifier, tmp_path, keys):
    """It has three lines, which must not pass for the three names."""
    entries = ",\n".join(f'"{key}": "name"' for key in keys)
    (tmp_path / "labels").write_text(f"{{{entries}}}\n")
    photo = save_image(tmp_path / "a.png", pattern())
    assert "from 0 up" in refusal("vision", classifier, photo, "--labels", tmp_path / "labels")


@pytest.mark.parametrize(("batch", "options"), [(1, []), (4, []), ("n", ["--batch", 3])])
def test_a_folder_comes_out_in_order_past_a_bad_image(tmp_path, backend, batch, options):
    folder = tmp_path / "photos"
    (folder / "more").mkdir(parents=True)
    for number in range(41):
        side = 400 if number % 7 == 0 else 8
        save_image(folder / f"{number:02}.png", np.full((side, side, 3), [number, 0, 0]))
    (folder / "20.png").write_text("not a picture")
    (folder / "notes.txt").write_text("passed over")
    model = color_model(tmp_path / "m.onnx", (batch, 3, 32, 32))
    process = tenon(
        *("vision", model, folder, "--no-normalize", "--threads", 3, "--backend", backend),
        *("--output-json", tmp_path / "out.json", *options),
        status=2,
    )
    lines = [json.loads(line) for line in (tmp_path / "out.json").read_text().splitlines()]
    found = [(int(Path(line["image"]).stem), line["results"][0]["score"]) for line in lines]
    assert found == [(number, number) for number in range(41) if number != 20]
    for text in ("20.png", "1 of 41 images failed", "skipped 2"):
        assert text in process.stderr


def make_video(path):
    """Twelve frames of 33 by 21 pixels at 6 a second: red, green and blue in turn."""
    frames = np.eye(3, dtype=np.uint8)[np.arange(12) % 3, None].repeat(33 * 21, 1) * 255
    source = ["-f", "rawvideo", "-pix_fmt", "rgb24", "-s", "33x21", "-r", "6", "-i", "-"]
    command = ["ffmpeg", "-v", "error", *source, "-c:v", "ffv1", "-f", "matroska", f"file:{path}"]
    subprocess.run(command, input=frames.tobytes(), check=True)
    return path


@needs_ffmpeg
def test_video_in_and_out(tmp_path):
    video = make_video(tmp_path / "-a: $(b); c.dat")
    model, overlay = color_map_model(tmp_path / "m.onnx"), tmp_path / "overlay.mp4"
    lines = vision(model, video, "--stretch", "--visualization", overlay)
    found = [(line["frame"], line["results"][0]["label"]) for line in lines]
    assert found == list(enumerate(["red", "green", "blue"] * 4))
    entries = ["-show_entries", "stream=width,height,avg_frame_rate,nb_frames", "-of", "csv=p=0"]
    probe = subprocess.run(
        ["ffprobe", "-v", "error", *entries, overlay], capture_output=True, check=True
    )
    assert probe.stdout.strip() == b"34,22,6/1,12"


@needs_ffmpeg
def test_a_bad_video_is_reported(classifier, tmp_path):
    video = make_video(tmp_path / "a.mkv")
    no_programs = {"PATH": str(tmp_path)}
    assert "ffmpeg" in tenon("vision", classifier, video, environment=no_programs, status=3).stderr
    assert "over the limit" in refusal("vision", classifier, video, "--max-pixels", 100)
    video.write_bytes(video.read_bytes()[:60])
    assert "a.mkv" in refusal("vision", classifier, video, "--visualization", tmp_path / "b.mp4")
    assert list(tmp_path.iterdir()) == [video]


def test_a_mean_that_goes_unused_is_warned_of(classifier, tmp_path):
    photo = save_image(tmp_path / "a.png", pattern())
    warning = "--mean has no effect"
    assert warning in tenon("vision", classifier, photo, "--no-normalize", "--mean", 9).stderr
    assert warning not in tenon("vision", classifier, photo, "--mean", 9).stderr


def test_a_reader_that_leaves_early_leaves_no_partial_file(classifier, tmp_path):
    photo = save_image(tmp_path / "a.png", pattern())
    reader, writer = os.pipe()
    os.close(reader)
    command = [TENON, "vision", classifier, *[photo] * 50, "--json", "-o", tmp_path / "out.json"]
    assert subprocess.run(command, stdout=writer).returncode == -signal.SIGPIPE
    os.close(writer)
    assert not list(tmp_path.glob("out.json*"))

"""Full disks, killed processes, rival builds and spoilt caches leave no bad file behind."""

import os
import re
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import onnx
import pytest
from onnx.helper import make_node

from harness import STAND_IN, make_model, tenon
from vision_support import color_map_model, pattern, save_image

# Under a limit on the size of files, a write that passes it kills the process, or fails if that
# signal is ignored. A build for coverage would spoil its counts there.
KILLED = ["prlimit", "--core=0", "--fsize=16", "env", "GCOV_PREFIX=/dev/null"]
FULL = [*KILLED[:-1], "--ignore-signal=XFSZ", KILLED[-1]]
UNPRIVILEGED = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []

WRITERS = [
    "build conv.onnx -o new/er/plan",
    "build conv.onnx -o old",
    "build conv.onnx -o /dev/null --timing-cache new/timings",
    "run conv.onnx -i x.npy --output-dir new/er",
    "run conv.onnx -i x.npy --save-case new/case",
    "bench conv.onnx -n 1 --trace new/trace.json",
    "vision map.onnx photo.png --output-json new/a.json --visualization newer/a.png",
    "vision map.onnx photo.png --semantic-artifact-output-directory new",
]


@pytest.fixture
def folder(tmp_path):
    shape = [1, 64, 10, 10]
    nodes = [make_node("Conv", ["x", "w"], ["c"]), make_node("Softmax", ["c"], ["y"])]
    weights = {"w": np.ones((64, 64, 3, 3), np.float32)}
    model = make_model(nodes, {"x": ("float32", shape)}, {"y": ("float32", None)}, weights)
    onnx.save(model, tmp_path / "conv.onnx")
    np.save(tmp_path / "x.npy", np.ones(shape, np.float32))
    color_map_model(tmp_path / "map.onnx")
    save_image(tmp_path / "photo.png", pattern(32, 32))
    (tmp_path / "old").write_text("an older plan")
    return tmp_path


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def nameless_files(tmp_path):
    try:
        os.close(os.open(tmp_path, os.O_TMPFILE | os.O_WRONLY))
    except OSError:
        pytest.skip("this file system has no nameless files")


@pytest.mark.parametrize("command", WRITERS)
def test_a_full_disk_is_reported_and_nothing_is_left(folder, command):
    files, names = files_in(folder), set(folder.rglob("*"))
    process = tenon(*command.split(), "--backend=cpu", status=2, cwd=folder, through=FULL)
    assert "cannot write" in process.stderr and "File too large" in process.stderr
    assert (files_in(folder), set(folder.rglob("*"))) == (files, names)


@pytest.mark.parametrize("command", WRITERS)
def test_a_kill_in_mid_write_leaves_no_file(folder, command, nameless_files):
    files = files_in(folder)
    tenon(*command.split(), "--backend=cpu", status=-signal.SIGXFSZ, cwd=folder, through=KILLED)
    assert files_in(folder) == files


def test_a_failed_command_removes_only_the_folders_that_it_made(folder):
    (folder / "mine").mkdir()
    tenon("build", "x.npy", "-o", "mine/new/er/plan", status=2, cwd=folder)
    assert list((folder / "mine").iterdir()) == []


# ---- The cache folder, which only builds for a GPU use ----


def build(folder, status=0, through=(), plan="/dev/null"):
    """What a build says of its work."""
    environment = STAND_IN | {"TENON_CACHE_DIR": str(folder / "cache")}
    options = ["--backend=cuda", "--level=1", "--verbose", "-o", plan]
    arguments = {"environment": environment, "cwd": folder, "through": through}
    return tenon("build", "conv.onnx", *options, status=status, **arguments).stderr


def assert_cache_is_whole(folder):
    cached = files_in(folder / "cache")
    assert {path.suffix or path.name for path in cached} == {".kernel", "timings"}
    assert set(re.findall(r"compiled (\d+) ", build(folder))) == {"0"}
    assert files_in(folder / "cache") == cached


def test_a_full_cache_does_not_fail_a_build(folder):
    assert "timings were not cached" in build(folder, through=FULL)
    assert files_in(folder / "cache") == {}


def test_a_kill_leaves_nothing_in_the_cache(folder, nameless_files):
    build(folder, status=-signal.SIGXFSZ, through=KILLED)
    assert files_in(folder / "cache") == {}


def test_a_read_only_cache_is_read_and_does_not_fail_a_build(folder):
    cache = folder / "cache"
    build(folder)
    (cache / "timings").unlink()
    cache.chmod(0o500)
    if subprocess.run([*UNPRIVILEGED, "test", "!", "-w", cache]).returncode != 0:
        pytest.skip("this user cannot be kept from writing")
    log = build(folder, through=UNPRIVILEGED)
    assert "compiled 0 " in log and "Permission denied" in log


def test_a_file_in_place_of_the_cache_does_not_fail_a_build(folder):
    (folder / "cache").write_text("mine")
    build(folder)
    assert (folder / "cache").read_text() == "mine"


@pytest.mark.parametrize(
    "spoil",
    [lambda data: b"", lambda data: data[:-1], lambda data: data[:-1] + bytes([data[-1] ^ 1])],
    ids=["emptied", "cut short", "a bit flipped"],
)
def test_damaged_entries_are_made_again(folder, spoil):
    build(folder)
    whole = files_in(folder / "cache")
    for path, data in whole.items():
        path.write_bytes(spoil(data))
    build(folder)
    assert files_in(folder / "cache") == whole


def test_old_temporary_files_do_not_pile_up_in_the_cache(folder):
    (folder / "cache").mkdir()
    with (folder / "cache/0.kernel.1-0.tmp").open("wb") as leftover:
        leftover.truncate(100 << 20)
    build(folder)
    assert_cache_is_whole(folder)


def test_rival_builds_share_a_cache_and_a_plan(folder):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: build(folder, plan="new/plan"), range(4)))
    assert [path.name for path in (folder / "new").iterdir()] == ["plan"]
    tenon("inspect", folder / "new/plan")
    assert_cache_is_whole(folder)

"""The AArch64 package, under qemu-user. run.py runs these, with $TENON inside the package."""

import json
import os
import re
import subprocess

import pytest

from harness import SHARED, TENON, tenon

PACKAGE = TENON.parents[1]


def run(*command, **settings):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **settings).stdout


def test_the_library_is_for_arm_and_needs_only_the_c_library():
    facts = run("aarch64-linux-gnu-readelf", "-h", "--dynamic", PACKAGE / "lib/libtenon.so")
    assert re.search(r"Machine: +AArch64", facts)
    needed = set(re.findall(r"Shared library: \[(.+?)\.so", facts))
    assert needed - {"ld-linux-aarch64"} == {"libc", "libm"}


def test_the_kernels_are_neons():
    assert re.search(r"Kernels +neon", tenon("doctor").stdout)


def test_an_example_builds_with_pkg_config_and_passes(tmp_path):
    (tmp_path / "package").symlink_to(PACKAGE)  # pkg-config mangles letters that are not ASCII
    only_the_package = os.environ | {"PKG_CONFIG_LIBDIR": "package/lib/pkgconfig"}
    flags = run("pkg-config", "--cflags", "--libs", "tenon", env=only_the_package, cwd=tmp_path)
    source = PACKAGE / "share/doc/tenon/examples/multi_stream.c"
    run("aarch64-linux-gnu-gcc", source, *flags.split(), cwd=tmp_path)
    printed = run("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", "./a.out", cwd=tmp_path)
    assert printed.endswith("Passed=True\n")


@pytest.mark.skipif(not SHARED.is_dir(), reason="no shared/ folder beside the repository")
def test_the_vision_command_finds_what_is_in_a_photo(tmp_path):
    model = SHARED / "data/models/copyleft/yolov5n_fp16.onnx"
    outputs = ["--output-json", tmp_path / "out.json", "--visualization", tmp_path / "out.png"]
    tenon("vision", model, SHARED / "data/photos/dog-human.jpg", *outputs)
    results = json.loads((tmp_path / "out.json").read_text())["results"]
    assert [(r["label"], round(r["score"], 2)) for r in results] == [("person", 0.48)]
    assert (tmp_path / "out.png").read_bytes().startswith(b"\x89PNG")

"""Both ways of installing, into clean environments outside the checkout: run `make test-wheel`."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import onnx
import pytest

import vision_support
from harness import REPOSITORY, TENON
from small_models import unary

SCRIPT = """
import sys, tenon
assert tenon.__file__.startswith(sys.prefix)
print(tenon.Engine("neg.onnx").run([1, -2])["y"])
print(tenon.Vision("colours.onnx").run("red.jpg").items[0].label)
"""
SCRIPT_OUTPUT = "[-1.  2.]\nred\n"
REDIRECTS = re.compile(r"LD_|TENON|PYTHON")


def run(*command, cwd=None, status=0, **settings):
    environment = {k: v for k, v in os.environ.items() if not REDIRECTS.match(k)} | settings
    process = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert process.returncode == status, f"{process.stdout[-4000:]}{process.stderr[-4000:]}"
    return process


def install(folder, requirement, python=sys.executable, **settings):
    """Makes a project with some files to run, and returns its environment's bin/."""
    onnx.save(unary("Neg", shape=[2]), folder / "neg.onnx")
    np.save(folder / "x.npy", np.float32([1, -2]))
    vision_support.color_model(folder / "colours.onnx")
    vision_support.save_image(folder / "red.jpg", np.full((40, 50, 3), [200, 10, 10]))
    run(python, "-m", "venv", folder / "an env")
    programs = folder / "an env/bin"
    run(programs / "python", "-m", "pip", "install", "--no-compile", requirement, **settings)
    return programs


def assert_a_model_runs(programs, folder):
    assert run(programs / "python", "-c", SCRIPT, cwd=folder).stdout == SCRIPT_OUTPUT
    run(programs / "tenon", "run", "neg.onnx", "-i", "x.npy", "--output-dir", "out", cwd=folder)
    assert np.load(folder / "out/output_0.npy").tolist() == [-1, 2]
    assert "absent" in run(programs / "tenon", "run", "absent", cwd=folder, status=2).stderr


def run_vision(programs, folder, **settings):
    options = ["colours.onnx", "red.jpg", "--json", "--visualization", "seen.png"]
    process = run(programs / "tenon", "vision", *options, cwd=folder, **settings)
    assert json.loads(process.stdout)["results"][0]["label"] == "red"
    assert (folder / "seen.png").stat().st_size > 0
    return process


def assert_only_the_c_library_is_outside(libraries, folder):
    outside = {Path(path).name for path in libraries if str(folder) not in path}
    assert not {name for name in outside if not re.match(r"ld-|lib(c|m|cuda|nv.*)\.so", name)}


@pytest.fixture(scope="module")
def wheel():
    (path,) = (TENON.parents[1] / "wheel").glob("tenon-*-py3-none-manylinux_*.whl")
    return path


@pytest.fixture(scope="module")
def git_url(tmp_path_factory):
    """A repository of the files as they are now, committed or not."""
    folder = tmp_path_factory.mktemp("repository")
    listing = run("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=REPOSITORY).stdout
    for name in listing.split("\0"):
        if (REPOSITORY / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(REPOSITORY / name, folder / name)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for step in (["init"], ["add", "."], [*author, "commit", "-m", "All"]):
        run("git", *step, cwd=folder)
    return f"git+{folder.as_uri()}"


def test_the_wheel_is_typed_and_holds_each_library_once(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    assert "tenon/py.typed" in names
    assert sorted(name for name in names if "/libtenon" in name) == [
        "tenon/lib/libtenon.so.1",
        "tenon/lib/libtenon_vision.so.1",
    ]
    assert not [name for name in names if re.search(r"/lib(cuda|nv)", name)]


def test_the_wheel_has_the_licence_and_the_source_of_all_that_it_carries(wheel):
    archive = zipfile.ZipFile(wheel)
    names = archive.namelist()
    assert any(name.endswith(".dist-info/licenses/LICENSE") for name in names)
    readme = archive.read("tenon/licenses/README").decode()
    notices = dict(re.findall(r"^(lib\S+) +(\S+) +\S+=\S+$", readme, re.M))
    assert notices.keys() == set(re.findall(r"^tenon/lib/(lib(?!tenon).*)", "\n".join(names), re.M))
    for package in notices.values():
        notice = archive.read(f"tenon/licenses/{package}").decode(errors="replace")
        for licence in re.findall(r"common-licenses/[\w.-]*\w", notice):
            assert f"tenon/licenses/{licence}" in names


@pytest.mark.parametrize("python", os.environ.get("TENON_PYTHONS", sys.executable).split())
def test_the_wheel_needs_only_the_c_library(wheel, tmp_path, python):
    programs = install(tmp_path, wheel, python)
    assert_a_model_runs(programs, tmp_path)
    log = run_vision(programs, tmp_path, LD_DEBUG="libs").stderr
    after_exec = log[log.rindex("find library=libtenon_vision") :]
    loaded = re.findall(r"calling init: (.*)", after_exec)
    assert any("libcairo" in path for path in loaded)
    assert_only_the_c_library_is_outside(loaded, tmp_path)


def test_the_wheel_carries_the_server(wheel, tmp_path):
    programs = install(tmp_path, wheel)
    (server,) = tmp_path.glob("an env/lib/*/site-packages/tenon/bin/tenon-serve")
    assert_only_the_c_library_is_outside(re.findall("=> (.*)", run("ldd", server).stdout), tmp_path)
    refusal = run(programs / "tenon", "serve", "--model-repository", "absent", status=2)
    assert "absent" in refusal.stderr


def test_a_git_url_builds_it_all(git_url, tmp_path):
    programs = install(tmp_path, git_url)
    assert_a_model_runs(programs, tmp_path)
    run_vision(programs, tmp_path)


def test_a_git_url_gives_the_package_without_any_system_library(git_url, tmp_path):
    programs = install(tmp_path, git_url, PKG_CONFIG_LIBDIR=str(tmp_path))
    assert run(programs / "python", "-c", SCRIPT, cwd=tmp_path).stdout == SCRIPT_OUTPUT
    assert "libjansson-dev" in run(programs / "tenon", "doctor", status=1).stderr

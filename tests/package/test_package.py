"""The packages, as a user gets them: run `make package-check`.

The consumer is a throwaway project outside the repository, which sees only the package (rules K).
"""

import hashlib
import os
import re
import shutil
import subprocess
import tarfile
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx.helper import make_node

from harness import REPOSITORY, TENON, make_model

PACKAGES = TENON.parents[1] / "packages"
EXAMPLES = sorted(path.stem for path in (REPOSITORY / "examples").glob("*.c"))
ARGUMENTS = {"build_plan": ["m.onnx", "m.plan"], "onnx_infer": ["m.onnx"]}
REDIRECTS = re.compile(r"LD_|TENON|CMAKE_|PKG_CONFIG|CPATH|LIBRARY_PATH|C_INCLUDE_PATH")


def run(*command, cwd=None, **settings):
    """K4: no variable that redirects a lookup is inherited."""
    environment = {k: v for k, v in os.environ.items() if not REDIRECTS.match(k)} | settings
    process = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert process.returncode == 0, f"{command}\n{process.stdout[-4000:]}{process.stderr[-4000:]}"
    return process.stdout


def sha256(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """The tarball, unpacked somewhere new."""
    folder = tmp_path_factory.mktemp("unpacked")
    (tarball,) = PACKAGES.glob("*.tar.gz")
    run("tar", "xf", tarball, "--strip-components=1", cwd=folder)
    return folder


@pytest.fixture
def consumer(tmp_path):
    """K1: a project of its own, with a model to run."""
    shutil.copytree(REPOSITORY / "examples", tmp_path / "examples")
    kind = ("float32", [2])
    onnx.save(
        make_model([make_node("Neg", ["x"], ["y"])], {"x": kind}, {"y": kind}), tmp_path / "m.onnx"
    )
    np.save(tmp_path / "x.npy", np.array([1, -2], np.float32))
    return tmp_path


def assert_it_all_runs(consumer, examples, program):
    for name in set(EXAMPLES) - {"yolov5"}:  # which needs a detector and a camera
        assert run(examples / name, *ARGUMENTS.get(name, []), cwd=consumer).endswith(
            "Passed=True\n"
        )
    assert run(program, "run", "m.onnx", "-i", "x.npy", cwd=consumer) == "y  float32  2  [-1, 2]\n"


def build_with_cmake(consumer, *options):
    run("cmake", "-S", consumer, "-B", consumer / "build", "-G", "Ninja", *options)
    run("cmake", "--build", consumer / "build")


def test_each_package_has_its_checksum_and_no_nvidia_binary():
    """K6, K7."""
    (tarball,), (deb,) = PACKAGES.glob("*.tar.gz"), PACKAGES.glob("*.deb")
    for package in (tarball, deb):
        assert Path(f"{package}.sha256").read_text().split() == [sha256(package), package.name]
    with tarfile.open(tarball) as archive:
        names = "\n".join(archive.getnames()) + run("dpkg-deb", "--contents", deb)
    assert "usr/bin/tenon" in names and "man1/tenon-build.1" in names
    assert not re.search(r"lib(nvinfer|nvonnxparser|cudnn|cudart|nvrtc|cublas|cuda)\b", names)
    assert "libjansson" in run("dpkg-deb", "--field", deb, "Depends")


def test_the_library_is_small_and_needs_only_the_c_library(prefix):
    (library,) = prefix.glob("lib*/libtenon.so")
    assert library.stat().st_size < 5_000_000
    dynamic = run("readelf", "--dynamic", library)
    assert "soname: [libtenon.so.1]" in dynamic
    needed = set(re.findall(r"Shared library: \[(.+?)\.so", dynamic))
    assert {name for name in needed if not name.startswith("ld-")} <= {
        "libc",
        "libm",
        "libdl",
        "libpthread",
    }


def test_the_libraries_export_just_what_the_headers_document(prefix):
    headers = "".join(path.read_text() for path in prefix.glob("include/tenon/*.h"))
    documented = set(re.findall(r"^///.*\nTN_API[^(]*?(\w+)\(", headers, re.M))
    libraries = prefix.glob("lib*/libtenon*.so")
    exported = set(run("nm", "-D", "--defined-only", "--format=just-symbols", *libraries).split())
    assert {name for name in exported if not name.endswith(":")} == documented
    assert all(name.startswith("tn_") for name in documented)


@pytest.mark.parametrize("language", [["-xc", "-std=c99"], ["-xc++", "-std=c++11"]])
def test_each_header_stands_alone(prefix, language):
    strict = ["-Wall", "-Wextra", "-pedantic", "-Werror", "-fsyntax-only"]
    run("cc", *language, *strict, f"-I{prefix}/include", *prefix.glob("include/tenon/*.h"))


def test_every_function_links_from_cpp(prefix, tmp_path):
    headers = sorted(prefix.glob("include/tenon/*.h"))
    names = re.findall(r"^TN_API[^(]*?(\w+)\(", "".join(h.read_text() for h in headers), re.M)
    includes = "".join(f"#include <tenon/{header.name}>\n" for header in headers)
    uses = "".join(f"auto *use_{name} = &{name};\n" for name in names)
    (tmp_path / "all.cpp").write_text(includes + uses + "int main() {}\n")
    libraries = prefix.glob("lib*/libtenon*.so")
    run("c++", f"-I{prefix}/include", "all.cpp", *libraries, cwd=tmp_path)


def test_each_example_builds_alone_with_pkg_config(prefix, consumer):
    """K2, K3, K5."""
    (modules,) = prefix.glob("lib*/pkgconfig")
    for name in EXAMPLES:
        module = "tenon_vision" if name == "yolov5" else "tenon"
        flags = run("pkg-config", "--cflags", "--libs", module, PKG_CONFIG_LIBDIR=str(modules))
        run("cc", f"examples/{name}.c", *flags.split(), "-o", name, cwd=consumer)
    assert_it_all_runs(consumer, consumer, prefix / "bin/tenon")
    for program in (consumer / EXAMPLES[0], prefix / "bin/tenon"):
        loaded = Path(re.search(r"libtenon\.so\.1 => (\S+)", run("ldd", program))[1])
        assert loaded.resolve().is_relative_to(prefix)


def test_the_examples_build_with_find_package(prefix, consumer):
    (consumer / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.20)\n"
        "project(consumer C)\n"
        "add_subdirectory(examples)\n"
        "find_package(tenon 1.0 REQUIRED)\n"
        "add_executable(linked_statically examples/onnx_infer.c)\n"
        "target_link_libraries(linked_statically tenon::tenon_static)\n"
    )
    only_the_package = [f"-Dtenon_DIR={next(prefix.glob('lib*/cmake/tenon'))}"]
    build_with_cmake(consumer, "-DCMAKE_BUILD_TYPE=Release", *only_the_package)
    assert_it_all_runs(consumer, consumer / "build/examples", prefix / "bin/tenon")
    assert run(consumer / "build/linked_statically", consumer / "m.onnx").endswith("Passed=True\n")


def test_the_examples_build_with_fetch_content(consumer):
    """Builds what is committed."""
    commit = run("git", "rev-parse", "HEAD", cwd=REPOSITORY).strip()
    (consumer / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.20)\n"
        "project(consumer C)\n"
        "include(FetchContent)\n"
        f'FetchContent_Declare(tenon GIT_REPOSITORY "{REPOSITORY.as_uri()}" GIT_TAG {commit})\n'
        "FetchContent_MakeAvailable(tenon)\n"
        "add_subdirectory(examples)\n"
    )
    build_with_cmake(consumer, "-DCMAKE_BUILD_TYPE=Release", "-DTENON_TOOLS=ON")
    program = consumer / "build/_deps/tenon-build/bin/tenon"
    assert_it_all_runs(consumer, consumer / "build/examples", program)

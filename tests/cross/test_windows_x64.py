"""The Windows package, under Wine. run.py runs these, with $TENON inside the unpacked zip."""

import contextlib
import json
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx.helper import make_node
from PIL import Image

import test_onnx_nodes as nodes
from harness import REPOSITORY, SHARED, TENON, make_model, run_model, tenon, write_case

PACKAGE = TENON.parents[1]
KIND = ("float32", [2])
X = np.array([1, -2], np.float32)


def run(*command, **settings):
    process = subprocess.run(command, capture_output=True, **settings)
    assert process.returncode == 0, (process.stdout + process.stderr).decode(errors="replace")
    return process.stdout.decode()


def wine(program, *arguments, **settings):
    """Runs a program that needs the package's DLLs."""
    environment = os.environ | {"WINEPATH": on_windows(PACKAGE / "bin")}
    return run("wine", program, *arguments, env=environment, **settings)


def on_windows(path):
    """Wine's drive Z: is the root."""
    return "Z:" + str(path).replace("/", "\\")


def programs_working_in(folder):
    """Wine's processes are not children of those that start them."""
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if (process / "cwd").samefile(folder) and "tenon" in (process / "comm").read_text():
                yield int(process.name)


def save_model(path, location=None):
    """y = x + [10, 20], with that weight in the file `location` if there is one."""
    weights = {"w": np.array([10, 20], np.float32)}
    model = make_model([make_node("Add", ["x", "w"], ["y"])], {"x": KIND}, {"y": KIND}, weights)
    if location:
        onnx.external_data_helper.set_external_data(model.graph.initializer[0], location)
        model.graph.initializer[0].ClearField("raw_data")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(model.SerializeToString())
    return path


def test_nothing_but_windows_is_needed():
    files = sorted(PACKAGE.glob("bin/tenon*"))
    assert [file.name for file in files] == ["tenon.dll", "tenon.exe", "tenon_vision.dll"]
    imports = set(re.findall(r"Name: (.*)", run("llvm-readobj-14", "--coff-imports", *files)))
    others = {name for name in imports if not name.startswith("api-ms-win-crt-")}
    assert others == {"KERNEL32.dll", "tenon.dll", "tenon_vision.dll"}
    notices = {path.name for path in PACKAGE.glob("share/doc/tenon/LICENSE.*")}
    assert notices == {"LICENSE.jansson", "LICENSE.mingw-w64-common"}


def test_the_dlls_export_just_what_the_headers_declare():
    headers = "".join(path.read_text() for path in PACKAGE.glob("include/tenon/*.h"))
    exports = run("llvm-readobj-14", "--coff-exports", *PACKAGE.glob("bin/*.dll"))
    declared = re.findall(r"^TN_API[^(]*?(\w+)\(", headers, re.M)
    assert set(re.findall(r"Name: (\w+)", exports)) == set(declared)


@pytest.mark.parametrize("language", ["/TC", "/TP"], ids=["C", "C++"])
def test_a_program_built_in_the_manner_of_msvc_runs(tmp_path, language):
    """Clang takes MSVC's options, ABI and macros here. No C library of Microsoft's is at hand."""
    includes = [f"/FI{header}" for header in sorted(PACKAGE.glob("include/tenon/*.h"))]
    source = REPOSITORY / "tests/cross/windows/msvc/client.c"
    strict = ["/W4", "/WX", "/GS-", "/Zl", "/clang:-ffreestanding", f"/I{PACKAGE}/include"]
    run(
        "clang-14",
        "--driver-mode=cl",
        language,
        *strict,
        *includes,
        "/c",
        "--",
        source,
        cwd=tmp_path,
    )
    assert "__imp_tn_engine_open" in run("llvm-nm-14", tmp_path / "client.obj")
    libraries = [PACKAGE / "lib/tenon.lib", PACKAGE / "lib/tenon_vision.lib"]
    kernel = "/usr/x86_64-w64-mingw32/lib/libkernel32.a"
    options = ["/entry:start", "/subsystem:console", "/nodefaultlib", "/WX"]
    run("lld-link-14", *options, "client.obj", *libraries, kernel, cwd=tmp_path)
    save_model(tmp_path / "modèle.onnx")
    wine("client.exe", cwd=tmp_path)


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    """The package's own, and the plugin's library, built with find_package."""
    folder = tmp_path_factory.mktemp("consumer")
    shutil.copytree(PACKAGE / "share/doc/tenon/examples", folder / "source")
    with (folder / "source/CMakeLists.txt").open("a") as script:
        script.write("add_library(deadband MODULE plugin.c)\n")
        script.write("target_link_libraries(deadband tenon::tenon)\n")
    toolchain = f"--toolchain={REPOSITORY}/cmake/toolchains/windows-x64.cmake"
    only_the_package = f"-Dtenon_DIR={PACKAGE}/lib/cmake/tenon"
    run("cmake", "-S", folder / "source", "-B", folder, "-GNinja", toolchain, only_the_package)
    run("cmake", "--build", folder)
    return folder


def test_the_examples_pass(examples):
    names = {path.stem for path in examples.glob("*.exe")} - {"build_plan", "onnx_infer", "yolov5"}
    assert len(names) > 5
    for name in sorted(names):
        assert wine(examples / f"{name}.exe").endswith("Passed=True\r\n")


@pytest.mark.skipif(not SHARED.is_dir(), reason="no shared/ folder beside the repository")
def test_the_vision_library_finds_what_is_in_a_photo(examples):
    image = Image.open(SHARED / "data/photos/dog-human.jpg")
    frame = np.asarray(image.convert("RGB"))[..., ::-1].tobytes()
    model = SHARED / "data/models/copyleft/yolov5n_fp16.onnx"
    lines = wine(examples / "yolov5.exe", model, *map(str, image.size), input=2 * frame)
    assert re.findall(r"frame (\d): (\w+) 0.4", lines) == [("0", "person"), ("1", "person")]


def test_a_library_is_not_taken_from_the_working_folder_or_the_path(examples, tmp_path):
    node = make_node("Deadband", ["x"], ["y"], domain="example", amount=1.0)
    model = make_model([node], {"x": KIND}, {"y": KIND})
    model.opset_import.add(domain="example", version=1)
    onnx.save(model, tmp_path / "m.onnx")
    for name in ["deadband.dll", "nvcuda.dll"]:
        shutil.copy(examples / "libdeadband.dll", tmp_path / name)
    (got,) = run_model(model, {"x": np.float32([1, 4])}, "--plugin", tmp_path / "deadband.dll")
    assert got.tolist() == [0, 3]

    here = {"cwd": tmp_path, "environment": {"WINEPATH": on_windows(tmp_path)}}
    tenon("inspect", "m.onnx", "--plugin", ".\\deadband.dll", **here)
    refused = tenon("inspect", "m.onnx", "--plugin", "deadband.dll", status=2, **here)
    assert "was not found" in refused.stderr
    assert "no NVIDIA driver was found (nvcuda.dll" in tenon("doctor", **here).stdout


@pytest.mark.parametrize(
    ("variable", "folder", "major"),
    [
        ("CUDA_PATH", "bin", 12),
        ("CUDA_PATH", "bin/x64", 13),
        ("VIRTUAL_ENV", "Lib/site-packages/nvidia/cuda_nvrtc/bin", 12),
        ("VIRTUAL_ENV", "Lib/site-packages/nvidia/cu13/bin/x86_64", 13),
    ],
)
def test_nvrtc_is_looked_for_where_its_installers_put_it(tmp_path, variable, folder, major):
    (tmp_path / folder).mkdir(parents=True)
    source = REPOSITORY / "tests/cross/windows/msvc/nvrtc.c"
    run("clang-14", "--driver-mode=cl", "/Zl", f"/DMAJOR={major}", "/c", "--", source, cwd=tmp_path)
    library = f"/out:{folder}/nvrtc64_{major}0_0.dll"
    run("lld-link-14", "/dll", "/noentry", "nvrtc.obj", library, cwd=tmp_path)
    report = tenon("doctor", environment={variable: on_windows(tmp_path)}).stdout
    assert re.search(rf"NVRTC +{major}\.4", report)


def test_paths_may_be_long_and_have_drives_and_backslashes(tmp_path):
    deep = tmp_path.joinpath(*["глубоко" * 10] * 5)
    save_model(deep / "m.onnx")
    np.save(deep / "x.npy", X)
    plan, out = on_windows(deep / "new/模型.plan"), on_windows(deep / "new/out")
    tenon("build", on_windows(deep / "m.onnx"), "-o", plan)
    tenon("run", plan, "-i", on_windows(deep / "x.npy"), "--output-dir", out)
    assert np.load(deep / "new/out/output_0.npy").tolist() == [11, 18]
    assert sorted(path.name for path in (deep / "new").iterdir()) == ["out", "模型.plan"]


def test_a_weights_location_may_have_backslashes(tmp_path):
    """The path is short, since Wine 8 cannot resolve a long one as Windows does."""
    model = save_model(tmp_path / "m.onnx", "Ω\\weights")
    (tmp_path / "ω").mkdir()
    np.float32([30, 40]).tofile(tmp_path / "ω/weights")
    assert run_model(on_windows(model), {"x": X})[0].tolist() == [31, 38]


@pytest.mark.parametrize(
    ("location", "message"),
    [
        ("..\\weights", "outside the model's folder"),
        ("..\\MODEL-2\\weights", "outside the model's folder"),
        ("{drive_and_folder}\\weights", "relative to the model"),
        ("\\\\?\\{drive_and_folder}\\weights", "relative to the model"),
        ("Z:weights", "relative to the model"),
        ("\\weights", "relative to the model"),
        ("NUL", "it is a device"),
    ],
)
def test_weights_are_read_only_from_under_the_models_folder(tmp_path, location, message):
    (tmp_path / "model-2").mkdir()
    for folder in [tmp_path, tmp_path / "model-2"]:
        (folder / "weights").write_bytes(bytes(8))
    location = location.format(drive_and_folder=on_windows(tmp_path))
    model = save_model(tmp_path / "model/m.onnx", location)
    assert message in tenon("inspect", model, status=2, cwd=tmp_path).stderr


def test_an_output_may_not_be_an_input_in_other_letters(tmp_path):
    save_model(tmp_path / "m.onnx")
    refused = tenon("build", "m.onnx", "-o", "M.ONNX", cwd=tmp_path, status=2)
    assert "would replace the input" in refused.stderr


def test_the_standard_streams_carry_bytes_unchanged(tmp_path):
    model = save_model(tmp_path / "m.onnx")
    x = np.frombuffer(b"\r\n\x1a\x4b" * 2, np.float32)
    np.save(tmp_path / "x.npy", x)
    given = (tmp_path / "x.npy").read_bytes()
    run(TENON, "run", model, "-i", "/dev/stdin", "--output-dir", tmp_path, input=given)
    assert np.array_equal(np.load(tmp_path / "output_0.npy"), x + np.float32([10, 20]))

    tenon("build", model, "-o", tmp_path / "m.plan")
    piped = subprocess.run([TENON, "build", model, "-o", "/dev/stdout"], capture_output=True)
    assert piped.stdout.startswith((tmp_path / "m.plan").read_bytes())
    assert "\r" not in run(TENON, "--help")


def test_wildcards_are_expanded(tmp_path):
    model = onnx.load(save_model(tmp_path / "m.onnx"))
    for name in ["case-é", "case-日"]:
        write_case(tmp_path / name, model, ([X], [X + np.float32([10, 20])]))
    report = json.loads(tenon("check", ".\\c?se-*", "--json", "--jobs", 2, cwd=tmp_path).stdout)
    assert [case["case"] for case in report["cases"]] == [".\\case-é", ".\\case-日"]
    assert report["passed"] == 2
    assert "'none-*' is not a folder" in tenon("check", "none-*", cwd=tmp_path, status=2).stderr


def test_onnxs_node_tests_pass_as_on_linux():
    """By a wildcard, since their names would not fit on a command line of Windows."""
    options = [*nodes.TOLERANCE, "--backend", "cpu", "--level", 0, "--jobs", 2, "--json", "--quiet"]
    cases = json.loads(tenon("check", nodes.FOLDER / "*", *options, status=1).stdout)["cases"]
    assert len(cases) == len(list(nodes.FOLDER.iterdir()))
    surprises = [
        case
        for case in cases
        if not case["passed"]
        and case["status"] != nodes.expected_failure(Path(case["case"]).name)
        and nodes.in_scope(onnx.load(f"{case['case']}/model.onnx").graph)
    ]
    assert surprises == []


def test_check_goes_on_after_a_worker_dies(tmp_path):
    model = onnx.load(save_model(tmp_path / "m.onnx"))
    write_case(tmp_path / ("c" * 80), model, ([X], [X + np.float32([10, 20])]))
    command = [TENON, "check", *["c" * 80] * 120]  # its report overfills the pipe, so it must wait
    process = subprocess.Popen(
        command, stdout=subprocess.PIPE, bufsize=0, pipesize=4096, cwd=tmp_path
    )
    process.stdout.read(1)
    (worker,) = set(programs_working_in(tmp_path)) - {process.pid}
    os.kill(worker, signal.SIGKILL)
    output = process.stdout.read().decode()
    assert process.wait() == 1 and output.endswith("119 passed, 1 failed\n")

"""A throwaway project that has only the two packages (rules K), on each runtime that is at hand."""

import hashlib
import re
import shutil
import zipfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnxruntime
import pytest
from onnx.helper import make_node

from csharp_support import BINDING, HERE, PACKAGES, TOOLS, build, copy_project, dotnet, run
from harness import REPOSITORY, make_model
from vision_support import (
    color_map_model,
    color_model,
    disc_model,
    fixed_model,
    pattern,
    save_image,
    save_model,
    table,
    ultralytics,
    vision,
)

SUITES = ["Acceptance", "Building", "Callbacks", "Inference", "Lifetimes", "VisionTasks"]
NET8, STANDARD = ".NETCoreApp,Version=v8.0", ".NETStandard,Version=v2.0"
MONO_REFERENCES = f"""<Project>
  <PropertyGroup>
    <AutomaticallyUseReferenceAssemblyPackages>false</AutomaticallyUseReferenceAssemblyPackages>
    <FrameworkPathOverride>{TOOLS}/mono/lib/mono/4.7.2-api</FrameworkPathOverride>
  </PropertyGroup>
  <ItemGroup>
    <Reference Include="$(FrameworkPathOverride)/Facades/netstandard.dll" Private="false" />
  </ItemGroup>
</Project>
"""


@dataclass
class Consumer:
    command: list
    api: str

    def run(self, suite, folder, status=0):
        return run(*self.command, suite, cwd=folder, status=status, LC_ALL="C.UTF-8")


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def write_inference_files(folder):
    random = np.random.default_rng(1)
    nodes = [
        make_node("Conv", ["画像", "kernel"], ["logits"]),
        make_node("Softmax", ["logits"], ["scores"], axis=1),
        make_node("ArgMax", ["logits"], ["best"], axis=1),
    ]
    model = make_model(
        nodes,
        {"画像": ("float32", ["batch", 3, 8, 8])},
        {"scores": ("float32", ["batch", 4, 6, 6]), "best": ("int64", ["batch", 1, 6, 6])},
        {"kernel": random.standard_normal((4, 3, 3, 3), np.float32)},
    )
    path = save_model(folder / "modèle 模型.onnx", model, note="ünï")
    images = random.standard_normal((2, 3, 8, 8), np.float32)
    outputs = onnxruntime.InferenceSession(path).run(None, {"画像": images})
    for name, array in zip(["input", "scores", "best"], [images, *outputs], strict=True):
        array.tofile(folder / f"{name}.bin")


def write_vision_files(folder):
    pixels = pattern(128, 64)
    pixels.tofile(folder / "photo.rgb")
    save_image(folder / "photo.png", pixels)
    color_model(folder / "cls.onnx")
    color_map_model(folder / "sem.onnx")
    disc_model(folder / "seg.onnx")
    boxes = [[20, 30, 10, 10, 0.9, 0.1], [40, 34, 16, 8, 0.1, 0.6]]
    for name, task, extra, more in [
        ("det", "detect", [], {}),
        ("obb", "obb", [0.5], {}),
        ("pose", "pose", [18, 28, 0.75, 22, 33, 0.5], {"kpt_shape": [2, 3]}),
    ]:
        outputs = {"output0": table([box + extra for box in boxes])}
        fixed_model(folder / f"{name}.onnx", outputs, **ultralytics(task, ["cat", "狗"], **more))


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    write_inference_files(folder)
    write_vision_files(folder)
    shutil.copy(REPOSITORY / "tests/compat/1.0/timings", folder)
    return folder


@pytest.fixture(scope="module")
def output(tmp_path_factory):
    """The consumer, built for .NET 8 on Linux."""
    return build(copy_project("consumer", tmp_path_factory.mktemp("net8")))


@pytest.fixture(scope="module")
def net8(output):
    return Consumer([BINDING / "dotnet.sh", output / "Consumer.dll"], NET8)


def write_system_memory(feed):
    """Stands in for the package that .NET Framework needs, with the SDK's copies."""
    folder = Path(re.search(r"Base Path:\s*(.*)", dotnet("--info"))[1])
    assemblies = ["Memory", "Buffers", "Numerics.Vectors", "Runtime.CompilerServices.Unsafe"]
    with zipfile.ZipFile(feed / "System.Memory.4.5.5.nupkg", "w") as package:
        package.writestr(
            "System.Memory.nuspec",
            "<package><metadata><id>System.Memory</id><version>4.5.5</version>"
            "<authors>-</authors><description>-</description></metadata></package>",
        )
        for name in (f"System.{assembly}.dll" for assembly in assemblies):
            package.write(
                folder / "Sdks/Microsoft.NET.Sdk/tools/net472" / name, f"lib/net472/{name}"
            )


@pytest.fixture(scope="module")
def mono(tmp_path_factory):
    """Built for .NET Framework 4.7.2, which takes the netstandard2.0 assembly."""
    project = copy_project("consumer", tmp_path_factory.mktemp("net472"))
    write_system_memory(project.parent / "feed")
    (project / "Directory.Build.props").write_text(MONO_REFERENCES)
    built = build(project, "Framework=net472")
    return Consumer([TOOLS / "mono/bin/mono", built / "Consumer.exe"], STANDARD)


@pytest.fixture(scope="module")
def windows_output(tmp_path_factory):
    """The consumer, built with the package for Windows."""
    return build(copy_project("consumer", tmp_path_factory.mktemp("windows")), "Rid=win-x64")


@pytest.fixture(scope="module")
def wine(windows_output):
    """On .NET 10 for Windows, since Wine 8 does not survive .NET 8's way of catching exceptions."""
    (host,) = TOOLS.glob("dotnet-windows/**/dotnet.exe")
    return Consumer(
        ["wine", host, "--roll-forward", "Major", windows_output / "Consumer.dll"], NET8
    )


@pytest.fixture(scope="module", params=["net8", "mono", "wine"])
def consumer(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize("suite", SUITES)
def test_every_case_passes(consumer, suite, files):
    printed = consumer.run(suite, files)
    assert f" Api={consumer.api} " in printed
    cases = re.findall(r"public static void (\w+)", (HERE / f"consumer/{suite}.cs").read_text())
    assert sorted(re.findall(r"Case=(\w+) Ok=True", printed)) == sorted(["Environment", *cases])
    assert printed.splitlines()[-1] == "Passed=True"


def test_vision_gives_the_commands_results(consumer, files):
    printed = consumer.run("VisionTasks", files)
    fields = ["class_id", "score", "box", "corners", "keypoints", "mask_pixels", "pixels"]
    for task in ["cls", "det", "obb", "pose", "seg", "sem"]:
        (line,) = vision(files / f"{task}.onnx", files / "photo.png")
        found = re.findall(rf"Task={task} Label=(\S+) Numbers=(\S+)", printed)
        assert len(found) > 1
        for expected, (label, numbers) in zip(line["results"], found, strict=True):
            assert label == expected["label"]
            values = np.concatenate([np.ravel(expected[f]) for f in fields if f in expected])
            assert [float(n) for n in numbers.split(",")] == pytest.approx(values, abs=0.006)


@pytest.mark.parametrize(
    ("fixture", "rid", "library"),
    [("output", "linux-x64", "lib{}.so"), ("windows_output", "win-x64", "{}.dll")],
)
def test_the_consumer_took_the_two_packages_unchanged(request, fixture, rid, library):
    """K2, K3, K5."""
    output = request.getfixturevalue(fixture)
    taken = sorted(folder.name for folder in (output.parent / "cache").iterdir())
    assert taken == ["tenon", f"tenon.native.{rid}"]
    with zipfile.ZipFile(next(PACKAGES.glob(f"Tenon.Native.{rid}.*.nupkg"))) as package:
        for stem in ["tenon", "tenon_vision"]:
            name = f"runtimes/{rid}/native/{library.format(stem)}"
            assert sha256(package.read(name)) == sha256((output / name).read_bytes())


def test_each_package_has_its_checksum_and_no_nvidia_binary(output):
    """K6, K7."""
    names = [path.name for path in output.rglob("*")]
    for path in PACKAGES.glob("*.nupkg"):
        assert Path(f"{path}.sha256").read_text().split() == [sha256(path.read_bytes()), path.name]
        with zipfile.ZipFile(path) as package:
            names += package.namelist()
    assert "lib/netstandard2.0/Tenon.Managed.xml" in names
    assert not re.search(r"nvinfer|nvonnxparser|cudnn|cudart|nvrtc|cublas|cuda\b", " ".join(names))


@pytest.fixture
def damaged(output, tmp_path):
    """A copy of the consumer whose libtenon.so is gone, and the place where it was."""
    shutil.copytree(output, tmp_path / "output")
    library = tmp_path / "output/runtimes/linux-x64/native/libtenon.so"
    library.unlink()
    return Consumer([BINDING / "dotnet.sh", tmp_path / "output/Consumer.dll"], NET8), library


def test_a_missing_library_names_its_package(damaged, files):
    printed = damaged[0].run("Acceptance", files, status=1)
    assert "Add the package Tenon.Native.linux-x64." in printed
    assert printed.endswith("Passed=False\n")


def test_a_library_of_another_version_stops_the_program_first(damaged, files, tmp_path):
    """V2. This library has no function that makes an object."""
    consumer, library = damaged
    (tmp_path / "other.c").write_text(
        "int tn_check_version(int version) { return 4; }\n"
        'const char *tn_last_error(void) { return "this is Tenon 2.0"; }\n'
    )
    run("cc", "-shared", "-fPIC", tmp_path / "other.c", "-o", library)
    assert "TenonException: this is Tenon 2.0" in consumer.run("Acceptance", files, status=1)


def test_the_manuals_code_runs(tmp_path):
    page = (REPOSITORY / "docs/csharp.md").read_text()
    blocks = re.findall(r"^```csharp\n(.*?)^```", page, re.M | re.S)
    project = copy_project("consumer", tmp_path)
    for source in set(project.glob("*.cs")) - {project / "Expect.cs"}:
        source.unlink()
    (project / "Manual.cs").write_text(
        "using Tenon.Vision;\n"
        "float[] pixels = new float[3 * 224 * 224];\n"
        "byte[] bgr = new byte[3 * 1280 * 720];\n" + "".join(f"{{\n{code}}}\n" for code in blocks)
    )
    model = make_model(
        [make_node("ReduceMean", ["images"], ["scores"], "mean", axes=[2, 3], keepdims=0)],
        {"images": ("float32", ["n", 3, 224, 224])},
        {"scores": ("float32", ["n", 3])},
    )
    save_model(tmp_path / "model.onnx", model)
    outputs = {"output0": table([[20, 30, 10, 10, 0.9]])}
    fixed_model(tmp_path / "yolo11n.onnx", outputs, **ultralytics("detect", ["cat"]))
    printed = dotnet(build(project) / "Consumer.dll", cwd=tmp_path, LC_ALL="C.UTF-8")
    assert printed.startswith("cat 0.90 at Box { Left = 300,") and "\nmean " in printed

"""docs/guide.md: its commands run, and its C is the examples' own."""

import os
import re
import socket
import subprocess

from harness import REPOSITORY, TENON
from test_models import narrow_resnet
from vision_support import fixed_model, pattern, save_image, save_model, table

GUIDE = (REPOSITORY / "docs/guide.md").read_text()


def blocks(kind):
    """A block of commands that is marked `sh setup` or `sh gpu` is not of the kind `sh`."""
    return re.findall(rf"^```{kind}\n(.*?)^```", GUIDE, re.M | re.S)


def write_stand_ins(folder):
    """What `make demo` and YOLOv5's export leave, but small."""
    save_model(folder / "resnet18.onnx", narrow_resnet(batch="batch"))
    (folder / "labels.txt").write_text("".join(f"class {i}\n" for i in range(10)))
    save_image(folder / "cat.png", pattern())
    boxes = table([[20, 30, 10, 10, 0.9, 0.9, 0.1]], count=3 * 84).transpose(0, 2, 1)
    fixed_model(folder / "yolov5n.onnx", {"output0": boxes}, names=["cat", "dog"])


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def test_the_commands_run(tmp_path):
    write_stand_ins(tmp_path)
    commands = "".join(blocks("sh")).replace("8000", str(free_port()))
    programs = [TENON.parent, TENON.parents[1] / "examples", os.environ["PATH"]]
    process = subprocess.run(
        ["bash", "-euxo", "pipefail", "-c", f"trap 'jobs -p | xargs -r kill' EXIT\n{commands}"],
        cwd=tmp_path,
        env=os.environ | {"PATH": os.pathsep.join(map(str, programs)), "no_proxy": "*"},
        capture_output=True,
        encoding="utf-8",
        timeout=900,
    )
    assert process.returncode == 0, process.stdout[-2000:] + process.stderr[-4000:]
    assert "frame 0: cat 0.81" in process.stdout
    assert re.search(r'"label": ?"class \d"', process.stdout)


def test_the_c_is_taken_from_the_examples():
    examples = [" ".join(path.read_text().split()) for path in REPOSITORY.glob("examples/*.c")]
    excerpts = [part for block in blocks("c") for part in block.split("// ...")]
    assert excerpts
    for excerpt in excerpts:
        assert any(" ".join(excerpt.split()) in example for example in examples), excerpt

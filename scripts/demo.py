"""Classifies a photo with a trained ResNet-18.

usage: demo.py FOLDER

Fetches the weights (timm, Apache-2.0), ImageNet's class names and a CC0 photo (Stefan van der
Walt's cat, from scikit-image), each pinned by SHA-256, and keeps them in FOLDER. Its publisher has
no ONNX file of this model, so one is made from the weights. $TENON names the program.
"""

import hashlib
import json
import os
import shlex
import subprocess
import sys
import tempfile
import urllib.request
import zipfile
from collections.abc import Callable
from pathlib import Path

import onnx

import resnet

HUB = os.environ.get("HF_ENDPOINT", "https://huggingface.co")
WEIGHTS = "timm/resnet18.a1_in1k/resolve/491b427b45c94c7fb0e78b5474cc919aff584bbf/model.safetensors"
CLASSES = "microsoft/resnet-50/resolve/34c2154c194f829b11125337b98c8f5f9965ff19/config.json"
SHA256 = {
    "resnet18.safetensors": "80c49dee3da4822c009c5a7fe591e9223c5a2cfcf95a4067ca4dfb5a7b89c612",
    "imagenet.json": "a1be0f56d516d0b55f9844ce0fbfe5fb359195cba6c6c102d41ae6c202c84d5e",
    "cat.png": "596aa1e7cb875eb79f437e310381d26b338a81c2da23439704a73c4651e8c4bb",
}


def from_hub(name: str) -> bytes:
    print(f"Downloading {HUB}/{name}", flush=True)
    with urllib.request.urlopen(f"{HUB}/{name}", timeout=120) as response:
        return response.read()


def from_scikit_image(name: str) -> bytes:
    print(f"Downloading the scikit-image package, for its photo {name}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        options = ["--quiet", "--disable-pip-version-check", "--no-deps", "--only-binary=:all:"]
        pip = [sys.executable, "-m", "pip", "download", *options, "--dest", folder]
        subprocess.run([*pip, "scikit-image>=0.22,<0.26"], check=True)
        with zipfile.ZipFile(next(Path(folder).glob("*.whl"))) as wheel:
            return wheel.read(f"skimage/data/{name}")


def obtain(path: Path, fetch: Callable[[], bytes]) -> bytes:
    """The file's contents, fetched unless a sound copy is there already."""
    wanted = SHA256[path.name]
    if path.exists() and hashlib.sha256(kept := path.read_bytes()).hexdigest() == wanted:
        return kept
    try:
        data = fetch()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Cannot download {path.name}: {error}")
    if hashlib.sha256(data).hexdigest() != wanted:
        sys.exit(f"The download of {path.name} is not the pinned file: its SHA-256 differs.")
    path.write_bytes(data)
    return data


def main() -> int:
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    model, labels, photo = folder / "resnet18.onnx", folder / "labels.txt", folder / "cat.png"
    weights = obtain(folder / "resnet18.safetensors", lambda: from_hub(WEIGHTS))
    classes = json.loads(obtain(folder / "imagenet.json", lambda: from_hub(CLASSES)))["id2label"]
    obtain(photo, lambda: from_scikit_image("chelsea.png"))
    onnx.save(resnet.make_model(resnet.read_safetensors(weights)), model)
    labels.write_text("".join(f"{classes[str(i)].split(',')[0]}\n" for i in range(len(classes))))

    picture = folder / "result.png"
    command = [os.path.relpath(os.environ["TENON"]), "vision", str(model), str(photo)]
    command += ["--task", "cls", "--labels", str(labels), "--visualization", str(picture)]
    command += ["--classification-score-mode", "probabilities", "--top-k", "5"]
    command += ["--mean", "0.485,0.456,0.406", "--std", "0.229,0.224,0.225"]
    print(f"\n$ {shlex.join(command)}", flush=True)
    status = subprocess.run(command).returncode
    if status == 0:
        print(f"\nThe picture is {picture}")
    return status


if __name__ == "__main__":
    sys.exit(main())

"""Downloads files that are pinned by SHA-256, and keeps them."""

import functools
import hashlib
import io
import os
import subprocess
import sys
import tempfile
import urllib.request
import zipfile
from collections.abc import Callable
from pathlib import Path

HUB = os.environ.get("HF_ENDPOINT", "https://huggingface.co")
# Those of scikit-image that are everyday scenes.
PHOTOS = {
    "astronaut.png": "88431cd9653ccd539741b555fb0a46b61558b301d4110412b5bc28b5e3ea6cb5",
    "camera.png": "b0793d2adda0fa6ae899c03989482bff9a42d3d5690fc7e3648f2795d730c23a",
    "chelsea.png": "596aa1e7cb875eb79f437e310381d26b338a81c2da23439704a73c4651e8c4bb",
    "coffee.png": "cc02f8ca188b167c775a7101b5d767d1e71792cf762c33d6fa15a4599b5a8de7",
    "motorcycle_left.png": "db18e9c4157617403c3537a6ba355dfeafe9a7eabb6b9b94cb33f6525dd49179",
    "rocket.jpg": "c2dd0de7c538df8d111e479619b129464d0269d0ae5fd18ca91d33a7fdfea95c",
}


def obtain(path: Path, sha256: str, download: Callable[[], bytes]) -> bytes:
    """The file's contents, downloaded unless a sound copy is there already."""
    if path.exists() and hashlib.sha256(kept := path.read_bytes()).hexdigest() == sha256:
        return kept
    try:
        data = download()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Cannot download {path.name}: {error}")
    if hashlib.sha256(data).hexdigest() != sha256:
        sys.exit(f"The download of {path.name} is not the pinned file: its SHA-256 differs.")
    path.write_bytes(data)
    return data


def from_hub(path: Path, name: str, sha256: str) -> bytes:
    def download() -> bytes:
        print(f"Downloading {HUB}/{name}", flush=True)
        with urllib.request.urlopen(f"{HUB}/{name}", timeout=120) as response:
            return response.read()

    return obtain(path, sha256, download)


@functools.cache
def scikit_image() -> zipfile.ZipFile:
    print("Downloading the scikit-image package, for its photos", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        options = ["--quiet", "--disable-pip-version-check", "--no-deps", "--only-binary=:all:"]
        pip = [sys.executable, "-m", "pip", "download", *options, "--dest", folder]
        subprocess.run([*pip, "scikit-image>=0.22,<0.26"], check=True)
        return zipfile.ZipFile(io.BytesIO(next(Path(folder).glob("*.whl")).read_bytes()))


def from_scikit_image(path: Path, name: str) -> bytes:
    return obtain(path, PHOTOS[name], lambda: scikit_image().read(f"skimage/data/{name}"))

"""Times `tenon vision` beside Ultralytics, from JPEG files to JSON lines, with YOLOv8n at 640.

The peer runs on ONNX Runtime in FP32 on the CPU, and on PyTorch in FP16 on a GPU, where Tenon uses
FP16 too. Tenon's time is that of its whole process, from a plan; the peer is loaded and warm.
$TENON names the program.
"""

import argparse
import json
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from program import TENON
from vision_models import Model, export, model_class, seeded_model

SIZE = 640


def tenon(*arguments: object) -> None:
    subprocess.run([TENON, *map(str, arguments), "--quiet"], stdout=subprocess.DEVNULL, check=True)


def fill_folder(folder: Path, photos: list[Path], count: int) -> Path:
    folder.mkdir()
    for number in range(count):
        target = folder / f"{number:06}.jpg"
        if number < len(photos):
            shutil.copyfile(photos[number], target)
        else:
            target.hardlink_to(folder / f"{number % len(photos):06}.jpg")
    return folder


def time_tenon(model: Path, folder: Path, backend: str, batch: int) -> float:
    plan, precision = model.with_suffix(".plan"), "fp16" if backend == "cuda" else "fp32"
    options = ["--backend", backend, "--precision", precision, "--batch", batch]
    tenon("build", model, "-o", plan, *options)
    start = time.perf_counter()
    tenon("vision", plan, folder, "--output-json", model.with_suffix(".json"))
    return time.perf_counter() - start


def time_peer(peer: Model, folder: Path, backend: str, batch: int) -> float:
    options: dict[str, object] = {"batch": batch, "imgsz": SIZE, "stream": True, "verbose": False}
    options |= {"device": 0, "half": True} if backend == "cuda" else {"device": "cpu"}
    warming = peer.predict(folder, **options)
    for _ in range(3 * batch):
        next(warming)
    warming.close()
    start = time.perf_counter()
    with folder.with_suffix(".json").open("w") as lines:
        for result in peer.predict(folder, **options):
            print(json.dumps(result.summary()), file=lines)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="a folder of JPEGs, repeated to make the count")
    parser.add_argument("--backend", choices=["cpu", "cuda"], default="cpu")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--batches", type=int, nargs="+", default=[1, 8])
    given = parser.parse_args()
    photos = sorted(given.photos.glob("*.jpg"))
    if not photos:
        parser.error(f"there is no .jpg file in '{given.photos}'")
    with tempfile.TemporaryDirectory() as scratch:
        folder = fill_folder(Path(scratch) / "photos", photos, given.count)
        wrapper = seeded_model("yolov8n", photos[0], SIZE, share=0.001)
        best = {"tenon": 0.0, "peer": 0.0}
        for batch in given.batches:
            model = export(wrapper, Path(scratch) / f"batch{batch}.onnx", SIZE, batch=batch)
            peer = wrapper if given.backend == "cuda" else model_class("yolov8n")(str(model))
            rates = {
                "tenon": given.count / time_tenon(model, folder, given.backend, batch),
                "peer": given.count / time_peer(peer, folder, given.backend, batch),
            }
            best = {name: max(best[name], rate) for name, rate in rates.items()}
            figures = ", ".join(f"{name} {rate:.1f}" for name, rate in rates.items())
            print(f"batch {batch}: {figures} images a second", flush=True)
    print(f"at the best batch of each: {best['tenon'] / best['peer']:.2f} times")


if __name__ == "__main__":
    main()

"""Classifies a photo with a trained ResNet-18.

usage: demo.py FOLDER

Fetches the weights (timm, Apache-2.0), ImageNet's class names and a CC0 photo (Stefan van der
Walt's cat, from scikit-image), each pinned by SHA-256, and keeps them in FOLDER. Its publisher has
no ONNX file of this model, so one is made from the weights. $TENON names the program.
"""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import onnx

import fetch
import resnet

WEIGHTS = "timm/resnet18.a1_in1k/resolve/491b427b45c94c7fb0e78b5474cc919aff584bbf/model.safetensors"
CLASSES = "microsoft/resnet-50/resolve/34c2154c194f829b11125337b98c8f5f9965ff19/config.json"
WEIGHTS_SHA256 = "80c49dee3da4822c009c5a7fe591e9223c5a2cfcf95a4067ca4dfb5a7b89c612"
CLASSES_SHA256 = "a1be0f56d516d0b55f9844ce0fbfe5fb359195cba6c6c102d41ae6c202c84d5e"


def main() -> int:
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    model, labels, photo = folder / "resnet18.onnx", folder / "labels.txt", folder / "cat.png"
    weights = fetch.from_hub(folder / "resnet18.safetensors", WEIGHTS, WEIGHTS_SHA256)
    config = fetch.from_hub(folder / "imagenet.json", CLASSES, CLASSES_SHA256)
    classes = json.loads(config)["id2label"]
    fetch.from_scikit_image(photo, "chelsea.png")
    onnx.save(resnet.make_model(resnet.read_safetensors(weights), batch="batch"), model)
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

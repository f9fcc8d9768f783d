"""Compares Tenon's decoders with Ultralytics' own post-processing, on the same output tensors.

usage: vision_agreement.py PHOTO FOLDER [CASE...]

A case is an exported ONNX file, or an architecture's name, perhaps with +nms or +end2end for that
export. Those get seeded weights, and are kept in FOLDER. $TENON names the program.

Take a 4:3 photo. Where the letterbox does not end on a cell of the prototypes, Ultralytics
interpolates masks twice, which smooths the seeded weights' noisy ones past the limit.
"""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
import torch
from PIL import Image
from pycocotools import mask as coco_mask

from program import tenon
from vision_models import Results, export, model_class, seeded_model

SIZE = 256
TASKS = ["", "-seg", "-pose", "-obb", "-cls"]
CASES = [
    *["yolov5n", "yolov10n", "rtdetr-l"],
    *(f"{family}{task}" for family in ("yolov8n", "yolo11n", "yolo26n") for task in TASKS),
    *(f"yolov8n{task}+nms" for task in TASKS[:3]),  # ONNX Runtime refuses its obb export
    *(f"yolo26n{task}+end2end" for task in TASKS[:4]),
    "yolov10n+end2end",
]
EXPORTS = {"": {}, "nms": {"nms": True}, "end2end": {"nms": False}}
# The most disagreement, as one minus an IoU, a difference of scores or a distance in pixels.
LIMITS = {"count": 0, "class": 0, "score": 0.01, "box": 0.005, "mask": 0.01, "points": 5}


def run_tenon(model: Path, photo: Path, dump: Path) -> list[dict[str, Any]]:
    options = ["--dump", dump] + ["--output-coco", dump / "coco.json"] * ("seg" in model.name)
    return tenon("vision", model, photo, *options)["results"]


def run_ultralytics(model: Path, photo: Path, dump: Path) -> Results:
    pixels = np.asarray(Image.open(photo).convert("RGB"))[..., ::-1].copy()
    wrapper = model_class(model.name)(str(model))
    wrapper.predict(pixels, retina_masks=True)  # sets up its predictor
    outputs = [torch.from_numpy(np.load(path)) for path in sorted(dump.glob("output_*.npy"))]
    tensor = torch.from_numpy(np.load(dump / "input.npy"))
    with torch.inference_mode():
        return wrapper.predictor.postprocess(
            outputs if outputs[1:] else outputs[0], tensor, [pixels]
        )[0]


def box_iou(first: np.ndarray, second: np.ndarray) -> float:
    sides = np.minimum(first[2:], second[2:]) - np.maximum(first[:2], second[:2])
    shared = np.prod(sides.clip(0))
    either = sum(np.prod(np.subtract(box[2:], box[:2])) for box in (first, second)) - shared
    return float(shared / either) if either else 1.0


def mask_error(dump: Path, ours: list[dict[str, Any]], theirs: Results) -> float:
    """Over all the masks together, since seeded weights give some of a few pixels."""
    results = json.loads((dump / "coco.json").read_text())
    encoded = [result["segmentation"] for result in results]
    shared = either = 0
    for result, wanted in zip(ours, theirs.masks.data.numpy() > 0, strict=True):
        found = coco_mask.decode(encoded[result["index"]]) > 0
        shared, either = shared + (found & wanted).sum(), either + (found | wanted).sum()
    return float(1 - shared / either)


def differences(ours: list[dict[str, Any]], theirs: Results, dump: Path) -> dict[str, float]:
    if theirs.probs is not None:
        classes, scores = theirs.probs.top5, theirs.probs.top5conf
    else:
        objects = theirs.obb if theirs.obb is not None else theirs.boxes
        classes, scores = objects.cls, objects.conf
    if len(ours) != len(classes) or not ours:
        return {"count": max(abs(len(ours) - len(classes)), 1)}

    def largest(key: str, wanted: object) -> float:
        return float(np.abs(np.array([result[key] for result in ours]) - np.asarray(wanted)).max())

    found = {"class": largest("class_id", classes), "score": largest("score", scores)}
    if theirs.obb is not None:  # the two begin at different corners
        corners = np.array([result["corners"] for result in ours])[:, :, None]
        found["points"] = np.abs(corners - theirs.obb.xyxyxyxy.numpy()[:, None]).max(3).min(2).max()
    elif theirs.probs is None:
        limits = np.tile(theirs.orig_shape[::-1], 2)  # its RT-DETR boxes are not clipped
        pairs = zip(ours, theirs.boxes.xyxy.numpy().clip(0, limits), strict=True)
        found["box"] = max(1 - box_iou(np.array(result["box"]), box) for result, box in pairs)
    if theirs.keypoints is not None:  # and its keypoints are
        points = np.array([result["keypoints"] for result in ours])[..., :2]
        points = points.clip(0, theirs.orig_shape[::-1])
        found["points"] = np.abs(points - theirs.keypoints.xy.numpy()).max()
    if theirs.masks is not None:
        found["mask"] = mask_error(dump, ours, theirs)
    return found


def check(case: str, photo: Path, folder: Path) -> bool:
    model = Path(case) if case.endswith(".onnx") else folder / f"{case}.onnx"
    dump = folder / model.stem
    if not model.exists():
        name, _, variant = case.partition("+")
        export(seeded_model(name, photo, SIZE), model, SIZE, **EXPORTS[variant])
    results = [
        {**result, "index": index} for index, result in enumerate(run_tenon(model, photo, dump))
    ]
    ours = [result for result in results if result.get("mask_pixels") != 0]  # it drops empty masks
    found = differences(ours, run_ultralytics(model, photo, dump), dump)
    passed = all(value <= LIMITS[key] for key, value in found.items())
    figures = " ".join(f"{key}={value:.2g}" for key, value in found.items())
    verdict = "agrees" if passed else "DIFFERS"
    print(f"{model.stem:22} {verdict}  results={len(ours)} {figures}", flush=True)
    return passed


def main() -> int:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    photo, folder = Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    outcomes = [check(case, photo, folder) for case in sys.argv[3:] or CASES]
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())

"""Ultralytics' architectures with seeded weights that find things, for measuring `tenon vision`.

Ultralytics is a measuring tool here: nothing of Tenon's depends on it.
"""

import os
from pathlib import Path

os.environ.update(YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false", YOLO_VERBOSE="false")

import numpy as np
import torch
import ultralytics
from PIL import Image
from ultralytics.data.augment import LetterBox
from ultralytics.engine.model import Model
from ultralytics.engine.results import Results

__all__ = ["Model", "Results", "export", "model_class", "seeded_model"]


def model_class(name: str) -> type[Model]:
    return ultralytics.RTDETR if name.startswith("rtdetr") else ultralytics.YOLO


def letterboxed(photo: Path, size: int) -> torch.Tensor:
    padded = LetterBox((size, size))(image=np.asarray(Image.open(photo).convert("RGB")))
    return torch.from_numpy(padded / np.float32(255)).permute(2, 0, 1)[None]


def seeded_model(name: str, photo: Path, size: int, share: float = 0.05) -> Model:
    """The architecture `name`, set so that about `share` of its boxes pass 0.25 on `photo`."""
    torch.manual_seed(0)
    wrapper = model_class(name)(f"{name}.yaml")
    network, image = wrapper.model.eval(), letterboxed(photo, size)
    for layer in network.modules():
        if isinstance(layer, torch.nn.BatchNorm2d):  # keeps the activations from fading with depth
            layer.momentum = 1.0
            layer.weight.data[:], layer.bias.data[:] = 0.5, 1.0  # near linear, so not chaotic
            layer.train()
    with torch.no_grad():
        network(torch.cat([image, image.flip(3)]))

    def spread_scores(layer: torch.nn.Module, _: object, logits: torch.Tensor) -> None:
        by_class = logits.movedim(1, -1) if isinstance(layer, torch.nn.Conv2d) else logits
        raw = (by_class - layer.bias).flatten(0, -2)
        centre, spread = raw.mean(0), raw.std(0)
        layer.weight.movedim(0, -1).div_(spread)
        cut = ((raw - centre) / spread).amax(1).quantile(1 - share)
        layer.bias[:] = -1.1 - cut - centre / spread

    head = network.eval().model[-1]
    branches = [*(getattr(head, "cv3", None) or []), *getattr(head, "one2one_cv3", [])]
    scorers = [branch[-1] for branch in branches] + list(getattr(head, "dec_score_head", []))
    hooks = [scorer.register_forward_hook(spread_scores) for scorer in scorers]
    with torch.no_grad():
        network(image)
    for hook in hooks:
        hook.remove()
    return wrapper


def export(wrapper: Model, target: Path, size: int, **options: object) -> Path:
    wrapper.model.pt_path = str(target.with_suffix(".pt"))  # decides where the export goes
    exported = wrapper.export(format="onnx", imgsz=size, simplify=False, opset=17, **options)
    return Path(exported).replace(target)

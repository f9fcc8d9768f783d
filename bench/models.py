"""The benchmark models: real architectures with seeded weights, and their ONNX export.

usage: models.py FOLDER NAME[:BATCH]...

The weights are random, so these models measure speed and numerical agreement, never accuracy.
Batch-norm statistics are fitted to the input, which keeps activations at a trained net's scale.
A name is a torchvision classifier's, `lraspp`, an Ultralytics architecture's, `minilm` (128 tokens)
or `gemmN`, a product of square matrices of side N.
"""

import os
import sys
import warnings
from pathlib import Path

import torch
import torchvision
from torch import nn

Inputs = dict[str, torch.Tensor]


class Pick(nn.Module):
    """Exposes one entry of a model's dict output."""

    def __init__(self, model: nn.Module, key: str) -> None:
        super().__init__()
        self.model, self.key = model, key

    def forward(self, *inputs: torch.Tensor) -> torch.Tensor:
        return self.model(*inputs)[self.key]


def example(name: str, batch: int) -> Inputs:
    if name == "minilm":
        tokens = torch.randint(1000, (batch, 128))
        return {
            "input_ids": tokens,
            "attention_mask": torch.ones_like(tokens),
            "token_type_ids": torch.zeros_like(tokens),
        }
    if name.startswith("gemm"):
        return {"matrix": torch.randn(batch * int(name[4:]), int(name[4:]))}
    side = 640 if name.startswith("yolo") else 320 if name == "lraspp" else 224
    return {"images": torch.randn(batch, 3, side, side)}


def yolo(name: str) -> nn.Module:
    os.environ["YOLO_OFFLINE"] = "true"  # no connectivity check, no telemetry
    from ultralytics import YOLO

    model = YOLO(f"{name}.yaml").model
    head = model.model[-1]
    head.export, head.format = True, "onnx"
    for branch in head.cv3:  # the stock bias pins every score under 0.001
        nn.init.normal_(branch[-1].weight, std=0.3)
        nn.init.constant_(branch[-1].bias, -2.0)
    return model


def minilm() -> nn.Module:
    from transformers import BertConfig, BertModel

    config = BertConfig(
        hidden_size=384, num_hidden_layers=6, num_attention_heads=12, intermediate_size=1536
    )
    return Pick(BertModel(config, add_pooling_layer=False), "last_hidden_state")


def architecture(name: str) -> nn.Module:
    if name == "lraspp":
        make = torchvision.models.segmentation.lraspp_mobilenet_v3_large
        return Pick(make(weights=None, weights_backbone=None, num_classes=21), "out")
    if name == "minilm":
        return minilm()
    if name.startswith("yolo"):
        return yolo(name)
    if name.startswith("gemm"):
        return nn.Linear(int(name[4:]), int(name[4:]), bias=False)
    model = torchvision.models.get_model(name, weights=None)
    if name.startswith("vit"):
        nn.init.normal_(model.heads.head.weight, std=0.02)  # torchvision starts it at zero
    return model


def build(name: str) -> nn.Module:
    torch.manual_seed(0)
    model = architecture(name).eval()
    norms = [module for module in model.modules() if isinstance(module, nn.BatchNorm2d)]
    for norm in norms:
        nn.init.uniform_(norm.weight, 0.3, 0.7)
        nn.init.normal_(norm.bias, 0.3, 0.3)
        norm.momentum = 1.0
        norm.train()
    if norms:
        with torch.no_grad():
            model(*example(name, 4).values())
    model.eval().requires_grad_(False)
    return model.fuse(verbose=False) if name.startswith("yolo") else model


def export(name: str, batch: int, folder: Path) -> Path:
    path = folder / f"{name}-b{batch}.onnx"
    unfinished = path.with_suffix(".part")
    inputs = example(name, batch)
    torch.backends.mha.set_fastpath_enabled(False)  # the fused operator has no ONNX form
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # tracing warns of every Python condition
        torch.onnx.export(
            build(name),
            tuple(inputs.values()),
            unfinished,
            input_names=list(inputs),
            output_names=["output0"],
            opset_version=17,
            dynamo=False,
        )
    return unfinished.replace(path)


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for word in sys.argv[2:]:
        name, _, batch = word.partition(":")
        print(export(name, int(batch or 1), folder))


if __name__ == "__main__":
    main()

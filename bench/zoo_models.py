"""The architectures of the zoo, with seeded weights, and the inputs to try them on.

`small` keeps each one's operators and its dynamic axes, but has fewer and narrower layers.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import torch
import torchvision
import transformers
from torch import nn

import models
from models import Inputs


@dataclass
class Subject:
    model: nn.Module
    feeds: list[Inputs]  # the first is the one to trace with
    dynamic: dict[str, dict[int, str]] = field(default_factory=dict)


class Call(nn.Module):
    """Gives a model the flat inputs and outputs that ONNX has."""

    def __init__(self, model: nn.Module, function: Callable[..., Any]) -> None:
        super().__init__()
        self.model, self.function = model, function

    def forward(self, *inputs: torch.Tensor) -> object:
        return self.function(self.model, *inputs)


def images(*shapes: tuple[int, int, int]) -> list[Inputs]:
    return [{"images": torch.rand(batch, 3, height, width)} for batch, height, width in shapes]


def fit_norms(model: nn.Module, run: Callable[[], object]) -> None:
    """Fits batch norms, frozen ones too, to an input. That keeps activations at a trained scale."""

    def fit(norm: nn.Module, inputs: tuple[torch.Tensor]) -> None:
        norm.running_mean.copy_(inputs[0].mean((0, 2, 3)))
        norm.running_var.copy_(inputs[0].var((0, 2, 3), correction=0) + 0.01)
        norm.weight.uniform_(0.3, 0.7)
        norm.bias.normal_(0.3, 0.3)

    model.eval().requires_grad_(False)
    norms = [module for module in model.modules() if hasattr(module, "running_var")]
    hooks = [norm.register_forward_pre_hook(fit) for norm in norms]
    run()
    for hook in hooks:
        hook.remove()


def minilm(small: bool) -> Subject:
    config = transformers.BertConfig(
        vocab_size=1000 if small else 30522,
        hidden_size=384,
        num_hidden_layers=2 if small else 6,
        num_attention_heads=12,
        intermediate_size=1536,
    )

    def tokens(batch: int, length: int) -> Inputs:
        ids = torch.randint(1000, (batch, length))
        mask = torch.arange(length) <= torch.randint(length, (batch, 1))
        return {"input_ids": ids, "attention_mask": mask.long(), "token_type_ids": ids % 2}

    sizes = [(2, 17), (1, 1), (32, 9), (1, 512)] + ([] if small else [(32, 512)])
    feeds = [tokens(*size) for size in sizes]
    model = transformers.BertModel(config, add_pooling_layer=False)
    dynamic = {name: {0: "batch", 1: "length"} for name in feeds[0]}
    return Subject(Call(model, lambda m, *x: m(*x).last_hidden_state), feeds, dynamic)


def resnet_backbone(small: bool, stages: list[str]) -> dict[str, object]:
    widths = [16, 32, 48, 64] if small else [256, 512, 1024, 2048]
    depths = [1, 1, 1, 1] if small else [3, 4, 6, 3]
    return {"hidden_sizes": widths, "depths": depths, "out_features": stages}


def detr(small: bool) -> Subject:
    layers = 1 if small else 6
    config = transformers.DetrConfig(
        backbone_config=transformers.ResNetConfig(**resnet_backbone(small, ["stage4"])),
        encoder_layers=layers,
        decoder_layers=layers,
    )
    model = transformers.DetrForObjectDetection(config)
    feeds = images((2, 160, 224), (1, 250, 190)) if small else images((2, 480, 640), (1, 800, 611))
    fit_norms(model, lambda: model(feeds[0]["images"]))
    dynamic = {"images": {0: "batch", 2: "height", 3: "width"}}
    return Subject(Call(model, lambda m, x: m(x).to_tuple()[:2]), feeds, dynamic)


def dinov2(small: bool) -> Subject:
    config = transformers.Dinov2Config(
        hidden_size=384, num_attention_heads=6, num_hidden_layers=1 if small else 12, image_size=518
    )
    model = Call(transformers.Dinov2Model(config), lambda m, x: m(x).to_tuple()[:2])
    dynamic = {"images": {0: "batch", 2: "height", 3: "width"}}
    return Subject(model, images((2, 224, 196), (1, 112, 280)), dynamic)


def whisper_encoder(small: bool) -> Subject:
    frames = 200 if small else 3000
    config = transformers.WhisperConfig(
        encoder_layers=1 if small else 4, decoder_layers=1, max_source_positions=frames // 2
    )
    model = Call(transformers.WhisperModel(config).encoder, lambda m, x: m(x).last_hidden_state)
    feeds = [{"features": torch.randn(batch, 80, frames)} for batch in (2, 1)]
    return Subject(model, feeds, {"features": {0: "batch"}})


def step_with_cache(model: nn.Module, *inputs: torch.Tensor) -> tuple[torch.Tensor, ...]:
    ids, mask, positions, *past = inputs
    cache = transformers.DynamicCache()
    for layer in range(len(past) // 2):
        cache.update(past[2 * layer], past[2 * layer + 1], layer)
    logits = model(ids, past_key_values=cache, attention_mask=mask, position_ids=positions).logits
    return logits, *(part for layer in cache.layers for part in (layer.keys, layer.values))


def distilgpt2(small: bool) -> Subject:
    sizes = {"n_layer": 2, "n_embd": 128, "n_head": 2, "vocab_size": 1000} if small else {}
    config = transformers.GPT2Config(**{"n_layer": 6, **sizes})
    model = Call(transformers.GPT2LMHeadModel(config).eval(), step_with_cache).requires_grad_(False)
    names = [f"past_{layer}_{part}" for layer in range(config.n_layer) for part in ("key", "value")]

    def step(length: int, past: list[torch.Tensor]) -> Inputs:
        batch, _, seen, _ = past[0].shape
        return {
            "input_ids": torch.randint(1000, (batch, length)),
            "attention_mask": torch.ones(batch, seen + length, dtype=torch.long),
            "position_ids": torch.arange(seen, seen + length).repeat(batch, 1),
            **dict(zip(names, past, strict=True)),
        }

    feeds = [step(3, [torch.randn(2, config.n_head, 5, 64) for _ in names])]
    past = [torch.zeros(1, config.n_head, 0, 64) for _ in names]
    for length in (7, 1, 1, 1):
        feeds.append(step(length, past))
        past = list(model(*feeds[-1].values())[1:])
    dynamic = {name: {0: "batch", 2: "seen"} for name in names}
    dynamic |= {name: {0: "batch", 1: "length"} for name in ("input_ids", "position_ids")}
    return Subject(model, feeds, dynamic | {"attention_mask": {0: "batch", 1: "total"}})


def first_result_of(function: Callable[..., object]) -> Callable[..., object]:
    results: list[object] = []

    def remembered(*arguments: object, **options: object) -> object:
        if not results:
            results.append(function(*arguments, **options))
        return results[0]

    return remembered


def rtdetr(small: bool) -> Subject:
    stages = ["stage2", "stage3", "stage4"]
    backbone = transformers.RTDetrResNetConfig(**resnet_backbone(small, stages))
    config = transformers.RTDetrConfig(
        backbone_config=backbone,
        encoder_in_channels=backbone.hidden_sizes[1:],
        decoder_layers=1 if small else 6,
        num_queries=30,  # few enough that their scores, and so their order, are well apart
    )
    model = transformers.RTDetrForObjectDetection(config)
    side = 160 if small else 640
    feeds = images((2, side, side), (1, side, side))
    for name, weight in model.named_parameters():  # these start at zero, and would hide faults
        if weight.ndim == 2 and ("sampling_offsets" in name or "bbox" in name):
            nn.init.normal_(weight, std=0.02)
    for module in model.modules():  # ONNX Runtime has no FLOAT64 cosine, so this becomes a constant
        if "SinePositionEmbedding" in type(module).__name__:
            module.forward = first_result_of(module.forward)
    fit_norms(model, lambda: model(feeds[0]["images"]))
    call = Call(model, lambda m, x: m(x).to_tuple()[:2])
    return Subject(call, feeds, {"images": {0: "batch"}})


def yolo11_nms(small: bool) -> Subject:
    model = models.yolo("yolo11n")
    from ultralytics.cfg import get_cfg
    from ultralytics.engine.exporter import NMSModel

    side = 160 if small else 640
    feeds = images((1, side, side), (1, side, side))
    fit_norms(model, lambda: model(torch.rand(8, 3, side, side)))
    for branch in model.model[-1].cv3:  # scores near 1 would tie, and leave their order open
        branch[-1].weight *= 0.5
    model.model[-1].xyxy = True
    settings = get_cfg(overrides={"format": "onnx", "conf": 0.25, "max_det": 20, "opset": 18})
    model.task, model.model[-1].max_det = "detect", settings.max_det
    return Subject(NMSModel(model.fuse(verbose=False), settings), feeds)


def detector(model: nn.Module, feeds: list[Inputs]) -> Subject:
    """A torchvision detector, on one image."""

    def detect(model: nn.Module, batch: torch.Tensor) -> tuple[torch.Tensor, ...]:
        found = model([batch[0]])[0]
        return found["boxes"], found["scores"], found["labels"]

    fit_norms(model, lambda: model(list(torch.rand(4, *feeds[0]["images"].shape[1:]))))
    return Subject(Call(model, detect), feeds, {"images": {2: "height", 3: "width"}})


def ssdlite(small: bool) -> Subject:
    model = torchvision.models.detection.ssdlite320_mobilenet_v3_large(
        weights_backbone=None,
        num_classes=5 if small else 91,
        score_thresh=0.02,
        detections_per_img=20,
    )
    for branch in model.head.classification_head.module_list:
        nn.init.normal_(branch[-1].weight, std=0.08)
    return detector(model, images((1, 300, 400), (1, 333, 250)))


def faster_rcnn(small: bool) -> Subject:
    detection = torchvision.models.detection
    settings = {"weights_backbone": None, "box_score_thresh": 0.02, "box_detections_per_img": 20}
    if small:
        model = detection.fasterrcnn_mobilenet_v3_large_320_fpn(num_classes=5, **settings)
    else:
        model = detection.fasterrcnn_resnet50_fpn(**settings)
    # Larger, and the proposals' scores round to 1. They then tie, and rounding picks the survivors.
    nn.init.normal_(model.rpn.head.cls_logits.weight, std=0.02)
    nn.init.normal_(model.roi_heads.box_predictor.cls_score.weight, std=0.2)
    return detector(model, images((1, 300, 400), (1, 333, 250)))

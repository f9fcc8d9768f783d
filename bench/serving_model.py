"""Exports a classifier of models.py as it is served: any number of UINT8 images, NHWC.

usage: serving_model.py NAME FILE
"""

import sys
import warnings
from pathlib import Path

import torch
from torch import nn

import models


class FromBytes(nn.Module):
    def forward(self, images: torch.Tensor) -> torch.Tensor:
        return (images.float().permute(0, 3, 1, 2) - 127.5) / 73.9  # uniform bytes' deviation


def main() -> None:
    name, path = sys.argv[1], Path(sys.argv[2])
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".part")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        torch.onnx.export(
            nn.Sequential(FromBytes(), models.build(name)).eval(),
            (torch.zeros(1, 224, 224, 3, dtype=torch.uint8),),
            unfinished,
            input_names=["images"],
            output_names=["scores"],
            dynamic_axes={"images": {0: "batch"}, "scores": {0: "batch"}},
            opset_version=17,
            dynamo=False,
        )
    unfinished.replace(path)


if __name__ == "__main__":
    main()

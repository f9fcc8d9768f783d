"""Makes an ONNX model from the weights of a ResNet, as PyTorch names them."""

import itertools
import json
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Weights = dict[str, NDArray[np.float32]]


def read_safetensors(data: bytes) -> Weights:
    """The float32 tensors: the format is a length, a JSON index, and then the values."""
    start = 8 + int.from_bytes(data[:8], "little")
    weights = {}
    for name, entry in json.loads(data[8:start]).items():
        if entry.get("dtype") == "F32":
            begin, end = entry["data_offsets"]
            values = np.frombuffer(data[start + begin : start + end], np.float32)
            weights[name] = values.reshape(entry["shape"])
    return weights


class Graph:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.nodes: list[onnx.NodeProto] = []

    def add(self, operator: str, name: str, inputs: list[str], **attributes: Any) -> str:  # noqa: ANN401
        self.nodes.append(helper.make_node(operator, inputs, [name], name, **attributes))
        return name

    def conv_norm(self, x: str, conv: str, norm: str, stride: int) -> str:
        pads = [self.weights[f"{conv}.weight"].shape[-1] // 2] * 4
        x = self.add("Conv", conv, [x, f"{conv}.weight"], strides=[stride] * 2, pads=pads)
        statistics = [
            f"{norm}.{part}" for part in ("weight", "bias", "running_mean", "running_var")
        ]
        return self.add("BatchNormalization", norm, [x, *statistics])

    def block(self, x: str, name: str) -> str:
        """Two 3 x 3 convolutions, or a bottleneck: one between two of 1 x 1."""
        depth, strided = (3, 2) if f"{name}.conv3.weight" in self.weights else (2, 1)
        projects = f"{name}.downsample.0.weight" in self.weights
        stride = 2 if projects and not name.startswith("layer1") else 1
        y = x
        for i in range(1, depth + 1):
            y = self.conv_norm(y, f"{name}.conv{i}", f"{name}.bn{i}", stride if i == strided else 1)
            y = self.add("Relu", f"{name}.act{i}", [y]) if i < depth else y
        if projects:
            x = self.conv_norm(x, f"{name}.downsample.0", f"{name}.downsample.1", stride)
        return self.add("Relu", f"{name}.act{depth}", [self.add("Add", f"{name}.sum", [x, y])])


def make_model(weights: Weights, softmax: bool = True, batch: int | str = 1) -> onnx.ModelProto:
    graph = Graph(weights)
    x = graph.add("Relu", "act1", [graph.conv_norm("image", "conv1", "bn1", 2)])
    x = graph.add("MaxPool", "maxpool", [x], kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4)
    for stage, index in itertools.product(range(1, 5), range(6)):
        if f"layer{stage}.{index}.conv1.weight" in weights:
            x = graph.block(x, f"layer{stage}.{index}")
    x = graph.add("Flatten", "features", [graph.add("GlobalAveragePool", "pool", [x])])
    x = graph.add("Gemm", "fc", [x, "fc.weight", "fc.bias"], transB=1)
    graph.add("Softmax" if softmax else "Identity", "scores", [x])
    body = helper.make_graph(
        graph.nodes,
        "resnet",
        [helper.make_tensor_value_info("image", TensorProto.FLOAT, [batch, 3, 224, 224])],
        [
            helper.make_tensor_value_info(
                "scores", TensorProto.FLOAT, [batch, len(weights["fc.bias"])]
            )
        ],
        [numpy_helper.from_array(array, name) for name, array in weights.items()],
    )
    return helper.make_model_gen_version(body, opset_imports=[helper.make_opsetid("", 17)])

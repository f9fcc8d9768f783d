"""ONNX Runtime's static quantisation, as its manual advises: on the optimised graph, by channel."""

import logging
from collections.abc import Iterator
from pathlib import Path

import onnx
import onnxruntime
from onnxruntime import quantization

from agreement import Feed

# By default it rounds nearly every tensor. A user who wants accuracy names the products.
OPERATORS = {"onnxruntime": None, "onnxruntime-products": ["Conv", "Gemm", "MatMul"]}
FIRST_OPSET_BY_CHANNEL = 13


class Reader(quantization.CalibrationDataReader):
    def __init__(self, feeds: Iterator[Feed]) -> None:
        self.feeds = feeds

    def get_next(self) -> Feed | None:
        return next(self.feeds, None)


def optimise(model: Path, path: Path) -> None:
    source = onnx.load(model)
    if max(opset.version for opset in source.opset_import) < FIRST_OPSET_BY_CHANNEL:
        source = onnx.version_converter.convert_version(source, FIRST_OPSET_BY_CHANNEL)
        source.ir_version = max(source.ir_version, 7)
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(path)
    options.log_severity_level = 3
    onnxruntime.InferenceSession(source.SerializeToString(), options, ["CPUExecutionProvider"])


def quantise(model: Path, variant: str, feeds: Iterator[Feed], folder: Path) -> Path:
    """The weights are unsigned, since signed ones can saturate on a CPU without VNNI."""
    optimised, quantised = folder / "optimised.onnx", folder / "quantised.onnx"
    optimise(model, optimised)
    logging.getLogger().setLevel(logging.ERROR)  # it does not know that the graph is optimised
    quantization.quantize_static(
        optimised,
        quantised,
        Reader(feeds),
        op_types_to_quantize=OPERATORS[variant],
        per_channel=True,
        activation_type=quantization.QuantType.QUInt8,
        weight_type=quantization.QuantType.QUInt8,
    )
    return quantised

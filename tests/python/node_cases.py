"""The node tests that come with the `onnx` package."""

from pathlib import Path

import onnx
from onnx import TensorProto

FOLDER = Path(onnx.__file__).parent / "backend/test/data/node"
TYPES = {
    getattr(TensorProto, name)
    for name in "BOOL INT8 INT16 INT32 INT64 UINT8 UINT16 UINT32 UINT64".split()
    + "FLOAT16 BFLOAT16 FLOAT DOUBLE".split()
}


def in_scope(name):
    """Whether a test's operators are ONNX's own, and its inputs and outputs tensors of our types."""
    graph = onnx.load(FOLDER / name / "model.onnx").graph
    return all(node.domain in ("", "ai.onnx") for node in graph.node) and all(
        port.type.tensor_type.elem_type in TYPES for port in [*graph.input, *graph.output]
    )

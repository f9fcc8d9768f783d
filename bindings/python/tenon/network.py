"""An ONNX model, read but not yet built."""

import os
from typing import Protocol

from . import _abi as abi
from ._native import StrPath, core, create, decode, encode_path, read_metadata
from ._ports import TensorInfo, read_ports


class ModelProto(Protocol):
    """A model of the `onnx` package."""

    def SerializeToString(self) -> bytes: ...


Bytes = bytes | bytearray | memoryview
OnnxSource = StrPath | Bytes | ModelProto


class Network:
    """Reads a file, which must not change while this lives, or a model in memory.

    The external weights of a model in memory are read from under `folder`, and refused without it.
    """

    def __init__(self, source: OnnxSource, *, folder: StrPath | None = None) -> None:
        destroy = core.tn_network_destroy
        if isinstance(source, str | os.PathLike):
            handle = create(core.tn_network_load, encode_path(source), destroy=destroy)
        else:
            data = _serialized(source)
            under = None if folder is None else encode_path(folder)
            handle = create(core.tn_network_load_memory, data, len(data), under, destroy=destroy)
        self._handle = handle
        self._inputs = read_ports(
            "input", core.tn_network_input_count(handle), core.tn_network_input, handle
        )

    @property
    def inputs(self) -> list[TensorInfo]:
        """Those that must be fed, as the model declares them."""
        return [port.info for port in self._inputs]

    @property
    def outputs(self) -> list[TensorInfo]:
        count = core.tn_network_output_count(self._handle)
        return [p.info for p in read_ports("output", count, core.tn_network_output, self._handle)]

    @property
    def metadata(self) -> dict[str, str]:
        count = core.tn_network_metadata_count(self._handle)
        return read_metadata(count, core.tn_network_metadata, self._handle)

    def unsupported(self) -> list[str]:
        """A line for each operator, opset or type in the model that Tenon does not support."""
        problems: list[str] = []
        report = abi.problem_handler(lambda _user, problem: problems.append(decode(problem)))
        core.tn_network_unsupported(self._handle, report, None)
        return problems


def _serialized(source: Bytes | ModelProto) -> bytes:
    if isinstance(source, Bytes):
        return bytes(source)
    if not hasattr(source, "SerializeToString"):
        raise TypeError(
            f"expected an ONNX model, its path or its bytes, not {type(source).__name__}"
        )
    return source.SerializeToString()

"""A built model, as bytes that can be kept."""

import ctypes
import json
import os
from typing import Any

from ._native import Handle, StrPath, copy_bytes, core, create, decode, encode_path, read_metadata
from .errors import UnsupportedError
from .network import Bytes

_MAGIC = b"TENONPLN"


class Plan:
    """Loads a plan from its file or its bytes. It holds code: load only plans that you trust."""

    def __init__(self, source: StrPath | Bytes) -> None:
        destroy = core.tn_plan_destroy
        if isinstance(source, Bytes):
            data = bytes(source)
            self._handle = create(core.tn_plan_load_memory, data, len(data), destroy=destroy)
        else:
            self._handle = create(core.tn_plan_load, encode_path(source), destroy=destroy)

    @classmethod
    def _adopt(cls, handle: Handle) -> "Plan":
        plan = cls.__new__(cls)
        plan._handle = handle
        return plan

    @property
    def backend(self) -> str:
        return decode(core.tn_backend_name(core.tn_plan_backend(self._handle)))

    @property
    def metadata(self) -> dict[str, str]:
        """The model's, and the config's."""
        count = core.tn_plan_metadata_count(self._handle)
        return read_metadata(count, core.tn_plan_metadata, self._handle)

    def inspect(self) -> dict[str, Any]:
        """The layers and their kernels, as `tn_engine_inspect` describes them."""
        text = create(core.tn_plan_inspect, self._handle, destroy=core.tn_string_free)
        return json.loads(decode(ctypes.string_at(text)))

    def save(self, path: StrPath) -> None:
        """Writes the file whole, or not at all."""
        self._check_storable()
        core.tn_plan_save(self._handle, encode_path(path))

    def __bytes__(self) -> bytes:
        self._check_storable()
        return copy_bytes(core.tn_plan_data(self._handle), core.tn_plan_size(self._handle))

    def __reduce__(self) -> tuple[type["Plan"], tuple[bytes]]:
        return Plan, (bytes(self),)

    def _check_storable(self) -> None:
        if not core.tn_plan_data(self._handle):
            raise UnsupportedError(
                "an Engine that builds a model for the CPU keeps too little of it to be stored: "
                "use the plan from `tenon.build`"
            )


def as_plan(source: object) -> Plan | None:
    """The plan that `source` is, names or holds, if any."""
    if isinstance(source, str | os.PathLike):
        return Plan(source) if core.tn_file_is_plan(encode_path(source)) else None
    if isinstance(source, Bytes):
        return Plan(source) if source[: len(_MAGIC)] == _MAGIC else None
    return source if isinstance(source, Plan) else None

"""A plan loaded into this process, for measures that take many calls."""

import ctypes
from pathlib import Path

import numpy as np
from onnx import helper

from agreement import Array, Feed
from subject import TENON, CaseError


class Shape(ctypes.Structure):
    _fields_ = (("rank", ctypes.c_int32), ("dims", ctypes.c_int64 * 8))


class HostTensor(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("dtype", ctypes.c_int32),
        ("shape", Shape),
        ("data", ctypes.c_void_p),
    )


class Engine:
    """It has a runtime, and so threads, of its own."""

    def __init__(self, plan: Path, threads: int) -> None:
        self.library = ctypes.CDLL(str(Path(TENON).resolve().parents[1] / "lib/libtenon.so.1"))
        self.library.tn_last_error.restype = ctypes.c_char_p
        options = (ctypes.c_uint32 * 4)(16, 0, 0, threads)
        runtime, loaded, engine, self.context = (ctypes.c_void_p() for _ in range(4))
        self.call("tn_runtime_create", options, None, ctypes.byref(runtime))
        self.call("tn_plan_load", bytes(plan), ctypes.byref(loaded))
        self.call("tn_runtime_load", runtime, loaded, ctypes.byref(engine))
        self.call("tn_context_create", engine, ctypes.byref(self.context))

    def call(self, function: str, *arguments: object) -> None:
        if getattr(self.library, function)(*arguments):
            raise CaseError(self.library.tn_last_error().decode())

    def run(self, feed: Feed) -> Array:
        """The first output, which is FP32, until the next run."""
        inputs, y = (HostTensor * len(feed))(), HostTensor()
        for index, (name, x) in enumerate(feed.items()):
            dtype = helper.np_dtype_to_tensor_dtype(x.dtype)
            inputs[index] = HostTensor(name.encode(), dtype, Shape(x.ndim, x.shape), x.ctypes.data)
        counts = ctypes.c_size_t(len(feed)), ctypes.c_size_t(1)
        self.call("tn_context_run", self.context, inputs, counts[0], ctypes.byref(y), counts[1])
        values = ctypes.cast(y.data, ctypes.POINTER(ctypes.c_float))
        return np.ctypeslib.as_array(values, y.shape.dims[: y.shape.rank])

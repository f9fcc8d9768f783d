"""DLPack's structs and capsules, as version 1 of its specification has them."""

import ctypes
import functools
from collections.abc import Callable
from ctypes import POINTER, Structure, c_int32, c_int64, c_uint8, c_uint16, c_uint64, c_void_p
from typing import Any, Protocol

from ._arrays import Array, DType, dtype_named
from ._device import HOST, Device

VERSION = (1, 0)
CPU, CUDA, CUDA_HOST, CUDA_MANAGED = 1, 2, 3, 13
READ_ONLY, IS_COPIED = 1, 2
_KINDS = {0: "int", 1: "uint", 2: "float", 4: "bfloat", 6: "bool"}


class SupportsDLPack(Protocol):
    """An array of PyTorch, CuPy, JAX or any other library that speaks DLPack."""

    def __dlpack__(self, *, stream: None = None) -> Any: ...  # noqa: ANN401
    def __dlpack_device__(self) -> tuple[int, int]: ...


class DLTensor(Structure):
    _fields_ = (
        ("data", c_void_p),
        ("device_type", c_int32),
        ("device_id", c_int32),
        ("ndim", c_int32),
        ("code", c_uint8),
        ("bits", c_uint8),
        ("lanes", c_uint16),
        ("shape", POINTER(c_int64)),
        ("strides", POINTER(c_int64)),
        ("byte_offset", c_uint64),
    )


class DLManagedTensorVersioned(Structure):
    _fields_ = (
        ("major", ctypes.c_uint32),
        ("minor", ctypes.c_uint32),
        ("manager_ctx", c_void_p),
        ("deleter", c_void_p),
        ("flags", c_uint64),
        ("dl_tensor", DLTensor),
    )


# Prototypes of our own: those on ctypes.pythonapi are shared with every other package.
_capsule_name = ctypes.PYFUNCTYPE(ctypes.c_char_p, ctypes.py_object)(
    ("PyCapsule_GetName", ctypes.pythonapi)
)
_capsule_pointer = ctypes.PYFUNCTYPE(c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


def _open(capsule: object) -> tuple[DLTensor, DLManagedTensorVersioned | None]:
    name = _capsule_name(capsule)
    if name == b"dltensor":  # the older struct starts with its tensor
        return DLTensor.from_address(_capsule_pointer(capsule, name)), None
    if name != b"dltensor_versioned":
        raise BufferError(f"a capsule named {name!r} is not an unused DLPack tensor")
    managed = DLManagedTensorVersioned.from_address(_capsule_pointer(capsule, name))
    if managed.major != VERSION[0]:
        raise BufferError(f"DLPack {managed.major}.{managed.minor} is not supported")
    return managed.dl_tensor, managed


def device_of(producer: SupportsDLPack) -> Device:
    kind, index = producer.__dlpack_device__()
    if kind in (CPU, CUDA_HOST):
        return HOST
    if kind in (CUDA, CUDA_MANAGED):
        return Device(True, index)
    raise BufferError(f"DLPack's device type {kind} is neither the CPU nor a CUDA GPU")


def _ask(producer: SupportsDLPack, version: tuple[int, int] | None, **request: object) -> object:
    export: Callable[..., object] = producer.__dlpack__
    try:
        return export(max_version=version, **request)
    except TypeError:  # it predates versions
        return export(**request)


def check_sign(producer: SupportsDLPack) -> None:
    """PyTorch puts off some negations, as in `z.conj().imag`, and exports what lies in memory."""
    is_negated = getattr(producer, "is_neg", None)
    if is_negated and is_negated():
        raise BufferError("DLPack would lose this tensor's sign: call resolve_neg() on it first")


def borrow(producer: SupportsDLPack, stream: int | None) -> tuple[object, DLTensor, bool]:
    """A capsule, its tensor, and whether that is writable.

    The capsule is left unused, so the memory lasts as long as it, and it calls the deleter itself.
    """
    check_sign(producer)
    capsule = _ask(producer, VERSION, stream=stream)
    tensor, managed = _open(capsule)
    # What is written to a copy would never reach the producer's array.
    return capsule, tensor, not (managed and managed.flags & (READ_ONLY | IS_COPIED))


@functools.cache
def element_type(code: int, bits: int, lanes: int) -> DType:
    kind = _KINDS.get(code)
    if kind is None or lanes != 1 or bits not in (8, 16, 32, 64):
        raise BufferError(f"Tenon has no type for DLPack's code {code} with {lanes} x {bits} bits")
    return dtype_named(kind if kind == "bool" else f"{kind}{bits}")


@functools.cache
def _type_code(dtype: DType) -> int:
    kind = dtype.name.rstrip("0123456789")
    return next(code for code, name in _KINDS.items() if name == kind)


def lend(view: Array, device: Device, version: tuple[int, int] | None, is_copy: bool) -> object:
    """A capsule for `view`, which may lie over a GPU's memory, since it is never read.

    NumPy makes the capsule, because a deleter written in Python could not run during an exception
    or after the interpreter's end. It is then told the device and the type.
    """
    capsule = _ask(view.view(f"u{view.itemsize}"), version)
    tensor, managed = _open(capsule)
    tensor.device_type, tensor.device_id = (CUDA if device.is_gpu else CPU), device.number
    tensor.code = _type_code(view.dtype)
    if view.size == 0:
        tensor.data = None
    if managed and is_copy:
        managed.flags |= IS_COPIED
    return capsule

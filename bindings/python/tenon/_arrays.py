"""Element types, shapes and NumPy arrays, in the C ABI's terms."""

import functools
from collections.abc import Sequence
from ctypes import c_void_p
from typing import Any

import numpy as np
import numpy.typing as npt

from . import _abi as abi
from ._native import decode, quick, whole_number
from .errors import LimitExceededError, UnsupportedError

Array = npt.NDArray[Any]
DType = np.dtype[Any]
Shape = tuple[int, ...]

_CODES = {decode(quick.tn_dtype_name(code)): code for code in range(1, 64)}
del _CODES["unknown"]

# An array's data pointer follows its object's header. NumPy's C ABI fixes that: PyArray_DATA is
# compiled into every extension.
_DATA_OFFSET = object.__basicsize__
_pointer_at = c_void_p.from_address


@functools.cache
def dtype_named(name: str) -> DType:
    if name == "bfloat16":
        import ml_dtypes

        return np.dtype(ml_dtypes.bfloat16)
    return np.dtype(name)


@functools.cache
def dtype_of(code: int) -> DType | None:
    name = decode(quick.tn_dtype_name(code))
    return dtype_named(name) if name in _CODES else None


@functools.cache
def code_of(dtype: DType) -> int:
    if dtype.name not in _CODES:
        raise UnsupportedError(f"Tenon has no type {dtype.name}")
    return _CODES[dtype.name]


def native_shape(shape: Sequence[int]) -> abi.tn_shape:
    if len(shape) > abi.TN_MAX_RANK:
        raise LimitExceededError(f"rank {len(shape)} is past the limit of {abi.TN_MAX_RANK}")
    return abi.tn_shape(len(shape), tuple(whole_number("a length", n, 63) for n in shape))


def known_shape(shape: abi.tn_shape) -> Shape | None:
    """None while the rank or a length is unknown."""
    lengths = tuple(shape.dims[: shape.rank])
    return None if shape.rank < 0 or -1 in lengths else lengths


@functools.lru_cache(256)
def dense_strides(shape: Shape, channels_last: bool = False) -> Shape:
    """In elements."""
    axes = list(range(len(shape)))
    if channels_last:
        axes = axes[:1] + axes[2:] + axes[1:2]
    strides = [0] * len(shape)
    step = 1
    for axis in reversed(axes):
        strides[axis] = step
        step *= shape[axis]
    return tuple(strides)


def pointer_to(array: Array) -> c_void_p:
    """As `array.ctypes.data`, in a tenth of the time. It is valid while the array lives."""
    return _pointer_at(id(array) + _DATA_OFFSET)


def address_of(array: Array) -> int:
    return pointer_to(array).value or 0


class _Memory:
    def __init__(self, interface: dict[str, object], owner: object) -> None:
        self.__array_interface__ = interface
        self.owner = owner


def view_memory(
    address: int, dtype: DType, shape: Shape, strides: Shape, owner: object, writable: bool = True
) -> Array:
    """An array over memory that `owner` holds, which it keeps alive. Nothing is read."""
    if 0 in shape:  # the address may then be null, which NumPy refuses
        return np.empty(shape, dtype)
    interface = {
        "version": 3,
        "data": (address, not writable),
        "typestr": f"u{dtype.itemsize}",  # bfloat16 has no such name
        "shape": shape,
        "strides": tuple(stride * dtype.itemsize for stride in strides),
    }
    return np.asarray(_Memory(interface, owner)).view(dtype)

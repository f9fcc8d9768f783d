"""Recognises an array that differs from an earlier one only in its address.

Checking an array through DLPack takes many microseconds. A loop passes one kind of array again and
again, so only the first is checked, and the others are compared with it.
"""
# ruff: noqa: ANN401

import sys
from typing import Any

import numpy as np

from ._arrays import Array, pointer_to
from .tensor import Tensor


class Likeness:
    """A kind of array. This one matches none."""

    def locate(self, value: Any, stream: int | None) -> int:
        """The value's address if it is of this kind and ready for a CUDA stream; else 0."""
        return 0


NONE = Likeness()


def likeness(model: Any, used_at: int, stream: int | None) -> Likeness:
    """That of a value which has passed every check, unless it had to be copied."""
    torch = sys.modules.get("torch")
    if type(model) is np.ndarray:
        found: Likeness = _NumPyArray(model)
    elif type(model) is Tensor:
        found = _OwnTensor(model)
    elif type(model) is getattr(torch, "Tensor", None):  # a subclass may redefine any member
        found = _TorchTensor(model, torch)
    else:
        return NONE
    return found if found.locate(model, stream) == used_at else NONE


class _NumPyArray(Likeness):
    def __init__(self, model: Array) -> None:
        self.dtype, self.shape, self.strides = model.dtype, model.shape, model.strides
        self.is_writable = model.flags.behaved  # reading `writeable` warns of a broadcast array

    def locate(self, value: Any, stream: int | None) -> int:
        is_alike = (
            type(value) is np.ndarray
            and value.dtype == self.dtype
            and value.shape == self.shape
            and value.strides == self.strides
            and value.flags.behaved == self.is_writable
        )
        return (is_alike and pointer_to(value).value) or 0


class _OwnTensor(Likeness):
    def __init__(self, model: Tensor) -> None:
        self.traits = model.dtype, model.shape, model.strides, model._device, model._writable

    def locate(self, value: Any, stream: int | None) -> int:
        if type(value) is not Tensor:
            return 0
        if (value.dtype, value.shape, value.strides, value._device, value._writable) != self.traits:
            return 0
        value._precede(stream)
        return value.address


class _TorchTensor(Likeness):
    def __init__(self, model: Any, torch: Any) -> None:
        self.kind, self.dtype = type(model), model.dtype
        self.shape, self.strides = model.shape, model.stride()
        self.gpu = model.get_device() if model.is_cuda else None
        # The public torch.cuda.current_stream builds an object each time, in Python.
        self.current_stream = getattr(torch._C, "_cuda_getCurrentRawStream", None)

    def locate(self, value: Any, stream: int | None) -> int:
        if (
            type(value) is not self.kind
            or value.dtype is not self.dtype
            or value.shape != self.shape
            or value.stride() != self.strides
            or value.requires_grad
            or value.is_neg()
        ):
            return 0
        if self.gpu is None:
            return value.data_ptr() if value.is_cpu else 0
        # If PyTorch is at work on another stream, DLPack must make ours wait for that one.
        is_in_order = self.current_stream and self.current_stream(self.gpu) == (stream or 0)
        return value.data_ptr() if is_in_order and value.get_device() == self.gpu else 0

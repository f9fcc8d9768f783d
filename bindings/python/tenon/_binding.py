"""A tn_context, with the shapes and the addresses of its inputs and outputs."""

import functools
import math
from ctypes import byref, c_void_p
from dataclasses import dataclass

from . import _abi as abi
from ._arrays import Array, Shape, dense_strides, known_shape, native_shape, pointer_to
from ._device import Device
from ._likeness import NONE
from ._native import Handle, bare, bare_waiting, core, create, last_error, quick, whole_number
from ._ports import Port
from .tensor import Tensor

_set_address, _enqueue = bare.tn_context_set_address, bare_waiting.tn_context_enqueue
_native_shape = functools.lru_cache(256)(native_shape)


@dataclass(frozen=True)
class Loaded:
    """A tn_engine, with what its contexts share."""

    handle: Handle
    device: Device
    inputs: list[Port]
    outputs: list[Port]


class Slot:
    """An input or an output, at the present shapes."""

    def __init__(self, port: Port, is_output: bool) -> None:
        self.port, self.key, self.is_output = port, port.key, is_output
        self.address = 0
        self.pointer = c_void_p()
        self.resize(None)

    def resize(self, shape: Shape | None) -> None:
        """None stands for an output that only the context can place."""
        self.shape = shape
        self.strides: Shape = ()
        self.nbytes = 0
        if shape is not None and self.port.dtype is not None:
            self.strides = dense_strides(shape, self.port.channels_last)
            self.nbytes = math.prod(shape) * self.port.dtype.itemsize
        # Of the values that were last used where they lay: by a run, and by an enqueue.
        self.host_likeness = self.device_likeness = NONE


class Binding:
    def __init__(self, engine: Loaded, profile: int, needs: object) -> None:
        """The context keeps `needs` alive until its work is done."""
        self.device = engine.device
        self.inputs = [Slot(port, is_output=False) for port in engine.inputs]
        self.outputs = [Slot(port, is_output=True) for port in engine.outputs]
        self.handle = create(
            core.tn_context_create,
            engine.handle,
            destroy=core.tn_context_destroy,
            needs=[engine.handle, needs],
        )
        self.profile = whole_number("the profile", profile)
        quick.tn_context_set_profile(self.handle, profile)
        # Addresses go by name, so none reaches an output named as an input or an earlier output is.
        quick.tn_context_own_output(self.handle, None)
        self._synchronize = (bare_waiting if self.device.is_gpu else bare).tn_context_synchronize
        self.input_keys = {port.key for port in engine.inputs}
        self.input_shapes: list[Shape] | None = None
        self.is_sized = False  # whether every output has a shape

    def reshape(self, shapes: list[Shape]) -> None:
        if shapes == self.input_shapes:
            return
        self.input_shapes = None
        # This makes the context forget the sizes that the last run's data gave.
        quick.tn_context_set_profile(self.handle, self.profile)
        for index, slot in enumerate(self.inputs):
            quick.tn_context_set_input_shape(self.handle, slot.key, _native_shape(shapes[index]))
            slot.resize(shapes[index])
        self.is_sized = True
        for slot in self.outputs:
            is_ours = slot.port.dtype is not None and slot.key not in self.input_keys
            slot.resize(self._shape_of(slot) if is_ours else None)
            self.is_sized &= slot.shape is not None
        self.input_shapes = shapes

    def place(self, slot: Slot, address: int) -> None:
        slot.address = slot.pointer.value = address
        if status := _set_address(self.handle, slot.key, slot.pointer):
            raise last_error(status)

    def place_alike(self, slot: Slot, address: int) -> bool:
        """Takes what a likeness located. False if that is 0, or is not aligned."""
        slot.address = slot.pointer.value = address
        return address != 0 and not _set_address(self.handle, slot.key, slot.pointer)

    def place_new_array(self, slot: Slot) -> Array:
        """For the CPU to write an output to."""
        array = slot.port.empty_array(slot.shape or (), slot.port.dtype)
        if status := _set_address(self.handle, slot.key, pointer_to(array)):
            raise last_error(status)
        return array

    def leave(self, slot: Slot) -> None:
        """Lets the context place an output."""
        quick.tn_context_own_output(self.handle, slot.key)

    def own_output(self, slot: Slot) -> Tensor:
        """One that was left to the context. It is valid until the next inference."""
        port, shape, address = slot.port, self._shape_of(slot), c_void_p()
        assert shape is not None and port.dtype is not None
        quick.tn_context_get_address(self.handle, slot.key, byref(address))
        strides = dense_strides(shape, port.channels_last)
        return Tensor(address.value or 0, port.dtype, shape, strides, self.device, self)

    def infer(self) -> None:
        """On the default stream, and waits. The wait brings out the faults in the data."""
        try:
            if status := _enqueue(self.handle, None):
                raise last_error(status)
        finally:
            if status := self._synchronize(self.handle):
                raise last_error(status)

    def _shape_of(self, slot: Slot) -> Shape | None:
        shape = abi.tn_shape()
        core.tn_context_get_shape(self.handle, slot.key, shape)
        return known_shape(shape)

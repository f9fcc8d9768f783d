"""A tn_context, and the three ways to run it: in place, through copies, and queued on a stream."""

import contextlib
import itertools
from collections import deque
from collections.abc import Mapping, Sequence
from ctypes import byref, c_void_p
from dataclasses import dataclass
from typing import Any

from . import _abi as abi
from ._arrays import (
    Array,
    Shape,
    dense_strides,
    dtype_of,
    known_shape,
    native_shape,
    pointer_to,
    view_memory,
)
from ._device import Device
from ._dlpack import SupportsDLPack
from ._native import Handle, bare, core, create, last_error, quick, whole_number
from ._ports import GPU_ALIGNMENT, Port, check_names, in_order, is_on_gpu
from .errors import Error, InvalidArgumentError, UnsupportedError
from .tensor import Tensor, borrow, empty

# An enqueue waits while this many are unfinished, which bounds the memory that they hold.
MOST_IN_FLIGHT = 4


@dataclass(frozen=True)
class Loaded:
    """A tn_engine, with what its runners share."""

    handle: Handle
    device: Device
    inputs: list[Port]
    outputs: list[Port]


class Runner:
    """It serves one thread at a time."""

    def __init__(self, engine: Loaded, profile: int = 0) -> None:
        self.device, self.inputs, self.outputs = engine.device, engine.inputs, engine.outputs
        # For each unfinished enqueue, its end and the tensors that it uses.
        self.in_flight: deque[tuple[Handle, list[Tensor]]] = deque()
        self.handle = create(
            core.tn_context_create,
            engine.handle,
            destroy=core.tn_context_destroy,
            needs=[engine.handle, self.in_flight],
        )
        self.profile = whole_number("the profile", profile)
        quick.tn_context_set_profile(self.handle, profile)
        # Addresses go by name, so none reaches an output named as an input or an earlier output is.
        quick.tn_context_own_output(self.handle, None)
        self.input_shapes: list[Shape] | None = None
        self.output_shapes: list[Shape | None] = []  # None where the context must place it

    def run(self, given: Sequence[Any]) -> dict[str, Array]:
        values = in_order(self.inputs, given)
        if self.device.is_gpu and any(map(is_on_gpu, values)):
            tensors = self.enqueue(values, {}, None)
            self.synchronize()
            return {name: tensor.numpy() for name, tensor in tensors.items()}
        arrays, shapes = [], []
        for index, port in enumerate(self.inputs):
            array = port.host_array(values[index])
            arrays.append(array)
            shapes.append(array.shape)
        self._reshape(shapes)
        if self.device.is_gpu or None in self.output_shapes:
            return self._run_through_copies(arrays)
        return self._run_in_place(arrays)

    def enqueue(
        self, values: Sequence[Any], out: Mapping[str, Any], stream: int | None
    ) -> dict[str, Tensor]:
        check_names("output", self.outputs, out)
        queue = self.device.adopt(stream)
        while len(self.in_flight) >= MOST_IN_FLIGHT:
            core.tn_event_synchronize(self.in_flight[0][0])
            self.in_flight.popleft()
        pairs = zip(self.inputs, values, strict=True)
        used = [port.device_tensor(value, self.device, stream) for port, value in pairs]
        self._reshape([tensor.shape for tensor in used])
        placed = [
            self._place_output(port, shape, out.get(port.name), stream)
            for port, shape in zip(self.outputs, self.output_shapes, strict=True)
        ]
        if out:
            _check_apart(used, [tensor for tensor in placed if tensor])
        try:
            results = self._queue(used, placed, queue)
            done = self.device.mark(queue)
            self.in_flight.append((done, [*used, *results.values()]))
        except BaseException:
            with contextlib.suppress(Error):  # what was queued still uses the tensors
                core.tn_device_synchronize(self.device.handle, queue)
            raise
        for tensor in results.values():
            tensor._ready = done
        return results

    def synchronize(self) -> None:
        try:
            core.tn_context_synchronize(self.handle)
        finally:
            self.in_flight.clear()

    def _reshape(self, shapes: list[Shape]) -> None:
        if shapes == self.input_shapes:
            return
        self.input_shapes = None
        # This makes the context forget the sizes that the last run's data gave.
        quick.tn_context_set_profile(self.handle, self.profile)
        for port, shape in zip(self.inputs, shapes, strict=True):
            quick.tn_context_set_input_shape(self.handle, port.key, native_shape(shape))
        taken = {port.key for port in self.inputs}
        self.output_shapes = [
            None if port.dtype is None or port.key in taken else self._shape_of(port)
            for port in self.outputs
        ]
        self.input_shapes = shapes

    def _shape_of(self, port: Port) -> Shape | None:
        shape = abi.tn_shape()
        core.tn_context_get_shape(self.handle, port.key, shape)
        return known_shape(shape)

    def _run_in_place(self, arrays: list[Array]) -> dict[str, Array]:
        """The CPU reads the caller's arrays, and writes new ones. This is the hot path."""
        handle, set_address = self.handle, bare.tn_context_set_address
        for index, port in enumerate(self.inputs):
            if status := set_address(handle, port.key, pointer_to(arrays[index])):
                raise last_error(status)
        results = {}
        for index, port in enumerate(self.outputs):
            results[port.name] = array = port.empty_array(self.output_shapes[index] or ())
            if status := set_address(handle, port.key, pointer_to(array)):
                raise last_error(status)
        try:
            core.tn_context_enqueue(handle, None)
        finally:
            if status := bare.tn_context_synchronize(handle):  # for the faults in the data
                raise last_error(status)
        return results

    def _run_through_copies(self, arrays: list[Array]) -> dict[str, Array]:
        inputs = (abi.tn_host_tensor * len(arrays))(*map(Port.host_tensor, self.inputs, arrays))
        outputs = (abi.tn_host_tensor * len(self.outputs))()
        core.tn_context_run(self.handle, inputs, len(inputs), outputs, len(outputs))
        results = {}
        for port, output in zip(self.outputs, outputs, strict=True):
            shape, dtype = known_shape(output.shape), dtype_of(output.dtype)
            assert shape is not None and dtype is not None
            strides = dense_strides(shape, port.channels_last)
            results[port.name] = view_memory(output.data, dtype, shape, strides, self).copy("K")
        return results

    def _place_output(
        self, port: Port, shape: Shape | None, given: SupportsDLPack | None, stream: int | None
    ) -> Tensor | None:
        """None leaves it to the context, which learns the size as it runs."""
        if port.dtype is None:
            raise UnsupportedError(f"the type of {port.title} depends on data: use `run`")
        if given is None:
            return (
                None if shape is None else empty(self.device, port.dtype, shape, port.channels_last)
            )
        if shape is None:
            raise InvalidArgumentError(
                f"{port.title} is also an input, or its size depends on data: omit it in `out`"
            )
        if not hasattr(given, "__dlpack__"):
            raise TypeError(f"{port.title} must be an array, not {type(given).__name__}")
        tensor = port.checked(borrow(given, stream), self.device)
        if tensor.shape != shape:
            raise InvalidArgumentError(f"{port.title} has the shape {shape}, not {tensor.shape}")
        if not tensor._writable:
            raise InvalidArgumentError(f"{port.title} is read-only")
        # One of our own must learn when it is filled, and a view would keep each one before it.
        return given if isinstance(given, Tensor) else tensor

    def _queue(
        self, used: list[Tensor], placed: list[Tensor | None], queue: Handle | None
    ) -> dict[str, Tensor]:
        """`used` starts as the inputs, and gains the copies that are made of them."""
        for port, tensor in zip(self.inputs, used.copy(), strict=True):
            if self.device.is_gpu and (
                tensor._device != self.device or tensor.address % GPU_ALIGNMENT
            ):
                tensor = tensor._copy_to(self.device, queue)
                used.append(tensor)
            quick.tn_context_set_address(self.handle, port.key, tensor.address)
        for port, output in zip(self.outputs, placed, strict=True):
            if output:
                quick.tn_context_set_address(self.handle, port.key, output.address)
            else:
                quick.tn_context_own_output(self.handle, port.key)
        core.tn_context_enqueue(self.handle, queue)
        return {
            port.name: output or self._copy_own_output(port, queue)
            for port, output in zip(self.outputs, placed, strict=True)
        }

    def _copy_own_output(self, port: Port, queue: Handle | None) -> Tensor:
        shape, address = self._shape_of(port), c_void_p()
        assert shape is not None and port.dtype is not None
        quick.tn_context_get_address(self.handle, port.key, byref(address))
        strides = dense_strides(shape, port.channels_last)
        own = Tensor(address.value or 0, port.dtype, shape, strides, self.device, self)
        copy = own._copy_to(self.device, queue)
        # A run on another stream would wait for the context's work, but not for this copy.
        core.tn_device_synchronize(self.device.handle, queue)
        return copy


def _check_apart(inputs: list[Tensor], outputs: list[Tensor]) -> None:
    for one, other in (*itertools.product(inputs, outputs), *itertools.combinations(outputs, 2)):
        start = max(one.address, other.address)
        if start < min(one.address + one.nbytes, other.address + other.nbytes):
            raise InvalidArgumentError("an array in `out` overlaps an input or another output")

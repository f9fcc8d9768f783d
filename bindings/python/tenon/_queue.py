"""Inferences whose inputs and outputs lie in the device's memory, queued on a stream."""

import contextlib
import operator
from collections import deque
from collections.abc import Mapping, Sequence
from typing import Any

from ._arrays import Array
from ._binding import Binding, Loaded, Slot
from ._dlpack import SupportsDLPack
from ._likeness import likeness
from ._native import Handle, core
from ._ports import check_names
from .errors import Error, InvalidArgumentError, UnsupportedError
from .tensor import Tensor, borrow, empty

GPU_ALIGNMENT = 16
# An enqueue waits while this many are unfinished, which bounds the memory that they hold.
MOST_IN_FLIGHT = 4

_address = operator.attrgetter("address")


class Queue:
    def __init__(self, engine: Loaded, profile: int) -> None:
        self.device, self.is_gpu = engine.device, engine.device.is_gpu
        self.output_ports = engine.outputs
        self.output_names = {port.name for port in engine.outputs}
        # For each unfinished enqueue, its end and the arrays that it uses.
        self.in_flight: deque[tuple[Handle, object]] = deque()
        self.binding = Binding(engine, profile, needs=self.in_flight)
        self.slots = self.binding.inputs + self.binding.outputs

    def enqueue(
        self, values: Sequence[Any], out: Mapping[str, Any], stream: int | None
    ) -> dict[str, Tensor]:
        """The CPU finishes the work before it returns."""
        if not self.output_names.issuperset(out):
            check_names("output", self.output_ports, out)
        queue = None if stream is None else self.device.adopt(stream)
        used = [*values]
        if self.is_gpu:
            return self._enqueue_on_gpu(used, out, stream, queue)
        self._place_inputs(used, None)
        results = self._place_outputs(out, None)
        self.binding.infer()
        return results if self.binding.is_sized else self._with_own_outputs(results, None)

    def run(self, values: Sequence[Any]) -> dict[str, Array]:
        """Brings the outputs to the host. Allocating them on a GPU would cost more than a run."""
        binding, used = self.binding, [*values]
        self._place_inputs(used, None)
        for slot in binding.outputs:
            _check_typed(slot)
            binding.leave(slot)
        binding.infer()
        return {slot.port.name: binding.own_output(slot).numpy() for slot in binding.outputs}

    def synchronize(self) -> None:
        try:
            core.tn_context_synchronize(self.binding.handle)
        finally:
            self.in_flight.clear()

    def _enqueue_on_gpu(
        self, used: list[Any], out: Mapping[str, Any], stream: int | None, queue: Handle | None
    ) -> dict[str, Tensor]:
        while len(self.in_flight) >= MOST_IN_FLIGHT:
            core.tn_event_synchronize(self.in_flight[0][0])
            self.in_flight.popleft()
        try:
            self._place_inputs(used, stream)
            results = self._place_outputs(out, stream)
            core.tn_context_enqueue(self.binding.handle, queue)
            if not self.binding.is_sized:
                results = self._with_own_outputs(results, queue)
            done = self.device.mark(queue)
            self.in_flight.append((done, [*used, *results.values()]))
        except BaseException:
            with contextlib.suppress(Error):  # what was queued still uses the arrays
                core.tn_device_synchronize(self.device.handle, queue)
            raise
        for tensor in results.values():
            tensor._ready = done
        return results

    def _place_inputs(self, used: list[Any], stream: int | None) -> None:
        """`used` starts as the inputs, and gains the views and copies that are made of them."""
        binding = self.binding
        if binding.input_shapes is not None:
            for index, slot in enumerate(binding.inputs):
                if not binding.place_alike(slot, slot.device_likeness.locate(used[index], stream)):
                    break
            else:
                return
        self._check_and_place_inputs(used, stream)

    def _check_and_place_inputs(self, used: list[Any], stream: int | None) -> None:
        binding, device = self.binding, self.device
        given = list(zip(binding.inputs, used, strict=True))
        tensors = [slot.port.device_tensor(value, device, stream) for slot, value in given]
        used += tensors
        binding.reshape([tensor.shape for tensor in tensors])
        for (slot, value), tensor in zip(given, tensors, strict=True):
            if device.is_gpu and (tensor._device != device or tensor.address % GPU_ALIGNMENT):
                tensor = tensor._copy_to(device, device.adopt(stream))
                used.append(tensor)
            binding.place(slot, tensor.address)
            slot.device_likeness = likeness(value, tensor.address, stream)

    def _place_outputs(self, out: Mapping[str, Any], stream: int | None) -> dict[str, Tensor]:
        """Gives all but those that the context places, once it has learnt their sizes."""
        binding, device, results = self.binding, self.device, {}
        for slot in binding.outputs:
            port, shape = slot.port, slot.shape
            given = out.get(port.name)
            if shape is None or port.dtype is None:
                self._leave_output(slot, given)
            elif given is None:
                results[port.name] = tensor = empty(device, port.dtype, shape, port.channels_last)
                binding.place(slot, tensor.address)
            elif not binding.place_alike(slot, slot.device_likeness.locate(given, stream)):
                results[port.name] = self._check_and_place_output(slot, given, stream)
            elif type(given) is Tensor:
                results[port.name] = given
            else:
                view = Tensor(slot.address, port.dtype, shape, slot.strides, device, given)
                results[port.name] = view
        if out:
            self._check_apart()
        return results

    def _leave_output(self, slot: Slot, given: object) -> None:
        _check_typed(slot)
        if given is not None:
            raise InvalidArgumentError(
                f"{slot.port.title} is also an input, or its size depends on data: omit it in `out`"
            )
        self.binding.leave(slot)

    def _check_and_place_output(
        self, slot: Slot, given: SupportsDLPack, stream: int | None
    ) -> Tensor:
        title = slot.port.title
        if not hasattr(given, "__dlpack__"):
            raise TypeError(f"{title} must be an array, not {type(given).__name__}")
        tensor = slot.port.checked(borrow(given, stream), self.device)
        if tensor.shape != slot.shape:
            raise InvalidArgumentError(f"{title} has the shape {slot.shape}, not {tensor.shape}")
        if not tensor._writable:
            raise InvalidArgumentError(f"{title} is read-only")
        self.binding.place(slot, tensor.address)
        slot.device_likeness = likeness(given, tensor.address, stream)
        # One of our own must learn when it is filled, and a view would keep each one before it.
        return given if isinstance(given, Tensor) else tensor

    def _check_apart(self) -> None:
        """Only inputs may overlap each other."""
        used_up_to = written_up_to = 0
        for slot in sorted(self.slots, key=_address):
            start = slot.address
            if start < (used_up_to if slot.is_output else written_up_to) and slot.nbytes:
                raise InvalidArgumentError("an array in `out` overlaps an input or another output")
            end = start + slot.nbytes
            if end > used_up_to:
                used_up_to = end
            if slot.is_output and end > written_up_to:
                written_up_to = end

    def _with_own_outputs(
        self, placed: dict[str, Tensor], queue: Handle | None
    ) -> dict[str, Tensor]:
        results = {}
        for slot in self.binding.outputs:
            tensor = placed.get(slot.port.name)
            if tensor is None:
                tensor = self.binding.own_output(slot)._copy_to(self.device, queue)
            results[slot.port.name] = tensor
        # A run on another stream would wait for the context's work, but not for these copies.
        core.tn_device_synchronize(self.device.handle, queue)
        return results


def _check_typed(slot: Slot) -> None:
    if slot.port.dtype is None:
        raise UnsupportedError(
            f"the type of {slot.port.title} depends on data: use `run`, with inputs on the host"
        )

"""Inferences from the host's memory to new NumPy arrays."""

from collections.abc import Sequence
from ctypes import memmove
from typing import Any

from . import _abi as abi
from ._arrays import Array, address_of, dtype_of, known_shape, pointer_to
from ._binding import Loaded
from ._likeness import likeness
from ._native import core
from ._ports import in_order, is_on_gpu
from ._queue import Queue


class Runner:
    """It serves one thread at a time."""

    def __init__(self, engine: Loaded, profile: int = 0) -> None:
        self.input_ports = engine.inputs
        self.queue = Queue(engine, profile)
        self.binding = self.queue.binding
        self.is_gpu = engine.device.is_gpu
        # What tn_context_run takes. Between calls like the last, only the addresses change.
        self.host_inputs = (abi.tn_host_tensor * len(engine.inputs))()
        self.host_outputs = (abi.tn_host_tensor * len(engine.outputs))()
        self.sources, self.results = list(self.host_inputs), list(self.host_outputs)

    def run(self, given: Sequence[Any]) -> dict[str, Array]:
        values = in_order(self.input_ports, given)
        if not self._place_alike(values):
            if self.is_gpu and any(map(is_on_gpu, values)):
                return self.queue.run(values)
            values = self._check_and_place(values)  # any copies must outlast the run
        if self.is_gpu or not self.binding.is_sized:
            return self._run_through_copies()
        return self._run_in_place()

    def _place_alike(self, values: Sequence[Any]) -> bool:
        binding = self.binding
        if binding.input_shapes is None:
            return False
        in_place = binding.is_sized and not self.is_gpu
        for index, slot in enumerate(binding.inputs):
            address = slot.host_likeness.locate(values[index], None)
            if in_place:
                if not binding.place_alike(slot, address):
                    return False
            elif address:
                self.sources[index].data = address
            else:
                return False
        return True

    def _check_and_place(self, values: Sequence[Any]) -> list[Array]:
        binding = self.binding
        arrays = [port.host_array(values[index]) for index, port in enumerate(self.input_ports)]
        binding.reshape([array.shape for array in arrays])
        for index, slot in enumerate(binding.inputs):
            address = address_of(arrays[index])
            if self.is_gpu or not binding.is_sized:
                self.host_inputs[index] = slot.port.host_tensor(arrays[index])
            else:
                binding.place(slot, address)
            slot.host_likeness = likeness(values[index], address, None)
        return arrays

    def _run_in_place(self) -> dict[str, Array]:
        """The CPU writes straight into the new arrays."""
        binding, results = self.binding, {}
        for slot in binding.outputs:
            results[slot.port.name] = binding.place_new_array(slot)
        binding.infer()
        return results

    def _run_through_copies(self) -> dict[str, Array]:
        binding, results = self.binding, {}
        inputs, outputs = self.host_inputs, self.host_outputs
        core.tn_context_run(binding.handle, inputs, len(inputs), outputs, len(outputs))
        for index, slot in enumerate(binding.outputs):
            port, output = slot.port, self.results[index]
            shape = known_shape(output.shape) if slot.shape is None else slot.shape
            assert shape is not None
            results[port.name] = array = port.empty_array(shape, dtype_of(output.dtype))
            memmove(pointer_to(array), output.data, array.nbytes)
        return results

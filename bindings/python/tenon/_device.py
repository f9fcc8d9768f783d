"""A device's memory, streams and events."""

import functools
from ctypes import byref, c_void_p
from typing import NamedTuple

from . import _abi as abi
from ._native import Handle, core, create, quick, whole_number

LEGACY_STREAM = 1
"""CUDA's default stream, as DLPack numbers it. CUDA itself also takes 0 for it."""
PER_THREAD_STREAM = 2


class Device(NamedTuple):
    is_gpu: bool
    number: int = 0

    def __str__(self) -> str:
        return f"cuda:{self.number}" if self.is_gpu else "cpu"

    @property
    def handle(self) -> c_void_p:
        return _open(self)

    def allocate(self, size: int) -> Handle:
        where = self.handle, abi.TN_MEMORY_DEVICE
        free = functools.partial(core.tn_device_free, *where)
        return create(core.tn_device_allocate, *where, size, destroy=free)

    def copy(self, to: int, source: int, size: int, stream: Handle | None) -> None:
        """On the default stream, the copy is complete on return."""
        core.tn_device_copy(self.handle, to, source, size, stream)

    def adopt(self, stream: int | None) -> Handle | None:
        """The tn_stream for a CUDA stream's number; None is the default stream."""
        if stream is not None and not isinstance(stream, int):
            raise TypeError(
                "a stream is given by its number, which is `cuda_stream` in PyTorch and `ptr` in "
                f"CuPy, not as {stream!r}"
            )
        if stream is None or whole_number("a stream", stream, 64) <= LEGACY_STREAM:
            return None
        # A context adds a wait when its tn_stream changes, and stream 2 differs by thread.
        return (_adopt if stream == PER_THREAD_STREAM else _adopt_once)(self, stream)

    def mark(self, stream: Handle | None) -> Handle:
        """An event at the present end of `stream`."""
        event = create(quick.tn_event_create, self.handle, destroy=quick.tn_event_destroy)
        quick.tn_event_record(event, stream)
        return event


HOST = Device(is_gpu=False)


@functools.cache
def _open(device: Device) -> c_void_p:
    """The handle is never closed, because memory must be freed first and may outlive any module."""
    handle = c_void_p()
    backend = abi.TN_BACKEND_CUDA if device.is_gpu else abi.TN_BACKEND_CPU
    core.tn_device_open(backend, device.number, byref(handle))
    return handle


def _adopt(device: Device, stream: int) -> Handle:
    return create(quick.tn_stream_adopt, device.handle, stream, destroy=quick.tn_stream_destroy)


_adopt_once = functools.lru_cache(64)(_adopt)


def device_of(engine: Handle) -> Device:
    properties = abi.tn_device_properties()
    core.tn_device_get_properties(core.tn_engine_device(engine), properties)
    return HOST if properties.backend == abi.TN_BACKEND_CPU else Device(True, properties.index)

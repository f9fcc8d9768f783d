"""Feeds a Python iterable of sample batches to calibration."""

import contextlib
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from ctypes import _Pointer, c_bool

import numpy as np

from . import _abi as abi
from ._arrays import Array
from ._native import Handle, core
from ._ports import Inputs, Port, in_order
from .callbacks import native_callback
from .errors import Error

Samples = Iterable[Inputs | tuple[Inputs, ...]]
_END = object()


def _as_arguments(batch: object, ports: list[Port]) -> Sequence[object]:
    """A list is one input's rows, unless it holds whole inputs, as PyTorch's loaders give them."""
    if isinstance(batch, list) and batch and ports:
        shape = ports[0].info.shape
        if shape is not None and getattr(batch[0], "ndim", None) == len(shape):
            return batch
    return batch if isinstance(batch, tuple) else (batch,)


class _Feeder:
    def __init__(self, samples: Samples, ports: list[Port], stop: threading.Event) -> None:
        if isinstance(samples, np.ndarray | Mapping):
            raise TypeError("the samples are an iterable of batches; put a single one in a list")
        # They may be read several times, and an iterator gives them only once.
        self.samples = samples
        self.seen: list[object] | None = [] if isinstance(samples, Iterator) else None
        self.batches: Iterator[object] = iter(())
        self.ports = ports
        self.stop = stop
        self.arrays: list[Array] = []  # which the library reads until it asks again
        self.failure: BaseException | None = None

    def batch(self, index: int) -> object:
        if self.seen is not None and index < len(self.seen):
            return self.seen[index]
        if index == 0:
            self.batches = iter(self.samples)
        return next(self.batches, _END)

    def supply(
        self,
        _user: None,
        index: int,
        tensors: "_Pointer[abi.tn_host_tensor]",
        _count: int,
        ended: "_Pointer[c_bool]",
    ) -> int:
        if self.stop.is_set():
            return abi.TN_CANCELLED
        try:
            batch = self.batch(index)
            ended[0] = batch is _END
            if batch is _END:
                return abi.TN_OK
            values = in_order(self.ports, _as_arguments(batch, self.ports))
            self.arrays = list(map(Port.host_array, self.ports, values))
            if self.seen is not None and index == len(self.seen):
                # A generator may fill one buffer again and again.
                self.seen.append(tuple(array.copy() for array in self.arrays))
            for position, (port, array) in enumerate(zip(self.ports, self.arrays, strict=True)):
                tensors[position] = port.host_tensor(array)
        except BaseException as error:
            self.failure = error
            return abi.TN_INVALID_ARGUMENT
        return abi.TN_OK


@contextlib.contextmanager
def native_samples(samples: Samples, ports: list[Port], stop: threading.Event) -> Iterator[Handle]:
    """A call that fails because the iterable did raises the iterable's own exception."""
    feeder = _Feeder(samples, ports, stop)
    try:
        yield native_callback(core.tn_samples_create, abi.tn_batch_handler(feeder.supply))
    except Error:
        if feeder.failure is None:
            raise
        raise feeder.failure from None

"""A tensor in a device's memory, which other libraries take through DLPack without a copy."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import numpy.typing as npt

from . import _dlpack as dlpack
from ._arrays import Array, DType, Shape, address_of, dense_strides, view_memory
from ._device import HOST, LEGACY_STREAM, Device
from ._native import Handle, core, quick

_NO_ORDER = -1  # as a stream: the consumer takes care of the order itself


@dataclass(eq=False, repr=False, slots=True)
class Tensor:
    """An output of `Context.enqueue`, which may still be under way.

    Pass it to `torch.from_dlpack` or `cupy.from_dlpack`, or to another context. Its memory lasts as
    long as it or anything made from it.
    """

    address: int
    dtype: DType
    shape: Shape
    strides: Shape
    """In elements."""
    _device: Device
    _owner: object
    _writable: bool = True
    _ready: Handle | None = None
    """On a GPU, the event that follows the work which fills it."""

    @property
    def device(self) -> str:
        """Such as "cpu" or "cuda:0"."""
        return str(self._device)

    @property
    def nbytes(self) -> int:
        return math.prod(self.shape) * self.dtype.itemsize

    def numpy(self) -> Array:
        """Waits for the values. On the CPU the array is a view, and from a GPU a copy."""
        self._wait()
        return (self._copy_to(HOST, None) if self._device.is_gpu else self)._view()

    def __repr__(self) -> str:
        return f"Tensor({self.dtype}, shape={self.shape}, device={self.device!r})"

    def __reduce__(self) -> str:
        raise TypeError("a Tensor holds an address, so copy or pickle its numpy() instead")

    def __array__(self, dtype: npt.DTypeLike | None = None, copy: bool | None = None) -> Array:
        if copy is False and self._device.is_gpu:
            raise ValueError("a tensor on a GPU cannot become an array without a copy")
        return np.array(self.numpy(), dtype) if copy else np.asarray(self.numpy(), dtype)

    def __dlpack_device__(self) -> tuple[int, int]:
        return (dlpack.CUDA if self._device.is_gpu else dlpack.CPU), self._device.number

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:  # noqa: ANN401
        """Makes `stream`, the consumer's, wait for the values. The host waits only for a copy."""
        if dl_device not in (None, self.__dlpack_device__(), (dlpack.CPU, 0)):
            raise BufferError(f"a tensor on {self.device} cannot move to the device {dl_device}")
        target = HOST if dl_device == (dlpack.CPU, 0) else self._device
        if stream == 0 or not (self._device.is_gpu or stream in (None, _NO_ORDER)):
            raise ValueError(f"DLPack has no stream {stream} on {self.device}")
        if target != self._device and copy is False:
            raise BufferError(f"a tensor on {self.device} cannot reach {target} without a copy")
        lent = self
        if copy or target != self._device:
            self._wait()
            lent = self._copy_to(target, None)
        elif stream != _NO_ORDER:
            self._precede(stream)
        return dlpack.lend(lent._view(), target, max_version, is_copy=lent is not self)

    def _precede(self, stream: int | None) -> None:
        if self._ready:
            quick.tn_stream_wait(self._device.adopt(stream), self._ready)

    def _wait(self) -> None:
        if self._ready:
            core.tn_event_synchronize(self._ready)

    def _view(self) -> Array:
        """Over a GPU's memory, this must never be read."""
        return view_memory(self.address, self.dtype, self.shape, self.strides, self, self._writable)

    def _is_dense(self, channels_last: bool) -> bool:
        wanted = dense_strides(self.shape, channels_last)
        if self.strides == wanted:
            return True
        axes = zip(self.shape, self.strides, wanted, strict=True)
        return 0 in self.shape or all(n == 1 or stride == dense for n, stride, dense in axes)

    def _copy_to(self, device: Device, stream: Handle | None) -> "Tensor":
        """Of a dense tensor."""
        copy = empty(device, self.dtype, self.shape)
        copy.strides = self.strides
        mover = device if device.is_gpu else self._device
        mover.copy(copy.address, self.address, self.nbytes, stream)
        return copy


def empty(device: Device, dtype: DType, shape: Shape, channels_last: bool = False) -> Tensor:
    strides = dense_strides(shape, channels_last)
    if device.is_gpu:
        memory = device.allocate(math.prod(shape) * dtype.itemsize)
        return Tensor(memory.value or 0, dtype, shape, strides, device, memory)
    array = np.empty(shape, dtype)
    return Tensor(address_of(array), dtype, shape, strides, HOST, array)


def borrow(source: dlpack.SupportsDLPack, stream: int | None = None) -> Tensor:
    """A view of another library's array. On a GPU, `stream` is made to wait for its values."""
    if isinstance(source, np.ndarray):  # whose own DLPack refuses bfloat16
        if any(stride % source.itemsize for stride in source.strides):
            raise BufferError("the array's strides are not whole elements")
        strides = tuple(stride // source.itemsize for stride in source.strides)
        writable = source.flags.writeable
        return Tensor(
            address_of(source), source.dtype, source.shape, strides, HOST, source, writable
        )
    device = dlpack.device_of(source)
    stream = (stream or LEGACY_STREAM) if device.is_gpu else None
    capsule, found, writable = dlpack.borrow(source, stream)
    shape = tuple(found.shape[: found.ndim])
    strides = tuple(found.strides[: found.ndim]) if found.strides else dense_strides(shape)
    dtype = dlpack.element_type(found.code, found.bits, found.lanes)
    address = (found.data or 0) + found.byte_offset
    return Tensor(address, dtype, shape, strides, device, capsule, writable)

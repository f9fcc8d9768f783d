"""A model's inputs and outputs, and how a caller's values are fitted to them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeGuard

import numpy as np
import numpy.typing as npt

from . import _abi as abi
from . import _dlpack as dlpack
from ._arrays import Array, DType, Shape, address_of, code_of, dtype_of, native_shape
from ._device import Device
from ._native import Handle, decode
from .errors import InvalidArgumentError
from .tensor import Tensor, borrow

Value = npt.ArrayLike | dlpack.SupportsDLPack
Inputs = Value | Mapping[str, Value]


@dataclass(frozen=True)
class TensorInfo:
    """An input or an output."""

    name: str
    dtype: DType | None
    """None if it is not known before a run, or is not a type that Tenon has."""
    shape: tuple[int | str | None, ...] | None
    """A dynamic length is the model's name for it, or None. So is a shape of unknown rank."""
    channels_last: bool = False


def is_foreign(value: object) -> TypeGuard[dlpack.SupportsDLPack]:
    return not isinstance(value, np.ndarray) and hasattr(value, "__dlpack__")


def is_on_gpu(value: object) -> TypeGuard[dlpack.SupportsDLPack]:
    return is_foreign(value) and dlpack.device_of(value).is_gpu


class Port:
    def __init__(self, side: str, native: abi.tn_tensor_info) -> None:
        self.key: bytes = native.name
        self.name = decode(native.name)
        self.title = f"{side} '{self.name}'"
        self.dtype = dtype_of(native.dtype)
        self.channels_last: bool = native.layout == abi.TN_LAYOUT_CHANNELS_LAST
        rank = native.shape.rank
        axes = zip(native.shape.dims[:rank], native.dim_names, strict=False)
        shape = tuple(n if n >= 0 else decode(name) or None for n, name in axes)
        self.info = TensorInfo(
            self.name, self.dtype, shape if rank >= 0 else None, self.channels_last
        )

    def empty_array(self, shape: Shape, dtype: DType | None) -> Array:
        if self.channels_last and len(shape) > 2:
            return np.moveaxis(np.empty((shape[0], *shape[2:], shape[1]), dtype), -1, 1)
        return np.empty(shape, dtype)

    def host_array(self, value: object) -> Array:
        """The value as the library reads it. It is copied only if it lies in another order."""
        array = value if type(value) is np.ndarray else self._convert(value)
        if array.dtype is not self.dtype:
            self._check_type(array.dtype)
        stored = np.moveaxis(array, 1, -1) if self.channels_last and array.ndim > 2 else array
        flags = stored.flags
        if flags.c_contiguous and flags.aligned:
            return array
        copy = self.empty_array(array.shape, self.dtype)
        copy[...] = array
        return copy

    def host_tensor(self, array: Array) -> abi.tn_host_tensor:
        """A view of what `host_array` gave."""
        shape = native_shape(array.shape)
        return abi.tn_host_tensor(self.key, code_of(array.dtype), shape, address_of(array))

    def device_tensor(self, value: object, device: Device, stream: int | None) -> Tensor:
        """The value where it lies: on the host, or on `device` and ready for `stream`."""
        if is_foreign(value):
            tensor = borrow(value, stream)
            if tensor._device.is_gpu:
                return self.checked(tensor, device)
            value = tensor.numpy()
        return borrow(self.host_array(value))

    def checked(self, tensor: Tensor, device: Device) -> Tensor:
        if tensor._device != device:
            raise InvalidArgumentError(f"{self.title} is on {tensor.device}, not on {device}")
        self._check_type(tensor.dtype)
        if not tensor._is_dense(self.channels_last):
            layout = "channels-last" if self.channels_last else "contiguous"
            raise InvalidArgumentError(f"{self.title} must be {layout}")
        return tensor

    def _check_type(self, dtype: DType) -> None:
        if self.dtype is None or dtype != self.dtype:
            raise InvalidArgumentError(f"{self.title} must be {self.dtype}, not {dtype}")

    def _convert(self, value: object) -> Array:
        if is_foreign(value):
            dlpack.check_sign(value)
            try:
                return np.from_dlpack(value)
            except (BufferError, RuntimeError):  # such as bfloat16, or memory on a GPU
                tensor = borrow(value)
            if tensor._device.is_gpu:
                raise InvalidArgumentError(f"{self.title} is on {tensor.device}, not on the CPU")
            return tensor.numpy()
        if hasattr(value, "dtype") or self.dtype is None:
            return np.asarray(value)
        return self._from_numbers(value, self.dtype)

    def _from_numbers(self, value: object, dtype: DType) -> Array:
        """Python's own numbers have no width, so they take the port's type if they fit in it."""
        try:
            array = np.asarray(value)
        except ValueError as error:
            raise InvalidArgumentError(f"{self.title}: {error}") from None
        is_whole = dtype.kind in "biu"
        if array.size and array.dtype.kind not in ("biu" if is_whole else "biuf"):
            return array
        typed = array.astype(dtype)
        if is_whole and (typed != array).any():
            raise InvalidArgumentError(f"{self.title} cannot hold {array[typed != array][0]}")
        return typed


def read_ports(
    side: str, count: int, describe: Callable[..., object], handle: Handle
) -> list[Port]:
    ports = []
    for index in range(count):
        native = abi.tn_tensor_info()
        describe(handle, index, native)
        ports.append(Port(side, native))
    return ports


def in_order(ports: Sequence[Port], given: Sequence[Any]) -> Sequence[Any]:
    """One value for each input, from values in order or from one mapping of names."""
    if len(given) == 1 and _is_mapping(given[0]):
        named = given[0]
        if len(named) == len(ports):
            values = [named[port.name] for port in ports if port.name in named]
            if len(values) == len(ports):
                return values
        check_names("input", ports, named)
        missing = next(port for port in ports if port.name not in named)
        raise InvalidArgumentError(f"{missing.title} is missing")
    if len(given) != len(ports):
        raise InvalidArgumentError(f"the inputs are {_names(ports)}, and {len(given)} were given")
    return given


def _is_mapping(value: object) -> bool:
    """Asking an abstract class is slow, so the usual answers come first."""
    return type(value) is dict or (not hasattr(value, "__dlpack__") and isinstance(value, Mapping))


def check_names(side: str, ports: Sequence[Port], named: Mapping[str, object]) -> None:
    for name in named:
        if not any(port.name == name for port in ports):
            raise unknown_name(side, ports, name)


def unknown_name(side: str, ports: Sequence[Port], name: object) -> InvalidArgumentError:
    return InvalidArgumentError(f"there is no {side} {name!r}; they are {_names(ports)}")


def _names(ports: Sequence[Port]) -> list[str]:
    return [port.name for port in ports]

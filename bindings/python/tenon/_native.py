"""Loads the libraries, turns their statuses into exceptions, and owns their handles."""

import ctypes
import os
from collections.abc import Callable, Sequence
from ctypes import byref, c_char, c_int32, c_size_t, c_void_p

from tenon_command import prefix

from . import _abi as abi
from .errors import BY_STATUS, Error, InvalidArgumentError

StrPath = str | os.PathLike[str]


def encode(text: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"expected a str, not {text!r}")
    return _whole(text.encode(errors="surrogateescape"))


def encode_path(path: StrPath) -> bytes:
    return _whole(os.fsencode(path))


def _whole(text: bytes) -> bytes:
    if b"\0" in text:  # C would read only what comes before it
        raise InvalidArgumentError(f"{text!r} holds a zero byte")
    return text


def decode(text: bytes | None) -> str:
    return text.decode(errors="replace") if text else ""


def choose(what: str, name: str, names: Sequence[str]) -> int:
    """The value of a C enum whose constants, from 0 up, go by `names`."""
    if name not in names:
        raise InvalidArgumentError(f"{what} must be one of {', '.join(names)}, not {name!r}")
    return names.index(name)


def whole_number(what: str, value: int, bits: int = 31) -> int:
    """ctypes would wrap a number that does not fit, and say nothing."""
    if not 0 <= value < 1 << bits:
        raise InvalidArgumentError(f"{what} cannot be {value}")
    return value


def last_error(status: int) -> Error:
    return BY_STATUS.get(status, Error)(decode(quick.tn_last_error()))


def _check(status: int, _function: object, _arguments: object) -> None:
    if status:
        raise last_error(status)


def _load(kind: type[ctypes.CDLL], name: str, prototypes: abi.Prototypes) -> ctypes.CDLL:
    path = os.path.join(prefix(), "lib", f"lib{name}.so.1")
    try:
        library = kind(path)
        for symbol, (result, *parameters) in prototypes.items():
            function = getattr(library, symbol)
            function.argtypes = parameters
            function.restype = c_int32 if result is abi.STATUS else result
            if result is abi.STATUS:
                function.errcheck = _check
    except (OSError, AttributeError) as error:
        raise ImportError(
            f"cannot load Tenon's library ({error}): install the package with pip, or set "
            "TENON_PREFIX to the folder of a build of the same version"
        ) from None
    return library


# A call through `core` or `vision` releases the GIL. One through `quick` or `quick_vision` keeps
# it: winning it back from a busy thread takes milliseconds, so they serve calls that never wait.
core = _load(ctypes.CDLL, "tenon", abi.CORE)
quick = _load(ctypes.PyDLL, "tenon", abi.CORE)
vision = _load(ctypes.CDLL, "tenon_vision", abi.VISION)
quick_vision = _load(ctypes.PyDLL, "tenon_vision", abi.VISION)
# As `quick` and `core`, at half the cost: they take only ctypes' own objects and bytes, and return
# the status.
bare = _load(ctypes.PyDLL, "tenon", {})
bare_waiting = _load(ctypes.CDLL, "tenon", {})
core.tn_check_version(abi.TN_VERSION)


class Handle(c_void_p):
    """A C object, destroyed with its last reference. Until then it keeps `needs` alive."""

    def __init__(self, destroy: Callable[["Handle"], object] | None, needs: object = None) -> None:
        self._destroy = destroy
        self.needs = needs

    def __del__(self) -> None:
        if self._destroy and self.value:
            self._destroy(self)
            self.value = None


def create(
    make: Callable[..., object],
    *arguments: object,
    destroy: Callable[[Handle], object],
    needs: object = None,
) -> Handle:
    """Calls a function whose last parameter receives a new object."""
    handle = Handle(destroy, needs)
    make(*arguments, byref(handle))
    return handle


def copy_bytes(address: int, size: int) -> bytes:
    """ctypes.string_at stops at 2 GiB."""
    return (c_char * size).from_address(address).raw


def serialize(function: Callable[..., object], handle: Handle) -> bytes:
    data, size = Handle(core.tn_bytes_free), c_size_t()
    function(handle, byref(data), byref(size))
    return copy_bytes(data.value or 0, size.value)


def read_metadata(count: int, entry: Callable[..., object], handle: Handle) -> dict[str, str]:
    pairs = {}
    for index in range(count):
        key, value = abi.TEXT(), abi.TEXT()
        entry(handle, index, byref(key), byref(value))
        pairs[decode(key.value)] = decode(value.value)
    return pairs

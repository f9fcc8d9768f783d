"""An exception for each status of the C ABI. The message is the library's own."""


class Error(Exception):
    """The base of every failure that Tenon reports."""


class InternalError(Error):
    """A fault in Tenon itself."""


class InvalidArgumentError(Error, ValueError):
    """An unknown name, or a type, a shape or an index that does not fit."""


class InvalidModelError(Error):
    """A damaged or ill-formed model, plan or cache."""


class UnsupportedError(Error):
    """Well formed, but not something that Tenon does."""


class OutOfMemoryError(Error, MemoryError):
    """On the host or on the device."""


class FileError(Error, OSError):
    """A file could not be opened, read or written."""


class UnavailableError(Error):
    """The machine lacks a GPU, a driver or a library."""


class DeviceError(Error):
    """The device or its driver reported a fault."""


class CancelledError(Error):
    """The caller asked to stop."""


class InvalidStateError(Error):
    """The call came too early or too late."""


class LimitExceededError(Error):
    """Past a stated limit, which the message names."""


BY_STATUS: dict[int, type[Error]] = {
    1: InternalError,
    2: InvalidArgumentError,
    3: InvalidModelError,
    4: UnsupportedError,
    5: OutOfMemoryError,
    6: FileError,
    7: UnavailableError,
    8: DeviceError,
    9: CancelledError,
    10: InvalidStateError,
    11: LimitExceededError,
    12: InvalidArgumentError,  # a missing option
}

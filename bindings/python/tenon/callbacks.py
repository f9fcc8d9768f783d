"""Loggers, progress monitors and profilers: functions of yours that Tenon calls."""

import enum
import logging
import threading
from collections.abc import Callable
from ctypes import _Pointer, c_bool
from dataclasses import dataclass
from typing import Generic, Literal, ParamSpec

from . import _abi as abi
from ._native import Handle, core, create, decode

P = ParamSpec("P")
log = logging.getLogger("tenon")


class Severity(enum.IntEnum):
    INTERNAL_ERROR = 0
    ERROR = 1
    WARNING = 2
    INFO = 3
    VERBOSE = 4


@dataclass(frozen=True)
class ProgressEvent:
    """One event of a build. Phases nest, and every phase that starts also finishes."""

    kind: Literal["start", "step", "finish"]
    phase: str
    parent: str | None
    """Of a start: the enclosing phase, if any."""
    step: int
    """Of a step: its number, rising from 0. Otherwise -1."""
    step_count: int
    """Of a start: at least 1. Otherwise 0."""


class Callback(Generic[P]):
    """Holds a handler, and counts its calls and its failures.

    An exception from the handler stops nothing. It is counted and kept, and the first is logged.
    """

    def __init__(self, handler: Callable[P, object]) -> None:
        if not callable(handler):
            raise TypeError(f"a handler must be callable, not {handler!r}")
        self.handler = handler
        self.invocations = 0
        self.failures = 0
        self.last_failure: BaseException | None = None
        self._counting = threading.Lock()

    def __call__(self, *arguments: P.args, **keywords: P.kwargs) -> object:
        with self._counting:
            self.invocations += 1
        try:
            return self.handler(*arguments, **keywords)
        except BaseException as error:
            on_main_thread = threading.current_thread() is threading.main_thread()
            if isinstance(error, KeyboardInterrupt) and on_main_thread:
                raise  # the user's doing, and no failure of the handler
            self._keep(error)
            return None

    def _keep(self, error: BaseException) -> None:
        with self._counting:
            self.failures += 1
            self.last_failure = error
            is_first = self.failures == 1
        if is_first:
            log.warning("the handler %r failed; the work goes on", self.handler, exc_info=error)


class Logger(Callback[[Severity, str]]):
    """`handler(severity, message)` gets each message that is at least as severe as `threshold`."""

    def __init__(
        self, handler: Callable[[Severity, str], object], threshold: Severity = Severity.WARNING
    ) -> None:
        super().__init__(handler)
        self.threshold = Severity(threshold)


class Monitor(Callback[[ProgressEvent]]):
    """`handler(event)` follows a build, and cancels it by returning False from a step."""


class Profiler(Callback[[str, float]]):
    """`handler(layer, milliseconds)` gets the time of each layer of each inference."""


LogHandler = Callable[[Severity, str], object]
ProgressHandler = Callable[[ProgressEvent], object]
ProfileHandler = Callable[[str, float], object]

_LEVELS = {
    Severity.WARNING: logging.WARNING,
    Severity.INFO: logging.INFO,
    Severity.VERBOSE: logging.DEBUG,
}
_EVENT_KINDS: tuple[Literal["start", "step", "finish"], ...] = ("start", "step", "finish")


def _standard_logger() -> Logger:
    def forward(severity: Severity, message: str) -> None:
        if severity in _LEVELS:  # errors are raised, and need not be said twice
            log.log(_LEVELS[severity], "%s", message)

    enabled = (severity for severity, level in _LEVELS.items() if log.isEnabledFor(level))
    return Logger(forward, max(enabled, default=Severity.INTERNAL_ERROR))


def native_callback(make: Callable[..., object], function: object) -> Handle:
    """A tn_callback. Whatever it is attached to must keep the handle, which keeps `function`."""
    return create(make, function, None, destroy=core.tn_callback_release, needs=function)


def native_logger(handler: LogHandler | None) -> Handle:
    if handler is None:
        handler = _standard_logger()
    logger = handler if isinstance(handler, Logger) else Logger(handler)

    def on_message(_user: None, severity: int, message: bytes, _length: int) -> int:
        logger(Severity(severity), decode(message))
        return abi.TN_OK

    handle = native_callback(core.tn_logger_create, abi.tn_log_handler(on_message))
    core.tn_logger_set_threshold(handle, logger.threshold)
    return handle


def native_monitor(handler: ProgressHandler | None, stop: threading.Event) -> Handle:
    """Cancels the build when the handler says so, or once `stop` is set."""
    monitor = handler if handler is None or isinstance(handler, Monitor) else Monitor(handler)

    def on_event(
        _user: None, pointer: "_Pointer[abi.tn_progress_event]", cancel: "_Pointer[c_bool]"
    ) -> int:
        event = pointer.contents
        parent = decode(event.parent) or None
        copy = ProgressEvent(
            _EVENT_KINDS[event.kind], decode(event.phase), parent, event.step, event.step_count
        )
        cancel[0] = (monitor is not None and monitor(copy) is False) or stop.is_set()
        return abi.TN_OK

    return native_callback(core.tn_monitor_create, abi.tn_progress_handler(on_event))

"""Ctrl-C during a long call into the library.

Python handles signals on the main thread, between bytecodes. A long call would put that off, and
in a callback the exception would be lost. So the call is made on another thread while the main one
waits.
"""

import contextvars
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

T = TypeVar("T")

# A signal that comes just before a wait begins, or that another thread takes, does not end it.
_SIGNAL_CHECK_SECONDS = 0.1


def interruptibly(work: Callable[[threading.Event], T]) -> T:
    """Calls `work` with an event that is set when it should stop, and waits until it has."""
    stop = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        return work(stop)
    outcome: Future[T] = Future()

    def attempt() -> None:
        try:
            if outcome.set_running_or_notify_cancel():
                outcome.set_result(work(stop))
        except BaseException as error:
            outcome.set_exception(error)

    try:
        context = contextvars.copy_context()
        threading.Thread(target=context.run, args=(attempt,), name="tenon").start()
        while not wait([outcome], _SIGNAL_CHECK_SECONDS).done:
            pass
        return outcome.result()
    except BaseException:
        stop.set()
        if not outcome.cancel():
            outcome.exception()
        raise

"""One line of inferences on an engine: on a stream, in a profile, or under a profiler."""

import threading
from collections.abc import Mapping
from ctypes import c_bool

from . import _abi as abi
from ._arrays import Array
from ._dlpack import SupportsDLPack
from ._interrupt import interruptibly
from ._native import core, decode
from ._ports import Inputs, in_order
from ._runner import Runner
from .callbacks import ProfileHandler, Profiler, native_callback
from .errors import InvalidStateError
from .tensor import Tensor


class _Turn:
    """A lock that refuses, where waiting would leave a profiler's handler stuck on its caller."""

    def __init__(self) -> None:
        self._lock = threading.Lock()

    def __enter__(self) -> None:
        if not self._lock.acquire(False):
            raise InvalidStateError("the context is in use; make one for each thread")

    def __exit__(self, *_: object) -> None:
        self._lock.release()


class Context:
    """Made by `Engine.context`. It serves one thread at a time, and refuses a second."""

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._handle = runner.binding.handle
        self._turn = _Turn()
        self._profiler: Profiler | None = None
        self._cancelled = False
        # Times are only noted while the library reports them, and handed over once it has returned.
        times: list[tuple[str, float]] = []

        def note(_user: None, layer: bytes, _length: int, milliseconds: float) -> int:
            times.append((decode(layer), milliseconds))
            return abi.TN_OK

        self._times = times
        self._noter = native_callback(core.tn_profiler_create, abi.tn_profile_handler(note))
        core.tn_context_set_enqueue_emits_profile(self._handle, False)

    @property
    def profiler(self) -> Profiler | None:
        """Set it to a `Profiler`, to a function of a layer's name and milliseconds, or to None."""
        return self._profiler

    @profiler.setter
    def profiler(self, handler: ProfileHandler | None) -> None:
        self._profiler = (
            handler if handler is None or isinstance(handler, Profiler) else Profiler(handler)
        )
        core.tn_context_set_profiler(self._handle, self._profiler and self._noter)

    @property
    def cancelled(self) -> bool:
        """While it is set, from any thread, runs raise CancelledError. So does one in a Loop."""
        return self._cancelled

    @cancelled.setter
    def cancelled(self, cancelled: bool) -> None:
        self._cancelled = cancelled
        core.tn_context_set_cancelled(self._handle, cancelled)

    def run(self, *inputs: Inputs) -> dict[str, Array]:
        """As `Engine.run`."""
        with self._turn:
            outputs = self._runner.run(inputs)
            self._report()
        return outputs

    def enqueue(
        self,
        *inputs: Inputs,
        out: Mapping[str, SupportsDLPack] | None = None,
        stream: int | None = None,
    ) -> dict[str, Tensor]:
        """Queues an inference whose outputs stay on the device. The CPU does it at once.

        `out` holds arrays to write outputs to; the others are allocated. `stream` is a CUDA
        stream's number, and by default CUDA's default stream.
        """
        if out is None:
            out = {}
        elif type(out) is not dict and not isinstance(out, Mapping):  # the second is slow to ask
            raise TypeError(f"`out` maps outputs' names to arrays, and is no {type(out).__name__}")
        runner = self._runner
        with self._turn:
            outputs = runner.queue.enqueue(in_order(runner.input_ports, inputs), out, stream)
            if self._profiler and not runner.is_gpu:
                self._report()
        return outputs

    def synchronize(self) -> None:
        """Waits for what was enqueued, raises its faults, and gives the profiler the last times."""
        with self._turn:
            self._runner.queue.synchronize()
            self._report()

    def _report(self) -> None:
        profiler = self._profiler
        if profiler is None:
            return
        self._times.clear()
        interruptibly(lambda _: core.tn_context_report_to_profiler(self._handle, c_bool()))
        for layer, milliseconds in self._times:
            profiler(layer, milliseconds)

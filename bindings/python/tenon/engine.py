"""A model that is ready to run."""

import threading

from . import _abi as abi
from ._arrays import Array
from ._binding import Loaded
from ._device import device_of
from ._interrupt import interruptibly
from ._native import Handle, core, create, decode
from ._ports import Inputs, TensorInfo, read_ports
from ._runner import Runner
from .builder import Job
from .callbacks import LogHandler, ProfileHandler, ProgressHandler, native_logger
from .config import Config, runtime_options
from .context import Context
from .network import Network, OnnxSource
from .plan import Plan, as_plan

Model = Plan | Network | OnnxSource


class Engine:
    """Loads a plan, or builds an ONNX model; either may be a path or bytes. Thread-safe.

    A plan that does not fit this machine is rebuilt with a warning, or with `strict` refused.
    """

    def __init__(
        self,
        model: Model,
        config: Config | None = None,
        *,
        logger: LogHandler | None = None,
        monitor: ProgressHandler | None = None,
        strict: bool = False,
    ) -> None:
        options = runtime_options(config or Config(), strict)

        def load(stop: threading.Event) -> Handle:
            source = as_plan(model) or model
            if not isinstance(source, Plan):
                source = Job(source, config, logger, abi.TN_BUILD_PREFER_LEAN).build(monitor, stop)
            log = native_logger(logger)
            runtime = create(core.tn_runtime_create, options, log, destroy=core.tn_runtime_destroy)
            destroy = core.tn_engine_destroy
            return create(core.tn_runtime_load, runtime, source._handle, destroy=destroy, needs=log)

        handle = interruptibly(load)
        self._loaded = Loaded(
            handle,
            device_of(handle),
            read_ports("input", core.tn_engine_input_count(handle), core.tn_engine_input, handle),
            read_ports(
                "output", core.tn_engine_output_count(handle), core.tn_engine_output, handle
            ),
        )
        self._idle: list[Runner] = []

    @property
    def inputs(self) -> list[TensorInfo]:
        return [port.info for port in self._loaded.inputs]

    @property
    def outputs(self) -> list[TensorInfo]:
        return [port.info for port in self._loaded.outputs]

    @property
    def backend(self) -> str:
        return decode(core.tn_backend_name(core.tn_engine_backend(self._loaded.handle)))

    @property
    def plan(self) -> Plan:
        """The plan that it runs: to read its metadata or layers, or to save it after a rebuild."""
        handle = Handle(None, needs=self._loaded.handle)
        handle.value = core.tn_engine_plan(self._loaded.handle)
        return Plan._adopt(handle)

    @property
    def was_rebuilt(self) -> bool:
        return core.tn_engine_was_rebuilt(self._loaded.handle)

    def run(self, *inputs: Inputs) -> dict[str, Array]:
        """Runs one inference, on values in the model's order or on one mapping of names to them.

        A value is a NumPy array, any array that speaks DLPack, or Python numbers. The outputs, in
        the model's order, are new arrays that belong to the caller.
        """
        try:
            runner = self._idle.pop()
        except IndexError:
            runner = Runner(self._loaded)
        try:
            return runner.run(inputs)
        finally:
            self._idle.append(runner)

    def context(self, *, profile: int = 0, profiler: ProfileHandler | None = None) -> Context:
        """A context in one of the config's `profiles`. It shares the weights, and keeps them."""
        context = Context(Runner(self._loaded, profile))
        context.profiler = profiler
        return context

    def __reduce__(self) -> str:
        raise TypeError("an Engine belongs to its process: pass its model or its plan instead")

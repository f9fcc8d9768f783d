"""Building a model into a plan, and calibrating it for INT8. Ctrl-C cancels either."""

import threading
from typing import Literal, get_args

from . import _abi as abi
from ._interrupt import interruptibly
from ._native import Handle, choose, core, create
from ._samples import Samples, native_samples
from .callbacks import LogHandler, ProgressHandler, native_logger, native_monitor
from .config import Calibration, Config, native_config
from .errors import InvalidArgumentError
from .network import Network, OnnxSource
from .plan import Plan

CalibrationMethod = Literal["minmax", "entropy", "percentile"]


class Job:
    """What every call of the builder takes."""

    def __init__(
        self,
        model: Network | OnnxSource,
        config: Config | None,
        logger: LogHandler | None,
        flags: int = 0,
    ) -> None:
        self.config = native_config(config or Config(), flags)
        self.network = model if isinstance(model, Network) else Network(model)
        log = native_logger(logger)
        self.builder = create(
            core.tn_builder_create, log, destroy=core.tn_builder_destroy, needs=log
        )

    @property
    def arguments(self) -> tuple[Handle, Handle, Handle]:
        return self.builder, self.network._handle, self.config

    def build(self, monitor: ProgressHandler | None, stop: threading.Event) -> Plan:
        self.config.needs = watcher = native_monitor(monitor, stop)
        core.tn_config_set_monitor(self.config, watcher)
        destroy = core.tn_plan_destroy
        return Plan._adopt(create(core.tn_builder_build, *self.arguments, destroy=destroy))


def build(
    model: Network | OnnxSource,
    config: Config | None = None,
    *,
    logger: LogHandler | None = None,
    monitor: ProgressHandler | None = None,
    max_error: float | None = None,
    samples: Samples | None = None,
) -> Plan:
    """Builds a plan, to save or to load with `Engine`.

    With `max_error`, the layers that cost most accuracy stay in higher precision, until no output's
    relative L2 error on `samples` is above it.
    """
    if (max_error is None) != (samples is None):
        raise InvalidArgumentError("`max_error` and `samples` go together; see also `calibrate`")
    job = Job(model, config, logger)

    def work(stop: threading.Event) -> Plan:
        if samples is not None:
            with native_samples(samples, job.network._inputs, stop) as source:
                core.tn_builder_limit_error(*job.arguments, source, max_error, None)
        return job.build(monitor, stop)

    return interruptibly(work)


def calibrate(
    model: Network | OnnxSource,
    samples: Samples,
    config: Config | None = None,
    *,
    method: CalibrationMethod = "minmax",
    percentile: float = 99.99,
    logger: LogHandler | None = None,
) -> Calibration:
    """Finds the scales for INT8. A batch is an array, a tuple of them, or a mapping of names."""
    options = abi.tn_calibration_options(
        method=choose("the method", method, get_args(CalibrationMethod)), percentile=percentile
    )
    job = Job(model, config, logger)

    def work(stop: threading.Event) -> Handle:
        with native_samples(samples, job.network._inputs, stop) as source:
            destroy = core.tn_calibration_destroy
            return create(
                core.tn_builder_calibrate, *job.arguments, source, options, destroy=destroy
            )

    return Calibration._adopt(interruptibly(work))

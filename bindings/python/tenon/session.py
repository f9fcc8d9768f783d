"""ONNX Runtime's Python interface, for scripts that start with `import tenon as ort`."""

import enum
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from . import _abi as abi
from ._arrays import Array
from ._native import core, decode
from ._ports import TensorInfo, Value, unknown_name
from .callbacks import log
from .config import Config
from .engine import Engine, Model
from .errors import InvalidArgumentError
from .machine import environment
from .network import Network
from .plan import Plan, as_plan

CPU, CUDA, TENSORRT = "CPUExecutionProvider", "CUDAExecutionProvider", "TensorrtExecutionProvider"
_LOG_LEVELS = logging.DEBUG, logging.INFO, logging.WARNING, logging.ERROR, logging.CRITICAL

ProviderOptions = Mapping[str, Any]
Provider = str | tuple[str, ProviderOptions]


class GraphOptimizationLevel(enum.IntEnum):
    ORT_DISABLE_ALL = 0
    ORT_ENABLE_BASIC = 1
    ORT_ENABLE_EXTENDED = 2
    ORT_ENABLE_LAYOUT = 3
    ORT_ENABLE_ALL = 99


class ExecutionMode(enum.IntEnum):
    ORT_SEQUENTIAL = 0
    ORT_PARALLEL = 1


@dataclass(slots=True)
class SessionOptions:
    """The first two take effect. The others tune ONNX Runtime's insides, and are ignored."""

    intra_op_num_threads: int = 0
    graph_optimization_level: GraphOptimizationLevel = GraphOptimizationLevel.ORT_ENABLE_ALL
    inter_op_num_threads: int = 0
    execution_mode: ExecutionMode = ExecutionMode.ORT_SEQUENTIAL
    enable_cpu_mem_arena: bool = True
    enable_mem_pattern: bool = True
    enable_mem_reuse: bool = True
    use_deterministic_compute: bool = False
    log_severity_level: int = 2
    log_verbosity_level: int = 0
    logid: str = ""
    _entries: dict[str, str] = field(default_factory=dict)

    def add_session_config_entry(self, key: str, value: str) -> None:
        self._entries[key] = value

    def get_session_config_entry(self, key: str) -> str:
        return self._entries[key]


@dataclass(frozen=True)
class NodeArg:
    name: str
    type: str
    """Such as "tensor(float)"."""
    shape: list[int | str | None]


@dataclass(frozen=True)
class ModelMetadata:
    """A plan keeps only the map."""

    custom_metadata_map: dict[str, str]
    producer_name: str = ""
    domain: str = ""
    description: str = ""
    graph_name: str = ""
    graph_description: str = ""
    version: int = 0


class InferenceSession:
    """Takes the place of onnxruntime.InferenceSession. It also takes a plan. Thread-safe."""

    def __init__(
        self,
        path_or_bytes: Model,
        sess_options: SessionOptions | None = None,
        providers: Sequence[Provider] | None = None,
        provider_options: Sequence[ProviderOptions] | None = None,
    ) -> None:
        self._options = sess_options or SessionOptions()
        self._model = path_or_bytes
        self.set_providers(providers, provider_options)

    def set_providers(
        self,
        providers: Sequence[Provider] | None = None,
        provider_options: Sequence[ProviderOptions] | None = None,
    ) -> None:
        """Builds the engine again."""
        backend, chosen = _choose_provider(providers, provider_options)
        half = str(chosen.get("trt_fp16_enable")).lower() in ("true", "1")
        config = Config(
            backend=backend,
            device=int(chosen.get("device_id", 0)),
            threads=self._options.intra_op_num_threads,
            precision="fp16" if half else "fp32",
            rewrites=int(self._options.graph_optimization_level) != 0,
        )
        model = as_plan(self._model) or self._model
        if not isinstance(model, Plan | Network):
            model = Network(model)
        self.engine = Engine(model, config)
        self._output_names = [info.name for info in self.engine.outputs]
        self._metadata = (
            _describe(model) if isinstance(model, Network) else ModelMetadata(model.metadata)
        )

    def run(
        self,
        output_names: Sequence[str] | None,
        input_feed: Mapping[str, Value],
        run_options: object = None,
    ) -> list[Array]:
        outputs = self.engine.run(input_feed)
        try:
            return [outputs[name] for name in output_names or self._output_names]
        except KeyError as error:
            raise unknown_name("output", self.engine._loaded.outputs, error.args[0]) from None

    def get_inputs(self) -> list[NodeArg]:
        return list(map(_node_arg, self.engine.inputs))

    def get_outputs(self) -> list[NodeArg]:
        return list(map(_node_arg, self.engine.outputs))

    def get_modelmeta(self) -> ModelMetadata:
        return self._metadata

    def get_providers(self) -> list[str]:
        return [CPU] if self.engine.backend == "cpu" else [CUDA, CPU]

    def get_session_options(self) -> SessionOptions:
        return self._options


def get_available_providers() -> list[str]:
    machine = environment()
    return [CUDA, CPU] if machine.cuda_device_count and machine.nvrtc_version else [CPU]


def set_default_logger_severity(severity: int) -> None:
    """From 0, verbose, to 4, fatal. It sets the level of the `logging` logger "tenon"."""
    if severity not in range(len(_LOG_LEVELS)):
        raise InvalidArgumentError(f"the severity must be from 0 to 4, not {severity!r}")
    log.setLevel(_LOG_LEVELS[severity])


def get_device() -> Literal["CPU", "GPU"]:
    return "GPU" if CUDA in get_available_providers() else "CPU"


def _choose_provider(
    providers: Sequence[Provider] | None, options: Sequence[ProviderOptions] | None
) -> tuple[str, ProviderOptions]:
    """The back end of the first provider that can be used, and that provider's options."""
    if not providers:
        return "auto", {}
    if isinstance(providers, str):
        raise TypeError("`providers` is a list of names")
    if options is not None and len(options) != len(providers):
        raise InvalidArgumentError("`providers` and `provider_options` differ in length")
    for index, provider in enumerate(providers):
        name, own = (
            (provider, options[index] if options else {}) if isinstance(provider, str) else provider
        )
        if name == CPU:
            return "cpu", {}
        if name in (CUDA, TENSORRT) and get_device() == "GPU":
            return "cuda", own
        log.warning("%s is not available; `tenon doctor` shows what is", name)
    return "cpu", {}


def _node_arg(info: TensorInfo) -> NodeArg:
    name = "undefined" if info.dtype is None else info.dtype.name
    spelling = {"float32": "float", "float64": "double"}.get(name, name)
    return NodeArg(info.name, f"tensor({spelling})", list(info.shape or ()))


def _describe(network: Network) -> ModelMetadata:
    origin = abi.tn_network_origin()
    core.tn_network_get_origin(network._handle, origin)
    return ModelMetadata(
        network.metadata,
        producer_name=decode(origin.producer),
        domain=decode(origin.domain),
        description=decode(origin.description),
        graph_name=decode(origin.graph_name),
        graph_description=decode(origin.graph_description),
        version=origin.version,
    )

"""The settings of a build and of an engine."""

import itertools
from collections.abc import Mapping, Sequence
from ctypes import c_int32
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

import numpy as np
import numpy.typing as npt

from . import _abi as abi
from ._arrays import code_of, dtype_named, native_shape
from ._native import (
    Handle,
    StrPath,
    choose,
    core,
    create,
    decode,
    encode,
    encode_path,
    serialize,
    whole_number,
)
from .errors import InvalidArgumentError

Precision = Literal["fp32", "tf32", "fp16", "bf16", "int8"]

_BACKENDS = tuple(
    itertools.takewhile(
        lambda name: name != "unknown",
        (decode(core.tn_backend_name(kind)) for kind in itertools.count()),
    )
)


class ShapeRange(NamedTuple):
    """Bounds a dynamic input. Kernels are tuned for `opt`."""

    min: Sequence[int]
    opt: Sequence[int]
    max: Sequence[int]


class Format(NamedTuple):
    """Asks for an input or an output in another floating type, or stored channels-last."""

    dtype: npt.DTypeLike | None = None
    channels_last: bool = False


class Calibration:
    """The scales for INT8. `calibrate` makes them; the bytes are a TensorRT calibration cache."""

    def __init__(self, cache: bytes) -> None:
        data = bytes(memoryview(cache))
        self._handle = create(
            core.tn_calibration_create, data, len(data), destroy=core.tn_calibration_destroy
        )

    @classmethod
    def _adopt(cls, handle: Handle) -> "Calibration":
        calibration = cls.__new__(cls)
        calibration._handle = handle
        return calibration

    def __bytes__(self) -> bytes:
        return serialize(core.tn_calibration_serialize, self._handle)

    def __reduce__(self) -> tuple[type["Calibration"], tuple[bytes]]:
        return Calibration, (bytes(self),)


class TimingCache:
    """Which GPU kernel won for each problem that was timed. Builds read it and fill it."""

    def __init__(self, cache: bytes = b"") -> None:
        data = bytes(memoryview(cache))
        self._handle = create(
            core.tn_timing_cache_create, data, len(data), destroy=core.tn_timing_cache_destroy
        )

    def __bytes__(self) -> bytes:
        return serialize(core.tn_timing_cache_serialize, self._handle)

    def __reduce__(self) -> tuple[type["TimingCache"], tuple[bytes]]:
        return TimingCache, (bytes(self),)


@dataclass(frozen=True, kw_only=True)
class Config:
    """The first three fields also say where a plan runs; the others matter only to a build."""

    backend: str = "auto"
    """"cpu", "cuda", or "auto": a plan's own, else CUDA if it can be used, else the CPU."""
    device: int = 0
    threads: int = 0
    """0: one for each core."""
    precision: Precision = "fp32"
    layer_precisions: Mapping[str, Precision] = field(default_factory=dict)
    """By a pattern of node names, with `*` and `?`. The last that matches counts."""
    calibration: Calibration | None = None
    level: int = 3
    """From 0, which picks GPU kernels by rule, to 5, which times the most."""
    profiles: Sequence[Mapping[str, ShapeRange]] = ()
    formats: Mapping[str, Format] = field(default_factory=dict)
    metadata: Mapping[str, str] = field(default_factory=dict)
    architectures: Sequence[int] = ()
    """GPUs to build for, as 86 for 8.6. With none, the device's own."""
    workspace_limit: int = 0
    """Bytes of temporary memory for one layer. 0: no limit."""
    lean: bool = False
    """Leaves the network out of the plan, which is then smaller but cannot be rebuilt."""
    fallback: bool = True
    """False makes it an error for a layer to need the slow reference."""
    rewrites: bool = True
    winograd: bool = True
    """False makes the CPU's convolutions sum directly, which rounds less."""
    cache: bool = True
    """Whether kernels and timings are kept on disk."""
    cache_folder: StrPath | None = None
    timing_cache: TimingCache | None = None


def _placement(config: Config) -> dict[str, int]:
    if not isinstance(config, Config):
        raise TypeError(f"expected a tenon.Config, not {type(config).__name__}")
    return {
        "backend": choose("the back end", config.backend, _BACKENDS),
        "device_index": whole_number("the device", config.device),
        "thread_count": whole_number("the number of threads", config.threads),
    }


def _precision(name: Precision) -> int:
    return choose("the precision", name, get_args(Precision))


def runtime_options(config: Config, strict: bool) -> abi.tn_runtime_options:
    return abi.tn_runtime_options(**_placement(config), flags=abi.TN_RUNTIME_STRICT * strict)


def _build_options(config: Config, flags: int) -> abi.tn_build_options:
    placement = _placement(config)
    if config.level not in range(6):
        raise InvalidArgumentError(f"the level must be from 0 to 5, not {config.level!r}")
    flags |= abi.TN_BUILD_LEAN if config.lean else 0
    flags |= 0 if config.fallback else abi.TN_BUILD_NO_FALLBACK
    flags |= 0 if config.rewrites else abi.TN_BUILD_NO_REWRITES
    flags |= 0 if config.winograd else abi.TN_BUILD_NO_WINOGRAD
    flags |= 0 if config.cache else abi.TN_BUILD_NO_CACHE
    architectures = [whole_number("an architecture", n) for n in config.architectures]
    return abi.tn_build_options(
        **placement,
        precision=_precision(config.precision),
        level=abi.TN_LEVEL_0 + config.level,
        flags=flags,
        architecture_count=len(architectures),
        architectures=(c_int32 * len(architectures))(*architectures),
        workspace_limit=whole_number("the workspace limit", config.workspace_limit, 64),
        cache_folder=None if config.cache_folder is None else encode_path(config.cache_folder),
    )


def native_config(config: Config, flags: int = 0) -> Handle:
    options = _build_options(config, flags)
    handle = create(core.tn_config_create, options, destroy=core.tn_config_destroy)
    if isinstance(config.profiles, Mapping):
        raise TypeError("`profiles` is a list of mappings, one for each profile")
    for number, profile in enumerate(config.profiles):
        for name, (least, usual, most) in profile.items():
            shapes = map(native_shape, (least, usual, most))
            core.tn_config_set_shape_range(handle, number, encode(name), *shapes)
    for name, (dtype, channels_last) in config.formats.items():
        kind = dtype_named(dtype) if isinstance(dtype, str) else dtype
        code = 0 if kind is None else code_of(np.dtype(kind))
        layout = abi.TN_LAYOUT_CHANNELS_LAST if channels_last else 0
        core.tn_config_set_tensor_format(handle, encode(name), code, layout)
    for key, value in config.metadata.items():
        core.tn_config_set_metadata(handle, encode(key), encode(value))
    for pattern, precision in config.layer_precisions.items():
        core.tn_config_set_layer_precision(handle, encode(pattern), _precision(precision))
    if config.calibration:
        core.tn_config_set_calibration(handle, config.calibration._handle)
    if config.timing_cache:
        core.tn_config_set_timing_cache(handle, config.timing_cache._handle)
    return handle

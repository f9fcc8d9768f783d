"""What this library is, and what this machine offers it."""

from dataclasses import dataclass

from . import _abi as abi
from ._native import StrPath, core, decode, encode_path


@dataclass(frozen=True)
class Environment:
    cpu_cores: int
    cpu_isa: str
    """The kernels in use, such as "avx2"."""
    cuda_device_count: int
    """Above 0 if CUDA plans can run."""
    cuda_driver_version: int
    """As 12040 for CUDA 12.4; or 0."""
    nvrtc_version: int
    """Likewise; above 0 if CUDA plans can be built."""
    cuda_problem: str
    """Why there is no CUDA device, and what to do; or empty."""
    nvrtc_problem: str


def environment() -> Environment:
    """Loads the CUDA driver and NVRTC if they are there. What is missing is an answer."""
    found = abi.tn_environment()
    core.tn_environment_probe(found)
    return Environment(
        found.cpu_cores,
        decode(found.cpu_isa),
        found.cuda_device_count,
        found.cuda_driver_version,
        found.nvrtc_version,
        decode(found.cuda_problem),
        decode(found.nvrtc_problem),
    )


def load_plugin(path: StrPath) -> None:
    """Loads a shared library of custom operators, for the life of the process."""
    core.tn_plugin_load_library(encode_path(path))


def library_version() -> str:
    number = core.tn_version()
    return f"{number // 10000}.{number // 100 % 100}.{number % 100}"

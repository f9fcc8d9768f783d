"""Tenon runs ONNX models on an NVIDIA GPU or a CPU.

engine = tenon.Engine("model.onnx")
scores = engine.run(pixels)["scores"]

for item in tenon.Vision("yolov8n.onnx").run("photo.jpg").items:
    print(item.label, item.score, item.box)
"""

from ._ports import TensorInfo
from .builder import build, calibrate
from .callbacks import Logger, Monitor, Profiler, ProgressEvent, Severity
from .config import Calibration, Config, Format, ShapeRange, TimingCache
from .context import Context
from .engine import Engine
from .errors import (
    CancelledError,
    DeviceError,
    Error,
    FileError,
    InternalError,
    InvalidArgumentError,
    InvalidModelError,
    InvalidStateError,
    LimitExceededError,
    OutOfMemoryError,
    UnavailableError,
    UnsupportedError,
)
from .machine import Environment, environment, library_version, load_plugin
from .network import Network
from .plan import Plan
from .session import (
    ExecutionMode,
    GraphOptimizationLevel,
    InferenceSession,
    ModelMetadata,
    NodeArg,
    SessionOptions,
    get_available_providers,
    get_device,
    set_default_logger_severity,
)
from .tensor import Tensor
from .vision import Frame, Vision

__version__ = library_version()
__all__ = [
    "Calibration",
    "CancelledError",
    "Config",
    "Context",
    "DeviceError",
    "Engine",
    "Environment",
    "Error",
    "ExecutionMode",
    "FileError",
    "Format",
    "Frame",
    "GraphOptimizationLevel",
    "InferenceSession",
    "InternalError",
    "InvalidArgumentError",
    "InvalidModelError",
    "InvalidStateError",
    "LimitExceededError",
    "Logger",
    "ModelMetadata",
    "Monitor",
    "Network",
    "NodeArg",
    "OutOfMemoryError",
    "Plan",
    "Profiler",
    "ProgressEvent",
    "SessionOptions",
    "Severity",
    "ShapeRange",
    "Tensor",
    "TensorInfo",
    "TimingCache",
    "UnavailableError",
    "UnsupportedError",
    "Vision",
    "build",
    "calibrate",
    "environment",
    "get_available_providers",
    "get_device",
    "load_plugin",
    "set_default_logger_severity",
]

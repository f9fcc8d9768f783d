"""The binding's GPU paths, on the stand-in for the CUDA driver that the tests' build makes.

Its kernels do nothing, so results mean nothing. It does copy memory, and it ends the process at a
call that breaks the driver's rules, or at a leak. Each check runs in an interpreter of its own.
"""

import ctypes
import gc
import sys
import types
from unittest import mock

import numpy as np
import pytest

import tenon
from harness import TENON
from small_models import nonzero, run_script, unary
from tenon._device import Device
from tenon._native import bare, core, create, quick
from tenon._queue import MOST_IN_FLIGHT
from tenon.tensor import borrow

DRIVER = TENON.parents[1] / "stand-in/libcuda.so.1"
CUDA = tenon.Config(backend="cuda", level=0, cache=False)
GPU = Device(is_gpu=True)
X = np.arange(8, dtype=np.float32)


class OnGpu:
    """Another library's array, which notes the streams that it is told of."""

    def __init__(self, array):
        self.tensor = borrow(array)._copy_to(GPU, None)
        self.streams = []

    def __dlpack_device__(self):
        return self.tensor.__dlpack_device__()

    def __dlpack__(self, stream=None):
        self.streams.append(stream)
        return self.tensor.__dlpack__(stream=stream)


class TorchTensor(OnGpu):
    """The members of PyTorch's that the binding reads."""

    dtype, shape, is_cuda, is_cpu, requires_grad = "float32", X.shape, True, False, False

    def stride(self):
        return self.tensor.strides

    def get_device(self):
        return 0

    def is_neg(self):
        return False

    def data_ptr(self):
        return self.tensor.address


def check_pytorchs_streams(stream):
    """DLPack is passed by only while PyTorch is on the stream of the enqueue."""
    current = mock.Mock()
    core_module = types.SimpleNamespace(_cuda_getCurrentRawStream=current)
    sys.modules["torch"] = types.SimpleNamespace(Tensor=TorchTensor, _C=core_module)
    context = tenon.Engine(unary("Neg"), CUDA).context()

    def streams_told(pytorchs, ours):
        current.return_value = pytorchs
        x, out = TorchTensor(X), TorchTensor(X)
        assert context.enqueue(x, out={"y": out}, stream=ours)["y"].address == out.data_ptr()
        assert x.streams == out.streams
        return x.streams

    assert streams_told(0, None) == [1]
    assert streams_told(0, None) == streams_told(stream, stream) == []
    assert streams_told(0, stream) == [stream]
    assert streams_told(stream, None) == [1]


def check_streams(stream):
    context = tenon.Engine(unary("Neg"), CUDA).context()
    x, out = OnGpu(X), OnGpu(X)
    for given in (None, 0, stream):
        y = context.enqueue(x, out={"y": out}, stream=given)["y"]
    assert x.streams == out.streams == [1, 1, stream]
    assert (y.address, y.device) == (out.tensor.address, "cuda:0")

    with mock.patch.object(quick, "tn_stream_wait", wraps=quick.tn_stream_wait) as wait:
        for consumer in (-1, None, 1, stream):
            y.__dlpack__(stream=consumer)
    assert [bool(call.args[0]) for call in wait.call_args_list] == [False, False, True]
    with pytest.raises(ValueError, match="no stream 0"):
        y.__dlpack__(stream=0)

    for _ in range(2):  # the second time, the Tensors are recognised
        marks = y._ready, (z := context.enqueue(y)["y"])._ready
        with mock.patch.object(quick, "tn_stream_wait", wraps=quick.tn_stream_wait) as wait:
            assert context.enqueue(z, out={"y": y}, stream=stream)["y"] is y
        assert {id(call.args[1]) for call in wait.call_args_list} == set(map(id, marks))
        assert y._ready is not marks[0]
    context.synchronize()

    context = tenon.Engine(nonzero(), CUDA).context()
    with mock.patch.object(core, "tn_device_synchronize", wraps=core.tn_device_synchronize) as wait:
        context.enqueue(x, stream=stream)
    assert wait.call_args.args[1]  # for the copy out of the context's memory, on that stream


def check_copies(stream):
    tensor = OnGpu(X).tensor
    assert borrow(tensor).address == tensor.address
    assert (
        borrow(tensor).numpy().tolist() == np.from_dlpack(tensor, device="cpu").tolist() == list(X)
    )
    with pytest.raises(BufferError, match="without a copy"):
        np.from_dlpack(tensor, device="cpu", copy=False)
    with pytest.raises(tenon.InvalidArgumentError, match="is on cuda:0"):
        tenon.Engine(unary("Neg"), tenon.Config(backend="cpu")).run(tensor)

    engine = tenon.Engine(unary("Neg"), CUDA)
    unaligned = tenon.Tensor(tensor.address + 4, X.dtype, (7,), (1,), GPU, tensor)
    for x in (X, tensor, unaligned, X[:0]):
        assert (
            engine.run(x)["y"].shape
            == engine.context().enqueue(x, stream=stream)["y"].shape
            == x.shape
        )
    with pytest.raises(tenon.InvalidArgumentError, match="must be contiguous"):
        engine.run(tenon.Tensor(tensor.address, X.dtype, (4,), (2,), GPU, tensor))
    with pytest.raises(tenon.InvalidArgumentError, match="is on cpu, not on cuda:0"):
        engine.context().enqueue(X, out={"y": X.copy()})
    with pytest.raises(tenon.InvalidArgumentError, match="not aligned"):
        engine.context().enqueue(X[1:], out={"y": unaligned})
    assert tenon.Engine(nonzero(), CUDA).run(tensor)["y"].shape[0] == 1


def check_lifetimes(stream):
    count = ctypes.CDLL(DRIVER).stand_in_object_count
    context = tenon.Engine(unary("Neg"), CUDA).context()
    for _ in range(3):
        context.enqueue(OnGpu(X))
    context.synchronize()
    idle = count()
    context.enqueue(OnGpu(X))
    assert count() == idle + 3  # the input, the output and an event
    for _ in range(20):
        context.enqueue(OnGpu(X))
    assert count() == idle + 3 * MOST_IN_FLIGHT
    context.synchronize()
    assert count() == idle


def run(check):
    stream = create(bare.tn_stream_create, GPU.handle, destroy=quick.tn_stream_destroy)
    bare.tn_stream_native.restype = ctypes.c_void_p
    check(bare.tn_stream_native(stream))
    gc.collect()


@pytest.mark.skipif(not DRIVER.exists(), reason="the build has no tests")
@pytest.mark.parametrize(
    "check", [check_streams, check_pytorchs_streams, check_copies, check_lifetimes]
)
def test_on_the_stand_in(check, monkeypatch):
    monkeypatch.setenv("LD_LIBRARY_PATH", str(DRIVER.parent))
    monkeypatch.setenv("TENON_NVRTC", str(DRIVER))
    run_script(f"import test_stand_in as module; module.run(module.{check.__name__})")

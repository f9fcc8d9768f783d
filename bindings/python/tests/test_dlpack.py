"""DLPack on the CPU, with NumPy and, if it is installed, PyTorch. test_gpu.py has the streams."""

import gc
import pickle
import weakref

import ml_dtypes
import numpy as np
import pytest
from numpy.testing import assert_array_equal

import tenon
from small_models import lookup, nonzero, unary
from tenon.tensor import borrow

CPU = tenon.Config(backend="cpu")
X = np.arange(6, dtype=np.float32).reshape(2, 3)


class Foreign:
    """An array that Tenon can reach only through DLPack."""

    def __init__(self, array, device=(1, 0)):
        self.array, self.device = array, device

    def __dlpack_device__(self):
        return self.device

    def __dlpack__(self, **request):
        return self.array.__dlpack__(**request)


class Unversioned(Foreign):
    def __dlpack__(self, stream=None):
        return self.array.__dlpack__(stream=stream)


@pytest.fixture(scope="module")
def context():
    return tenon.Engine(unary("Neg", shape=("rows", "columns")), CPU).context()


@pytest.mark.parametrize("wrap", [Foreign, Unversioned])
def test_foreign_arrays_are_read_where_they_lie(context, wrap):
    assert borrow(wrap(X[1:])).address == X[1:].ctypes.data
    for x in (X, X.T, X[:, ::2], X[:0]):
        assert_array_equal(context.run(wrap(x))["y"], -x)


@pytest.mark.parametrize("wrap", [lambda tensor: tensor, Unversioned])
def test_an_output_is_lent_without_a_copy(context, wrap):
    y = context.enqueue(X)["y"]
    assert repr(y) == "Tensor(float32, shape=(2, 3), device='cpu')"
    taken = np.from_dlpack(wrap(y))
    assert taken.ctypes.data == y.address == np.asarray(y).ctypes.data
    assert_array_equal(taken, -X)
    assert_array_equal(context.run(y)["y"], X)


def test_memory_lasts_until_its_last_user_is_gone(context):
    y = context.enqueue(X)["y"]
    memory, taken, unused = weakref.ref(y._owner), np.from_dlpack(y), y.__dlpack__()
    del y, taken
    assert memory() is not None
    del unused
    assert memory() is None


def test_an_input_is_let_go_after_the_run(context):
    x = X.copy()
    held = weakref.ref(x)
    context.enqueue(Foreign(x))
    del x
    gc.collect()
    assert held() is None


@pytest.mark.parametrize(
    "dtype", [np.int8, np.uint16, np.int64, np.float16, bool, ml_dtypes.bfloat16]
)
def test_types_survive_the_round_trip(dtype):
    x = np.array([0, 1], dtype)
    context = tenon.Engine(unary("Identity", dtype), CPU).context()
    y = context.run(context.enqueue(x)["y"])["y"]
    assert y.dtype == x.dtype and y.tobytes() == x.tobytes()


def test_outputs_are_written_where_they_are_asked_for(context):
    room = np.zeros((3, 2, 3), np.float32)
    for row, wrap in enumerate((np.asarray, Foreign)):
        assert context.enqueue(X, out={"y": wrap(room[row])})["y"].address == room[row].ctypes.data
    assert_array_equal(room, [-X, -X, 0 * X])


def test_an_earlier_output_is_itself_filled_again(context):
    y = context.enqueue(X)["y"]
    assert context.enqueue(-X, out={"y": y})["y"] is y
    assert_array_equal(y.numpy(), X)


@pytest.mark.parametrize(
    ("out", "message"),
    [
        ({"z": X.copy()}, "there is no output 'z'"),
        ({"y": X[:1].copy()}, r"has the shape \(2, 3\), not \(1, 3\)"),
        ({"y": X.astype(np.int32)}, "must be float32, not int32"),
        ({"y": np.asfortranarray(X)}, "must be contiguous"),
        ({"y": np.frombuffer(X.tobytes(), np.float32).reshape(2, 3)}, "read-only"),
        ({"y": X}, "overlaps"),
    ],
)
def test_an_unfit_output_is_refused(context, out, message):
    with pytest.raises(tenon.InvalidArgumentError, match=message):
        context.enqueue(X, out=out)


def test_an_output_sized_by_data_is_the_callers_own():
    context = tenon.Engine(nonzero(), CPU).context()
    runs = [context.enqueue(x)["y"] for x in ([1, 0, 1], [0, 0, 0], [0, 1, 1])]
    assert [np.from_dlpack(y).tolist() for y in runs] == [[[0, 2]], [[]], [[1, 2]]]
    with pytest.raises(tenon.InvalidArgumentError, match="depends on data"):
        context.enqueue([0, 1, 1], out={"y": np.zeros((1, 2), np.int64)})


def test_the_cpu_raises_a_fault_at_once():
    with pytest.raises(tenon.InvalidArgumentError, match="lookup"):
        tenon.Engine(lookup(), CPU).context().enqueue([3])


def test_what_cannot_be_exchanged_is_refused(context):
    y = context.enqueue(X)["y"]
    with pytest.raises(ValueError, match="no stream 5 on cpu"):
        y.__dlpack__(stream=5)
    with pytest.raises(BufferError, match="cannot move"):
        y.__dlpack__(dl_device=(2, 0))
    with pytest.raises(TypeError, match="numpy"):
        pickle.dumps(y)
    with pytest.raises(BufferError, match="device type 10"):
        context.enqueue(Foreign(X, device=(10, 0)))
    with pytest.raises(BufferError, match="code 5"):
        context.enqueue(Foreign(X.astype(np.complex64)))
    with pytest.raises(tenon.UnsupportedError, match="CUDA stream"):
        context.enqueue(X, stream=1234)
    with pytest.raises(TypeError, match="cuda_stream"):
        context.enqueue(X, stream=object())
    with pytest.raises(TypeError, match="maps outputs' names"):
        context.enqueue(X, out=X.copy())


def test_an_output_is_not_written_to_its_producers_copy(context):
    class Copying(Foreign):
        def __dlpack__(self, **request):
            return self.array.__dlpack__(**request, copy=True)

    with pytest.raises(tenon.InvalidArgumentError, match="read-only"):
        context.enqueue(X, out={"y": Copying(X.copy())})


def test_a_copy_is_made_on_request(context):
    y = context.enqueue(X)["y"]
    copy = np.from_dlpack(y, copy=True)
    assert copy.ctypes.data != y.address
    assert_array_equal(copy, -X)


@pytest.mark.parametrize("name", ["float32", "bfloat16", "int64", "bool"])
def test_pytorch_in_and_out(name):
    torch = pytest.importorskip("torch")
    x = torch.arange(6).reshape(2, 3).to(getattr(torch, name))
    context = tenon.Engine(unary("Identity", name, ("rows", "columns")), CPU).context()
    assert borrow(x).address == x.data_ptr()
    y = context.enqueue(x.T)["y"]
    taken = torch.from_dlpack(y)
    assert taken.data_ptr() == y.address
    del y
    assert taken.dtype == x.dtype and torch.equal(taken, x.T)
    out = torch.zeros_like(x)
    context.enqueue(x, out={"y": out})
    assert torch.equal(out, x)

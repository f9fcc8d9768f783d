"""An array like the last one skips most checks. Any other must still meet them all."""

import itertools
from unittest import mock

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import tenon
from small_models import arithmetic, nonzero, unary
from tenon._ports import Port
from tenon.tensor import borrow

CPU = tenon.Config(backend="cpu")
X = np.float32([[0, 1], [2, 3]])


@pytest.fixture(params=["numpy", "tenon", "torch"])
def wrap(request):
    """Makes one library's view of a NumPy array."""
    if request.param == "torch":
        return pytest.importorskip("torch").from_numpy
    return borrow if request.param == "tenon" else np.asarray


@pytest.fixture
def context():
    return tenon.Engine(unary("Neg", shape=("rows", "columns")), CPU).context()


def unaligned(array):
    copy = np.frombuffer(bytearray(1 + array.nbytes), array.dtype, offset=1).reshape(array.shape)
    copy[...] = array
    return copy


def test_only_the_first_of_a_kind_is_checked(context, wrap):
    context.run(wrap(X))
    context.enqueue(wrap(X), out={"y": wrap(X.copy())})
    with mock.patch.object(Port, "_check_type"), mock.patch.object(Port, "host_array") as check:
        out = X.copy()
        assert_array_equal(context.run(wrap(X + 1))["y"], -1 - X)
        assert_array_equal(context.enqueue(wrap(X + 2), out={"y": wrap(out)})["y"], -2 - X)
        assert_array_equal(out, -2 - X)
        assert not check.called and not Port._check_type.called


def test_any_call_may_follow_any_other(context, wrap):
    arrays = [X, X + 4, X.T, X[1:], X.reshape(4, 1), X[:0], unaligned(X + 8)]
    calls = list(itertools.product([context.run, context.enqueue], arrays))
    for call, x in itertools.chain.from_iterable(itertools.product(calls, calls)):
        assert_array_equal(call(wrap(x))["y"], -x, strict=True)


def test_a_size_from_the_data_follows_each_call(wrap):
    context = tenon.Engine(nonzero(), CPU).context()
    for call in (context.run, context.enqueue, context.run):
        for x in np.float32([[1, 0, 1], [0, 0, 0], [0, 1, 0]]):
            assert_array_equal(call(wrap(x))["y"], np.nonzero(x))


def test_a_refused_shape_is_not_remembered(wrap):
    engine = tenon.Engine(arithmetic(), CPU)
    two, five = (wrap(np.ones((rows, 3), np.float32)) for rows in (2, 5))
    for _ in range(2):
        assert engine.run(two, two)["sum"].shape == (2, 3)
        for _ in range(2):
            with pytest.raises(tenon.InvalidArgumentError):
                engine.run(five, two)


def test_another_type_is_still_refused(context, wrap):
    for call in (context.run, context.enqueue):
        call(wrap(X))
        with pytest.raises(tenon.InvalidArgumentError, match="must be float32, not int32"):
            call(wrap(X.view(np.int32)))


def test_an_unfit_output_is_still_refused(context, wrap):
    room = np.zeros(8, np.float32)
    x, overlapping, apart = (room[start : start + 4].reshape(2, 2) for start in (0, 3, 4))
    unfit = {
        "overlaps": wrap(overlapping),
        "contiguous": wrap(apart.T),
        "not aligned": wrap(unaligned(X)),
        "has the shape": wrap(apart[:1]),
    }
    for message, out in unfit.items():
        context.enqueue(wrap(x), out={"y": wrap(apart)})
        with pytest.raises(tenon.InvalidArgumentError, match=message):
            context.enqueue(wrap(x), out={"y": out})


@pytest.mark.parametrize("wrap", [np.asarray, borrow])
def test_a_read_only_output_is_still_refused(context, wrap):
    out = X.copy()
    context.enqueue(X, out={"y": wrap(out)})
    out.flags.writeable = False
    with pytest.raises(tenon.InvalidArgumentError, match="read-only"):
        context.enqueue(X, out={"y": wrap(out)})


def test_inputs_may_overlap_each_other_and_outputs_may_not():
    context = tenon.Engine(arithmetic(), CPU).context()
    x, first, second = np.ones((3, 2, 3), np.float32)
    context.enqueue(x, x, out={"sum": first, "product": second})
    with pytest.raises(tenon.InvalidArgumentError, match="overlaps"):
        context.enqueue(x, x, out={"sum": first, "product": first})


def test_what_pytorch_would_not_export_is_still_refused(context):
    torch = pytest.importorskip("torch")
    for unfit in (torch.ones(2, 2, requires_grad=True), torch.ones(2, 2, device="meta")):
        context.run(torch.ones(2, 2))
        with pytest.raises((BufferError, ValueError), match=r"gradient|meta"):
            context.run(unfit)


@pytest.mark.parametrize("is_first", [True, False])
def test_a_sign_that_pytorch_has_not_applied_is_not_lost(context, is_first):
    torch = pytest.importorskip("torch")
    z = torch.tensor([[1 + 2j]])
    for call in (context.run, context.enqueue, lambda y: context.enqueue(X[:1, :1], out={"y": y})):
        if not is_first:
            call(z.imag)
        with pytest.raises(BufferError, match="resolve_neg"):
            call(z.conj().imag)

"""DLPack with PyTorch and CuPy on a GPU: no copies, and the order of streams.

Work is held back behind a long sleep on its stream, so a missing wait gives wrong values.
"""

from unittest import mock

import numpy as np
import pytest

import tenon
import vision_support
from small_models import convolutions, features, lookup, nonzero, unary
from tenon.tensor import borrow

if "CUDAExecutionProvider" not in tenon.get_available_providers():
    pytest.skip("no GPU", allow_module_level=True)
torch = pytest.importorskip("torch")

CUDA = tenon.Config(backend="cuda", level=0)
LENGTH = 1 << 20


@pytest.fixture(scope="module")
def engine():
    return tenon.Engine(unary("Neg"), CUDA)


@pytest.fixture
def context(engine):
    """A warm one, which has no more cause to wait for the device."""
    context = engine.context()
    for _ in range(3):
        context.enqueue(torch.zeros(LENGTH, device="cuda"))
    context.synchronize()
    return context


def late(value):
    """A tensor that gets its value some 100 ms from now, on PyTorch's current stream."""
    x = torch.zeros(LENGTH, device="cuda")
    torch.cuda._sleep(200_000_000)
    return x.fill_(value)


def test_nothing_is_copied(context):
    x, out = torch.rand(LENGTH, device="cuda"), torch.empty(LENGTH, device="cuda")
    assert borrow(x).address == x.data_ptr()
    assert context.enqueue(x, out={"y": out})["y"].address == out.data_ptr()
    y = context.enqueue(x)["y"]
    taken = torch.from_dlpack(y)
    assert (taken.data_ptr(), y.device) == (y.address, "cuda:0")
    assert torch.equal(taken, -x) and torch.equal(out, -x)


@pytest.mark.parametrize("on_default_stream", [True, False])
def test_each_stream_waits_for_the_one_before(context, on_default_stream):
    producer, ours, consumer = (torch.cuda.Stream() for _ in range(3))
    for value in (1, 2):  # PyTorch's first use of a kernel or a stream may wait for the device
        with torch.cuda.stream(producer):
            out = {"y": torch.zeros(LENGTH, device="cuda")}
            stream = None if on_default_stream else ours.cuda_stream
            y = context.enqueue(late(value), out=out, stream=stream)["y"]
        was_under_way = not producer.query()
        with torch.cuda.stream(consumer):
            assert (torch.from_dlpack(y) == -value).all().item()
    assert was_under_way


@pytest.mark.parametrize("on_default_stream", [True, False])
def test_pytorchs_own_stream_needs_no_dlpack(context, on_default_stream):
    stream = torch.cuda.default_stream() if on_default_stream else torch.cuda.Stream()
    with torch.cuda.stream(stream):
        first, second = (torch.zeros(LENGTH, device="cuda") for _ in range(2))
        context.enqueue(late(1), out={"y": first}, stream=stream.cuda_stream)
        with mock.patch.object(torch.Tensor, "__dlpack__", side_effect=AssertionError):
            context.enqueue(late(2), out={"y": second}, stream=stream.cuda_stream)
        assert (first == -1).all().item() and (second == -2).all().item()


def test_one_context_waits_for_another(engine, context):
    streams, other = [torch.cuda.Stream(), torch.cuda.Stream()], engine.context()
    kept = []  # freeing an output would wait for the device
    for value in (1, 2, 3):
        with torch.cuda.stream(streams[0]):
            y = context.enqueue(late(value), stream=streams[0].cuda_stream)["y"]
        kept += [y, other.enqueue(y, stream=streams[1].cuda_stream)["y"]]
        assert (kept[-1].numpy() == value).all()


def test_run_waits_for_its_input(engine):
    with torch.cuda.stream(torch.cuda.Stream()):
        for value in (1, 2, 3):
            assert (engine.run(late(value))["y"] == -value).all()


def test_an_input_is_held_until_it_has_been_read(context):
    ours = torch.cuda.Stream()
    with torch.cuda.stream(ours):
        late(0)
    y = context.enqueue(torch.ones(LENGTH, device="cuda"), stream=ours.cuda_stream)["y"]
    reusers = [torch.full((LENGTH,), 7.0, device="cuda") for _ in range(8)]
    assert (y.numpy() == -1).all() and all((tensor == 7).all() for tensor in reusers)


def test_an_output_is_held_until_its_consumer_has_read_it(context):
    with torch.cuda.stream(torch.cuda.Stream()):
        y = torch.from_dlpack(context.enqueue(torch.ones(LENGTH, device="cuda"))["y"])
        context.synchronize()
        total = late(0) + y
        del y
        context.enqueue(torch.zeros(LENGTH, device="cuda"))
        assert (total == -1).all().item()


def test_inputs_may_lie_anywhere(engine, context):
    x = torch.rand(LENGTH, device="cuda")
    for given in (x[:-1], x[1:], x[:0], x.cpu(), x.cpu().pin_memory()):
        assert torch.equal(torch.from_dlpack(context.enqueue(given)["y"]).cpu(), -given.cpu())
        assert np.array_equal(engine.run(given)["y"], -given.cpu().numpy())
    with pytest.raises(tenon.InvalidArgumentError, match="contiguous"):
        context.enqueue(x[::2])


def test_a_size_or_a_fault_may_come_from_the_data():
    x = torch.tensor([0.0, 3, 0, 4], device="cuda")
    y = tenon.Engine(nonzero(), CUDA).context().enqueue(x)["y"]
    assert torch.from_dlpack(y).tolist() == [[1, 3]]
    context = tenon.Engine(lookup(), CUDA).context()
    context.enqueue(x.long())
    with pytest.raises(tenon.InvalidArgumentError, match="lookup"):
        context.synchronize()


def test_channels_last_is_pytorchs_own():
    formats = dict.fromkeys("xy", tenon.Format(np.float16, channels_last=True))
    config = tenon.Config(backend="cuda", level=0, precision="fp16", formats=formats)
    x = torch.from_numpy(features(batch=2)).to(
        "cuda", torch.half, memory_format=torch.channels_last
    )
    y = torch.from_dlpack(tenon.Engine(convolutions(), config).context().enqueue(x)["y"])
    expected = tenon.Engine(convolutions(), tenon.Config(backend="cpu")).run(features(batch=2))["y"]
    assert y.is_contiguous(memory_format=torch.channels_last)
    np.testing.assert_allclose(y.float().cpu().numpy(), expected, atol=0.02)


def test_cupy_in_and_out(context):
    cupy = pytest.importorskip("cupy")
    with cupy.cuda.Stream(non_blocking=True) as stream:
        x = cupy.arange(LENGTH, dtype="float32")
        y = context.enqueue(x, stream=stream.ptr)["y"]
        taken = cupy.from_dlpack(y)
        assert taken.data.ptr == y.address and bool((taken == -x).all())


def test_vision_reads_an_image_on_the_gpu(tmp_path):
    vision = tenon.Vision(vision_support.color_model(tmp_path / "m.onnx"), CUDA)
    pixels = vision_support.pattern()
    assert vision.run(torch.from_numpy(pixels).cuda()).items == vision.run(pixels).items

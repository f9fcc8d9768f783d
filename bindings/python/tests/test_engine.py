"""Engines and NumPy: values in and out, their lifetimes, bad input, threads and processes."""

import concurrent.futures
import copy
import gc
import pickle
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import ml_dtypes
import numpy as np
import onnx
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from onnx.helper import make_graph, make_node

import tenon
from harness import make_model, run_onnxruntime, value_info
from small_models import arithmetic, convolutions, features, lookup, nonzero, run_script, unary

A = np.arange(6, dtype=np.float32).reshape(2, 3)


@pytest.fixture(scope="module")
def engine():
    return tenon.Engine(arithmetic())


def test_inputs_go_by_position_or_by_name(engine):
    for outputs in (engine.run(A, A + 1), engine.run({"b": A + 1, "a": A})):
        assert list(outputs) == ["sum", "product"]
        assert_array_equal(outputs["sum"], 2 * A + 1)
        assert_array_equal(outputs["product"], A * (A + 1))


def test_an_engine_describes_itself(engine):
    assert engine.inputs[1] == tenon.TensorInfo("b", np.dtype("float32"), ("rows", 3))
    assert [info.name for info in engine.outputs] == ["sum", "product"]
    assert engine.backend == engine.plan.backend
    assert engine.plan.inspect()["Bindings"] == ["a", "b", "sum", "product"]


def test_a_model_comes_in_any_form(tmp_path):
    model, path, plan_path = unary("Neg"), tmp_path / "模型 1.onnx", tmp_path / "m.plan"
    onnx.save(model, path)
    plan = tenon.build(path)
    plan.save(plan_path)
    data = model.SerializeToString()
    forms = [model, path, str(path), data, bytearray(data), memoryview(data), tenon.Network(path)]
    forms += [plan, plan_path, bytes(plan), pickle.loads(pickle.dumps(plan))]
    for form in forms:
        assert tenon.Engine(form).run([1, -2])["y"].tolist() == [-1, 2]


@pytest.mark.parametrize(
    "dtype", [*"bBhHiIlLefd", bool, ml_dtypes.bfloat16], ids=lambda dtype: np.dtype(dtype).name
)
def test_every_type_passes_through(dtype):
    x = np.array([0, 1, 100], dtype)
    y = tenon.Engine(unary("Identity", dtype)).run(x)["y"]
    assert y.dtype == x.dtype and y.tobytes() == x.tobytes()


def test_arrays_of_any_layout_are_read(engine):
    unaligned = np.frombuffer(b"\0" + A.tobytes(), np.float32, offset=1).reshape(2, 3)
    read_only = np.frombuffer(A.tobytes(), np.float32).reshape(2, 3)
    strided = np.arange(24, dtype=np.float32).reshape(4, 6)[::-2, ::2]
    broadcast = np.broadcast_to(np.float32(2), (2, 3))
    for a in (np.asfortranarray(A), unaligned, read_only, strided, broadcast, A[:0], A.tolist()):
        assert_array_equal(engine.run(a, a)["sum"], np.float32(a) * 2)


def test_a_scalar_is_an_array_of_rank_0():
    engine = tenon.Engine(unary("Neg", shape=()))
    for x in (3, 3.0, np.float32(3), np.array(3, np.float32)):
        y = engine.run(x)["y"]
        assert (y.shape, y) == ((), -3)


def test_sizes_that_depend_on_data_follow_each_run():
    engine = tenon.Engine(nonzero())
    runs = [engine.run(x)["y"] for x in ([1, 0, 1], [0, 0, 0], [1, 1, 1], [0, 5])]
    assert [y.tolist() for y in runs] == [[[0, 2]], [[]], [[0, 1, 2]], [[1]]]


@pytest.mark.parametrize("model", [unary("Neg"), nonzero()], ids=["in place", "copied"])
def test_outputs_outlive_later_runs_and_the_engine(model):
    engine = tenon.Engine(model)
    first = engine.run([0, 1])["y"]
    before = first.copy()
    engine.run([7, 0])
    del engine
    gc.collect()
    assert_array_equal(first, before)
    assert first.flags.writeable


def test_objects_may_be_dropped_in_any_order_and_hold_no_cycles():
    engine = tenon.Engine(unary("Neg"))
    engine.run([1])
    context, plan, handle = engine.context(), engine.plan, weakref.ref(engine._loaded.handle)
    gc.disable()
    try:
        del engine
        assert context.run([1])["y"] == -1
        assert plan.inspect()["Bindings"] == ["x", "y"]
        del context, plan
        assert handle() is None
    finally:
        gc.enable()


@pytest.mark.parametrize("make", [tenon.Engine, tenon.build])
def test_a_config_is_not_a_dict(make):
    with pytest.raises(TypeError, match=r"tenon\.Config, not dict"):
        make(unary("Neg"), {"precision": "fp16"})


def test_an_engine_cannot_be_copied(engine):
    with pytest.raises(TypeError, match="plan"):
        copy.copy(engine)


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ((A,), r"inputs are \['a', 'b'\], and 1 were given"),
        (({"a": A},), "input 'b' is missing"),
        (({"a": A, "c": A},), "there is no input 'c'"),
        (({"a": A, "b": A, 3: A},), "there is no input 3"),
        ((A, A.astype(np.float64)), "input 'b' must be float32, not float64"),
        ((A, A.astype(">f4")), "input 'b' must be float32, not >f4"),
        ((A, None), "input 'b' must be float32, not object"),
        ((A, "text"), "input 'b' must be float32"),
        ((A, [[1], [2, 3]]), "input 'b'"),
        ((A, A.T), "input 'b' cannot have the shape 3x2"),
        ((A, np.ones((5, 3), np.float32)), "input 'b'"),
    ],
)
def test_bad_inputs_are_named_and_do_no_harm(engine, inputs, message):
    engine.run(A, A)
    with pytest.raises(tenon.InvalidArgumentError, match=message):
        engine.run(*inputs)
    assert_array_equal(engine.run(A, A)["sum"], 2 * A)


def test_python_numbers_must_fit_an_integer_input():
    engine = tenon.Engine(unary("Identity", np.uint8))
    with pytest.raises(tenon.InvalidArgumentError, match="must be uint8, not float64"):
        engine.run([1.5])
    with pytest.raises(tenon.InvalidArgumentError, match=r"input 'x'.*256"):
        engine.run([256])


def test_a_rank_past_the_limit_is_refused(engine):
    with pytest.raises(tenon.LimitExceededError, match="rank 9"):
        engine.run(A, np.ones([1] * 9, np.float32))


def test_a_fault_in_the_data_names_its_layer():
    engine = tenon.Engine(lookup())
    with pytest.raises(tenon.InvalidArgumentError, match="lookup"):
        engine.run([3])
    assert engine.run([2])["y"] == 30


@pytest.mark.parametrize(
    ("model", "error", "message"),
    [
        ("absent.onnx", tenon.FileError, "absent.onnx"),
        ("a\0b", tenon.InvalidArgumentError, "zero byte"),
        (b"", tenon.InvalidModelError, "empty"),
        (b"TENONPLN and no more", tenon.InvalidModelError, "plan"),
        (unary("Teleport"), tenon.UnsupportedError, "Teleport"),
        (None, TypeError, "NoneType"),
    ],
    ids=["absent", "zero byte", "empty", "damaged plan", "unknown operator", "none"],
)
def test_bad_models_are_refused(model, error, message):
    with pytest.raises(error, match=message):
        tenon.Engine(model)


def test_threads_share_an_engine():
    model = convolutions()
    engine = tenon.Engine(model)
    inputs = [features(seed, batch=1 + seed % 3) for seed in range(12)]
    alone = [engine.run(x)["y"] for x in inputs]
    assert_allclose(alone[2], run_onnxruntime(model, {"x": inputs[2]})[0], atol=1e-4)
    with ThreadPoolExecutor(4) as pool:
        for together, expected in zip(pool.map(engine.run, inputs * 10), alone * 10, strict=True):
            assert_array_equal(together["y"], expected)


def endless_loop():
    flag, number = (np.bool_, []), (np.float32, [])
    body = make_graph(
        [make_node("Identity", ["on"], ["still_on"]), make_node("Neg", ["v"], ["next"])],
        "body",
        [value_info("i", np.int64, []), value_info("on", *flag), value_info("v", *number)],
        [value_info("still_on", *flag), value_info("next", *number)],
    )
    loop = make_node("Loop", ["", "go", "x"], ["y"], body=body)
    return make_model([loop], {"go": flag, "x": number}, {"y": number})


def test_python_goes_on_during_a_run_and_can_cancel_it():
    context = tenon.Engine(endless_loop()).context()
    with ThreadPoolExecutor(1) as pool:
        run = pool.submit(context.run, True, 1)
        try:
            while not context._turn._lock.locked():
                threading.Event().wait(0.001)
            with pytest.raises(tenon.InvalidStateError, match="in use"):
                context.run(False, 1)
            with pytest.raises(concurrent.futures.TimeoutError):  # with the GIL held, never
                run.result(timeout=0.05)
        finally:
            context.cancelled = True
        assert isinstance(run.exception(), tenon.CancelledError)
    context.cancelled = False
    assert context.run(False, 1)["y"] == 1


def test_the_interpreter_may_end_with_work_under_way():
    run_script("""
import threading, tenon, small_models
engine = tenon.Engine(small_models.convolutions(), logger=print)
cycle = [engine, engine.context(profiler=lambda *_: None)]
cycle += [cycle, cycle[1].enqueue(small_models.features())["y"].__dlpack__()]
started = threading.Event()
def serve():
    while True:
        engine.run(small_models.features())
        started.set()
threading.Thread(target=serve, daemon=True).start()
started.wait()
""")


def test_a_forked_child_can_use_and_drop_its_parents_engine():
    run_script("""
import os, pathlib, signal, time, warnings, numpy, tenon, small_models
warnings.simplefilter("ignore", DeprecationWarning)  # of forking with threads
engine = tenon.Engine(small_models.convolutions(), tenon.Config(backend="cpu", threads=8))
x = small_models.features(batch=16)
expected = engine.run(x)["y"]

# A thread that is still starting may hold one of AddressSanitizer's locks. Wait for all to sleep.
tasks = pathlib.Path("/proc/self/task").iterdir()
others = [task for task in tasks if task.name != str(os.getpid())]
while any("(sleeping)" not in (task / "status").read_text() for task in others):
    time.sleep(0.01)

for _ in range(50):
    engine.run(x)  # so that the fork finds the threads on their way back to sleep
    if (child := os.fork()) == 0:
        signal.alarm(60)
        same = all(numpy.array_equal(engine.run(x)["y"], expected) for _ in range(5))
        del engine
        os._exit(not same)
    assert os.waitpid(child, 0)[1] == 0
""")


@pytest.mark.parametrize("second", ["x", "y"])
def test_an_output_may_be_an_input_or_be_listed_twice(second):
    model = unary("Neg")
    model.graph.output.add().CopyFrom(model.graph.output[0])
    model.graph.output[1].name = second
    session = tenon.InferenceSession(model)
    context = session.engine.context()
    for x in A:
        expected = {"y": -x, "x": x}
        assert_array_equal(session.run(None, {"x": x}), [-x, expected[second]])
        outputs = context.enqueue(x)
        assert outputs.keys() == {"y", second}
        for name, tensor in outputs.items():
            assert_array_equal(tensor.numpy(), expected[name])

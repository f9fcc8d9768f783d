"""Python callables as callbacks. The rules' numbers are those of docs/callbacks.md."""

import gc
import logging
import signal
import threading
from collections import Counter
from unittest import mock

import pytest

import tenon
from small_models import convolutions, features, unary

MODEL = convolutions()


class Mistake(Exception):
    pass


def fail(*_):
    raise Mistake


def test_a5_a_monitor_sees_a_whole_build():
    events = []
    monitor = tenon.Monitor(events.append)
    assert bytes(tenon.build(MODEL, monitor=monitor))
    kinds = Counter(event.kind for event in events)
    assert kinds["start"] == kinds["finish"] > 0 and kinds["step"] > 0
    assert (monitor.invocations, monitor.failures, monitor.last_failure) == (len(events), 0, None)
    assert all(event.phase.strip() for event in events)
    assert (events[0].parent, events[0].step) == (None, -1) and events[0].step_count >= 1


@pytest.mark.parametrize("make", [tenon.build, tenon.Engine])
def test_a6_false_cancels_and_is_no_failure(make):
    monitor = tenon.Monitor(lambda _: False)
    with pytest.raises(tenon.CancelledError):
        make(MODEL, monitor=monitor)
    assert monitor.invocations >= 3 and monitor.failures == 0


@pytest.mark.parametrize("error", [Mistake(), SystemExit(3)], ids=["exception", "exit"])
def test_c1_m12_a_failing_monitor_is_counted_and_cancels_nothing(error, caplog):
    def handler(_):
        raise error

    monitor = tenon.Monitor(handler)
    assert bytes(tenon.build(MODEL, monitor=monitor))
    assert monitor.failures == monitor.invocations > 1 and monitor.last_failure is error
    assert [record.exc_info[1] for record in caplog.records] == [error]


def test_a1_a4_a_profiler_gets_each_layer_until_it_is_cleared():
    times = []
    engine = tenon.Engine(MODEL)
    context = engine.context(profiler=lambda *layer: times.append(layer))
    context.run(features())
    context.enqueue(features())
    context.synchronize()
    layers = [layer["Name"] for layer in engine.plan.inspect()["Layers"]]
    assert [name for name, _ in times] == layers * 2
    assert all(0 <= milliseconds < float("inf") for _, milliseconds in times)
    assert context.profiler.invocations == len(times)
    context.profiler = None
    context.run(features())
    assert len(times) == len(layers) * 2


def test_a3_a_failing_profiler_stops_nothing():
    engine, profiler = tenon.Engine(MODEL), tenon.Profiler(fail)
    y = engine.context(profiler=profiler).run(features())["y"]
    assert (y == engine.run(features())["y"]).all()
    assert profiler.failures == profiler.invocations == len(engine.plan.inspect()["Layers"])
    assert isinstance(profiler.last_failure, Mistake)


def test_a_profiler_cannot_run_its_own_context():
    context = tenon.Engine(unary("Neg")).context()
    context.profiler = lambda *_: context.run([1])
    assert context.run([2])["y"] == -2
    assert isinstance(context.profiler.last_failure, tenon.InvalidStateError)


def test_l4_l6_a_logger_has_a_threshold_and_may_fail():
    quiet, failing = tenon.Logger(fail), tenon.Logger(fail, tenon.Severity.VERBOSE)
    for logger in (quiet, failing):
        tenon.build(MODEL, logger=logger)
    assert quiet.invocations == 0 and failing.failures == failing.invocations > 0


def test_a_logger_lives_as_long_as_what_logs_to_it():
    messages = []
    context = tenon.Engine(
        unary("Neg"), logger=lambda *m: (messages.append(m), gc.collect())
    ).context()
    gc.collect()
    with pytest.raises(tenon.InvalidArgumentError) as caught:
        context.run([[1]])
    assert messages == [(tenon.Severity.ERROR, str(caught.value))]


def test_without_a_logger_messages_go_to_logging_and_errors_are_only_raised(caplog):
    with caplog.at_level(logging.DEBUG, "tenon"):
        engine = tenon.Engine(MODEL)
        count = len(caplog.records)
        with pytest.raises(tenon.InvalidArgumentError):
            engine.run([1])
    assert 0 < count == len(caplog.records)


@pytest.fixture
def press_ctrl_c():
    """A function that sends the signal, and returns once the main thread has had it."""
    handled = threading.Event()

    def interrupt(*_):
        handled.set()
        raise KeyboardInterrupt

    def press():
        if not handled.is_set():
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            handled.wait()

    if threading.current_thread() is not threading.main_thread():
        pytest.skip("signals are handled on the main thread")
    before = signal.signal(signal.SIGINT, interrupt)
    yield press
    signal.signal(signal.SIGINT, before)


def test_ctrl_c_cancels_a_build_and_its_phases_finish(press_ctrl_c):
    whole, cut = [], []
    tenon.build(MODEL, monitor=whole.append)

    def monitor(event):
        cut.append(event)
        press_ctrl_c()
        _, stop = spy.call_args.args
        stop.wait(60)  # or the build could end before the main thread has its turn

    spying = mock.patch("tenon.builder.native_monitor", wraps=tenon.builder.native_monitor)
    with spying as spy, pytest.raises(KeyboardInterrupt):
        tenon.build(MODEL, monitor=monitor)
    kinds = Counter(event.kind for event in cut)
    assert kinds["start"] == kinds["finish"] and len(cut) < len(whole)


def test_ctrl_c_ends_an_endless_calibration(press_ctrl_c):
    def endless():
        while True:
            yield features()
            press_ctrl_c()

    with pytest.raises(KeyboardInterrupt):
        tenon.calibrate(MODEL, endless())


def test_ctrl_c_in_a_profiler_is_no_failure_of_it(press_ctrl_c):
    context = tenon.Engine(MODEL).context(profiler=lambda *_: press_ctrl_c())
    with pytest.raises(KeyboardInterrupt):
        context.run(features())
    assert context.profiler.failures == 0
    assert context.run(features())["y"].shape == features().shape

"""Configs, plans and calibration."""

import pickle

import ml_dtypes
import numpy as np
import onnx
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import tenon
from small_models import convolutions, features, unary
from tenon import Config

MODEL = convolutions()
SAMPLES = [features(seed) for seed in range(4)]


def error_of(plan):
    exact, found = (tenon.Engine(model).run(SAMPLES[0])["y"] for model in (MODEL, plan))
    return np.linalg.norm(found - exact) / np.linalg.norm(exact)


def test_a_network_describes_its_model():
    model = unary("Teleport")
    onnx.helper.set_model_props(model, {"author": "测试"})
    network = tenon.Network(model)
    assert network.inputs == [tenon.TensorInfo("x", np.dtype("float32"), ("n",))]
    assert (network.outputs[0].name, network.metadata) == ("y", {"author": "测试"})
    (problem,) = network.unsupported()
    assert "Teleport" in problem


def test_external_weights_in_memory_need_their_folder(tmp_path):
    onnx.save(convolutions(), tmp_path / "m.onnx", save_as_external_data=True, location="weights")
    data = (tmp_path / "m.onnx").read_bytes()
    with pytest.raises(tenon.Error, match="weights"):
        tenon.Network(data)
    assert error_of(tenon.Network(data, folder=tmp_path)) == 0


def test_a_plan_keeps_metadata():
    config = Config(metadata={"line": "3"}, timing_cache=tenon.TimingCache(), level=0, cache=False)
    plan = tenon.build(MODEL, pickle.loads(pickle.dumps(config)))
    assert plan.metadata == {"line": "3"}
    assert not tenon.Engine(plan, strict=True).was_rebuilt


def test_a_cpu_plan_is_stored_only_with_its_network(tmp_path):
    messages = []
    config = Config(backend="cpu", lean=True)
    plan = tenon.build(MODEL, config, logger=lambda _, text: messages.append(text))
    assert not plan.inspect()["Lean"] and "not made lean" in messages[0]
    for store in (bytes, lambda plan: plan.save(tmp_path / "m.plan")):
        with pytest.raises(tenon.UnsupportedError, match=r"tenon\.build"):
            store(tenon.Engine(MODEL, config).plan)


def test_a_context_keeps_to_its_profile():
    profiles = [{"x": tenon.ShapeRange([1], [2], [4])}, {"x": ([8], [8], [16])}]
    engine = tenon.Engine(unary("Neg"), Config(profiles=profiles))
    ten = np.ones(10, np.float32)
    assert_array_equal(engine.context(profile=1).run(ten)["y"], -ten)
    with pytest.raises(tenon.InvalidArgumentError, match="profile 0 takes from 1 to 4"):
        engine.run(ten)
    with pytest.raises(tenon.InvalidArgumentError, match="profile"):
        engine.context(profile=2)


@pytest.mark.parametrize("dtype", [np.float16, "bfloat16"])
def test_a_format_changes_the_type_and_the_strides_but_not_the_shape(dtype):
    formats = {"x": tenon.Format(channels_last=True), "y": tenon.Format(dtype, channels_last=True)}
    engine = tenon.Engine(MODEL, Config(formats=formats))
    x = SAMPLES[0]
    expected = tenon.Engine(MODEL).run(x)["y"]
    stored_last = np.moveaxis(np.moveaxis(x, 1, -1).copy(), -1, 1)
    for y in (engine.run(x)["y"], engine.context().enqueue(stored_last)["y"].numpy()):
        assert y.dtype == (ml_dtypes.bfloat16 if dtype == "bfloat16" else dtype)
        assert y.strides[1] == 2
        assert_allclose(y.astype(np.float32), expected, rtol=0.01, atol=0.01)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"backend": "tpu"}, "back end must be one of auto, cpu, cuda"),
        ({"precision": "fp8"}, "precision must be one of"),
        ({"threads": -1}, "threads cannot be -1"),
        ({"device": 2**32}, "device cannot be"),
        ({"level": -1}, "level must be from 0 to 5"),
        ({"formats": {"z": tenon.Format(np.float16)}}, "'z'"),
        ({"layer_precisions": {"nothing*": "fp16"}}, "nothing"),
        ({"profiles": [{"x": ([4], [2], [1])}]}, "min"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(tenon.InvalidArgumentError, match=message):
        tenon.build(MODEL, Config(**settings))


def test_a_missing_gpu_is_explained():
    machine = tenon.environment()
    if machine.cuda_device_count:
        pytest.skip("this machine has a GPU")
    assert machine.cpu_cores >= 1 and machine.cuda_problem
    with pytest.raises(tenon.UnavailableError):
        tenon.Engine(MODEL, Config(backend="cuda"))


@pytest.mark.parametrize("method", ["minmax", "entropy", "percentile"])
def test_int8_takes_its_scales_from_samples(method):
    scales = tenon.calibrate(MODEL, SAMPLES, method=method)
    for calibration in (scales, tenon.Calibration(bytes(scales))):
        assert (
            1e-4
            < error_of(tenon.build(MODEL, Config(precision="int8", calibration=calibration)))
            < 0.2
        )


def test_samples_come_in_any_form():
    def through_one_buffer():
        buffer = np.empty_like(SAMPLES[0])
        for sample in SAMPLES:
            buffer[...] = sample
            yield buffer

    forms = [SAMPLES, [{"x": x} for x in SAMPLES], zip(SAMPLES), through_one_buffer()]
    forms += [[[x] for x in SAMPLES], map(list, SAMPLES)]  # a list of inputs; a list of rows
    assert len({bytes(tenon.calibrate(MODEL, samples)) for samples in forms}) == 1


def test_a_limit_on_the_error_is_kept():
    config = Config(precision="int8", calibration=tenon.calibrate(MODEL, SAMPLES))
    limit = error_of(tenon.build(MODEL, config)) / 4
    assert error_of(tenon.build(MODEL, config, max_error=limit, samples=iter(SAMPLES))) <= limit


def test_bad_samples_fail_with_their_cause():
    def failing():
        yield SAMPLES[0]
        raise LookupError("no such photo")

    with pytest.raises(LookupError, match="no such photo"):
        tenon.calibrate(MODEL, failing())
    with pytest.raises(tenon.InvalidArgumentError, match="empty"):
        tenon.calibrate(MODEL, [])
    with pytest.raises(tenon.InvalidArgumentError, match="must be float32"):
        tenon.calibrate(MODEL, [SAMPLES[0].astype(float)])
    with pytest.raises(tenon.InvalidArgumentError, match=r"batch 1.*NaN"):
        tenon.calibrate(MODEL, [SAMPLES[0], SAMPLES[0] * np.nan])
    with pytest.raises(TypeError, match="iterable of batches"):
        tenon.calibrate(MODEL, SAMPLES[0])

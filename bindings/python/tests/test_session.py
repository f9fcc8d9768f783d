"""Each script here runs twice, with `ort` as ONNX Runtime and as Tenon, and must give the same."""

import numpy as np
import onnx
import onnxruntime
import pytest
from numpy.testing import assert_allclose

import tenon
from small_models import arithmetic, convolutions, features, nonzero, unary

A = np.arange(6, dtype=np.float32).reshape(2, 3)
ON_CPU = {"providers": ["CPUExecutionProvider"]}


def both(script):
    return script(tenon), script(onnxruntime)


def test_the_usual_script(tmp_path):
    onnx.save(convolutions(), tmp_path / "m.onnx")

    def script(ort):
        options = ort.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_ENABLE_ALL
        options.execution_mode = ort.ExecutionMode.ORT_SEQUENTIAL
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        session = ort.InferenceSession(str(tmp_path / "m.onnx"), sess_options=options, **ON_CPU)
        assert session.get_providers() == ["CPUExecutionProvider"]
        names = [output.name for output in session.get_outputs()]
        return session.run(names, {session.get_inputs()[0].name: features(batch=2)})

    assert_allclose(*both(script), atol=1e-4)


@pytest.mark.parametrize("names", [None, [], ["product"], ["product", "sum"]])
def test_outputs_are_chosen_by_name(names):
    def script(ort):
        session = ort.InferenceSession(arithmetic().SerializeToString(), **ON_CPU)
        outputs = session.run(output_names=names, input_feed={"a": A, "b": A.tolist()})
        return type(outputs), [(output.dtype, output.tolist()) for output in outputs]

    ours, theirs = both(script)
    assert ours == theirs


@pytest.mark.parametrize(
    "model",
    [nonzero(), arithmetic(np.float64, [None, "width", 2]), arithmetic(np.float16, [])],
    ids=["sized by data", "dynamic", "scalar"],
)
def test_inputs_and_outputs_are_described_alike(model):
    def script(ort):
        session = ort.InferenceSession(model.SerializeToString(), **ON_CPU)
        return [(x.name, x.type, x.shape) for x in (*session.get_inputs(), *session.get_outputs())]

    ours, theirs = both(script)
    assert ours == theirs


def test_metadata_is_described_alike():
    model = arithmetic()
    model.producer_name, model.domain, model.model_version = "pytorch", "org.example", 7
    model.doc_string, model.graph.doc_string = "adds", "and multiplies"
    onnx.helper.set_model_props(model, {"names": "{0: '猫'}"})
    ours, theirs = both(
        lambda ort: ort.InferenceSession(model.SerializeToString(), **ON_CPU).get_modelmeta()
    )
    assert vars(ours) == {name: getattr(theirs, name) for name in vars(ours)}
    from_plan = tenon.InferenceSession(tenon.build(model)).get_modelmeta()
    assert from_plan.custom_metadata_map == theirs.custom_metadata_map


def test_the_first_provider_that_can_run_is_taken(caplog):
    providers = ["CoreMLExecutionProvider", ("CUDAExecutionProvider", {"device_id": "0"})]
    session = tenon.InferenceSession(arithmetic(), providers=providers)
    assert session.get_providers() == tenon.get_available_providers()
    assert "CoreMLExecutionProvider is not available" in caplog.text


def test_providers_may_be_set_later():
    def script(ort):
        options = ort.SessionOptions()
        options.use_deterministic_compute = True
        session = ort.InferenceSession(arithmetic().SerializeToString(), options)
        session.set_providers(ON_CPU["providers"])
        assert session.get_providers() == ON_CPU["providers"]
        return session.run(None, {"a": A, "b": A})

    assert_allclose(*both(script))


def test_bad_names_are_value_errors():
    session = tenon.InferenceSession(arithmetic())
    with pytest.raises(ValueError, match="there is no output 'z'"):
        session.run(["z"], {"a": A, "b": A})
    with pytest.raises(ValueError, match="input 'b' is missing"):
        session.run(None, {"a": A})


def test_the_default_severity_silences_warnings(caplog):
    caplog.set_level("WARNING", "tenon")  # which restores the level afterwards
    for severity, expected in ((3, 0), (2, 1)):
        tenon.set_default_logger_severity(severity)
        tenon.InferenceSession(unary("Neg"), providers=["AbsentExecutionProvider"])
        assert caplog.text.count("AbsentExecutionProvider") == expected
    with pytest.raises(tenon.InvalidArgumentError, match="severity"):
        tenon.set_default_logger_severity(-1)

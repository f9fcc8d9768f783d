"""The model repository: configs, versions, bad models, and loading while the server runs."""

import json
import shutil

import numpy as np
import pytest
from tritonclient.utils import InferenceServerException

from harness import tenon
from serving_support import (
    Server,
    add_model,
    batching,
    client_inputs,
    inference,
    plus_model,
    read_reply,
    wait_until,
)

EXPLICIT = "--model-control-mode=explicit"
BAD_CONFIGS = [
    ('\n\nname: "m', "config.pbtxt: line 3: a string is not closed"),
    ("input [ { name: 'x' }", "expected ',' or ']', but the file ends"),
    ("max_batch_size 4", "expected ':' or '{', not '4'"),
    ("a {" * 99, "nested over 32 deep"),
    ("max_batch_size: 4x", "'4x' is not a number"),
    ("max_batch_size: -1", "'max_batch_size' takes a whole number from 0"),
    ("max_batch_size: 1 max_batch_size: 2", "takes one value"),
    ("name: 'other'", "must be the model's"),
    ("platform: 'pytorch_libtorch'", "not 'pytorch_libtorch'"),
    ("sequence_batching {}", "'sequence_batching' is not supported"),
    ("model_transaction_policy { decoupled: True }", "decoupled' is not supported"),
    ("dynamic_batching: 5", "takes fields"),
    ("dynamic_batching { priority_levels: 2 }", "default_priority_level"),
    ("input { name: 'z' }", "input 'z', which the model does not have"),
    ("input { name: 'x' } input { name: 'x' }", "lists 'x' twice"),
    ("input { name: 'x' data_type: TYPE_INT8 }", "the config makes it INT8, and the model FP32"),
    ("input { name: 'x' data_type: TYPE_STRING }", "which Tenon does not have"),
    ("input { name: 'x' dims: [3] }", "makes its shape 3, and the model's is ?x2"),
    ("input { name: 'x' dims: 5 reshape { shape: [2, 2] } }", "the same elements"),
    ("output { name: 'y' label_filename: '../../secret' }", "with no folder"),
    ("output { name: 'y' label_filename: 'labels' }", "'labels' is missing"),
    ("default_model_filename: '/etc/hostname'", "with no folder"),
    ("version_policy { specific { versions: 2 } }", "it has no version 2"),
    ("instance_group { kind: KIND_CPU gpus: 0 }", "does not go with KIND_CPU"),
    ("instance_group { kind: KIND_GPU gpus: 1000 }", ""),
    ("parameters { key: 'precision' value { string_value: 'fp8' } }", "not 'fp8'"),
    ("parameters { key: 'vision.colour' value { string_value: 'red' } }", "vision.colour"),
]


def test_bad_models_are_marked_and_the_others_serve(tmp_path):
    add_model(tmp_path, "good", plus_model())
    for number, (config, _) in enumerate(BAD_CONFIGS):
        add_model(tmp_path, f"bad{number}", plus_model(1, ["n", 2]), config)
    add_model(tmp_path, "fixed", plus_model(1, [3, 2]), "max_batch_size: 4")
    corrupt = add_model(tmp_path, "corrupt", plus_model())
    corrupt.write_bytes(corrupt.read_bytes()[:-9])
    add_model(tmp_path, "foreign", plus_model()).with_suffix(".plan").write_text("no plan")
    (tmp_path / "empty").mkdir()
    (tmp_path / ".hidden").mkdir()
    reasons = {f"bad{number}": words for number, (_, words) in enumerate(BAD_CONFIGS)}
    reasons |= {"fixed": "dynamic first dimension", "corrupt": "'1/model.onnx'"}
    reasons |= {"foreign": "'1/model.plan'", "empty": "no version"}
    with Server(tmp_path) as server:
        index = server.index()
        assert index.pop("good")["state"] == "READY"
        assert index.keys() == reasons.keys()
        for name, words in reasons.items():
            assert index[name]["state"] == "UNAVAILABLE", name
            assert words in index[name]["reason"]
        assert "failed to load 'corrupt'" in server.log()
        assert "1/model.onnx" in server.infer("corrupt", [[1]]).error(503)
        assert server.infer("good", [[1]]).data() == [2]
        assert server.get("/v2/health/ready").status == 400
        assert server.get("/v2/health/live").status == 200
        ready = server.post("/v2/repository/index", {"ready": True}).json()
        assert [row["name"] for row in ready] == ["good"]
    with Server(tmp_path, EXPLICIT, "--load-model=corrupt", "--strict-readiness=false") as server:
        assert server.get("/v2/health/ready").status == 200


def test_a_config_is_honoured_or_reported(tmp_path):
    config = """\ufeff# A comment, with "quotes".\r
        name: "\\x6d" ''; backend: "onnxruntime", max_batch_size: 0x8\r
        input: < name: "x" dims: -1 optional: true allow_ragged_batch: false > # Only a CR:\r\
        instance_group [ { count: 2 kind: KIND_CPU }, { count: 1 passive: true } ]\r
        dynamic_batching { preferred_batch_size: 2 preferred_batch_size: [ 4 ] }\r
        optimization { cuda { graphs: true busy_wait: 1.5f } }\r
        parameters [ { key: "threads" value: { string_value: "2" } },\r
                     { key: "plugin" value: { string_value: "evil.so" } } ]"""
    add_model(tmp_path, "m", plus_model(), config)
    with Server(tmp_path, EXPLICIT, "--load-model=*") as server, server.client() as client:
        ignored = {"input.optional", "instance_group.passive", "optimization", "parameters.plugin"}
        assert set(server.index()["m"]["ignored"]) == ignored
        assert all(f"'{field}' in its config is not honoured" in server.log() for field in ignored)
        described = client.get_model_config("m")
        assert described["max_batch_size"] == 8
        assert described["instance_group"] == [{"kind": "KIND_CPU", "count": 3, "gpus": []}]
        assert described["dynamic_batching"]["preferred_batch_size"] == [2, 4]
        client.load_model("m", config=json.dumps(described))
        assert client.get_model_config("m") == described


@pytest.mark.parametrize(
    ("policy", "served"),
    [
        ("", [10]),
        ("latest { num_versions: 2 }", [2, 10]),
        ("all {}", [1, 2, 10]),
        ("specific { versions: [2, 1] }", [1, 2]),
    ],
)
def test_version_policies(tmp_path, policy, served):
    for version in (1, 2, 10, "011", "newest"):
        model = plus_model(version if isinstance(version, int) else 0)
        add_model(tmp_path, "m", model, f"version_policy {{ {policy} }}", version)
    with Server(tmp_path) as server:
        assert server.get("/v2/models/m").json()["versions"] == list(map(str, served))
        assert server.infer("m", [[0]]).data() == served[-1:]
        for version in served:
            assert server.infer(f"m/versions/{version}", [[0]]).data() == [version]


def test_loading_and_unloading(tmp_path):
    path = add_model(tmp_path, "m", plus_model(1), batching(2))
    with Server(tmp_path, EXPLICIT) as server, server.client() as client:
        assert server.index()["m"]["state"] == "UNAVAILABLE"
        assert client.is_server_ready()
        client.load_model("m")

        waiting = server.send(inference("m", [[0]]))
        server.await_queued(1)
        add_model(tmp_path, "m", plus_model(2))
        client.load_model("m")
        assert read_reply(waiting).data() == [1]  # from the model that took it
        assert server.infer("m", [[0], [0]]).data() == [2, 2]

        path.write_text("damaged")
        with pytest.raises(InferenceServerException, match=r"\[400\] failed to load 'm'"):
            client.load_model("m")
        assert client.is_server_ready()
        waiting = server.send(inference("m", [[0]]))
        server.await_queued(1)
        client.unload_model("m")
        assert read_reply(waiting).data() == [2]
        assert server.infer("m", [[0]]).error(404).startswith("Request for unknown model")
        assert client.get_model_repository_index()[0]["reason"] == "unloaded"


def test_a_model_may_be_sent_with_its_load(tmp_path):
    files = {"file:4/model.onnx": plus_model(7).SerializeToString(), "file:../escape": b"x"}
    (tmp_path / "repository").mkdir()
    with Server(tmp_path / "repository", EXPLICIT) as server, server.client() as client:
        client.load_model("sent", config='{"max_batch_size": "3"}', files=files)
        result = client.infer("sent", client_inputs({"x": np.float32([[1]])}), model_version="4")
        assert result.as_numpy("y").tolist() == [[8]]
        with pytest.raises(InferenceServerException, match="need a 'config'"):
            client.load_model("sent", files=files)
        with pytest.raises(InferenceServerException, match="the config: bad JSON"):
            client.load_model("sent", config="{", files=files)
        for text in ("QUJ", "QQ==QQ==", "*QUJD"):
            parameters = {"config": "{}", "file:1/model.onnx": text}
            reply = server.post("/v2/repository/models/sent/load", {"parameters": parameters})
            assert "'1/model.onnx': it is not base64" in reply.error(400)
    assert list(tmp_path.rglob("*")) == [tmp_path / "repository"]


def test_a_name_cannot_leave_the_repository(tmp_path):
    add_model(tmp_path, "outside", plus_model())
    add_model(tmp_path / "repository", "inside", plus_model())
    with Server(tmp_path / "repository", EXPLICIT) as server:
        absolute = str(tmp_path / "outside").replace("/", "%2F")
        for name in ("..%2Foutside", "%2E%2E", ".", "inside%2F..%2F..%2Foutside", absolute, "a%0A"):
            reply = server.post(f"/v2/repository/models/{name}/load")
            assert "cannot be a model's name" in reply.error(400)
        assert server.post("/v2/repository/models/../outside/load").status == 404
        assert server.post("/v2/repository/models/outside/load").status == 404
        assert list(server.index()) == ["inside"]


def test_polling_follows_the_repository(tmp_path):
    def answer(name):
        reply = server.infer(name, [[0]])
        return reply.data() if reply.status == 200 else reply.status

    add_model(tmp_path, "old", plus_model(1))
    with Server(tmp_path, "--model-control-mode=poll", "--repository-poll-secs=0.1") as server:
        add_model(tmp_path, "old", plus_model(2), version=2)
        add_model(tmp_path, "new", plus_model(3))
        wait_until(lambda: (answer("old"), answer("new")) == ([2], [3]))
        shutil.rmtree(tmp_path / "old")
        wait_until(lambda: list(server.index()) == ["new"])
        assert answer("old") == 404


def test_writing_over_a_plan_does_not_harm_the_server(tmp_path):
    model = add_model(tmp_path, "m", plus_model(np.ones(4096), [4096]))
    tenon("build", model, "--backend=cpu", "-o", model.with_suffix(".plan"))
    model.unlink()
    with Server(tmp_path) as server:
        model.with_suffix(".plan").write_bytes(b"")
        assert server.infer("m", [1] * 4096).data() == [2] * 4096

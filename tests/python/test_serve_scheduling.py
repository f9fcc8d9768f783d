"""Batches, queues, deadlines and draining. A batch that is never due holds requests in the queue,
so that no test depends on timing."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from onnx import helper

from harness import TENON, make_model
from serving_support import (
    PATIENCE,
    Server,
    add_model,
    batching,
    counting_model,
    http_request,
    inference,
    lookup_model,
    plus_model,
    read_reply,
    wait_until,
)

# On the CPU this gives the GPU's two lanes, with their streams and copies.
OVERLAP = 'parameters { key: "overlap" value { string_value: "true" } }\n'
# With several, the count of buffered bytes may still hold the reply to the last look at it.
ONE_LOOP = "--http-thread-count=1"
ENDLESS = np.int64(2**62)


@pytest.fixture(params=["", OVERLAP], ids=["plain", "overlap"])
def lanes(request):
    return request.param


def test_requests_of_one_shape_are_joined(tmp_path, backend, lanes):
    add_model(tmp_path, "m", plus_model(), batching(4) + lanes)
    arrays = [np.full(shape, n, np.float32) for n, shape in enumerate([(1, 2), (3, 5), (2, 2)])]
    with Server(tmp_path, backend=backend) as server:
        waiting = []
        for array in arrays:
            waiting.append(server.send(inference("m", array)))
            server.await_queued(len(waiting))
        assert server.infer("m", [[7, 8]]).data() == [8, 9]
        assert server.infer("m", [[9] * 5]).data() == [10] * 5
        for connection, array in zip(waiting, arrays, strict=True):
            (output,) = read_reply(connection).json()["outputs"]
            assert output["shape"] == list(array.shape)
            assert output["data"] == (array + 1).ravel().tolist()
        assert server.batch_sizes("m") == {4: 2}


def test_a_batch_leaves_at_a_preferred_size_or_when_it_is_due(tmp_path):
    add_model(tmp_path, "preferred", plus_model(), batching(8, "preferred_batch_size: [2]"))
    add_model(tmp_path, "due", plus_model(), batching(8, "preserve_ordering: true", delay=20_000))
    with Server(tmp_path) as server:
        assert server.infer("preferred", [[1], [2]]).data() == [2, 3]
        assert server.infer("due", [[1]]).data() == [2]
        assert server.metric("nv_inference_queue_duration_us", model="due") >= 20_000


def test_a_bad_request_does_not_fail_its_batch(tmp_path, backend, lanes):
    add_model(tmp_path, "m", lookup_model(), batching(3) + lanes)
    with Server(tmp_path, backend=backend) as server:
        for _ in range(2):
            waiting = [server.send(inference("m", np.int64([[x]]))) for x in (2, 99, 5)]
            assert read_reply(waiting[0]).data() == [20]
            assert "out of range" in read_reply(waiting[1]).error(400)
            assert read_reply(waiting[2]).data() == [50]
        assert server.infer("m", np.int64([[1], [2], [3]])).data() == [10, 20, 30]
        assert server.metric("nv_inference_request_failure", reason="BACKEND") == 2


def test_outputs_that_have_no_batch_are_never_shared_out(tmp_path, backend, lanes):
    nodes = [
        helper.make_node("NonZero", ["x"], ["at"]),
        helper.make_node("Transpose", ["at"], ["y"]),
    ]
    model = make_model(nodes, {"x": (np.float32, ["n", 3])}, {"y": (np.int64, ["found", 2])})
    add_model(tmp_path, "told", model, batching(2) + lanes)
    add_model(tmp_path, "derived", model)
    with Server(tmp_path, backend=backend) as server:
        waiting = [server.send(inference("told", [row])) for row in ([1, 0, 1], [0, 1, 0])]
        assert [read_reply(connection).data() for connection in waiting] == [[0, 0, 0, 2], [0, 1]]
        assert server.get("/v2/models/derived/config").json()["max_batch_size"] == 0


def test_a_full_queue_refuses_and_other_models_go_on(tmp_path):
    add_model(tmp_path, "m", plus_model(), batching(8, "default_queue_policy {max_queue_size: 2}"))
    add_model(tmp_path, "other", plus_model())
    with Server(tmp_path) as server:
        waiting = [server.send(inference("m", [[x]])) for x in (1, 2)]
        server.await_queued(2)
        assert server.infer("m", [[3]]).error(503) == "Exceeds maximum queue size"
        assert server.infer("other", [[3]]).data() == [4]
        assert server.metric("nv_inference_request_failure", reason="REJECTED") == 1

        waiting[0].close()
        server.await_queued(1)
        wait_until(lambda: server.metric("nv_inference_request_failure", reason="CANCELED") == 1)
        assert server.infer("m", [[0]] * 7).data() == [1] * 7
        assert read_reply(waiting[1]).data() == [3]


def test_time_outs_in_the_queue(tmp_path):
    policies = {"model": "default_timeout_microseconds: 1", "own": "allow_timeout_override: true"}
    for name, policy in policies.items():
        add_model(tmp_path, name, plus_model(), batching(2, f"default_queue_policy {{{policy}}}"))
    with Server(tmp_path, "--request-timeout=1e6") as server:
        assert server.infer("model", [[1]]).error(503) == "Request timeout expired"
        reply = server.infer("own", [[1]], parameters={"timeout": 1000})
        assert reply.error(503) == "Request timeout expired"
    with Server(tmp_path, "--request-timeout=0.01") as server:
        assert server.infer("own", [[1]]).error(503) == "Request timeout expired"


def test_an_endless_run_is_stopped(tmp_path, lanes):
    add_model(tmp_path, "m", counting_model(), "instance_group { count: 1 }" + lanes)
    with Server(tmp_path, "--request-timeout=0.2") as server:
        assert "Request timeout expired" in server.infer("m", ENDLESS).error(503)
    with Server(tmp_path, "--request-timeout=1e6") as server:
        assert server.infer("m", np.int64(3)).data() == [3]
        server.send(inference("m", ENDLESS)).close()
        wait_until(lambda: server.metric("nv_inference_request_failure", reason="CANCELED") == 1)
        assert server.infer("m", np.int64(4)).data() == [4]


def test_a_signal_lets_requests_finish(tmp_path):
    add_model(tmp_path, "m", plus_model(), batching(8))
    request = inference("m", [[5]])
    with Server(tmp_path, ONE_LOOP) as server:
        idle, queued = server.send(b""), server.send(inference("m", [[1]]))
        server.await_queued(1)
        buffered = server.metric("tenon_buffered_bytes")
        arriving = server.send(request[:-3])
        wait_until(lambda: server.metric("tenon_buffered_bytes") > buffered)
        server.begin_stopping()
        assert read_reply(queued).data() == [2]
        with pytest.raises(ConnectionError):
            server.get("/v2/health/live")
        arriving.sendall(request[-3:])
        reply = read_reply(arriving)
        assert (reply.data(), reply.headers["Connection"]) == ([6], "close")
        assert idle.recv(1) == b""


def test_draining_has_a_limit(tmp_path):
    add_model(tmp_path, "m", plus_model())
    with Server(tmp_path, ONE_LOOP, "--exit-timeout-secs=0", exit_code=3) as server:
        server.send(inference("m", [[1]])[:-1])
        wait_until(lambda: server.metric("tenon_buffered_bytes") > 0)
        server.begin_stopping()
        server.process.wait(PATIENCE)
        assert "gave up on 1 requests" in server.log()


def generate_load(server, folder, count):
    """256 clients, whose every request has a number of its own in its id and in its tensor."""
    tensor = {"name": "x", "datatype": "UINT8", "shape": [1, 8]}
    inputs = [tensor | {"parameters": {"binary_data_size": 8}}]
    text = json.dumps({"id": "@" * 8, "inputs": inputs, "parameters": {"binary_data_output": True}})
    request = http_request(
        "/v2/models/m/infer", text.encode() + b"@" * 8, Inference_Header_Content_Length=len(text)
    )
    (folder / "request").write_bytes(request)
    arguments = [server.port, folder / "request", 256, 1, count, 600]
    command = [TENON.with_name("tenon-load"), *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE)


def outcome(generator):
    result = json.loads(generator.communicate()[0])
    return result["answered"], result["refused"], result["wrong"]


def resident_kib(server):
    """Once the clients' connections are gone."""
    wait_until(lambda: server.metric("tenon_connections") == 1)
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.split("RssAnon:")[1].split()[0])


def test_256_clients_each_get_their_own_answers_in_flat_memory(tmp_path, backend):
    add_model(tmp_path, "m", plus_model(0, ["n", 8], np.uint8), batching(16, delay=50))
    with Server(tmp_path, backend=backend) as server:
        count = 4000 if server.is_sanitized() else 200_000
        assert outcome(generate_load(server, tmp_path, count // 10)) == (count // 10, 0, 0)
        before = resident_kib(server)
        assert outcome(generate_load(server, tmp_path, count)) == (count, 0, 0)
        assert server.is_sanitized() or resident_kib(server) - before < 4096
        assert server.metric("nv_inference_count") == count + count // 10
        assert server.metric("nv_inference_exec_count") < count


@pytest.mark.parametrize(
    "config", ["", OVERLAP, batching(8, "preserve_ordering: true", delay=0) + OVERLAP], ids=range(3)
)
def test_no_request_is_lost_to_a_reload(tmp_path, backend, config):
    add_model(tmp_path, "m", plus_model(0, ["n", 8], np.uint8), config)
    options = ["--model-control-mode=explicit", "--load-model=m"]
    with Server(tmp_path, *options, backend=backend) as server:
        count = 3000 if server.is_sanitized() else 20_000
        generator = generate_load(server, tmp_path, count)
        while generator.poll() is None:
            assert server.post("/v2/repository/models/m/load").status == 200
            assert server.get("/v2/models/stats").status == 200
        assert outcome(generator) == (count, 0, 0)

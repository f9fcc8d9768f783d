"""Slow and vanishing clients, limits on connections and memory, tokens, TLS and the ports."""

import select
import socket
import ssl
import struct
import subprocess

import numpy as np
import pytest
from onnx.helper import make_node

from harness import make_model, tenon
from serving_support import (
    PATIENCE,
    Server,
    add_model,
    batching,
    http_request,
    inference,
    plus_model,
    read_reply,
    wait_until,
)

REQUEST = inference("m", [[1, 2]])


@pytest.fixture
def model(tmp_path):
    return add_model(tmp_path, "m", plus_model())


def serve(model, *options, **more):
    return Server(model, "--model-name=m", *options, **more)


def large_request(size):
    return http_request("/v2/models/m/infer", bytes(size), Inference_Header_Content_Length=0)


def is_closed(connection):
    try:
        return connection.recv(1) == b""
    except ConnectionResetError:
        return True


def trickle(connection):
    """Sends a byte now and then, until the server has something to say."""
    while not select.select([connection], [], [], 0.02)[0]:
        connection.send(b" ")


def test_slow_clients_run_out_of_time(model):
    with serve(model, "--client-timeout=1") as server:
        silent, stalled = server.send(b""), server.send(large_request(1000)[:-1])
        endless_head = server.send(b"GET /v2 HTTP/1.1\r\nName:")
        trickle(endless_head)
        assert is_closed(endless_head)
        endless_body = server.send(large_request(10**6)[:200])
        trickle(endless_body)
        assert "--client-timeout" in read_reply(endless_body).error(408)
        assert "--client-timeout" in read_reply(stalled).error(408)
        assert is_closed(silent)


def test_slow_and_vanishing_clients_hold_up_no_one(model):
    options = ["--http-thread-count=1", "--client-timeout=1e6", "--model-control-mode=explicit"]
    with serve(model, *options) as server:
        deaf = server.send(large_request(24 << 20))  # its reply outgrows the sockets' buffers
        halves = [server.send(REQUEST[:length]) for length in (0, 9, 60, -1) * 2]
        assert select.select([deaf], [], [], PATIENCE)[0]
        assert server.ask(REQUEST).data() == [2, 3]
        assert server.post("/v2/repository/models/m/load").status == 200
        for connection in halves[:4]:  # with a reset
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        for connection in (deaf, *halves):
            connection.close()
        for length in (30, -1, None):
            server.send(REQUEST[:length]).close()
        wait_until(lambda: server.metric("tenon_connections") == 1)
        assert server.metric("tenon_buffered_bytes") == 0
        assert server.ask(REQUEST).data() == [2, 3]


def test_connections_past_the_limit_are_told_so(model):
    with serve(model, "--max-connections=2") as server:
        held = []
        for _ in range(2):
            held.append(server.send(REQUEST))
            assert read_reply(held[-1]).data() == [2, 3]
        assert "--max-connections" in server.ask(REQUEST).error(503)
        assert server.get("/v2/health/live").status == 200
        held[0].sendall(REQUEST)
        assert read_reply(held[0]).data() == [2, 3]
        held[1].close()
        wait_until(lambda: server.ask(REQUEST).status == 200)


def test_bodies_share_a_limit(model):
    with serve(model, "--http-max-input-size=100000", "--max-buffered=150000") as server:
        first = server.send(large_request(100_000)[:-4])
        wait_until(lambda: server.metric("tenon_buffered_bytes") >= 99_996)
        assert "--max-buffered" in server.ask(large_request(60_000)).error(503)
        assert server.ask(REQUEST).data() == [2, 3]
        first.sendall(bytes(4))
        assert np.frombuffer(read_reply(first).body[-100_000:], np.float32).min() == 1


def test_replies_share_it_too(tmp_path):
    width, count = 3 << 20, 4  # 12 MiB, which outgrows the sockets' buffers
    tensors = {"x": (np.float32, ["n", 1])}, {"y": (np.float32, ["n", width])}
    node = make_node("Tile", ["x", "times"], ["y"])
    model = make_model([node], *tensors, {"times": np.int64([1, width])})
    add_model(tmp_path, "m", model, batching(count))
    with Server(tmp_path, "--http-max-input-size=1000", f"--max-buffered={30 << 20}") as server:
        request = inference("m", [[1]], parameters={"binary_data_output": True})
        deaf = [server.send(request) for _ in range(count)]
        wait_until(lambda: len(select.select(deaf, [], [], 0)[0]) == count)
        assert server.metric("tenon_buffered_bytes") <= 30 << 20
        assert {read_reply(connection).status for connection in deaf} == {200, 503}


def test_a_token(model, tmp_path):
    (tmp_path / "token").write_bytes(b"\xef\xbb\xbfsesame\r\n")
    with serve(model, "--token-file", tmp_path / "token") as server:
        for path in ("/v2", "/metrics", "/v2/models/m", "/v2/models/nothing", "/v2/models/m/ready"):
            assert server.get(path).headers["WWW-Authenticate"] == "Bearer"
        for wrong in (None, "sesame", "Bearer", "Bearer sesam", "Bearer sesamesesame"):
            assert server.post("/v2/models/m/infer", bytes(9999), Authorization=wrong).error(401)
        assert server.get("/v2/health/ready").status == server.get("/").status == 200
        for framing in ({}, {"Content_Length": None, "Transfer_Encoding": "chunked"}):
            request = http_request("/v2/health/live", b"1\r\nx\r\n0\r\n\r\n", "GET", **framing)
            assert "takes no body" in server.ask(request).error(400)
        with server.client() as client:
            assert client.get_model_metadata("m", headers={"Authorization": "bearer sesame"})
        assert answers_to(server, "a.test", Authorization="Bearer sesame")
        assert "sesame" not in server.log()


def answers_to(server, host, **headers):
    reply = server.get("/v2/models/m", Host=host, **headers)
    assert reply.status == 200 or "--allowed-host" in reply.error(403)
    return reply.status == 200


def test_a_name_that_a_site_could_point_at_loopback_is_refused(model):
    with serve(model, "--allowed-host=proxy.test") as server:
        for host in ("LocalHost:80", "a.localhost", "127.0.0.1:8", "[::1]:8", "Proxy.test:443"):
            assert answers_to(server, host)
        for host in ("a.test", "localhost.a.test", "mylocalhost", "127.0.0.1.a.test", "proxy"):
            assert not answers_to(server, host)
        assert server.ask(b"GET /v2 HTTP/1.0\r\n\r\n").status == 200
        assert server.get("/v2/health/ready", Host="a.test").status == 200
    with serve(model, "--allowed-host=*") as server:
        assert answers_to(server, "a.test")


def test_tls(model, tmp_path):
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    command += " -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*command.split(), "-out", certificate, "-keyout", key], check=True)
    trusting = ssl.create_default_context(cafile=certificate)
    with serve(model, "--tls-cert", certificate, "--tls-key", key) as server:
        assert not server.send(REQUEST).recv(4).startswith(b"HTTP")
        with trusting.wrap_socket(server.send(b""), server_hostname="127.0.0.1") as connection:
            connection.sendall(REQUEST)
            assert read_reply(connection).data() == [2, 3]
            connection.sendall(large_request(1 << 20))
            assert np.frombuffer(read_reply(connection).body[-(1 << 20) :], np.float32).min() == 1
    options = ["--http-port=0", "--tls-cert", certificate, "--tls-key", certificate]
    assert "--tls-key" in tenon("serve", model, *options, status=2).stderr


def test_the_ports(model):
    with serve(model, "--metrics-port=0") as server:
        port = server.ports["metrics"]
        reply = server.ask(http_request("/metrics", method="GET"), port)
        assert reply.headers["Content-Type"] == "text/plain; charset=utf-8"
        assert b'nv_inference_request_success{model="m",version="1"} 0\n' in reply.body
        assert "only /metrics" in server.ask(REQUEST, port).error(404)
        assert server.send(b"").getpeername()[0] == "127.0.0.1"
        taken = tenon("serve", model, f"--http-port={server.port}", status=3).stderr
        assert f"cannot listen on 127.0.0.1, port {server.port}" in taken


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ([], "usage"),
        (["MODEL", "--model-repository=."], "usage"),
        (["missing.onnx"], "cannot open 'missing.onnx'"),
        (["--model-repository=missing"], "cannot list 'missing'"),
        (["MODEL", "--tls-key=k"], "together"),
        (["MODEL", "--allowed-host=a.test:80"], "no scheme or port"),
        (["MODEL", "--token-file=empty"], "must hold one token"),
        (["MODEL", "--model-name=../m"], "cannot be a model's name"),
        (["MODEL", "--task=det"], "rank 4"),
        ([".", "--task=det"], "config.pbtxt"),
        ([".", "--load-model=m"], "explicit"),
        ([".", "--load-model=z", "--model-control-mode=explicit"], "no model 'z'"),
    ],
)
def test_bad_options(model, tmp_path, options, words):
    (tmp_path / "empty").touch()
    options = [model if option == "MODEL" else option for option in options]
    process = tenon("serve", "--http-port=0", *options, status=2, cwd=tmp_path)
    assert words in process.stderr
    assert process.stdout == ""

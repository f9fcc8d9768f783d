"""Unusual and malformed requests: each gets its status and a reason, and the server goes on."""

import gzip
import itertools
import json
import re
import zlib

import numpy as np
import pytest
from onnx import helper

from harness import make_model
from serving_support import Server, add_model, http_request, inference, plus_model, read_reply

INFER = "/v2/models/plus/infer"
LIMIT = 1 << 20
X = {"name": "x", "datatype": "FP32", "shape": [1, 2], "data": [1, 2]}
BINARY_X = {"name": "x", "datatype": "FP32", "shape": [1, 2], "parameters": {"binary_data_size": 8}}
GOOD = json.dumps({"inputs": [X]}).encode()
HEALTH = http_request("/v2/health/live", method="GET")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("repository")
    add_model(folder, "plus", plus_model())
    kind = (np.float32, ["n", "width"])
    same = make_model([helper.make_node("Identity", ["x"], ["y"])], {"x": kind}, {"y": kind})
    add_model(folder, "same", same)
    add_model(folder, "bytes", plus_model(1, [2], np.int8))
    add_model(folder, "any", plus_model(1, None))
    add_model(folder, "plane", plus_model(1, ["n", "height", "width"]))
    with Server(folder, f"--http-max-input-size={LIMIT}") as running:
        yield running
        assert running.post(INFER, GOOD).data() == [2, 3]


def binary_request(tensor, data, **headers):
    text = json.dumps({"inputs": [tensor]}).encode()
    headers = {"Inference_Header_Content_Length": len(text)} | headers
    return http_request(INFER, text + data, **headers)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (b"", "bad JSON"),
        (b'{"inputs": [', "bad JSON"),
        (b"[" * 100_000, "bad JSON"),
        (b'{"id": "\xff"}', "bad JSON"),
        (b"[]", "must be an object"),
        ({}, "'inputs' must be an array"),
        ({"inputs": []}, "input 'x' is missing"),
        ({"inputs": [7]}, "each input must be an object"),
        ({"inputs": [X, X]}, "given twice"),
        ({"inputs": [X | {"name": "<z>"}]}, "no input '<z>'"),
        ({"inputs": [X | {"datatype": "BYTES"}]}, "is BYTES, and the model takes FP32"),
        ({"inputs": [X | {"shape": [2]}]}, "the model takes ?x?"),
        ({"inputs": [X | {"shape": [1, -2]}]}, "0 or more"),
        ({"inputs": [X | {"shape": [1, 2.0]}]}, "whole numbers"),
        ({"inputs": [X | {"shape": [1] * 9}]}, "at most 8"),
        ({"inputs": [X | {"shape": [4, 2**62]}]}, "too large"),
        ({"inputs": [X | {"shape": [1, 2**39]}]}, "must be 549755813888 elements"),
        ({"inputs": [X | {"shape": [0, 2], "data": []}]}, "from 1 to 32"),
        ({"inputs": [X | {"data": [1, "2"]}]}, "not a valid FP32"),
        ({"inputs": [X | {"data": [[1], [2]]}]}, "nested as 1x2"),
        ({"inputs": [X | {"data": [1]}]}, "must be 2 elements"),
        ({"inputs": [X | {"data": [1, 2, 3]}]}, "must be 2 elements"),
        ({"inputs": [X | {"data": 0}]}, "must be an array"),
        ({"inputs": [X | {"data": [1, {"]": "\\"}]}]}, "element 1"),
        (GOOD.replace(b"[1, 2]}", b"[1, 2.]}"), "element 1"),
        (GOOD.replace(b"[1, 2]}", b"[1, 2}}"), "bad JSON"),
        ({"inputs": [X | {"data": None}]}, "needs one of 'data'"),
        ({"inputs": [X | BINARY_X]}, "needs one of 'data'"),
        ({"inputs": [BINARY_X]}, "only 0 are left"),
        ({"inputs": [X], "id": 5}, "'id' must be a string"),
        ({"inputs": [X], "parameters": []}, "'parameters' must be an object"),
        ({"inputs": [X], "parameters": {"timeout": -1}}, "'timeout' must be"),
        ({"inputs": [X], "parameters": {"binary_data_output": 1}}, "true or false"),
        ({"inputs": [X], "outputs": [{"name": "x"}]}, "no output 'x'"),
        ({"inputs": [X], "outputs": [{"name": "y"}] * 2}, "asked for twice"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_body(server, body, words):
    assert words in server.post(INFER, body).error(400)


@pytest.mark.parametrize("value", [128, -129, 1.5, True, 2**64 + 1])
def test_an_integer_must_fit_its_type(server, value):
    tensor = {"name": "x", "datatype": "INT8", "shape": [2], "data": [-128, value]}
    reply = server.post("/v2/models/bytes/infer", {"inputs": [tensor]})
    assert "element 1" in reply.error(400)


def chunks(*pieces):
    body = b"".join(b"%x\r\n%s\r\n" % (len(piece), piece) for piece in (*pieces, b""))
    return http_request(INFER, body, Content_Length=None, Transfer_Encoding="chunked")


def encoded(body, coding):
    return http_request(INFER, body, Content_Encoding=coding)


@pytest.mark.parametrize(
    ("data", "status", "words"),
    [
        (binary_request(BINARY_X, bytes(7)), 400, "only 7 are left"),
        (binary_request(BINARY_X, bytes(9)), 400, "1 bytes follow"),
        (binary_request(BINARY_X | {"shape": [1, 3]}, bytes(8)), 400, "need 12"),
        (binary_request(X, b"", Inference_Header_Content_Length="-1"), 400, "from 0 to"),
        (binary_request(X, b"", Inference_Header_Content_Length=10**30), 400, "from 0 to"),
        (binary_request(X, b"", Inference_Header_Content_Length=999), 400, "from 0 to"),
        (binary_request(X | {"parameters": {"shared_memory_region": "r"}}, b""), 501, "shared"),
        (http_request(INFER, bytes(6), Inference_Header_Content_Length=0), 400, "need 4"),
        (
            http_request("/v2/models/plane/infer", bytes(4), Inference_Header_Content_Length=0),
            400,
            "cannot tell its shape",
        ),
        (
            http_request("/v2/models/any/infer", bytes(4), Inference_Header_Content_Length=0),
            400,
            "cannot tell its rank",
        ),
        (encoded(GOOD, "br"), 501, "gzip or deflate"),
        (encoded(GOOD, "gzip"), 400, "not valid gzip"),
        (encoded(gzip.compress(GOOD)[:-9], "gzip"), 400, "cut short"),
        (encoded(zlib.compress(GOOD) + b"x", "deflate"), 400, "more bytes follow"),
        (encoded(gzip.compress(bytes(8 * LIMIT)), "gzip"), 400, "once decompressed"),
        (http_request(INFER, bytes(8 * LIMIT)), 400, "--http-max-input-size"),
        (chunks(bytes(LIMIT), b"x"), 400, "--http-max-input-size"),
        (http_request(INFER, Content_Length=10**15), 400, "--http-max-input-size"),
        (http_request(INFER, Content_Length=LIMIT + 1, Expect="100-continue"), 400, "is over"),
        (http_request(INFER, method="GET"), 405, "takes POST"),
        (http_request("/v2/health/live"), 405, "takes GET"),
        (http_request("/v3", GOOD), 404, "nothing at '/v3'"),
        (http_request("/v2/models//infer", GOOD), 404, "nothing at"),
        (http_request("/v2/models/plus/versions/x/infer", GOOD), 404, "nothing at"),
        (http_request("/v2/models/plus/versions/2/infer", GOOD), 404, "has no version 2"),
        (http_request("/v2/models/%ff/infer", GOOD), 404, "unknown model: '\ufffd'"),
        (http_request("/v2/models/plus%00x/infer", GOOD), 400, "zero byte"),
        (http_request("/v2/models/plus/vision", GOOD), 400, "does not take images"),
        (http_request(INFER, GOOD, Origin="http://elsewhere.test"), 403, "another site"),
        (http_request(INFER, GOOD, Origin="http://a.test", Host="a.test"), 403, "--allowed-host"),
        (http_request(INFER, Padding="a" * (16 << 10)), 431, "over 16384 bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request(server, data, status, words):
    assert words in server.ask(data).error(status)


@pytest.mark.parametrize(
    ("data", "status"),
    [
        (b"POST /v2 HTTP/9.9\r\n\r\n", 505),
        (b"POST /v2 HTTP/1.1\r\nno colon\r\n\r\n", None),
        (b"\x16\x03\x01 not HTTP\r\n\r\n", 400),
        (http_request(INFER, Content_Length="many"), 400),
        (chunks().replace(b"\r\n0\r\n", b"\r\nzz\r\n"), 400),
        (chunks(GOOD).replace(b"Host", b"Content-Length: 5\r\nHost"), 400),
        (http_request(INFER, Content_Length=None, Transfer_Encoding="gzip"), "501|400"),
        (http_request(INFER, GOOD, content_length=0), 400),
        (http_request(INFER, GOOD, host="a.test"), 400),
        (http_request(INFER, HEALTH).replace(b"Length:", b"Length :", 1), 400),
    ],
)
def test_what_is_not_http(server, data, status):
    """The connection ends, and nothing that follows is taken for a request."""
    with server.send(data + HEALTH) as connection:
        answer = connection.makefile("rb").read()
    assert re.match(f"HTTP/1.1 ({status})".encode(), answer) or not status
    assert b"HTTP/1.1 200" not in answer


@pytest.mark.parametrize(
    "data",
    [
        http_request(INFER, {"inputs": [X | {"data": [[1, 2]]}], "outputs": [], "id": None}),
        http_request(INFER, GOOD.replace(b'"data"', b'"other": ["]"], "d\\u0061ta"')),
        http_request(INFER, b"\xef\xbb\xbf" + GOOD + b"\r\n"),
        http_request("/v2/models/%70lus/versions/1/infer?a=b", GOOD),
        http_request(INFER, GOOD, Origin="http://localhost", Accept_Encoding="br, gzip;q=0"),
        http_request(INFER, GOOD.replace(b"2]}", b"2" + b" " * (LIMIT - len(GOOD)) + b"]}")),
        chunks(GOOD[:9], GOOD[9:]),
        http_request(INFER, GOOD, Padding="a" * 16_000, Accept="a/b", accept="c/d"),
    ],
    ids=["nested", "odd keys", "marked", "escaped", "own page", "largest", "chunked", "long head"],
)
def test_an_unusual_request(server, data):
    assert server.ask(data).data() == [2, 3]


def test_numbers_are_rounded_as_python_rounds_them(server):
    random = np.random.default_rng(0)
    floats = (random.normal(size=3000) * 10.0 ** random.integers(-44, 38, 3000)).astype(np.float32)
    ties = (np.float64(floats) + np.nextafter(floats, np.float32(np.inf))) / 2
    near = [*ties, *np.nextafter(ties, 0), *floats]
    texts = [f"{float(x):.{random.integers(1, 22)}{'gE'[n % 2]}}" for n, x in enumerate(near)]
    texts += [*map(repr, map(float, near)), "-0", "1e-999", "1e999", "-Infinity", "NaN", "1" * 30]
    tensor = {"name": "x", "datatype": "FP32", "shape": [1, len(texts)], "data": "DATA"}
    body = json.dumps({"inputs": [tensor]}).replace('"DATA"', f"[{','.join(texts)}]")
    got = np.float32(server.post("/v2/models/same/infer", body.encode()).data())
    with np.errstate(over="ignore"):
        assert got.tobytes() == np.float32([float(text) for text in texts]).tobytes()


def test_only_digits_are_read_as_digits(server):
    """They are read eight at a time, so every place in such a run is tried."""
    for place, stray in itertools.product(range(8), b"/:a\xb5\xff"):
        digits = bytearray(b"12345678")
        digits[place] = stray
        assert server.post(INFER, GOOD.replace(b"[1, 2]}", b"[0.%s, 2]}" % digits)).error(400)


def test_an_input_of_any_rank(server):
    assert server.get("/v2/models/any").json()["inputs"][0]["shape"] == [-1]
    for array in (np.float32(1), np.ones((2, 1, 2), np.float32)):
        (output,) = server.infer("any", array).json()["outputs"]
        assert (output["shape"], output["data"]) == (list(array.shape), [2] * array.size)


def test_a_raw_body_is_the_input(server):
    reply = server.post(INFER, np.float32([1, 2, 3]).tobytes(), Inference_Header_Content_Length=0)
    length = int(reply.headers["Inference-Header-Content-Length"])
    assert reply.headers["Content-Type"] == "application/octet-stream"
    assert json.loads(reply.body[:length])["outputs"][0]["shape"] == [1, 3]
    assert np.frombuffer(reply.body[length:], np.float32).tolist() == [2, 3, 4]


def test_the_best_coding_is_chosen(server):
    reply = server.post(INFER, GOOD, Accept_Encoding="gzip;q=0.5, DEFLATE")
    assert reply.headers["Content-Encoding"] == "deflate"
    assert json.loads(zlib.decompress(reply.body))["outputs"][0]["data"] == [2, 3]


def test_a_connection_outlives_its_bad_requests(server):
    with server.send(b"") as connection:
        for data in (http_request("/v3", GOOD), http_request(INFER, b"{"), encoded(GOOD, "br")):
            connection.sendall(data)
            assert read_reply(connection).status >= 400
        connection.sendall(http_request(INFER, GOOD) * 2 + http_request("/v3", Connection="close"))
        assert connection.makefile("rb").read().count(b'"data":[2,3]') == 2


def test_a_connection_mistakes_no_request_for_its_last(server):
    """It keeps the last one's parsed JSON, which may differ from the next one's in one byte."""
    rows = [
        ("a", [[1, 2]]),
        ("a", [[3, 4]]),
        ("b", [[3, 4]]),
        ("b", [[3], [4]]),
        ("c" * 2000, [[5]]),
    ]
    with server.send(b"") as connection:
        for name, x in rows * 2:
            connection.sendall(inference("plus", x, id=name))
            answer = read_reply(connection).json()
            assert (answer["id"], answer["outputs"][0]["shape"]) == (name, list(np.shape(x)))
            assert answer["outputs"][0]["data"] == list(np.ravel(x) + 1)

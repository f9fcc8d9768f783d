"""Triton's own client, unchanged, against `tenon serve`."""

import asyncio
import subprocess

import numpy as np
import onnx
import pytest
import tritonclient.http.aio
from onnx import helper
from tritonclient.http import InferRequestedOutput
from tritonclient.utils import InferenceServerException

from harness import TENON, make_model, run_model, tenon
from serving_support import Server, add_model, client_inputs, plus_model

DTYPES = [f"{kind}{bits}" for kind in ("int", "uint") for bits in (8, 16, 32, 64)]
DTYPES += ["bool", "float16", "float32", "float64"]
RANDOM = np.random.default_rng(9)
FEED = {
    "image": RANDOM.normal(size=(2, 3, 8, 8)).astype(np.float32),
    "bias": RANDOM.normal(size=(2, 4)).astype(np.float32),
}
# As in Triton's own examples: the model's batch of one is hidden from clients.
RESHAPED = """
    name: "reshaped"
    platform: "onnxruntime_onnx"
    max_batch_size : 0
    input [{ name: "x" data_type: TYPE_FP32 dims: [ 4 ] reshape { shape: [ 1, 4, 1 ] } }]
    output [
      { name: "y", data_type: TYPE_FP32, dims: [2, 2], reshape { shape: [ 1, 4, 1 ] }
        label_filename: "labels.txt" }
    ]
"""


def network():
    nodes = [
        helper.make_node("Conv", ["image", "weights"], ["features"]),
        helper.make_node("ReduceMean", ["features"], ["means"], axes=[2, 3], keepdims=0),
        helper.make_node("Add", ["means", "bias"], ["scores"]),
    ]
    return make_model(
        nodes,
        {"image": (np.float32, ["n", 3, 8, 8]), "bias": (np.float32, ["n", 4])},
        {"scores": (np.float32, ["n", 4]), "features": (np.float32, ["n", 4, 6, 6])},
        {"weights": np.random.default_rng(1).normal(size=(4, 3, 3, 3)).astype(np.float32)},
    )


def echo_model():
    nodes = [helper.make_node("Identity", [name], [f"{name}_out"]) for name in DTYPES]
    inputs = {name: (name, [f"{name}_length"]) for name in DTYPES}
    return make_model(nodes, inputs, {f"{name}_out": kind for name, kind in inputs.items()})


@pytest.fixture(scope="module")
def repository(tmp_path_factory, backend):
    folder = tmp_path_factory.mktemp("repository")
    path = add_model(folder, "net", network())
    add_model(folder, "echo", echo_model())
    add_model(folder, 'naïve "model" 100%', plus_model())
    add_model(folder, "reshaped", plus_model(0, [1, 4, 1]), RESHAPED)
    (folder / "reshaped/labels.txt").write_bytes("\ufeffant\r\nbee \t\r\nçat".encode())
    shapes = ["image=1x3x8x8", "bias=1x4", "image=2x3x8x8:2x3x8x8:6x3x8x8", "bias=2x4:2x4:6x4"]
    options = [f"--backend={backend}", "--io-format=channels-last"]
    options += [f"--shape={shape}" for shape in shapes]
    tenon("build", path, "-o", folder / "plan/3/model.plan", *options)
    return folder


@pytest.fixture(scope="module")
def server(repository, backend):
    with Server("--model-repository", repository, backend=backend) as running:
        yield running


@pytest.fixture
def client(server):
    with server.client(concurrency=8) as opened:
        yield opened


@pytest.fixture(scope="module")
def expected(repository, backend):
    """What `tenon run` gives for the plan."""
    scores, features = run_model(repository / "plan/3/model.plan", FEED, f"--backend={backend}")
    return {"scores": scores, "features": features}


def test_health_and_metadata(client):
    assert client.is_server_live()
    assert client.is_server_ready()
    assert client.is_model_ready("net")
    assert client.is_model_ready("plan", "3")
    assert not client.is_model_ready("plan", "1")
    assert not client.is_model_ready("nothing")
    assert {"binary_tensor_data", "statistics"} < set(client.get_server_metadata()["extensions"])
    metadata = client.get_model_metadata("plan")
    assert metadata["versions"] == ["3"]
    assert metadata["inputs"][0] == {"name": "image", "datatype": "FP32", "shape": [-1, 3, 8, 8]}
    assert metadata["outputs"][0] == {"name": "scores", "datatype": "FP32", "shape": [-1, 4]}


def test_the_config_is_derived(client):
    config = client.get_model_config("net")
    assert config["max_batch_size"] == 32
    assert config["input"][0]["dims"] == [3, 8, 8]
    assert config["output"][0] == {"name": "scores", "data_type": "TYPE_FP32", "dims": [4]}
    assert "dynamic_batching" in config
    assert client.get_model_config("plan")["max_batch_size"] == 6
    unbatched = client.get_model_config("echo")  # its first dimensions are not one length
    assert unbatched["max_batch_size"] == 0
    assert unbatched["input"][0]["dims"] == [-1]
    assert "dynamic_batching" not in unbatched


@pytest.mark.parametrize("compression", [None, "gzip", "deflate"])
@pytest.mark.parametrize("binary", [True, False])
def test_answers_equal_those_of_tenon_run(client, expected, binary, compression):
    result = client.infer(
        "plan",
        client_inputs(FEED, binary),
        outputs=[InferRequestedOutput(name, binary_data=binary) for name in expected],
        request_id='a "request" é',
        request_compression_algorithm=compression,
        response_compression_algorithm=compression,
    )
    response = result.get_response()
    assert (response["model_name"], response["model_version"]) == ("plan", "3")
    assert response["id"] == 'a "request" é'
    assert all(("parameters" in output) == binary for output in response["outputs"])
    for name, array in expected.items():
        np.testing.assert_array_equal(result.as_numpy(name), array, strict=True)


def test_an_onnx_file_with_mixed_tensors(client, expected):
    inputs = [client_inputs(FEED, False)[1], client_inputs(FEED, True)[0]]
    outputs = [InferRequestedOutput("features"), InferRequestedOutput("scores", binary_data=False)]
    result = client.infer("net", inputs, outputs=outputs)
    assert [output["name"] for output in result.get_response()["outputs"]] == ["features", "scores"]
    for name, array in expected.items():
        np.testing.assert_allclose(result.as_numpy(name), array, atol=1e-5)


def test_asynchronous_requests(client, expected):
    rows = [number % 2 for number in range(24)]
    feeds = [{name: array[row : row + 1] for name, array in FEED.items()} for row in rows]
    futures = [client.async_infer("plan", client_inputs(feed)) for feed in feeds]
    for row, future in zip(rows, futures, strict=True):
        scores = future.get_result().as_numpy("scores")
        np.testing.assert_allclose(scores[0], expected["scores"][row], atol=1e-5)


def test_the_asyncio_client(server, expected):
    async def ask():
        async with tritonclient.http.aio.InferenceServerClient(server.url) as client:
            assert await client.is_server_ready()
            return await client.infer("plan", client_inputs(FEED))

    np.testing.assert_array_equal(asyncio.run(ask()).as_numpy("features"), expected["features"])


def extremes(name):
    if name == "bool":
        return np.array([True, False])
    if "float" in name:
        limits = np.finfo(name)
        return np.array([limits.min, limits.smallest_subnormal, 1 / 3, -0.0, limits.max], name)
    return np.array([np.iinfo(name).min, 1, np.iinfo(name).max], name)


@pytest.mark.parametrize("binary_in", [True, False])
@pytest.mark.parametrize("binary_out", [True, False])
def test_every_type_comes_back_bit_for_bit(client, binary_in, binary_out):
    feed = {name: extremes(name) for name in DTYPES}
    outputs = [InferRequestedOutput(f"{name}_out", binary_data=binary_out) for name in DTYPES]
    result = client.infer("echo", client_inputs(feed, binary_in), outputs=outputs)
    for name, array in feed.items():
        assert result.as_numpy(f"{name}_out").tobytes() == array.tobytes(), name


@pytest.mark.parametrize("binary", [True, False])
def test_empty_tensors_and_values_that_are_no_numbers(client, binary):
    feed = {name: np.zeros(0, name) for name in DTYPES}
    feed["float32"] = np.float32([np.nan, np.inf, -np.inf] * 1000)
    outputs = [InferRequestedOutput(f"{name}_out", binary_data=binary) for name in DTYPES]
    result = client.infer("echo", client_inputs(feed, binary), outputs=outputs)
    assert result.as_numpy("int8_out").shape == (0,)
    np.testing.assert_array_equal(result.as_numpy("float32_out"), feed["float32"])


@pytest.mark.parametrize("binary", [True, False])
def test_classification(client, expected, binary):
    def classes(model, feed, output, count):
        outputs = [InferRequestedOutput(output, binary_data=binary, class_count=count)]
        strings = client.infer(model, client_inputs(feed), outputs=outputs).as_numpy(output)
        return np.vectorize(lambda text: text.decode() if binary else text)(strings).tolist()

    best = [[f"{row[i]:f}:{i}" for i in np.argsort(-row)[:2]] for row in expected["scores"]]
    assert classes("plan", FEED, "scores", 2) == best
    labelled = ["7.000000:2:çat", "5.000000:3", "0.500000:0:ant", "nan:1:bee"]
    assert classes("reshaped", {"x": np.float32([0.5, np.nan, 7, 5])}, "y", 9) == labelled


def test_a_config_may_reshape(client):
    assert client.get_model_metadata("reshaped")["inputs"][0]["shape"] == [4]
    result = client.infer("reshaped", client_inputs({"x": np.float32([1, 2, 3, 4])}))
    assert result.as_numpy("y").tolist() == [[1, 2], [3, 4]]


def test_statistics_and_metrics(client, server):
    name = 'naïve "model" 100%'
    for rows in (3, 1, 3):
        client.infer(name, client_inputs({"x": np.zeros((rows, 2), np.float32)}))
    with pytest.raises(InferenceServerException, match=r"\[400\].*max_batch_size"):
        client.infer(name, client_inputs({"x": np.zeros((33, 2), np.float32)}))
    (statistics,) = client.get_inference_statistics(name, "1")["model_stats"]
    assert statistics in client.get_inference_statistics()["model_stats"]
    assert (statistics["inference_count"], statistics["execution_count"]) == (7, 3)
    times = statistics["inference_stats"]
    counts = {"success": 3, "fail": 1, "queue": 3, "cache_hit": 0, "cache_miss": 0}
    counts |= {f"compute_{stage}": 3 for stage in ("input", "infer", "output")}
    assert {key: value["count"] for key, value in times.items()} == counts
    assert times["success"]["ns"] >= times["compute_infer"]["ns"] > 0
    assert [batch["batch_size"] for batch in statistics["batch_stats"]] == [1, 3]

    label = name.replace('"', '\\"')
    assert server.metric("nv_inference_count", model=label, version=1) == 7
    assert server.metric("nv_inference_request_failure", model=label, reason="OTHER") == 1
    assert 0 <= server.metric("nv_cpu_utilization") <= 1
    assert (
        0 < server.metric("nv_cpu_memory_used_bytes") < server.metric("nv_cpu_memory_total_bytes")
    )


def test_errors_reach_the_client(client):
    with pytest.raises(InferenceServerException, match=r"\[404\] Request for unknown model"):
        client.infer("nothing", client_inputs(FEED))
    with pytest.raises(InferenceServerException, match=r"\[503\].*--model-control-mode"):
        client.load_model("net")
    with pytest.raises(InferenceServerException, match=r"\[501\]"):
        client.get_system_shared_memory_status()


def test_one_file_needs_no_configuration(tmp_path):
    onnx.save(plus_model(2, [3]), tmp_path / "adder.v2.onnx")
    with Server(tmp_path / "adder.v2.onnx", "--threads=0") as server, server.client() as client:
        result = client.infer("adder.v2", client_inputs({"x": np.float32([1, 2, 3])}))
        assert result.as_numpy("y").tolist() == [3, 4, 5]


def test_other_commands_do_not_load_the_servers_libraries():
    libraries = subprocess.run(["ldd", TENON], capture_output=True, text=True, check=True).stdout
    assert "libtenon" in libraries
    assert "microhttpd" not in libraries
    assert "gnutls" not in libraries

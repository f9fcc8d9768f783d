"""What the server's tests share: running it on a free port, small models, and raw requests."""

import http.client
import json
import os
import re
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper
from tritonclient.http import InferenceServerClient, InferInput
from tritonclient.utils import np_to_triton_dtype

from harness import TENON, make_model

PATIENCE = 120  # seconds; only a failing test waits so long
NEVER = 10**12  # microseconds: a delay that only a full batch ends


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)


class Reply:
    def __init__(self, response):
        self.status, self.headers, self.body = response.status, response.headers, response.read()

    def json(self):
        return json.loads(self.body)

    def data(self):
        assert self.status == 200, self.body
        return self.json()["outputs"][0]["data"]

    def error(self, status):
        assert self.status == status, self.body
        return self.json()["error"]


def read_reply(connection):
    """The next reply on a raw socket."""
    with closing(http.client.HTTPResponse(connection)) as response:
        response.begin()
        return Reply(response)


def http_request(path, body=b"", method="POST", **headers):
    """A whole request. In a header's name, `_` stands for `-`."""
    body = json.dumps(body).encode() if isinstance(body, dict) else body
    fields = {"Host": "localhost", "Content_Length": len(body)} | headers
    lines = [f"{k.replace('_', '-')}: {v}\r\n" for k, v in fields.items() if v is not None]
    return f"{method} {path} HTTP/1.1\r\n{''.join(lines)}\r\n".encode() + body


class Server:
    """`tenon serve`, for a `with`. It must end cleanly, which is how sanitizers are heard."""

    def __init__(self, *arguments, backend="cpu", environment=None, exit_code=0):
        self.exit_code, self.sockets = exit_code, []
        self.errors = tempfile.TemporaryFile()  # noqa: SIM115
        options = ["--http-port=0", f"--backend={backend}", "--threads=1"]
        self.process = subprocess.Popen(
            [TENON, "serve", *options, *map(str, arguments)],
            stdout=subprocess.PIPE,
            stderr=self.errors,
            text=True,
            env=os.environ | (environment or {}),
        )
        self.ports = {}
        while "serving" not in self.ports:
            line = re.match(r"(\w+) at .*:(\d+)", self.process.stdout.readline())
            assert line, self.log()
            self.ports[line[1]] = int(line[2])
        self.port = self.ports["serving"]
        self.url = f"127.0.0.1:{self.port}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for connection in self.sockets:
            connection.close()
        try:
            if self.process.poll() is None and not self.is_stopping():
                self.process.send_signal(signal.SIGTERM)
            assert self.process.wait(PATIENCE) == self.exit_code, self.log()
        finally:
            self.process.kill()
            self.process.stdout.close()
            self.errors.close()

    def log(self):
        return os.pread(self.errors.fileno(), 1 << 20, 0).decode(errors="replace")

    def is_stopping(self):
        return "finishing the requests" in self.log()

    def begin_stopping(self):
        self.process.send_signal(signal.SIGTERM)
        wait_until(self.is_stopping)

    def send(self, data, port=None):
        """Opens a connection, sends that much, and leaves it open."""
        connection = socket.create_connection(("127.0.0.1", port or self.port), PATIENCE)
        self.sockets.append(connection)
        connection.sendall(data)
        return connection

    def ask(self, data, port=None):
        with self.send(data, port) as connection:
            return read_reply(connection)

    def get(self, path, **headers):
        return self.ask(http_request(path, method="GET", **headers))

    def post(self, path, body=b"", **headers):
        return self.ask(http_request(path, body, **headers))

    def infer(self, model, *arrays, **more):
        return self.ask(inference(model, *arrays, **more))

    def client(self, **options):
        return InferenceServerClient(self.url, network_timeout=PATIENCE, **options)

    def metric(self, name, **labels):
        """The sum of the samples that have those labels."""
        samples = re.findall(
            rf"^{name}(\{{.*\}})? (\S+)$", self.get("/metrics").body.decode(), re.M
        )
        assert samples, name
        wanted = [f'{key}="{value}"' for key, value in labels.items()]
        return sum(float(value) for found, value in samples if all(w in found for w in wanted))

    def await_queued(self, count):
        wait_until(lambda: self.metric("nv_inference_pending_request_count") == count)

    def batch_sizes(self, model):
        (statistics,) = self.get(f"/v2/models/{model}/stats").json()["model_stats"]
        return {b["batch_size"]: b["compute_infer"]["count"] for b in statistics["batch_stats"]}

    def index(self):
        return {row["name"]: row for row in self.post("/v2/repository/index").json()}

    def is_sanitized(self):
        return bool(re.search(r"lib[at]san", Path(f"/proc/{self.process.pid}/maps").read_text()))


def json_input(name, array):
    datatype = np_to_triton_dtype(array.dtype)
    return {
        "name": name,
        "datatype": datatype,
        "shape": array.shape,
        "data": array.ravel().tolist(),
    }


def inference(model, *arrays, **more):
    """A JSON request for the inputs x, x1, x2 and so on. Lists are taken as float32."""
    arrays = [np.float32(array) if isinstance(array, list) else array for array in arrays]
    inputs = [json_input(f"x{number or ''}", array) for number, array in enumerate(arrays)]
    return http_request(f"/v2/models/{model}/infer", {"inputs": inputs, **more})


def client_inputs(feed, binary=True):
    inputs = [InferInput(name, a.shape, np_to_triton_dtype(a.dtype)) for name, a in feed.items()]
    for tensor, array in zip(inputs, feed.values(), strict=True):
        tensor.set_data_from_numpy(array, binary_data=binary)
    return inputs


def add_model(repository, name, model, config=None, version=1):
    folder = repository / name / str(version)
    folder.mkdir(parents=True, exist_ok=True)
    onnx.save(model, folder / "model.onnx")
    if config is not None:
        (repository / name / "config.pbtxt").write_text(config)
    return folder / "model.onnx"


def batching(size, rules="", delay=NEVER):
    """A config whose requests wait until a batch is full."""
    delay = f"max_queue_delay_microseconds: {delay}"
    return f"max_batch_size: {size} dynamic_batching {{ {delay} {rules} }}\n"


def plus_model(addend=1, shape=("n", "width"), dtype=np.float32):
    """y = x + addend."""
    node = helper.make_node("Add", ["x", "addend"], ["y"])
    kind = (dtype, shape)
    return make_model([node], {"x": kind}, {"y": kind}, {"addend": np.array(addend, dtype)})


def lookup_model():
    """y = 10 x, for x from 0 to 9. Any other x fails the run."""
    node = helper.make_node("Gather", ["table", "x"], ["y"])
    inputs, outputs = {"x": (np.int64, ["n", 1])}, {"y": (np.float32, ["n", 1])}
    return make_model([node], inputs, outputs, {"table": np.arange(0, 100, 10, np.float32)})


def counting_model():
    """y = x, by a loop of x turns."""
    scalar = helper.make_tensor_value_info
    body = helper.make_graph(
        [
            helper.make_node("Identity", ["go"], ["on"]),
            helper.make_node("Add", ["a", "one"], ["b"]),
        ],
        "turn",
        [
            scalar("turn", TensorProto.INT64, []),
            scalar("go", TensorProto.BOOL, []),
            scalar("a", TensorProto.INT64, []),
        ],
        [scalar("on", TensorProto.BOOL, []), scalar("b", TensorProto.INT64, [])],
    )
    node = helper.make_node("Loop", ["x", "", "zero"], ["y"], body=body)
    weights = {"zero": np.int64(0), "one": np.int64(1)}
    return make_model([node], {"x": (np.int64, [])}, {"y": (np.int64, [])}, weights)

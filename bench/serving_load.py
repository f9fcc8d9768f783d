"""A server on a free port of this machine, requests for it, and load from `tenon-load`."""

import http.client
import json
import math
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from program import HERE, TENON, CaseError, execute

LOAD = Path(TENON).with_name("tenon-load")
MODEL = "/v2/models/model"
LENGTH = "Inference-Header-Content-Length"
DATATYPES = {"float32": "FP32", "float16": "FP16", "uint8": "UINT8", "int64": "INT64"}
DTYPES = {datatype: name for name, datatype in DATATYPES.items()}


def request_for(feed: dict[str, NDArray[Any]], binary: bool = True) -> bytes:
    inputs = [
        {"name": name, "datatype": DATATYPES[array.dtype.name], "shape": array.shape}
        | (
            {"parameters": {"binary_data_size": array.nbytes}}
            if binary
            else {"data": array.ravel().tolist()}
        )
        for name, array in feed.items()
    ]
    text = json.dumps({"inputs": inputs, "parameters": {"binary_data_output": binary}}).encode()
    body = b"".join([text, *(array.tobytes() for array in feed.values() if binary)])
    head = f"POST {MODEL}/infer HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n"
    return (head + f"{LENGTH}: {len(text)}\r\n" * binary + "\r\n").encode() + body


@dataclass
class Endpoint:
    port: int

    def ask(self, request: bytes) -> tuple[dict[str, Any], bytes]:
        """The reply's JSON, and the bytes that follow it."""
        with socket.create_connection(("127.0.0.1", self.port)) as connection:
            connection.sendall(request)
            with closing(http.client.HTTPResponse(connection)) as response:
                response.begin()
                body = response.read()
        if response.status != 200:
            raise CaseError(body.decode())
        length = int(response.headers.get(LENGTH, len(body)))
        return json.loads(body[:length]), body[length:]

    def outputs(self, request: bytes) -> list[NDArray[Any]]:
        answer, rest = self.ask(request)
        arrays = []
        for output in answer["outputs"]:
            dtype, count = DTYPES[output["datatype"]], math.prod(output["shape"])
            if "data" in output:
                array = np.array(output["data"], dtype)
            else:
                array = np.frombuffer(rest, dtype, count)
                rest = rest[array.nbytes :]
            arrays.append(array.reshape(output["shape"]))
        return arrays

    def statistics(self) -> dict[str, Any]:
        return self.ask(f"GET {MODEL}/stats HTTP/1.0\r\n\r\n".encode())[0]["model_stats"][0]

    def load(
        self, request: bytes, clients: int, seconds: float, threads: int = 1
    ) -> dict[str, float]:
        """Closed-loop load, of which every request must succeed."""
        with tempfile.NamedTemporaryFile() as file:
            file.write(request)
            file.flush()
            result = json.loads(execute(LOAD, self.port, file.name, clients, threads, 1e9, seconds))
        if result["refused"] or result["wrong"]:
            raise CaseError(f"the server failed some requests: {result}")
        return result


@contextmanager
def tenon_server(model: Path, *options: object) -> Iterator[Endpoint]:
    command = [TENON, "serve", model, "--model-name=model", "--http-port=0", "--quiet", *options]
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as process:
        try:
            if not (line := process.stdout and process.stdout.readline()):
                raise CaseError("tenon serve did not start")
            yield Endpoint(int(line.rpartition(":")[2]))
        finally:
            process.terminate()


@contextmanager
def fastapi_server(model: Path, workers: int) -> Iterator[Endpoint]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "uvicorn", "peer_fastapi:app", f"--app-dir={HERE}"]
    command += [f"--port={port}", f"--workers={workers}", "--loop=uvloop", "--http=httptools"]
    command += ["--no-access-log", "--no-proxy-headers", "--no-server-header"]
    environment = os.environ | {"MODEL": str(model)}
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            lines = (line for line in process.stderr or () if "startup complete" in line)
            if not all(next(lines, None) for _ in range(workers)):
                raise CaseError("uvicorn did not start")
            time.sleep(0.2)  # it says so just before it listens
            yield Endpoint(port)
        finally:
            process.terminate()

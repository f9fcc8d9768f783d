"""NVIDIA's perf_analyzer, unchanged, sweeps `tenon serve`. $PERF_ANALYZER is its command."""

import csv
import os
import shlex
import subprocess

import pytest

from serving_support import Server, add_model, batching, plus_model


@pytest.mark.parametrize(
    "options",
    [
        "--sync -b 2",
        "--async",
        "--sync --input-tensor-format json --output-tensor-format json",
    ],
)
def test_a_sweep(tmp_path, options):
    if not os.environ.get("PERF_ANALYZER"):
        pytest.skip("`make test-server` installs perf_analyzer")
    add_model(tmp_path, "m", plus_model(1, ["n", 64]), batching(8, delay=100))
    with Server(tmp_path) as server:
        sweep = f"-m m -u {server.url} --concurrency-range 1:7:3 -p 200 -s 999 {options} -f"
        command = [*shlex.split(os.environ["PERF_ANALYZER"]), *sweep.split(), tmp_path / "a.csv"]
        subprocess.run(command, check=True, timeout=300)
        assert server.metric("nv_inference_request_failure") == 0
    with (tmp_path / "a.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert sorted(row["Concurrency"] for row in rows) == ["1", "4", "7"]
    assert all(float(row["Inferences/Second"]) > 0 for row in rows)
    assert all(float(row["Server Queue"]) >= 0 for row in rows)

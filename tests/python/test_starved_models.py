"""Real operators are built and run while each chain of calls that allocates fails once."""

import subprocess

import pytest

from harness import TENON
from random_steps import random_graph
from test_operators import GROUPS, model_of

STARVE = TENON.parents[1] / "fuzz/starved_model_fuzz"


@pytest.mark.skipif(not STARVE.exists(), reason="the fuzz targets are not built")
def test_running_out_of_memory_is_reported_or_changes_nothing(tmp_path):
    models = [model_of(group[0], "dynamic")[0] for group in GROUPS.values()]
    models += [random_graph(seed).model() for seed in range(2)]
    for number, model in enumerate(models):
        (tmp_path / f"{number}.onnx").write_bytes(model.SerializeToString())
    process = subprocess.run([STARVE, *sorted(tmp_path.iterdir())], capture_output=True, text=True)
    assert process.returncode == 0, process.stderr[-4000:]

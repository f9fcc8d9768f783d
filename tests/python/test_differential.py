"""Seeded random graphs must give ONNX Runtime's answers, with the rewrites on and with them off.

For a longer search, set TENON_SEEDS to a range such as 1000-5000.
"""

import os

import numpy as np
import pytest

from harness import check_cases, run_onnxruntime, write_case
from random_steps import random_graph

FIRST, END = map(int, os.environ.get("TENON_SEEDS", "0-200").split("-"))
BATCH = 100
LARGEST_VALUE = 100  # beyond it, sums cancel by more than the tolerance


def write_seed(folder, seed):
    graph = random_graph(seed)
    model = graph.model()
    data_sets = [(feed.values(), run_onnxruntime(model, feed)) for feed in graph.feeds()]
    if all(np.abs(y).max() <= LARGEST_VALUE for _, outputs in data_sets for y in outputs):
        write_case(folder / f"seed_{seed}", model, *data_sets)


@pytest.mark.parametrize("first", range(FIRST, END, BATCH))
def test_random_graphs(first, backend, tmp_path):
    seeds = range(first, min(first + BATCH, END))
    for seed in seeds:
        write_seed(tmp_path, seed)
    folders = sorted(tmp_path.iterdir())
    assert len(folders) >= 0.9 * len(seeds)
    options = "--backend", backend, "--level", 0, "--threads", 2, "--rtol", 1e-3, "--atol", 2e-4
    check_cases(folders, *options, "--no-rewrites")
    check_cases(folders, *options)

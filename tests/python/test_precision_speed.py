"""The benchmark of reduced precision gives every ratio, and no time for a plan that is wrong."""

import argparse
import os
import subprocess
import sys

import onnx
import pytest

import precision_speed
import program
from harness import REPOSITORY, TENON
from quantised_support import residual_network


@pytest.fixture
def model(tmp_path):
    onnx.save(residual_network(), tmp_path / "small.onnx")
    return tmp_path / "small.onnx"


def test_one_run_gives_every_ratio(model):
    printed = subprocess.check_output(
        [
            sys.executable,
            REPOSITORY / "bench/precision_speed.py",
            model,
            "--threads=1",
            "--rounds=1",
        ],
        env=os.environ | {"TENON": str(TENON)},
        text=True,
    )
    heading, _rule, row = printed.strip().splitlines()[-3:]
    assert heading.count(" over ") == 6
    assert all(float(cell) > 0 for cell in row.split("|")[3:-1])


def test_a_wrong_plan_gets_no_time(model, tmp_path, monkeypatch):
    monkeypatch.setattr(program, "TENON", TENON)
    monkeypatch.setitem(precision_speed.MOST_ERROR, "int8", 1e-6)
    settings = argparse.Namespace(backend="cpu", threads=[1], rounds=1, models=tmp_path)
    (result,) = precision_speed.measure(str(model), settings, tmp_path)
    assert "int8, no Winograd is off by" in result.failure and not result.ms

"""The benchmark's and CI's own checks must be able to fail."""

import dataclasses
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import onnx
import pytest
from onnx.helper import make_node

import agreement
import check_includes
import goals
import page
import run_tests
from cases import Case
from harness import REPOSITORY, TENON, make_model
from program import CaseError
from result import Result
from subject import Subject
from tables import figure


@pytest.mark.parametrize(
    ("name", "precision", "error", "agrees"),
    [
        ("resnet", "fp32", 5e-5, True),
        ("resnet", "fp32", 2e-4, False),
        ("resnet", "fp32", np.nan, False),
        ("resnet", "fp16", 0.02, True),
        ("yolov8n", "fp16", 0.02, False),
    ],
)
def test_agreement_sees_wrong_scores_beside_large_boxes(name, precision, error, agrees):
    wanted = np.full((1, 6, 50), 0.5, np.float32)
    wanted[:, :4] = 300
    got = wanted.copy()
    got[:, 4:] += error
    assert (agreement.disagreement(Path(name), [got], [wanted], precision) is None) == agrees


@pytest.fixture
def model(tmp_path):
    kind = ("float32", [4, 8])
    path = tmp_path / "a <b> & c.onnx"
    onnx.save(make_model([make_node("Tanh", ["x"], ["y"])], {"x": kind}, {"y": kind}), path)
    return path


def test_the_benchmark_reports_tenon_beside_a_peer(model, tmp_path):
    options = ["--backend", "cpu", "--threads", "1", "--rounds", "1", "--output", tmp_path]
    command = [sys.executable, REPOSITORY / "bench/run.py", model, *options]
    table = subprocess.check_output(command, env=os.environ | {"TENON": str(TENON)}, text=True)
    (result,) = json.loads((tmp_path / "cpu.json").read_text())["results"]
    assert figure(result["ms"]["onnxruntime"]) in table
    assert figure(result["ms"]["tenon"]) in table
    assert (
        f"{model.stem} (fp32, 1 thread)"
        in ElementTree.parse(tmp_path / "cpu.svg").getroot().itertext()
    )


def test_goals_name_what_misses_them(tmp_path, monkeypatch):
    def result(model, threads, tenon, peer, **facts):
        ms = {"tenon": tenon, "onnxruntime": peer}
        return Result(model, 1, "fp32", threads, ms, {"flops": 1e9, **facts})

    results = [
        result("lraspp", 1, 10, 40),
        result("lraspp", 2, 8, 16, peak_bytes=6, onnxruntime_peak_bytes=10),
        result("resnet50", 1, 20, 18),
        result("resnet50", 2, 10, 10, peak_bytes=8, onnxruntime_peak_bytes=10),
        Result(
            "resnet50", 1, "fp32", 1, {"tenon": 25}, {"flops": 1e9, "peak_flops": 1e11}, isa="avx2"
        ),
        Result("a and b", 1, "fp32", 2, facts={"alone_ms": 4, "in_turn_ms": 5}),
    ]
    misses = [miss for goal in goals.measured_goals(results) for miss in goal.misses]
    assert misses == [
        ("resnet50", 0.9),
        ("2 models", pytest.approx(2**0.5)),
        ("resnet50", 40),
        ("lraspp", 1.25),
        ("resnet50", 0.8),
        ("a and b", 1.25),
    ]
    saved = {"machine": "m", "rounds": 1, "results": list(map(dataclasses.asdict, results))}
    (tmp_path / "cpu.json").write_text(json.dumps(saved))
    monkeypatch.setattr(page, "PAGE", tmp_path / "page.md")
    assert re.search(
        r"0\.7 +\| by 1 of 2 +\| 0\.800 \(resnet50\)", page.write_section(tmp_path / "cpu.json")
    )


def test_a_plan_that_disagrees_is_not_timed(model, tmp_path):
    tested = Subject(Case.parse(str(model), "fp32"), tmp_path, tmp_path)
    tested.build("--backend", "cpu")
    tested.verify()
    tested.wanted[0][3, 7] += 1e-3
    with pytest.raises(CaseError, match="disagrees with ONNX Runtime"):
        tested.verify()


def test_a_model_that_cannot_be_read_fails_only_its_own_case(tmp_path):
    with pytest.raises(CaseError, match=r"absent\.onnx"):
        Subject(Case.parse(str(tmp_path / "absent.onnx"), "fp32"), tmp_path, tmp_path)


def test_includes_that_point_upwards_are_found(tmp_path):
    for name, included in {
        "src/ir/good.c": "base/file.h",
        "src/ir/bad.c": "engine/plan.h",
        "tools/cli/bad.c": "base/file.h",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f'#include "tenon/base.h"\n#include "{included}"\n')
    assert list(check_includes.violations(tmp_path)) == [
        "src/ir/bad.c: may not include engine/plan.h",
        "tools/cli/bad.c: may not include base/file.h",
    ]


@pytest.mark.skipif(not shutil.which("dpkg-query"), reason="the licences are read from dpkg")
def test_a_carried_library_brings_its_licence_and_names_its_source(tmp_path):
    library = subprocess.check_output(["cc", "-print-file-name=libm.so.6"], text=True).strip()
    stranger, folder = tmp_path / "libstranger.so", tmp_path / "licenses"
    stranger.touch()
    command = [REPOSITORY / "scripts/notices.sh", folder, library, stranger]
    process = subprocess.run(command, capture_output=True, text=True, check=True)
    assert re.search(r"^libm.so.6 +libc6 +glibc=\d", (folder / "README").read_text(), re.M)
    assert "common-licenses/LGPL-2.1" in (folder / "libc6").read_text()
    assert "LESSER GENERAL PUBLIC LICENSE" in (folder / "common-licenses/LGPL-2.1").read_text()
    assert "libstranger.so travels without its licence" in process.stderr


def test_cases_are_counted_once_and_a_crash_is_a_failure():
    passed = "[ RUN      ] one\nchatter\n[       OK ] one\n"
    skipped = "[ RUN      ] two\n[  SKIPPED ] two\n"
    summary = "[  SKIPPED ] 1 test(s), listed below:\n[  SKIPPED ] two\n"
    assert run_tests.count_cases(passed + skipped + summary, 0) == {"passed": 1, "skipped": 1}
    assert run_tests.count_cases(passed + "[ RUN      ] two\n", -11) == {"passed": 1, "failed": 1}
    assert run_tests.count_cases("", 1) == {"failed": 1}

"""What only separate processes can show of the engine: other machines' plans, and NVTX ranges."""

import json
import subprocess
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx.helper import make_node

from harness import TENON, make_model, run_model, run_onnxruntime, tenon

RANDOM = np.random.default_rng(0)
FEED = {"x": RANDOM.standard_normal((1, 8, 6, 6), np.float32)}
MODEL = make_model(
    [
        make_node("Conv", ["x", "w"], ["features"], name="conv"),
        make_node("Softmax", ["features"], ["y"], name="softmax", axis=1),
    ],
    {"x": (np.float32, [1, 8, 6, 6])},
    {"y": (np.float32, [1, 24, 4, 4])},
    {"w": RANDOM.standard_normal((24, 8, 3, 3), np.float32) / 8},
)

# A tool as Nsight is one: NVTX loads it and lets it fill in the table of calls.
RANGE_PRINTER = r"""
#include <stdio.h>
#define NVTX_NO_IMPL
#include <nvtx3/nvToolsExt.h>
static int push(const char *name) { return fprintf(stderr, "push %s\n", name); }
static int pop(void) { return fprintf(stderr, "pop\n"); }
int InitializeInjectionNvtx2(NvtxGetExportTableFunc_t get) {
    const NvtxExportTableCallbacks *callbacks = get(NVTX_ETID_CALLBACKS);
    NvtxFunctionTable table;
    callbacks->GetModuleFunctionTable(NVTX_CB_MODULE_CORE, &table, NULL);
    *table[NVTX_CBID_CORE_RangePushA] = (NvtxFunctionPointer)push;
    *table[NVTX_CBID_CORE_RangePop] = (NvtxFunctionPointer)pop;
    return 1;
}
"""


@pytest.fixture
def model_path(tmp_path):
    onnx.save(MODEL, tmp_path / "model.onnx")
    return tmp_path / "model.onnx"


def run_arguments(folder):
    np.save(folder / "x.npy", FEED["x"])
    return ["--input", f"x={folder}/x.npy", "--output-dir", folder]


def test_a_plan_for_a_better_cpu_is_rebuilt_with_a_warning(model_path, tmp_path):
    plan, lesser = tmp_path / "model.plan", {"TENON_CPU_ISA": "portable"}
    if "portable" in tenon("doctor", "--json").stdout:
        pytest.skip("this CPU has only the portable kernels")
    tenon("build", model_path, "-o", plan, "--backend", "cpu")
    assert "rebuilding" not in tenon("run", plan, *run_arguments(tmp_path)).stderr
    assert "rebuilding" in tenon("run", plan, *run_arguments(tmp_path), environment=lesser).stderr
    (got,) = run_model(plan, FEED, environment=lesser)
    np.testing.assert_allclose(got, run_onnxruntime(MODEL, FEED)[0], atol=1e-5)


def nvtx_folder():
    cache = TENON.parents[1] / "CMakeCache.txt"
    lines = cache.read_text().splitlines() if cache.exists() else []
    found = [line.split("=")[1] for line in lines if line.startswith("TENON_NVTX_INCLUDE_DIR:")]
    if not found or not Path(found[0]).is_dir():
        pytest.skip("built without NVTX")
    return found[0]


def test_nvtx_ranges_name_each_layer(model_path, tmp_path, backend):
    tool, plan = tmp_path / "tool.so", tmp_path / "model.plan"
    command = ["cc", "-shared", "-fPIC", f"-I{nvtx_folder()}", "-xc", "-", "-o", tool]
    subprocess.run(command, input=RANGE_PRINTER, text=True, check=True)
    tenon("build", model_path, "-o", plan, "--backend", backend, "--level", "0")
    layers = json.loads(tenon("inspect", plan, "--json").stdout)["Layers"]
    environment = {"NVTX_INJECTION64_PATH": str(tool), "TENON_TRACE": "nvtx"}
    lines = tenon(
        "run", plan, *run_arguments(tmp_path), environment=environment
    ).stderr.splitlines()
    ranges = [line for line in lines if line.startswith(("push", "pop"))]
    assert "push conv" in ranges
    assert ranges == [line for layer in layers for line in (f"push {layer['Name']}", "pop")]

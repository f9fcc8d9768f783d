"""The plans and caches that each release wrote, in tests/compat/, still work."""

import json
import shutil

import onnx
import pytest

from harness import REPOSITORY, STAND_IN, tenon

STORED = REPOSITORY / "tests/compat"
NO_COMPILER = {"TENON_NVRTC": "none"}


def each(name, pattern):
    paths = sorted(STORED.glob(pattern))
    assert paths
    return pytest.mark.parametrize(name, paths, ids=lambda path: str(path.relative_to(STORED)))


def check(plan, *options, environment=None):
    rounding = ["--l2=0.03"] if plan.parent.name == "calibrated" else []
    tenon("check", plan.parent, "--model", plan, *rounding, *options, environment=environment)


@each("plan", "*/*/*.plan")
def test_a_plan_runs_on_any_cpu(plan):
    """As it is or by a rebuild. The first is the test that packing did not change unannounced."""
    check(plan, "--backend=cpu")
    if plan.stem != "cuda":
        check(plan, environment={"TENON_CPU_ISA": plan.stem})


@each("plan", "*/*/cuda.plan")
def test_a_cuda_plan_runs_on_a_gpu_with_the_driver_alone(plan, machine):
    if not machine["backends"]["cuda"]["available"]:
        pytest.skip("needs a GPU")
    check(plan, "--strict", environment=NO_COMPILER)


@each("plan", "*/*/cuda.plan")
def test_a_cuda_plan_loads_and_launches_on_the_stand_in(plan):
    data = plan.parent / "test_data_set_1"
    names = [port.name for port in onnx.load(plan.with_name("model.onnx")).graph.input]
    inputs = [f"--input={name}={data}/input_{i}.pb" for i, name in enumerate(names)]
    process = tenon("run", plan, *inputs, "--strict", "--json", environment=STAND_IN | NO_COMPILER)
    shape = json.loads(process.stdout)["outputs"][0]["shape"]
    wanted = list(onnx.load_tensor(data / "output_0.pb").dims)
    decided_by_kernels = 1 if plan.parent.name == "control" else 0
    assert shape[decided_by_kernels:] == wanted[decided_by_kernels:]


@each("cache", "*/timings")
def test_a_timing_cache_keeps_its_entries(cache, tmp_path):
    copy = shutil.copy(cache, tmp_path)
    options = ["--backend=cpu", "--timing-cache", copy, "-o", tmp_path / "plan"]
    tenon("build", cache.parent / "calibrated/model.onnx", *options)
    assert (tmp_path / cache.name).read_bytes() == cache.read_bytes()


@each("cache", "*/calibration.txt")
def test_a_calibration_cache_still_fits_its_model(cache):
    options = ["--backend=cpu", "--precision=int8", "--calibration-cache", cache]
    check(cache.parent / "calibrated/model.onnx", *options)

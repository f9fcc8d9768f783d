"""The plans and caches that each release wrote, in tests/compat/, still work."""

import json
import shutil

import onnx
import pytest

from harness import REPOSITORY, STAND_IN, tenon

STORED = REPOSITORY / "tests/compat"
NO_COMPILER = {"TENON_NVRTC": "none"}


def each(name, *patterns):
    found = [sorted(STORED.glob(pattern)) for pattern in patterns]
    assert all(found)
    paths = [path for matches in found for path in matches]
    return pytest.mark.parametrize(name, paths, ids=lambda path: str(path.relative_to(STORED)))


def check(plan, *options, environment=None):
    is_narrow = plan.parent.name in ("calibrated", "rounded") or plan.stem == "cuda_90_lean"
    rounding = ["--l2=0.03"] if is_narrow else []
    tenon("check", plan.parent, "--model", plan, *rounding, *options, environment=environment)


@each("plan", "*/*/portable.plan", "*/*/avx*.plan")
def test_a_cpu_plan_runs_on_its_own_instruction_set(plan):
    """If this fails, a routine has changed its config or its packing unannounced."""
    check(plan, environment={"TENON_CPU_ISA": plan.stem})


@each("plan", "*/*/avx512*.plan", "*/*/cuda.plan")
def test_a_plan_is_rebuilt_for_other_kernels(plan):
    check(plan, "--backend=cpu", environment={"TENON_CPU_ISA": "portable"})


@each("plan", "*/*/cuda*.plan")
def test_a_cuda_plan_runs_on_a_gpu_with_the_driver_alone(plan, machine):
    gpus = machine["backends"]["cuda"]["devices"]
    if not gpus or (plan.stem == "cuda_90_lean" and gpus[0]["architecture"] != 90):
        pytest.skip("needs a GPU that it was built for")
    check(plan, "--strict", environment=NO_COMPILER)


@each("plan", "*/*/cuda*.plan")
def test_a_cuda_plan_loads_and_launches_on_the_stand_in(plan):
    data = max(plan.parent.glob("test_data_set_*"))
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

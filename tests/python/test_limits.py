"""Each limit is refused by name in 1 GB of memory. bench/limits.py measures how quickly."""

import pytest

from harness import tenon
from limit_cases import OF_ANY_SIZE, PAST_A_LIMIT, graph


@pytest.fixture(scope="module")
def capped():
    """AddressSanitizer's shadow does not fit under the cap, so such a build runs without."""
    cap = ["prlimit", "--as=1000000000"]
    return cap if "Sanitizer" not in tenon("--version", through=cap, status=None).stderr else []


@pytest.mark.parametrize("write", PAST_A_LIMIT)
def test_what_is_past_a_limit_is_refused(write, capped, tmp_path):
    process = tenon(*write(tmp_path).split(), status=2, cwd=tmp_path, through=capped)
    assert PAST_A_LIMIT[write] in process.stderr


@pytest.mark.parametrize(
    "line",
    [
        "big = ConstantOfShape<value = float[1] {1}>(shape)",
        "big = Expand(one, shape)",
        "big = Tile(one, shape)",
        "big = Range(zero, many, step)",
        "big = Pad(one, pads)",
    ],
)
def test_folding_does_not_expand_a_small_model(line, capped, tmp_path):
    weights = """int64[1] shape = {4000000000}, int64[2] pads = {0, 4000000000}, float[1] one = {1},
        float zero = {0}, float many = {4e9}, float step = {1}"""
    graph(tmp_path, [line, "e = Exp(big)", "y = Mul(e, x)"], weights, "float[1]")
    tenon("build", "model.onnx", "-o", "plan", "--backend=cpu", cwd=tmp_path, through=capped)
    assert (tmp_path / "plan").stat().st_size < 10_000


@pytest.mark.parametrize("write", OF_ANY_SIZE)
def test_the_benchmarks_cases_run(write, tmp_path):
    tenon(*write(tmp_path, OF_ANY_SIZE[write] // 100).split(), cwd=tmp_path)

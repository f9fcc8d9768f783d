"""The node tests of the `onnx` package: as they are, with dynamic shapes, and as constants."""

import os
from fnmatch import fnmatch
from pathlib import Path

import onnx
import pytest
from onnx import TensorProto

from harness import check_cases, failed_cases

FOLDER = Path(onnx.__file__).parent / "backend/test/data/node"
TYPE_NAMES = "BOOL INT8 INT16 INT32 INT64 UINT8 UINT16 UINT32 UINT64 FLOAT16 BFLOAT16 FLOAT DOUBLE"
TYPES = {TensorProto.DataType.Value(name) for name in TYPE_NAMES.split()}
TOLERANCE = ("--rtol", 1e-3, "--atol", 1e-7)  # ONNX's own
LEAST_PASS_RATE = 0.98

# Every test in scope that does not pass: whether it is refused or its answer differs, and why.
EXCEPTIONS = {
    "test_bernoulli*": ("unsupported", "Random operators are refused."),
    "test_training_dropout": ("unsupported", "Random."),
    "test_training_dropout_default*": ("unsupported", "Random."),
    "test_training_dropout_mask": ("unsupported", "Random."),
    "test_image_decoder_*": ("unsupported", "Image decoding is refused."),
    "test_qlinearmatmul_?D_int8_*": (
        "mismatch",
        "The specification saturates, but the expected values wrap: element [1, 2] of the 2D test "
        "is -236 before it is stored, and is expected as 20 rather than -128.",
    ),
    "test_resize_downsample_scales_*_align_corners": (
        "mismatch",
        "The specification divides by length_resized - 1, so that the corners meet. The expected "
        "values use the length before rounding: [1, 2, 3, 4] gives [1, 3.14], not [1, 4].",
    ),
    "test_maxunpool_export_with_output_shape": (
        "mismatch",
        "The specification's indices are positions in the flattened output, here 5 x 5. The "
        "expected values take them as positions in 4 x 4, which is then padded.",
    ),
    "test_dft_inverse*": (
        "mismatch",
        "The input is real, so the imaginary part at the Nyquist frequency is exactly 0. The "
        "expected 1.9e-7 is the rounding error of an FP32 FFT, and is past the tolerance itself.",
    ),
}


def in_scope(graph):
    """Whether its operators are ONNX's own, and its inputs and outputs tensors of Tenon's types."""
    return all(node.domain in ("", "ai.onnx") for node in graph.node) and all(
        port.type.tensor_type.elem_type in TYPES for port in [*graph.input, *graph.output]
    )


def expected_failure(name):
    kinds = [kind for pattern, (kind, _) in EXCEPTIONS.items() if fnmatch(name, pattern)]
    return kinds[0] if kinds else None


@pytest.fixture(scope="module")
def models():
    return {folder.name: onnx.load(folder / "model.onnx") for folder in sorted(FOLDER.iterdir())}


@pytest.fixture(scope="module")
def options(backend):
    return (*TOLERANCE, "--backend", backend, "--level", 0, "--jobs", min(os.cpu_count(), 16))


def test_each_passes_or_is_listed(models, options):
    failed = failed_cases([FOLDER / name for name in models], *options)
    counted = {name for name, model in models.items() if in_scope(model.graph)}
    surprises = []
    for name in models:
        status = failed[name]["status"] if name in failed else None
        if status not in ([expected_failure(name)] if name in counted else [None, "unsupported"]):
            surprises.append(f"{name}: {failed[name]['message'] if status else 'now passes'}")
    assert not surprises, "\n".join(surprises)
    assert len(counted) > 1400
    assert len(counted - set(failed)) >= LEAST_PASS_RATE * len(counted)


def make_dynamic(graph, _data):
    for port in graph.input:
        for axis, dim in enumerate(port.type.tensor_type.shape.dim):
            dim.dim_param = f"{port.name}_{axis}"
    for port in graph.output:
        port.type.tensor_type.ClearField("shape")
    return "*.pb"


def make_constant(graph, data):
    for index, port in enumerate(graph.input):
        graph.initializer.append(onnx.load_tensor(data / f"input_{index}.pb"))
        graph.initializer[-1].name = port.name
    graph.ClearField("input")
    return "output_*.pb"


@pytest.mark.parametrize("change", [make_dynamic, make_constant])
def test_those_that_pass_still_do(models, options, change, tmp_path):
    """`change` edits the graph, and says which of the data files it still needs."""
    for name, original in models.items():
        if not in_scope(original.graph) or expected_failure(name):
            continue
        if change is make_dynamic and name == "test_scan_sum":
            continue  # Scan at opset 8 needs a fixed batch
        model = onnx.ModelProto()
        model.CopyFrom(original)
        source, data = FOLDER / name / "test_data_set_0", tmp_path / name / "test_data_set_0"
        data.mkdir(parents=True)
        for file in source.glob(change(model.graph, source)):
            (data / file.name).symlink_to(file)
        onnx.save(model, tmp_path / name / "model.onnx")
    check_cases(sorted(tmp_path.iterdir()), *options)

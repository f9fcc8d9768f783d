"""INT8 from sample data, the calibration cache, and the precision of single layers."""

import json
import re
import shlex
import struct

import numpy as np
import onnx
import pytest
from onnx.helper import make_node
from PIL import Image

from harness import make_model, run_model, run_onnxruntime, tenon
from quantised_support import (
    PRODUCTS,
    SHAPE,
    integer_products,
    layers_of,
    relative_error,
    residual_network,
    samples,
    stored_types,
    types_of,
)

INT8 = ["--precision", "int8"]
CALIBRATED = [*INT8, "--calibrate", "data"]
CACHE = ["--calibration-cache", "cache"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, machine):
    if "avx512vnni" not in machine["backends"]["cpu"]["features"]:
        monkeypatch.setenv("TENON_CPU_ISA", "portable")  # where no estimate leaves a product out
    monkeypatch.chdir(tmp_path)
    onnx.save(residual_network(), "m.onnx")
    save_samples(tmp_path / "data", samples(4))
    return tmp_path


def save_samples(folder, arrays):
    folder.mkdir(parents=True, exist_ok=True)
    for old in folder.iterdir():
        old.unlink()
    for index, array in enumerate(arrays):
        np.save(folder / f"{index}.npy", array)


def build(*options, backend="cpu", plan="m.plan", status=0):
    arguments = ["m.onnx", "-o", plan, "--backend", backend, "--level", 0]
    return tenon("build", *arguments, *options, status=status)


def error_on(x, name="x"):
    return relative_error(run_model("m.plan", {name: x}), run_onnxruntime("m.onnx", {name: x}))


def worth_rounding(products, backend):
    """On a GPU, a small product does not pay for a layer that rounds the model's input."""
    return products[backend == "cuda" :]


def ranges_in(cache):
    entries = (line.rsplit(": ", 1) for line in cache.read_text().splitlines()[1:])
    return {name: 127 * struct.unpack(">f", bytes.fromhex(bits))[0] for name, bits in entries}


def chain(matrices, layers=None):
    """x -> "layer0" -> "layer1" ..., each a MatMul, unless `layers` gives other names."""
    layers = layers or [f"layer{i}" for i in range(len(matrices))]
    names = ["x", *(f"v{i}" for i in range(len(matrices)))]
    nodes = [
        make_node("MatMul", [names[i], f"w{i}"], [f"v{i}"], layer) for i, layer in enumerate(layers)
    ]
    weights = {f"w{i}": matrix.astype(np.float32) for i, matrix in enumerate(matrices)}
    kind = ("float32", ["rows", len(matrices[0])])
    onnx.save(make_model(nodes, {"x": kind}, {names[-1]: kind}, weights), "m.onnx")


@pytest.mark.parametrize("method", ["minmax", "entropy", "percentile"])
def test_a_calibrated_network_runs_on_integers(backend, method):
    build(*CALIBRATED, "--calibration-method", method, "--no-fallback", backend=backend)
    assert integer_products("m.plan") == worth_rounding(PRODUCTS, backend)
    stored = stored_types("m.plan")
    assert [stored[name] for name in ["first", "inner", "left"]] == ["uint8", "uint8", "int8"]
    assert 1e-3 < error_on(samples(1, seed=2)[0]) < 0.06


def test_each_method_finds_its_range(folder):
    chain([np.eye(50)])
    random = np.random.default_rng(0)
    batches = [random.normal(0, spread, (400, 50)).astype(np.float32) for spread in [0.5, 1, 1]]
    batches[2][0, 0] = -40  # comes last, so the bins must merge
    save_samples(folder / "data", batches)

    def found(*method):
        (folder / "cache").unlink(missing_ok=True)
        build(*CALIBRATED, *CACHE, "--calibration-method", *method)
        return ranges_in(folder / "cache")["x"]

    assert found("minmax") == pytest.approx(40)
    percentile = np.percentile(np.abs(batches), 99)
    assert found("percentile", "--calibration-percentile", 99) == pytest.approx(
        percentile, abs=0.02
    )
    assert 2.5 < found("entropy") < 6


def test_the_cache_gives_the_same_outputs_however_it_was_saved(folder):
    feed = {"x": samples(1, seed=2)[0]}
    build(*CALIBRATED, *CACHE)
    wanted = run_model("m.plan", feed)
    heading, *lines, _fingerprint = (folder / "cache").read_text().splitlines()
    assert heading == "TRT-8601-MinMaxCalibration"
    foreign = ["\ufeffTRT-100300-EntropyCalibration2", *lines, "(Unnamed Layer* 1) a:0: 7f800000"]
    (folder / "foreign").write_bytes("\r\n".join(foreign).encode())
    for cache in ["cache", "foreign"]:
        build(*INT8, "--calibration-cache", cache)
        np.testing.assert_array_equal(run_model("m.plan", feed), wanted)
    tenon("trtexec", "--onnx=m.onnx", "--int8", "--calib=foreign", "--backend=cpu",
          "--saveEngine=m.plan", "--skipInference")  # fmt: skip
    np.testing.assert_array_equal(run_model("m.plan", feed), wanted)

    onnx.save(residual_network(seed=5), "m.onnx")  # the same names, but other weights
    assert "another model" in build(*INT8, *CACHE, status=2).stderr
    chain([np.eye(4)] * 2)
    assert "another model" in build(*INT8, "--calibration-cache", "foreign", status=2).stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "starts with 'TRT-'"),
        ("TRT-8601-EntropyCalibration2\n", "no scales"),
        ("TRT-8601-EntropyCalibration2\nx: 3c010a14\ny: 0.5\n", "line 3"),
        ("TRT-8601-EntropyCalibration2\nx: 7fc00000\n", "not a number"),
    ],
)
def test_a_damaged_cache(folder, text, message):
    (folder / "cache").write_text(text)
    assert message in build(*INT8, *CACHE, status=2).stderr


@pytest.mark.parametrize(
    ("arrays", "messages"),
    [
        ([], ["is empty"]),
        ([np.ones([0, *SHAPE[1:]])], ["0.npy", "'x'"]),
        ([np.ones(SHAPE[1:])], ["0.npy", "'x'"]),
        ([np.full(SHAPE, 1e300)], ["0.npy", "infinite"]),
        ([np.ones(SHAPE), np.ones([1, 16, 12, 13])], ["1.npy", "'x'", "13"]),
        ([np.ones(SHAPE), np.full(SHAPE, np.nan)], ["1.npy", "NaN"]),
        ([np.full(SHAPE, -np.inf)], ["0.npy", "infinite"]),
    ],
)
def test_bad_sample_data_leaves_no_file(folder, arrays, messages):
    save_samples(folder / "data", arrays)
    complaint = build(*CALIBRATED, *CACHE, status=2).stderr
    assert all(message in complaint for message in messages), complaint
    assert sorted(path.name for path in folder.iterdir()) == ["data", "m.onnx"]


def test_blank_sample_data_gets_a_warning(folder):
    assert "is zero" not in build(*CALIBRATED).stderr
    save_samples(folder / "data", [np.zeros(SHAPE)] * 2)
    assert "input 'x' is zero in all the sample data" in build(*CALIBRATED).stderr


def test_a_model_in_fp16_has_nothing_to_calibrate():
    kind = ("float16", SHAPE)
    onnx.save(make_model([make_node("Relu", ["x"], ["y"])], {"x": kind}, {"y": kind}), "m.onnx")
    assert "export it in FP32" in build(*CALIBRATED, status=2).stderr


def test_int8_with_no_scales_is_an_error_but_in_trtexec():
    assert "--calibrate" in build(*INT8, status=2).stderr
    run = tenon("trtexec", "--onnx=m.onnx", "--int8", "--layerPrecisions=head:fp32,*:int8",
                "--backend=cpu", "--saveEngine=m.plan", "--skipInference")  # fmt: skip
    assert "INT8 has no scales" in run.stdout + run.stderr
    assert integer_products("m.plan") == PRODUCTS[:-1]


def test_each_input_has_a_folder(folder):
    kind = ("float32", [2, 2])
    nodes = [make_node("Add", ["a", "b"], ["y"])]
    onnx.save(make_model(nodes, {"a": kind, "b": kind}, {"y": kind}), "m.onnx")
    assert "folder of its name" in build(*CALIBRATED, status=2).stderr
    save_samples(folder / "two/a", [np.full((2, 2), 1.0), np.full((2, 2), 5.0)])
    save_samples(folder / "two/b", [np.full((2, 2), 2.0), np.full((2, 2), -4.0)])
    build(*INT8, "--calibrate", "two", *CACHE)
    assert [ranges_in(folder / "cache")[name] for name in "aby"] == pytest.approx([5, 4, 3])


def test_images_are_prepared_by_the_vision_options(folder):
    nodes = [make_node("ReduceMean", ["x"], ["y"], axes=[2, 3], keepdims=0)]
    model = make_model(nodes, {"x": ("float32", [2, 3, 8, 8])}, {"y": ("float32", [2, 3])})
    onnx.save(model, "m.onnx")
    save_samples(folder / "data", [])
    for grey in [10, 20, 204]:
        Image.new("RGB", (20, 20), (grey,) * 3).save(f"data/{grey}.png")
    build(*CALIBRATED, *CACHE, "--task", "cls", "--mean", "0,0,0", "--std", "0.5,0.5,0.5")
    assert ranges_in(folder / "cache")["x"] == pytest.approx(204 / 255 / 0.5)


def test_layers_take_the_last_rule_that_matches():
    build(*CALIBRATED, "--layer-precision", "l*t=fp32", "--layer-precision", "la?t=int8")
    assert integer_products("m.plan") == [name for name in PRODUCTS if name != "left"]
    build("--calibrate", "data", "--layer-precision", "inner=int8")
    assert integer_products("m.plan") == ["inner"]
    assert "'nothing*'" in build("--layer-precision", "nothing*=fp32", status=2).stderr


def chain_with_a_costly_third_layer(folder, layers=None):
    """Writes the model and its sample, and returns the sample."""
    random = np.random.default_rng(0)
    rotation = np.linalg.qr(random.normal(size=(16, 16)))[0]
    stretch = np.diag([1000.0] + [1] * 15)  # one channel drowns the rest of that layer's input
    chain([rotation, stretch, np.linalg.inv(stretch), rotation], layers)
    x = random.normal(size=(64, 16)).astype(np.float32)
    save_samples(folder / "data", [x])
    return x


@pytest.mark.parametrize("name", ["layer*", "layer?", r"layer\*", r"layer\\", "layer\\"])
def test_max_error_takes_no_name_for_a_pattern(folder, name):
    others = ["layer0", r"layer\1", "layer3"]
    chain_with_a_costly_third_layer(folder, [*others[:2], name, others[2]])
    pattern = build(*CALIBRATED, "--max-error", 0.03).stderr.split("' is kept")[0].split("'")[-1]
    assert integer_products("m.plan") == others
    build(*CALIBRATED, "--layer-precision", f"{pattern}=fp32")
    assert integer_products("m.plan") == others


@pytest.mark.parametrize("name", ["layer2", r"--it's $HOME\\*=1"])
def test_compare_gives_the_flag_that_mends_a_drift(folder, backend, name):
    chain_with_a_costly_third_layer(folder, ["layer0", "layer1", name, "layer3"])
    compare = ["compare", "m.onnx", "-i", "data/0.npy", "--backend", backend, "--level", 0]
    fault = json.loads(tenon(*compare, *CALIBRATED, "--json", status=1).stdout)["first_fault"]
    assert name in fault["layer"]
    tenon(*compare, *CALIBRATED, shlex.split(fault["advice"])[0])


def test_compare_gives_the_flag_for_a_layer_that_rounds_its_own_input(folder):
    chain_with_a_costly_third_layer(folder)
    compare = ["compare", "m.onnx", "-i", "data/0.npy", "--backend", "cpu", "--max-error", 1e-4]
    fault = json.loads(tenon(*compare, *CALIBRATED, "--json", status=1).stdout)["first_fault"]
    assert fault["advice"].startswith("--layer-precision='layer0=fp32'")


def test_max_error_keeps_only_the_layer_that_costs_most(folder, backend):
    x = chain_with_a_costly_third_layer(folder)
    build(*CALIBRATED, backend=backend)
    assert error_on(x) > 0.5
    assert "'layer2' is kept" in build(*CALIBRATED, "--max-error", 0.03, backend=backend).stderr
    assert integer_products("m.plan") == worth_rounding(["layer0", "layer1", "layer3"], backend)
    assert error_on(x) < 0.03
    forced = [*CALIBRATED, "--max-error", 0.03, "--layer-precision", "layer2=int8"]
    assert "cannot be met" in build(*forced, backend=backend, status=2).stderr


def test_max_error_blames_no_product_that_int8_leaves_out(folder, backend):
    """Rounding would spoil the depthwise layer most, but it is never rounded."""
    gains = np.float32([1000] + [1] * 15)
    weights = {
        "w0": np.ones((16, 1, 1, 1), np.float32) / gains.reshape(-1, 1, 1, 1),
        "w1": np.eye(16, dtype=np.float32).reshape(16, 16, 1, 1),
    }
    nodes = [
        make_node("Conv", ["x", "w0"], ["v"], "depthwise", group=16),
        make_node("Conv", ["v", "w1"], ["y"], "pointwise", pads=[1] * 4),
    ]
    onnx.save(
        make_model(nodes, {"x": ("float32", SHAPE)}, {"y": ("float32", None)}, weights), "m.onnx"
    )
    save_samples(folder / "data", [samples(1)[0] * gains.reshape(-1, 1, 1)])
    report = build(*CALIBRATED, "--max-error", 0.002, backend=backend).stderr
    assert re.findall(r"'(\w+)' is kept", report) == ["pointwise"]


@pytest.fixture
def compiler(machine):
    if not machine["backends"]["cuda"]["nvrtc"]:
        pytest.skip("no NVRTC")


@pytest.mark.parametrize(
    ("rows", "width", "wanted"),
    [(2, 32, ["layer1"]), (8192, 2048, ["layer0", "layer1"]), (8192, 24, [])],
)
def test_a_gpu_leaves_out_the_products_that_int8_would_slow(folder, compiler, rows, width, wanted):
    chain([np.eye(width)] * 2)
    save_samples(folder / "data", [np.ones((2, width), np.float32)])
    shapes = f"2x{width}:{rows}x{width}:{rows}x{width}"
    build(*CALIBRATED, "--arch", 75, "--shape", shapes, backend="cuda")
    assert integer_products("m.plan") == wanted


def test_a_gpu_stores_what_int8_leaves_out_in_fp16(compiler):
    build(*CALIBRATED, "--arch", 75, "--layer-precision", "outer=fp16", backend="cuda")
    assert stored_types("m.plan")["inner"] == "float16"
    assert all(kind != "float32" for name, kind in stored_types("m.plan").items() if name != "head")


def plant_overflow(folder):
    """Only layer2's result is too large for FP16. Returns the sample input."""
    chain([np.full((8, 8), gain / 8) for gain in [1, 1e3, 1e3, 1e-3, 1e-3, 1]])
    x = np.ones((2, 8), np.float32)
    save_samples(folder / "data", [x])
    return x


def test_sample_data_keeps_an_overflow_in_fp32_even_with_no_gpu(folder, compiler):
    plant_overflow(folder)
    options = ["--precision", "fp16", "--arch", 86, "--calibrate", "data", "--shape", "2x8"]
    assert "'layer3' is kept" in build(*options, backend="cuda").stderr
    stored = {layer["Nodes"][0]: types_of(layer["Outputs"])[0] for layer in layers_of("m.plan")}
    assert [stored[f"layer{i}"] for i in (1, 2, 4)] == ["float16", "float32", "float16"]


def test_sample_data_mends_a_planted_fp16_overflow(folder, backend):
    if backend == "cpu":
        pytest.skip("the CPU computes FP16 in FP32")
    x = plant_overflow(folder)
    fp16 = ["--precision", "fp16"]
    compared = tenon("compare", "m.onnx", "-i", "data/0.npy", "--backend", backend, "--level", 0,
                     *fp16, "--json", status=1)  # fmt: skip
    assert json.loads(compared.stdout)["first_fault"]["layer"] == "layer2"

    assert "'layer3' is kept" in build(*fp16, "--calibrate", "data", backend=backend).stderr
    assert error_on(x) < 2e-3
    assert "float16" in types_of(layers_of("m.plan")[-1]["Inputs"])


@pytest.mark.parametrize(
    ("options", "missing"),
    [
        (["--precision", "fp16"], ["FP16"]),
        (["--precision", "tf32", "--layer-precision", "*=bf16"], ["TF32", "BF16"]),
        ([*CALIBRATED, "--layer-precision", "left=fp32"], []),
    ],
)
def test_a_precision_that_the_cpu_lacks_is_named(monkeypatch, options, missing):
    monkeypatch.setenv("TENON_CPU_ISA", "portable")
    assert re.findall(r"warning: (\w+) is not available", build(*options).stderr) == missing


@pytest.mark.parametrize(("architectures", "lacks"), [("86,75", True), ("86", False)])
def test_a_precision_that_a_gpu_lacks_is_named(compiler, architectures, lacks):
    chain([np.eye(8)])
    options = ["--precision", "tf32", "--arch", architectures, "--shape", "2x8"]
    assert ("TF32 is not available" in build(*options, backend="cuda").stderr) == lacks

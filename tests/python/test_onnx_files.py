"""Reading ONNX: every way to store a model gives the same result, and a bad file a clear error."""

import json
import re

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper

from harness import REPOSITORY, check_cases, make_model, run_model, tenon, write_case

X = np.float32([1, 2, 3, 4])
W = np.float32([0, 5, 0, -7])
PORT = (np.float32, [4])


def adder(weights=None):
    nodes = [helper.make_node("Add", ["x", "w"], ["t"]), helper.make_node("Neg", ["t"], ["y"])]
    model = make_model(nodes, {"x": PORT}, {"y": PORT})
    model.graph.initializer.append(weights or numpy_helper.from_array(W, "w"))
    return model


def write(model, path):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(model.SerializeToString())
    return path


def assert_adds(model):
    np.testing.assert_array_equal(run_model(model, {"x": X}, "--backend", "cpu")[0], -(X + W))


def refusal(path):
    return tenon(
        "build", path, "-o", path.with_suffix(".plan"), "--backend", "cpu", status=2
    ).stderr


def external(location, **entries):
    tensor = TensorProto(
        name="w", data_type=TensorProto.FLOAT, dims=[4], data_location=TensorProto.EXTERNAL
    )
    for key, value in {"location": location, **entries}.items():
        tensor.external_data.add(key=key, value=str(value))
    return tensor


def test_elements_may_be_listed_instead_of_raw(tmp_path):
    names = "bool int8 uint8 int16 uint16 int32 uint32 int64 uint64 float16 float32 float64"
    for dtype in map(np.dtype, names.split()):
        is_integer = dtype.kind in "iu"
        values = np.array(
            [np.iinfo(dtype).min, 1, np.iinfo(dtype).max] if is_integer else [-1.5, 0, 9], dtype
        )
        model = make_model([helper.make_node("Identity", ["w"], ["y"])], {}, {"y": (dtype, [3])})
        model.graph.initializer.append(
            helper.make_tensor("w", helper.np_dtype_to_tensor_dtype(dtype), [3], values)
        )
        write_case(tmp_path / dtype.name, model, ([], [values]))
    check_cases(sorted(tmp_path.iterdir()), "--backend", "cpu", "--rtol", 0, "--atol", 0)


def test_nodes_may_be_in_any_order_and_spell_their_domain_out():
    model = adder()
    model.graph.node.reverse()
    model.graph.node[0].domain = "ai.onnx"
    assert_adds(model)


@pytest.mark.parametrize("indices", [[1, 3], [[1], [3]]])
def test_weights_may_be_sparse(indices):
    model = adder()
    model.graph.ClearField("initializer")
    parts = numpy_helper.from_array(W[1::2], "w"), numpy_helper.from_array(np.int64(indices))
    model.graph.sparse_initializer.append(helper.make_sparse_tensor(*parts, [4]))
    assert_adds(model)


def test_external_weights_may_lie_unaligned_past_4_gb(tmp_path):
    offset = 2**32 + 1
    (tmp_path / "data").mkdir()
    with (tmp_path / "data/w.bin").open("wb") as file:  # a hole, which takes no room
        file.seek(offset)
        file.write(W.tobytes())
    assert_adds(write(adder(external("data/w.bin", offset=offset)), tmp_path / "model.onnx"))


def test_a_model_and_its_weights_may_be_links_into_one_folder(tmp_path):
    write(adder(external("w.bin")), tmp_path / "blobs/a")
    (tmp_path / "blobs/b").write_bytes(W.tobytes())
    (tmp_path / "snapshot").mkdir()
    (tmp_path / "snapshot/model.onnx").symlink_to("../blobs/a")
    (tmp_path / "snapshot/w.bin").symlink_to("../blobs/b")
    assert_adds(tmp_path / "snapshot/model.onnx")


def test_bad_external_weights_are_refused(tmp_path):
    folder = tmp_path / "model"
    folder.mkdir()
    for path in (tmp_path / "model.bin", folder / "w.bin"):
        path.write_bytes(W.tobytes())
    (folder / "link.bin").symlink_to("../model.bin")
    for weights, cause in [
        (external("../model.bin"), "outside the model's folder"),
        (external("link.bin"), "outside the model's folder"),
        (external(tmp_path / "model.bin"), "relative to the model"),
        (external("absent.bin"), "absent.bin"),
        (external("w.bin", offset=1), "past the end of 'w.bin'"),
        (external("w.bin", offset=-4), "is not a size"),
        (external("w.bin", length=8), "needs 16"),
    ]:
        message = refusal(write(adder(weights), folder / "model.onnx"))
        assert cause in message and "tensor 'w'" in message


def test_ill_formed_graphs_are_refused(tmp_path):
    for inputs, output, cause in [
        (["y"], "u", None),
        (["ghost"], "u", "'ghost' is used, but no input, weight or node defines it"),
        (["x"], "t", "'t' is defined twice"),
        (["u"], "u", "cycle"),
    ]:
        model = adder()
        model.graph.node.append(helper.make_node("Neg", inputs, [output]))
        if cause:
            assert cause in refusal(write(model, tmp_path / "model.onnx"))
        else:
            assert_adds(model)


def test_files_that_are_not_models_are_refused(tmp_path):
    for content, cause in [
        (b"", "empty"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        (b"<!DOCTYPE html>", "not ONNX, but a web page"),
        (b"PK\x03\x04archive/data.pkl", "export the model to ONNX"),
        (adder().SerializeToString()[:-9], "truncated"),
    ]:
        (tmp_path / "model.onnx").write_bytes(content)
        assert cause in refusal(tmp_path / "model.onnx")


def test_all_that_is_unsupported_is_listed_at_once(tmp_path):
    model = adder()
    model.graph.node.extend(helper.make_node("RandomNormalLike", ["x"], [name]) for name in "ab")
    model.graph.node.append(helper.make_node("Warp", ["x"], ["c"], domain="acme"))
    model.graph.initializer.append(helper.make_tensor("words", TensorProto.STRING, [1], [b"a"]))
    message = refusal(write(model, tmp_path / "model.onnx"))
    for part in ["RandomNormalLike", "node 'a' and 1 more", "acme.Warp", "type string"]:
        assert part in message


def test_the_limit_on_nodes_can_be_set(tmp_path):
    path = write(adder(), tmp_path / "model.onnx")
    assert (
        "limit of 1 nodes"
        in tenon("inspect", path, status=2, environment={"TENON_MAX_NODES": "1"}).stderr
    )
    tenon("inspect", path, environment={"TENON_MAX_NODES": "2"})


def test_a_long_chain_may_be_in_reverse_order():
    count = 10_001
    nodes = [helper.make_node("Neg", [f"t{i}"], [f"t{i + 1}"]) for i in reversed(range(count))]
    model = make_model(nodes, {"t0": PORT}, {f"t{count}": PORT})
    np.testing.assert_array_equal(run_model(model, {"t0": X}, "--backend", "cpu")[0], -X)


def test_subgraphs_nested_past_the_limit_are_refused(tmp_path):
    def field(number, payload):
        size = len(payload)
        return bytes([number << 3 | 2, size & 0x7F | 0x80, size >> 7]) + payload

    graph = b""
    for _ in range(100):
        graph = field(1, field(4, b"If") + field(5, field(1, b"g") + field(6, graph)))
    opset = onnx.ModelProto(opset_import=[helper.make_opsetid("", 17)]).SerializeToString()
    (tmp_path / "model.onnx").write_bytes(opset + field(7, graph))
    assert "limit of 32" in refusal(tmp_path / "model.onnx")


def test_the_manual_names_each_operator_of_another_domain():
    listed = json.loads(tenon("doctor", "--operators", "--json").stdout)["operators"]
    others = {
        entry["name"] for entry in listed if entry["domain"] or not onnx.defs.has(entry["name"])
    }
    section = (REPOSITORY / "docs/onnx.md").read_text().split("## Operators of other domains")[1]
    assert set(re.findall(r"[|,] `(\w+)`", section.split("\n## ")[0])) == others

"""Rewrites the tables at the end of docs/operators.md from what the built program does.

usage: operator_table.py TENON

The CUDA column needs NVRTC, but no GPU.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import onnx
from onnx import TensorProto, helper

REPOSITORY = Path(__file__).resolve().parents[1]
PAGE = REPOSITORY / "docs/operators.md"
MARKER = "<!-- `make docs` writes the rest of this page. -->\n"
NODE_TESTS = Path(onnx.__file__).parent / "backend/test/data/node"
FIRST_OPSET = 7
BACKENDS = {"CPU": ["--backend=cpu"], "CUDA": ["--backend=cuda", "--arch=80"]}
PREFERRED_TYPES = [TensorProto.FLOAT, TensorProto.UINT8, TensorProto.INT32, TensorProto.BOOL]


def run_on(
    tenon: Path, model: onnx.ModelProto, *arguments: str
) -> subprocess.CompletedProcess[str]:
    with tempfile.NamedTemporaryFile(suffix=".onnx") as file:
        onnx.save(model, file.name)
        return subprocess.run([tenon, *arguments, file.name], capture_output=True, text=True)


def supported(tenon: Path, names: set[str], domain: str, opset: int) -> set[str]:
    """Those of the operators that `tenon inspect` finds no fault with."""
    nodes = [helper.make_node(name, [], [name], domain=domain) for name in sorted(names)]
    outputs = [helper.make_empty_tensor_value_info(nodes[0].output[0])]
    graph = helper.make_graph(nodes, "operators", [], outputs)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid(domain, opset)])
    refusals = json.loads(run_on(tenon, model, "inspect", "--json").stdout)["Unsupported"]
    return names - set(re.findall(r"\(node '(\w+)'", "\n".join(refusals)))


def opsets_by_operator(tenon: Path) -> dict[str, list[int]]:
    names = {schema.name for schema in onnx.defs.get_all_schemas() if not schema.domain}
    opsets: dict[str, list[int]] = {name: [] for name in sorted(names)}
    for opset in range(FIRST_OPSET, onnx.defs.onnx_opset_version() + 1):
        for name in supported(tenon, names, "", opset):
            if onnx.defs.has(name, opset) and not onnx.defs.get_schema(name, opset).deprecated:
                opsets[name].append(opset)
    return opsets


def with_fixed_settings(folder: Path) -> onnx.ModelProto:
    """A node test whose axes, shapes and scales are constants, as they are in real models."""
    model = onnx.load(folder / "model.onnx")
    node = model.graph.node[0]
    schema = onnx.defs.get_schema(node.op_type, model.opset_import[0].version)
    settings = "axes axis shape starts ends steps split pads repeats roi scales sizes training_mode"
    formal = zip(node.input, schema.inputs, strict=False)
    fixed = {name for name, parameter in formal if parameter.name in settings.split()}
    for index, port in enumerate(model.graph.input):
        if port.name in fixed:
            model.graph.initializer.append(
                onnx.load_tensor(folder / f"test_data_set_0/input_{index}.pb")
            )
            model.graph.initializer[-1].name = port.name
    return model


def samples() -> dict[str, Path]:
    """For each operator, the first node test of it alone, on the most usual types that it has."""

    def rarity(port: onnx.ValueInfoProto) -> int:
        dtype = port.type.tensor_type.elem_type
        if dtype in PREFERRED_TYPES:
            return [*map(int, PREFERRED_TYPES)].index(dtype)
        return len(PREFERRED_TYPES) * (1 if dtype == TensorProto.INT64 else 2)

    ranked = []
    for folder in NODE_TESTS.iterdir():
        graph = onnx.load(folder / "model.onnx").graph
        has_sequences = any(p.type.HasField("sequence_type") for p in [*graph.input, *graph.output])
        if len(graph.node) == 1 and not has_sequences:
            rank = sum(map(rarity, [*graph.input[:1], *graph.output[:1]]))
            ranked.append((rank, folder, graph.node[0].op_type))
    return {operator: folder for _, folder, operator in sorted(ranked, reverse=True)}


def how_it_runs(tenon: Path, sample: Path | None, backend: str) -> str:
    if not sample:
        return "not sampled"
    options = [*BACKENDS[backend], "--level=0", "--no-fallback", "--output", os.devnull]
    process = run_on(tenon, with_fixed_settings(sample), "build", *options)
    if process.returncode != 0 and "falling back is forbidden" not in process.stderr:
        raise RuntimeError(f"{sample.name}: {process.stderr}")
    return "falls back" if process.returncode else "kernel"


def onnx_table(tenon: Path, backends: list[str]) -> list[str]:
    opsets, sample_of = opsets_by_operator(tenon), samples()

    def row(name: str) -> str:
        first, last = opsets[name][0], opsets[name][-1]
        runs = [how_it_runs(tenon, sample_of.get(name), backend) for backend in backends]
        span = f"{first} to {last}" if first < last else str(first)
        return f"| {' | '.join([name, span, *runs])} |"

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        rows = list(pool.map(row, [name for name in opsets if opsets[name]]))
    refused = ", ".join(name for name in opsets if not opsets[name])
    head = f"| {' | '.join(['Operator', 'Opsets', *backends])} |"
    return [head, "| --- " * (2 + len(backends)) + "|", *rows, "", f"Refused: {refused}."]


def other_domains_table(tenon: Path) -> list[str]:
    """These have no list to go by but Tenon's own tables."""
    names: dict[str, set[str]] = {}
    for file in (REPOSITORY / "src/lower/operators").glob("*.c"):
        source = file.read_text()
        for domain in re.findall(r'TN_DEFINE_FAMILY\(\w+, "([^"]+)"', source):
            names.setdefault(domain, set()).update(re.findall(r'\{"(\w+)", lower_', source))
    rows = [
        f"| `{domain}` | {', '.join(sorted(supported(tenon, names[domain], domain, 1)))} |"
        for domain in sorted(names, key=str.lower)
    ]
    return ["| Domain | Operators |", "| --- | --- |", *rows]


def tables(tenon: Path, backends: list[str]) -> list[str]:
    own = ["", "## ONNX's own operators", "", *onnx_table(tenon, backends)]
    return [*own, "", "## Other domains", "", *other_domains_table(tenon)]


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    prose = PAGE.read_text().partition(MARKER)[0]
    PAGE.write_text(prose + MARKER + "\n".join(tables(Path(sys.argv[1]), list(BACKENDS))) + "\n")


if __name__ == "__main__":
    main()

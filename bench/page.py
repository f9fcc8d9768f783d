"""Writes docs/performance.md, and its charts, from the results that `run.py --output` saved.

usage: page.py cuda.json cpu.json ...

A section for which no results are given is kept as it is.
"""

import json
import re
import sys
from pathlib import Path

import report
from chart import chart
from program import HERE
from result import Result

PAGE = HERE.parent / "docs/performance.md"
TITLES = {"cuda": "GPU", "cpu": "CPU"}
INTRODUCTION = """# Performance

Each figure was measured beside its peers, in the same run on the same machine, and counts only
because that very plan agreed with ONNX Runtime. [Benchmarking](benchmarking.md) has the models and
the method, and `make bench BENCH=--full` repeats it. A speed under 1 is a loss. TensorRT has not
been run, so nothing here is a claim about it.
"""
NOTES = {
    "cuda": """\
`graph` is PyTorch with cuDNN in a CUDA graph, which for a matrix product means cuBLAS;
`compile` is the same through `torch.compile`. The peer's compiles ran side by side and
Tenon's builds one at a time, so their durations are not a like-for-like comparison. A first
build reuses the kernels of the cases above it.""",
    "cpu": """\
OpenVINO is held to FP32. Tenon's peak memory is that of its whole process, which cannot be less
than its weights, inputs and outputs; ONNX Runtime's leaves out Python, the loaded libraries and
the inputs.""",
}


def write_section(path: Path) -> str:
    saved, backend = json.loads(path.read_text()), path.stem
    results = [Result(**fields) for fields in saved["results"]]
    svg = PAGE.with_name(f"performance-{backend}.svg")
    svg.write_text(chart(saved["machine"], results))
    tables = report.markdown(f"{saved['machine']}; `--rounds {saved['rounds']}`.", results)
    picture = f"![Tenon's speed over the faster peer's]({svg.name})"
    return f"\n{picture}\n\n{tables}\n{NOTES[backend]}\n"


def main() -> None:
    paths = [Path(word) for word in sys.argv[1:]]
    if not paths or any(path.stem not in TITLES for path in paths):
        sys.exit(__doc__)
    parts = re.split(r"\n## (.*)\n", PAGE.read_text() if PAGE.exists() else INTRODUCTION)
    sections = dict(zip(parts[1::2], parts[2::2], strict=True))
    sections |= {TITLES[path.stem]: write_section(path) for path in paths}
    PAGE.write_text(parts[0] + "".join(f"\n## {title}\n{text}" for title, text in sections.items()))


if __name__ == "__main__":
    main()

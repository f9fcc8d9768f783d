"""Exports real architectures as people do, and checks that Tenon agrees with ONNX Runtime on them.

Each runs on several shapes in turn on one context, in FP32, with no layer falling back to the
reference code. Every value must be within 1e-4, absolute or relative. The exit code is 1 if any
export or check fails. $TENON names the program to test.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from program import HERE, TENON, CaseError, execute

# The forms are those of zoo_export.py. The second exporter cannot trace post-processing, whose
# shapes depend on data.
ZOO = {
    "minilm": ["script", "dynamo", "optimised", "fused"],
    "detr": ["script", "dynamo", "optimised"],
    "dinov2": ["script", "dynamo", "fused"],
    "whisper_encoder": ["script", "dynamo", "fused"],
    "distilgpt2": ["script", "dynamo", "optimised"],
    "rtdetr": ["script", "dynamo"],
    "yolo11_nms": ["script", "optimised"],
    "ssdlite": ["script"],
    "faster_rcnn": ["script", "optimised"],
}
EXPORTER = ["zoo_export.py", "zoo_models.py", "models.py"]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("cases", nargs="*", help=f"MODEL[:FORM], of: {', '.join(ZOO)} (default: all)")
    add("--backend", choices=["auto", "cpu", "cuda"], default="auto")
    add("--small", action="store_true", help="use fewer and narrower layers")
    add("--jobs", type=int, default=len(os.sched_getaffinity(0)), help="cases to run at once")
    add("--models", type=Path, default=Path("build/zoo"), help="where exports are kept")
    add("--check-options", type=shlex.split, default=[], help="as --check-options='--level 0'")
    settings = parser.parse_args()
    every = [f"{model}:{form}" for model, forms in ZOO.items() for form in forms]
    chosen = []
    for word in settings.cases or ZOO:
        if not (matches := [case for case in every if word in (case, case.split(":")[0])]):
            parser.error(f"the zoo has no '{word}'")
        chosen += matches
    settings.cases = list(dict.fromkeys(chosen))
    return settings


def is_current(folder: Path) -> bool:
    """Whether there is an export that is newer than the code which makes it."""
    changed = max((HERE / name).stat().st_mtime for name in EXPORTER)
    return folder.exists() and folder.stat().st_mtime >= changed


def check(case: str, settings: argparse.Namespace) -> None:
    model, form = case.split(":")
    size = ["--small"] if settings.small else []
    folder = settings.models / f"{model}-{form}{'-small' if settings.small else ''}"
    if not is_current(folder):
        execute(sys.executable, HERE / "zoo_export.py", folder, model, form, *size)
    options = ["--rtol", "1e-4", "--atol", "1e-4", "--no-fallback", *settings.check_options]
    command = [TENON, "check", folder, "--backend", settings.backend, "--json", *options]
    process = subprocess.run(command, capture_output=True, text=True)
    if process.returncode != 0:
        cases = json.loads(process.stdout)["cases"] if process.returncode == 1 else []
        raise CaseError(cases[0]["message"] if cases else process.stderr.strip())


def passes(case: str, settings: argparse.Namespace) -> bool:
    try:
        check(case, settings)
    except CaseError as error:
        print(f"FAIL {case}: {error}", flush=True)
        return False
    print(f"PASS {case}", flush=True)
    return True


def main() -> int:
    settings = parse_arguments()
    with ThreadPoolExecutor(settings.jobs) as pool:
        outcomes = list(pool.map(lambda case: passes(case, settings), settings.cases))
    print(f"{outcomes.count(True)} passed, {outcomes.count(False)} failed")
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())

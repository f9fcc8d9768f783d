"""Runs the C and the Python tests against each build, and counts them all in one last line.

usage: run_tests.py [--jobs N] BUILD...
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

TIME_LIMIT_SECONDS = 900
SKIP_EXIT_CODE = 77
ASAN_OPTIONS = [
    "allocator_may_return_null=1",
    # The driver maps memory where AddressSanitizer would keep a guard.
    "protect_shadow_gap=0",
    # It takes a loaded library's thread-local block, such as NVRTC's, for one of an old glibc's if
    # that starts 16 bytes into a page. The leak check then crashes, in about one process of 256.
    "intercept_tls_get_addr=0",
]

# What each failed program printed. It is shown last, where the end of a long log keeps it.
reports: list[str] = []


def count_cases(output: str, exit_code: int) -> Counter[str]:
    """A cmocka program counts as its cases, and any other as one."""
    words = {"OK": "passed", "SKIPPED": "skipped", "FAILED": "failed"}
    outcomes = re.findall(
        r"^\[ RUN +\] (.*)\n(?:.*\n)*?\[ +(OK|SKIPPED|FAILED) +\] \1$", output, re.M
    )
    counts = Counter(words[outcome] for _, outcome in outcomes)
    if exit_code == SKIP_EXIT_CODE:
        counts["skipped"] += 1
    elif exit_code != 0 and not counts["failed"]:  # a crash, or a sanitizer's report at the end
        counts["failed"] += 1
    return counts or Counter(passed=1)


def run_program(test: dict[str, Any]) -> Counter[str]:
    if "command" not in test:
        reports.append(f"{test['name']} was not built")
        return Counter(failed=1)
    properties = {entry["name"]: entry["value"] for entry in test["properties"]}
    settings = dict(pair.split("=", 1) for pair in properties.get("ENVIRONMENT", []))
    began = time.monotonic()
    process = subprocess.run(
        ["timeout", str(TIME_LIMIT_SECONDS), *test["command"]],
        cwd=properties["WORKING_DIRECTORY"],
        env=os.environ | settings,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    counts = count_cases(process.stdout, process.returncode)
    summary = ", ".join(f"{count} {outcome}" for outcome, count in counts.items())
    print(f"  {test['name']:<36} {time.monotonic() - began:6.1f} s  {summary}", flush=True)
    if counts["failed"]:
        reports.append(
            f"{process.stdout[-8000:]}\n{test['command'][0]}: exit code {process.returncode}"
        )
    return counts


def run_programs(build: Path, jobs: int) -> Counter[str]:
    """Runs what CTest lists. CTest itself would count programs, not the cases in them."""
    listing = subprocess.check_output(["ctest", "--show-only=json-v1"], cwd=build)
    with ThreadPoolExecutor(jobs) as pool:
        return sum(pool.map(run_program, json.loads(listing)["tests"]), Counter())


def binding_settings(build: Path) -> dict[str, str]:
    """Python can load a sanitized library only if it has loaded AddressSanitizer first."""
    needed = subprocess.check_output(["ldd", build / "lib/libtenon.so"], text=True)
    sanitizer = re.search(r"libasan\S* => (\S+)", needed)
    if not sanitizer:
        return {}
    # It must find C++'s exceptions, which ONNX Runtime throws, at once. Python never frees it all.
    return {
        "LD_PRELOAD": f"{sanitizer[1]} libstdc++.so.6",
        "ASAN_OPTIONS": os.environ["ASAN_OPTIONS"] + ":detect_leaks=0",
    }


def run_pytest(build: Path, choices: list[str], settings: dict[str, str]) -> Counter[str]:
    with tempfile.TemporaryDirectory() as folder:
        results = Path(folder) / "results.xml"
        options = ["-q", "--durations=5", f"--junitxml={results}", *choices]
        environment = os.environ | settings | {"TENON": str(build.resolve() / "bin/tenon")}
        process = subprocess.run([sys.executable, "-m", "pytest", *options], env=environment)
        cases = list(ElementTree.parse(results).iter("testcase")) if results.exists() else []
    counts: Counter[str] = Counter()
    for case in cases:
        marks = {child.tag for child in case}
        failed = marks & {"failure", "error"}
        counts["failed" if failed else "skipped" if "skipped" in marks else "passed"] += 1
        reports.extend(
            f"{build}: {case.get('classname')}.{case.get('name')}: {child.get('message', '')[:500]}"
            for child in case
            if child.tag in failed
        )
    if process.returncode != 0 and not counts["failed"]:
        counts["failed"] += 1
        reports.append(f"{build}: pytest ended with exit code {process.returncode}")
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("builds", nargs="+", type=Path)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    os.environ["ASAN_OPTIONS"] = ":".join([*ASAN_OPTIONS, os.environ.get("ASAN_OPTIONS", "")])
    total: Counter[str] = Counter()
    for build in arguments.builds:
        print(f"Testing {build}", flush=True)
        total += run_programs(build, arguments.jobs)
        total += run_pytest(build, [f"-n{arguments.jobs}", "--dist=worksteal"], {})
        total += run_pytest(build, ["bindings/python/tests"], binding_settings(build))
    for report in reports:
        print(f"\nFailed: {report}\n")
    print(f"{total['passed']} passed, {total['failed']} failed, {total['skipped']} skipped")
    return int(total["failed"] > 0)


if __name__ == "__main__":
    sys.exit(main())

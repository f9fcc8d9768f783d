"""Seeds each fuzz target, runs it, and says how much processor time it had.

What a target learns stays in BUILD/fuzz/corpus, and what it finds in BUILD/fuzz/findings.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

import seeds

SOURCES = Path(__file__).parent.glob("*_fuzz.c")
TARGETS = sorted(source.name.removesuffix("_fuzz.c") for source in SOURCES)
# A model may ask for any amount of memory or time: refusals and timeouts are not findings.
SANITIZER_OPTIONS = "allocator_may_return_null=1:max_allocation_size_mb=32:intercept_tls_get_addr=0"
FUZZER_OPTIONS = ["-fork=1", "-timeout=20", "-malloc_limit_mb=1000000000", "-max_len=16384"]
TIMED_OUT, OUT_OF_MEMORY = 70, 71  # libFuzzer's exit codes


def fuzz(folder, target, seconds):
    """Whether the target ran to the end without a finding."""
    corpus, findings = folder / "corpus" / target, folder / "findings"
    findings.mkdir(exist_ok=True)
    if not any(corpus.glob("*")):
        corpus.mkdir(parents=True, exist_ok=True)
        getattr(seeds, f"seed_{target}")(corpus)
    options = [f"-max_total_time={seconds}", f"-artifact_prefix={findings}/{target}-"]
    command = [folder / f"{target}_fuzz", *FUZZER_OPTIONS, "-close_fd_mask=3", *options, corpus]
    before = os.times()
    process = subprocess.run(command, env=os.environ | {"ASAN_OPTIONS": SANITIZER_OPTIONS})
    after = os.times()
    spent = after.children_user + after.children_system
    spent -= before.children_user + before.children_system
    found = [*findings.glob(f"{target}-crash-*"), *findings.glob(f"{target}-leak-*")]
    print(f"{target}: {spent:.0f} s of processor time, {len(found)} findings", flush=True)
    return not found and process.returncode in (0, TIMED_OUT, OUT_OF_MEMORY)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--seconds", type=int, default=600, help="for each target")
    parser.add_argument("--target", choices=TARGETS, action="append", help="default: all")
    arguments = parser.parse_args()
    folder, targets = arguments.build.resolve() / "fuzz", arguments.target or TARGETS
    failed = [target for target in targets if not fuzz(folder, target, arguments.seconds)]
    if failed:
        sys.exit(f"Findings of {', '.join(failed)} are in {folder}/findings")
    print(f"No findings in {', '.join(targets)}")


if __name__ == "__main__":
    main()

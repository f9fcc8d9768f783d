"""Seeds each fuzz target with files like those of the tests, and runs it.

What a target learns stays in BUILD/fuzz/corpus, and what it finds in BUILD/fuzz/findings.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx
from PIL import Image

from harness import tenon
from random_steps import random_graph
from test_operators import GROUPS, model_of

LARGEST_SEED = 8192
# A model may ask for any amount of memory or time: refusals and timeouts are not findings.
SANITIZER_OPTIONS = "allocator_may_return_null=1:max_allocation_size_mb=32"
FUZZER_OPTIONS = ["-fork=1", "-timeout=5", "-malloc_limit_mb=1000000000", "-max_len=16384"]


def models():
    node_tests = Path(onnx.__file__).parent / "backend/test/data/node"
    yield from (file.read_bytes() for file in sorted(node_tests.glob("*/model.onnx")))
    for node in (node for group in GROUPS.values() for node in group):
        yield from (model_of(node, form)[0].SerializeToString() for form in ["dynamic", "weights"])
    yield from (random_graph(seed).model().SerializeToString() for seed in range(300))


def small_models():
    return [model for model in models() if len(model) <= LARGEST_SEED]


def seed_model(folder):
    for number, model in enumerate(small_models()):
        (folder / f"{number}.onnx").write_bytes(model)


def seed_plan(folder):
    for number, model in enumerate(small_models()[::10]):
        (folder / "model").write_bytes(model)
        tenon("build", folder / "model", "--backend=cpu", "-o", folder / str(number), status=None)
    (folder / "model").unlink()


def seed_timing_cache(folder):
    """Only a GPU times its kernels; without one, the cache has no entries to start from."""
    onnx.save(random_graph(1).model(), folder / "model")
    tenon("build", folder / "model", "--timing-cache", folder / "cache", "-o", os.devnull)
    (folder / "model").unlink()


def seed_npy(folder):
    for number, dtype in enumerate(["<f4", ">f8", "<f2", "?", ">i2", "<u8"]):
        np.save(folder / f"{number}.npy", np.ones((2, 3, 2)[: number % 4], dtype, "CF"[number % 2]))


def seed_image(folder):
    image = Image.fromarray(np.arange(105, dtype=np.uint8).reshape(5, 7, 3))
    for mode in ["1", "L", "P", "RGB", "RGBA"]:
        image.convert(mode).save(folder / f"{mode}.bmp")
    for mode in ["1", "L", "I", "RGB"]:
        image.convert(mode).save(folder / f"{mode}.ppm")


SEEDERS = {
    "model": seed_model,
    "plan": seed_plan,
    "timing_cache": seed_timing_cache,
    "npy": seed_npy,
    "image": seed_image,
}


def fuzz(folder, target, seconds):
    """Whether the target ran to the end without a finding."""
    corpus, findings = folder / "corpus" / target, folder / "findings"
    findings.mkdir(exist_ok=True)
    if not corpus.exists():
        corpus.mkdir(parents=True)
        SEEDERS[target](corpus)
    options = [f"-max_total_time={seconds}", f"-artifact_prefix={findings}/{target}-"]
    command = [folder / f"{target}_fuzz", *FUZZER_OPTIONS, *options, corpus]
    subprocess.run(command, env=os.environ | {"ASAN_OPTIONS": SANITIZER_OPTIONS})
    return not [*findings.glob(f"{target}-crash-*"), *findings.glob(f"{target}-leak-*")]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--seconds", type=int, default=600, help="for each target")
    parser.add_argument("--target", choices=SEEDERS, action="append", help="default: all")
    arguments = parser.parse_args()
    folder, targets = arguments.build.resolve() / "fuzz", arguments.target or list(SEEDERS)
    failed = [target for target in targets if not fuzz(folder, target, arguments.seconds)]
    if failed:
        sys.exit(f"Findings of {', '.join(failed)} are in {folder}/findings")
    print(f"No findings in {', '.join(targets)}")


if __name__ == "__main__":
    main()

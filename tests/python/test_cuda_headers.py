"""Tenon declares CUDA's calls itself. These tests hold that against a toolkit, if one is here."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from harness import REPOSITORY

TOOLKIT = Path(os.environ.get("CUDA_HOME", "/usr/local/cuda"))
SOURCES = REPOSITORY / "src/backend/cuda"
OLDEST = 12000

CONSTANTS = {
    "CU_OUT_OF_MEMORY": "CUDA_ERROR_OUT_OF_MEMORY",
    "CU_STUB_LIBRARY": "CUDA_ERROR_STUB_LIBRARY",
    "CU_NO_DEVICE": "CUDA_ERROR_NO_DEVICE",
    "CU_NOT_FOUND": "CUDA_ERROR_NOT_FOUND",
    "CU_DEVICE_PROCESSORS": "CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT",
    "CU_DEVICE_MAJOR": "CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR",
    "CU_DEVICE_MINOR": "CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR",
    "CU_DEVICE_SHARED_LIMIT": "CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN",
    "CU_FUNCTION_DYNAMIC_SHARED_LIMIT": "CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES",
    "CU_FUNCTION_LARGE_CLUSTERS": "CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED",
    "CU_HOST_PORTABLE_AND_MAPPED": "CU_MEMHOSTALLOC_PORTABLE | CU_MEMHOSTALLOC_DEVICEMAP",
    "CU_STREAM_NON_BLOCKING": "CU_STREAM_NON_BLOCKING",
    "CU_EVENT_RECORD_EXTERNAL": "CU_EVENT_RECORD_EXTERNAL",
    "CU_CAPTURE_RELAXED": "CU_STREAM_CAPTURE_MODE_RELAXED",
    "CU_LAUNCH_PROGRAMMATIC": "CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION",
}
STRUCTS = {
    ("cu_kernel_node", "CUDA_KERNEL_NODE_PARAMS_v2"): """function:func extent.grid:gridDimX
        extent.block:blockDimX extent.shared_bytes:sharedMemBytes parameters:kernelParams
        extra:extra kernel:kern context:ctx""",
    ("cu_launch_attribute", "CUlaunchAttribute"): "id:id value:value",
    ("cu_launch_config", "CUlaunchConfig"): """extent.grid:gridDimX extent.block:blockDimX
        extent.shared_bytes:sharedMemBytes stream:hStream attributes:attrs
        attribute_count:numAttrs""",
}


def header(name):
    if not (TOOLKIT / "include" / name).exists():
        pytest.skip(f"no {name} in a CUDA toolkit")
    return re.sub(r"/\*.*?\*/", "", (TOOLKIT / "include" / name).read_text(), flags=re.S)


def rows(file):
    """The name, the symbol's suffix and the parameters of each row of a table of calls."""
    text = (SOURCES / file).read_text().replace("\\\n", "")
    found = re.findall(r'\bX\((\w+),(?: "(\w*)",)?\s*\((.*?)\)\)', text)
    assert found
    return found


def assert_equal_in_c(pairs):
    """Each pair is of constant expressions, in which both sides' declarations can be used."""
    lines = [
        *(f"#define {name} OUR_{name}" for name in CONSTANTS),
        '#include "backend/cuda/driver.h"',
        *(f"#undef {name}" for name in CONSTANTS),
        "#include <cuda.h>",
        "typedef struct program program; typedef program *nvrtcProgram;",
        *(f'_Static_assert((long)({a}) == (long)({b}), "{a} and {b}");' for a, b in pairs),
    ]
    folders = [TOOLKIT / "include", REPOSITORY / "src", REPOSITORY / "include"]
    command = ["cc", "-fsyntax-only", *(f"-I{folder}" for folder in folders), "-xc", "-"]
    process = subprocess.run(command, input="\n".join(lines), capture_output=True, text=True)
    assert process.returncode == 0, process.stderr


def sizes_to_compare(ours, theirs):
    """Of each parameter, and of what it points to."""
    for our_type, declaration in zip(ours.split(","), theirs.split(","), strict=True):
        our, their = our_type.strip(), re.sub(r"\w+\s*$", "", declaration).strip()
        yield f"sizeof({our})", f"sizeof({their})"
        if their.endswith("*") and our != "void *":
            yield f"sizeof(*({our})0)", f"sizeof(*({their})0)"


def test_each_driver_call_is_the_one_of_cuda_12_0():
    """A call's symbol has no suffix in its first version, and _v2 in its second."""
    typedefs = header("cudaTypedefs.h")
    pairs = []
    for name, suffix, parameters in rows("driver.h"):
        found = re.findall(rf"PFN_{name}_v(\d+)\)\((.*?)\);", typedefs, re.S)
        versions = sorted((int(version), theirs) for version, theirs in found)
        version, theirs = versions[int(suffix[-1]) - 1 if suffix else 0]
        assert version == max(number for number, _ in versions if number <= OLDEST), name
        pairs += sizes_to_compare(parameters, theirs)
    assert_equal_in_c(pairs)


def test_each_compiler_call_has_nvrtcs_parameters():
    declarations = header("nvrtc.h")
    pairs = []
    for name, _, parameters in rows("nvrtc.c"):
        theirs = re.search(rf"nvrtcResult {name}\((.*?)\);", declarations, re.S)[1]
        pairs += sizes_to_compare(parameters, theirs)
    assert_equal_in_c(pairs)


def test_constants_and_structs_are_cudas():
    pairs = [(f"OUR_{ours}", theirs) for ours, theirs in CONSTANTS.items()]
    structs = dict(STRUCTS)
    if "CUgraphEdgeData" in header("cuda.h"):
        structs["cu_edge", "CUgraphEdgeData"] = "from_port:from_port to_port:to_port type:type"
        pairs.append(("CU_EDGE_PROGRAMMATIC", "CU_GRAPH_KERNEL_NODE_PORT_PROGRAMMATIC"))
        pairs.append(("CU_EDGE_PROGRAMMATIC", "CU_GRAPH_DEPENDENCY_TYPE_PROGRAMMATIC"))
    for (ours, theirs), fields in structs.items():
        pairs.append((f"sizeof({ours})", f"sizeof({theirs})"))
        for our_field, their_field in (pair.split(":") for pair in fields.split()):
            pairs.append((f"offsetof({ours}, {our_field})", f"offsetof({theirs}, {their_field})"))
    assert_equal_in_c(pairs)
    declared = set(re.findall(r"\b(CU_\w+) =", (SOURCES / "driver.h").read_text()))
    assert declared == {*CONSTANTS, "CU_EDGE_PROGRAMMATIC"}

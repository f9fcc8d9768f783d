"""The managed structs, constants and signatures against the C headers, as a compiler sees them."""

import json
import re

import pytest

from csharp_support import HERE, build, copy_project, dotnet, run
from harness import REPOSITORY

# The prefix of each enumeration's constants. Their names are compared without underscores.
PREFIXES = {
    "AttributeKind": "TN_ATTRIBUTE_",
    "Backend": "TN_BACKEND_",
    "BuildSwitches": "TN_BUILD_",
    "CalibrationMethod": "TN_CALIBRATE_",
    "ElementType": "TN_(?:DTYPE_)?",
    "FrameFormat": "TN_PIXEL_",
    "Level": "TN_(?:LEVEL_(?=DEFAULT))?",
    "MemoryKind": "TN_MEMORY_",
    "Precision": "TN_PRECISION_",
    "ProgressKind": "TN_",
    "RuntimeSwitches": "TN_RUNTIME_",
    "SettingOrigin": "TN_VISION_FROM_",
    "Severity": "TN_SEVERITY_",
    "Status": "TN_",
    "TensorLayout": "TN_LAYOUT_",
}
# The fields that the binding declares as plain numbers or addresses, with what they hold.
HANDLERS = {
    ("tn_allocator_handlers", "allocate"): "AllocateHandler",
    ("tn_allocator_handlers", "deallocate"): "DeallocateHandler",
    ("tn_output_handlers", "reallocate"): "ReallocateHandler",
    ("tn_output_handlers", "notify_shape"): "NotifyShapeHandler",
}
POINTER_ARRAYS = {("tn_tensor_info", "dim_names")}

HEADERS = re.sub(r"//.*", "", "".join(p.read_text() for p in REPOSITORY.glob("include/tenon/*.h")))
C_ENUMS = [re.findall(r"(\w+) =", body) for body in re.findall(r"enum \{(.*?)\}", HEADERS, re.S)]


@pytest.fixture(scope="module")
def printer(tmp_path_factory):
    return build(copy_project("layout", tmp_path_factory.mktemp("layout"))) / "Layout.dll"


@pytest.fixture(scope="module", params=["net8.0", "netstandard2.0"])
def managed(request, printer, api):
    return json.loads(dotnet(printer, api / "lib" / request.param / "Tenon.Managed.dll"))


@pytest.fixture
def assert_c_agrees(tmp_path):
    """Takes a dict from C++ expressions to the values that they must have."""

    def check(expected):
        lines = "".join(f"std::cout << ({expression}) << '\\n';\n" for expression in expected)
        (tmp_path / "main.cpp").write_text(f'#include "kinds.hpp"\nint main() {{\n{lines}}}\n')
        includes = [f"-I{HERE}/layout", f"-I{REPOSITORY}/include"]
        run("c++", "-std=c++17", *includes, "main.cpp", "-o", "main", cwd=tmp_path)
        found = dict(zip(expected, run(tmp_path / "main").splitlines(), strict=True))
        assert len(found) > 20
        assert {expression: str(value) for expression, value in expected.items()} == found

    return check


def field_kind(managed, struct, field):
    if (struct, field) in HANDLERS:
        return managed["delegates"][HANDLERS[struct, field]]
    if (struct, field) in POINTER_ARRAYS:
        return "pointer"
    return managed["structs"][struct]["fields"][field]["kind"]


def test_structs_have_the_headers_layout(managed, assert_c_agrees):
    expected = {}
    for struct, layout in managed["structs"].items():
        expected[f"sizeof({struct})"] = layout["size"]
        for field, place in layout["fields"].items():
            expected[f"offsetof({struct}, {field})"] = place["offset"]
            expected[f"sizeof({struct}::{field})"] = place["size"]
            expected[f"FIELD_KIND({struct}, {field})"] = field_kind(managed, struct, field)
    assert_c_agrees(expected)


def test_functions_have_the_headers_signatures(managed, assert_c_agrees):
    functions = managed["functions"].items()
    assert_c_agrees({f"Kind<decltype(&{name})>::name()": kind for name, kind in functions})


def c_constants(enum, members):
    """The C enumeration that has the most of `members`, by the names that they would have."""
    candidates = [
        {re.sub(f"^{PREFIXES[enum]}", "", name).replace("_", ""): name for name in names}
        for names in C_ENUMS
    ]
    return max(candidates, key=lambda constants: len(constants.keys() & members))


def test_enumerations_have_all_the_headers_constants(managed, assert_c_agrees):
    expected = {"TN_VERSION": managed["version"], "TN_MAX_RANK": managed["maxRank"]}
    for enum, members in managed["enums"].items():
        values = {name.upper(): value for name, value in members.items()}
        if enum.endswith("Switches"):
            assert values.pop("NONE") == 0
        constants = c_constants(enum, values.keys())
        assert values.keys() == constants.keys(), enum
        expected |= {constants[name]: value for name, value in values.items()}
    assert_c_agrees(expected)

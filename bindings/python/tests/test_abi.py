"""ctypes takes the binding's word for the ABI, so that word is checked against the headers."""

import ctypes
import re
import subprocess
from typing import get_args

from harness import REPOSITORY
from tenon import _abi as abi
from tenon import builder, config, errors
from tenon.callbacks import Severity
from tenon.vision import _frames

INCLUDE = REPOSITORY / "include"
SCALARS = {
    "void": None,
    "bool": ctypes.c_bool,
    "float": ctypes.c_float,
    "double": ctypes.c_double,
    "int32_t": ctypes.c_int32,
    "size_t": ctypes.c_size_t,
    "tn_status": abi.STATUS,
}
HEADERS = re.sub(r"//.*", "", "".join(path.read_text() for path in INCLUDE.glob("tenon/*.h")))
SCALARS |= dict.fromkeys(
    re.findall(r"typedef int32_t (?!tn_status)(\w+);", HEADERS), ctypes.c_int32
)


def compile_claims(claims):
    source = "#include <tenon/tenon.h>\n#include <tenon/vision.h>\n"
    source += "".join(f'_Static_assert({claim}, "{claim}");\n' for claim in claims)
    command = ["cc", "-fsyntax-only", f"-I{INCLUDE}", "-xc", "-"]
    process = subprocess.run(command, input=source, capture_output=True, text=True)
    assert process.returncode == 0, process.stderr


def test_structs_have_the_headers_layout():
    claims = []
    for name, struct in vars(abi).items():
        for field, kind in getattr(struct, "_fields_", ()) if name.startswith("tn_") else ():
            claims.append(f"offsetof({name}, {field}) == {getattr(struct, field).offset}")
            claims.append(f"sizeof((({name} *)0)->{field}) == {ctypes.sizeof(kind)}")
    assert len(claims) > 100
    # Only these lie in arrays or in other structs; the others may grow.
    whole = (abi.tn_shape, abi.tn_host_tensor, abi.tn_region, abi.tn_keypoint, abi.tn_vision_option)
    compile_claims(claims + [f"sizeof({s.__name__}) == {ctypes.sizeof(s)}" for s in whole])


def test_constants_have_the_headers_values():
    claims = [f"{name} == {value}" for name, value in vars(abi).items() if name.startswith("TN_")]
    claims += [f"TN_SEVERITY_{severity.name} == {severity.value}" for severity in Severity]
    for prefix, names in {
        "TN_PRECISION_": get_args(config.Precision),
        "TN_PIXEL_": get_args(_frames.PixelFormat),
        "TN_CALIBRATE_": [
            n.replace("minmax", "min_max") for n in get_args(builder.CalibrationMethod)
        ],
    }.items():
        claims += [f"{prefix}{name.upper()} == {value}" for value, name in enumerate(names)]
    compile_claims(claims)


def test_every_status_has_its_exception():
    statuses = re.search(r"TN_OK = 0,(.*?)}", HEADERS, re.S)[1]
    assert {int(number) for number in re.findall(r"= (\d+)", statuses)} == set(errors.BY_STATUS)


def agrees(declared, ours):
    words = re.sub(r"\bconst\b", "", declared).replace("*", " * ").split()
    if words[0].endswith("_handler") or "(" in declared:
        return issubclass(ours, ctypes._CFuncPtr)
    if "*" not in words:
        return ours is SCALARS[words[0]]
    if hasattr(abi, words[0]):
        return ours is ctypes.POINTER(getattr(abi, words[0]))
    return ours in (abi.ADDRESS, abi.TEXT) or issubclass(ours, ctypes._Pointer)


def test_prototypes_are_the_headers():
    declarations = {
        name: [result, *re.findall(r"(?:[^,(]|\(.*?\))+", parameters, re.S)]
        for result, name, parameters in re.findall(
            r"\nTN_API ([\w *]+?)(\w+)\((.*?)\);", HEADERS, re.S
        )
    }
    for name, ours in (abi.CORE | abi.VISION).items():
        result, *parameters = declarations[name]
        theirs = [result] if parameters == ["void"] else [result, *parameters]
        assert len(theirs) == len(ours) and all(map(agrees, theirs, ours)), name

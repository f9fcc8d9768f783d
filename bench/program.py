"""Runs the `tenon` program under test: that of $TENON, or else the build's or the bundle's."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
BUNDLED = HERE.parent / "bin/tenon"
TENON = os.environ.get("TENON", BUNDLED if BUNDLED.exists() else HERE.parent / "build/bin/tenon")


class CaseError(Exception):
    """One case gives no figure; the others go on."""


def execute(*command: object) -> str:
    try:
        process = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    except OSError as error:
        sys.exit(f"Cannot run {command[0]}: {error.strerror}")
    if process.returncode != 0:
        lines = process.stderr.strip().splitlines() or [f"exit {process.returncode}"]
        raise CaseError(lines[-1])
    return process.stdout


def tenon(*arguments: object) -> dict[str, Any]:
    return json.loads(execute(TENON, *arguments, "--json"))


def choose_backend(asked: str | None) -> tuple[str, str]:
    """The back end, which by default is CUDA if that can be used, and its device's name."""
    backends = tenon("doctor")["backends"]
    name = asked or ("cuda" if backends["cuda"]["available"] else "cpu")
    found = backends[name]
    if not found["available"]:
        sys.exit(found["reason"])
    device = f"{found['name']}, {found['isa']}" if name == "cpu" else found["devices"][0]["name"]
    return name, device

"""Checks that includes point one way: each folder may include only those that lie under it."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[1]

# The folders of src/ that each one may include, besides itself and the public headers.
ALLOWED = {
    "base": set(),
    "network": {"base"},
    "ir": {"base"},
    "lower": {"base", "network", "ir"},
    "rewrite": {"base", "ir"},
    "backend": {"base", "ir"},
    "engine": {"base", "network", "ir", "lower", "rewrite", "backend"},
}
# These see the library only through its public headers.
OUTSIDE = ["include", "vision", "tools", "examples", "bindings", "bridges"]


def includes(folder: Path) -> Iterator[tuple[Path, str]]:
    for path in sorted(folder.rglob("*")):
        if path.suffix in (".c", ".h", ".inc", ".cpp"):
            for name in re.findall(r'^\s*#\s*include\s+["<](.+?)[">]', path.read_text(), re.M):
                yield path, name


def violations(root: Path) -> Iterator[str]:
    folders = {root / "src" / name: allowed | {name} for name, allowed in ALLOWED.items()}
    folders |= {root / name: set() for name in OUTSIDE}
    for folder, allowed in folders.items():
        for path, name in includes(folder):
            target = name.split("/")[0]
            if target == ".." or (target in ALLOWED and target not in allowed):
                yield f"{path.relative_to(root)}: may not include {name}"


if __name__ == "__main__":
    sys.exit("\n".join(violations(REPOSITORY)) or 0)

"""The binding's tests load the libraries of the build that $TENON names (default: build/)."""

import os

import pytest

from harness import SHARED, TENON

os.environ["TENON_PREFIX"] = str(TENON.parents[1])

collect_ignore = ["slow"]  # `make test-ray` and `make test-wheel` run these


@pytest.fixture(scope="session")
def data():
    if not SHARED.is_dir():
        pytest.skip("no shared/ folder beside the repository")
    return SHARED / "data"

"""Fixtures for every Python test. $TENON names the program to test (default: build/bin/tenon)."""

import json
import os

import pytest

from harness import SHARED, tenon


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Keeps the tests' kernels and timings out of the user's own cache."""
    os.environ.setdefault("TENON_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture(scope="session")
def machine():
    """What `tenon doctor --json` says of this machine."""
    return json.loads(tenon("doctor", "--json").stdout)


@pytest.fixture(scope="session", params=["cpu", "cuda"])
def backend(request, machine):
    """The name of each back end in turn; one that cannot run here is skipped."""
    if not machine["backends"][request.param]["available"]:
        pytest.skip(machine["backends"][request.param]["reason"])
    return request.param


@pytest.fixture(scope="session")
def shared():
    """The folder of trained models and photos beside the repository, which few machines have."""
    if not SHARED.is_dir():
        pytest.skip("no shared/ folder beside the repository")
    return SHARED

"""The C# binding as a user gets it: run `make test-csharp`."""

import zipfile

import pytest

from csharp_support import PACKAGES


@pytest.fixture(scope="session")
def api(tmp_path_factory):
    """The package Tenon, unpacked."""
    folder = tmp_path_factory.mktemp("api")
    with zipfile.ZipFile(next(PACKAGES.glob("Tenon.[0-9]*.nupkg"))) as package:
        package.extractall(folder)
    return folder

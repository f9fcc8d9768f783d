"""The layout of the C# sources. The compiler's analysers check the rest of their style."""

import pytest

from csharp_support import BINDING, HERE, dotnet


@pytest.mark.parametrize("folder", [BINDING, HERE], ids=["binding", "tests"])
def test_the_sources_are_formatted(folder):
    dotnet("format", "whitespace", folder, "--folder", "--verify-no-changes")

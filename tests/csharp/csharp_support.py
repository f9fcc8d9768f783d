"""Runs the .NET SDK, and builds projects that see nothing but a local feed."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from harness import REPOSITORY, TENON

HERE = Path(__file__).parent
BINDING = REPOSITORY / "bindings/csharp"
TOOLS = REPOSITORY / "build-tools"
PACKAGES = TENON.parents[1] / "nuget"
REDIRECTS = re.compile(
    r"LD_|TENON|NUGET_|MONO_|DOTNET_(ADDITIONAL_DEPS|SHARED_STORE|STARTUP_HOOKS)"
)
NUGET_CONFIG = """<configuration>
  <config><add key="globalPackagesFolder" value="cache" /></config>
  <packageSources><clear /><add key="candidates" value="feed" /></packageSources>
  <fallbackPackageFolders><clear /></fallbackPackageFolders>
</configuration>
"""


def run(*command, cwd=None, status=0, **settings):
    """K4: no variable that redirects a lookup is inherited."""
    environment = {k: v for k, v in os.environ.items() if not REDIRECTS.match(k)} | settings
    process = subprocess.run(
        command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8", timeout=300
    )
    assert process.returncode == status, (
        f"{command}\n{process.stdout[-6000:]}{process.stderr[-4000:]}"
    )
    return process.stdout


def dotnet(*arguments, **options):
    return run(BINDING / "dotnet.sh", *arguments, **options)


def copy_project(name, folder):
    """K1, K2: copies a project out of the repository, with its own feed and package cache."""
    assert not folder.is_relative_to(REPOSITORY)
    shutil.copytree(HERE / name, folder / name)
    shutil.copytree(PACKAGES, folder / "feed")
    (folder / "nuget.config").write_text(NUGET_CONFIG)
    return folder / name


def build(project, *properties):
    """Builds in release mode, and returns the output folder."""
    output = project.parent / "output"
    settings = [f"-p:{setting}" for setting in properties]
    dotnet("build", "-c", "Release", "-o", output, "-p:NuGetAudit=false", *settings, cwd=project)
    return output

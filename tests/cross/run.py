"""Unpacks another platform's package, and runs the Python tests against its program.

usage: run.py PLATFORM BUILD [PYTEST_OPTION...]

The package and every file of the tests lie in a folder whose name is not ASCII.
"""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]

# Of tests/python/. The others need the image commands, or Linux itself, or long under an emulator.
EVERYWHERE = ["cli", "cli_errors", "control_flow", "models", "onnx_files", "trtexec"]
SUITES = {
    "windows-x64": [*EVERYWHERE, "calibration"],
    "linux-aarch64": [*EVERYWHERE, "vision_inputs"],
}
NEEDS_THE_STAND_IN = "test_cli_errors.py::test_nvrtcs_built_ins_are_sought_beside_a_relative_path"
LEFT_OUT = {
    "windows-x64": [
        NEEDS_THE_STAND_IN,
        "test_cli.py::test_check_goes_on_after_a_worker_dies",  # it has its own
        "test_calibration.py::test_images_are_prepared_by_the_vision_options",
    ],
    # Under qemu-user, posix_spawn does not say that a program is missing.
    "linux-aarch64": ["test_vision_inputs.py::test_a_bad_video_is_reported", NEEDS_THE_STAND_IN],
}


def launcher_command(platform, build, package):
    if platform == "windows-x64":
        # Debian's Wine finds its running server through TMPDIR, which the tests change.
        return ["env", f"TMPDIR={tempfile.gettempdir()}", "wine", package / "bin/tenon.exe"]
    return ["qemu-aarch64", "-L", build / "libraries", package / "bin/tenon"]


def main(platform, build, *options):
    build = Path(build).resolve()
    (checksum,) = build.glob("packages/*.sha256")
    with tempfile.TemporaryDirectory(prefix="tenon é 日本 𝄞 ") as scratch:
        shutil.unpack_archive(checksum.with_suffix(""), scratch)
        (package,) = Path(scratch).iterdir()
        launcher = package / "bin/launch"
        command = shlex.join(map(str, launcher_command(platform, build, package)))
        launcher.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        launcher.chmod(0o755)

        files = [f"tests/python/test_{name}.py" for name in SUITES[platform]]
        files += [f"tests/cross/test_{platform.replace('-', '_')}.py"]
        left_out = [f"--deselect=tests/python/{name}" for name in LEFT_OUT[platform]]
        return subprocess.run(
            [sys.executable, "-m", "pytest", "-q", *files, *left_out, *options],
            cwd=REPOSITORY,
            env=os.environ | {"TENON": str(launcher), "TMPDIR": scratch},
        ).returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

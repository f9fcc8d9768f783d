"""The `tenon` command, which gives its process over to the program in the package.

It is apart from the package, and imports little, so that the command starts quickly.
"""

import os
import signal
import sys


def prefix() -> str:
    """The folder that holds Tenon's bin/ and lib/."""
    return os.environ.get("TENON_PREFIX") or os.path.join(os.path.dirname(__file__), "tenon")


def main() -> None:
    program = os.path.join(prefix(), "bin", "tenon")
    if not os.path.exists(program):
        sys.exit(
            f"tenon: there is no {program}. A build from source leaves the program out if it finds "
            "no Jansson: install that (libjansson-dev), and then Tenon again"
        )
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # which Python ignores, and exec would too
        signal.signal(number, signal.SIG_DFL)
    os.execv(program, [program, *sys.argv[1:]])

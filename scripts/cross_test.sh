#!/usr/bin/env bash
# usage: cross_test.sh PLATFORM BUILD JOBS [CMAKE_FLAG...]
# Builds the package and the unit tests for linux-aarch64 or windows-x64, and runs them under
# qemu-user or Wine.
set -euo pipefail
cd "$(dirname "$0")/.."
platform=$1 build=$(realpath -m "$2") jobs=$3 python=${PYTHON:-.venv/bin/python}

scripts/cross_build.sh "$platform" "$build" "$jobs" package -DTENON_TESTS=ON -DTENON_WERROR=ON "${@:4}"

within=()
if [[ $platform == windows-x64 ]]; then
    # The files that `make lint` cannot see, since Linux does not compile them. MAJOR is nvrtc.c's.
    git grep -lz -e _WIN32 -- '*.c' ':!bridges' | cat - <(git ls-files -z '*/windows/*.c') |
        xargs -0 -P "$jobs" -n 4 clang-tidy-14 -p "$build" --quiet --extra-arg=-DMAJOR=12 \
            2> >(grep -v 'warnings\? generated' >&2)
    within=(scripts/wine.sh "$build/wine")
fi
"${within[@]}" ctest --test-dir "$build" --parallel "$jobs" --output-on-failure
"${within[@]}" "$python" tests/cross/run.py "$platform" "$build"

#!/usr/bin/env bash
# usage: lint.sh BUILD JOBS
# Runs every static check, even after one has failed.
set -uo pipefail
cd "$(dirname "$0")/.."
build=$1 jobs=$2 python=${PYTHON:-.venv/bin/python}
failed=()

check() {
    local began=$SECONDS
    "${@:2}" || failed+=("$1")
    echo "$1: $((SECONDS - began)) s"
}

format() {
    git ls-files -z '*.c' '*.cpp' '*.h' '*.cu' '*.cuh' | xargs -0 clang-format-14 --dry-run --Werror
}

# The repository's own files among those that this build compiles.
tidy() {
    sed -n "s|^ *\"file\": \"$PWD/\(.*\)\",\?$|\1|p" "$build/compile_commands.json" | sort -u |
        grep -Fxf <(git ls-files) |
        xargs -P "$jobs" -n 8 clang-tidy-14 -p "$build" --quiet \
            --extra-arg=-Wno-unknown-warning-option --extra-arg=-Wno-error \
            2> >(grep -v 'warnings\? generated' >&2)
}

check clang-format format
check clang-tidy tidy
check includes "$python" scripts/check_includes.py
check ruff-format "$python" -m ruff format --quiet --check
check ruff "$python" -m ruff check --quiet
check mypy "$python" -m mypy

((${#failed[@]} == 0)) || { echo "These checks failed: ${failed[*]}" >&2; exit 1; }

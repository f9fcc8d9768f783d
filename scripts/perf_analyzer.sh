#!/usr/bin/env bash
# usage: perf_analyzer.sh FOLDER
# Puts NVIDIA's perf_analyzer in FOLDER, from PyPI, and prints the command that runs it. It needs
# glibc 2.38; on an older system it runs on conda-forge's. Prints nothing where it cannot be had.
set -euo pipefail
folder=$(realpath -m "$1")
program=$folder/perf_analyzer/bin/perf_analyzer
system=$folder/system/x86_64-conda-linux-gnu/sysroot/lib64

[[ $(uname -m) == x86_64 ]] || exit 0
[[ -x $program ]] ||
    "${PYTHON:-python3}" -m pip install --quiet --disable-pip-version-check --no-deps \
        --platform manylinux_2_38_x86_64 --target "$folder" perf-analyzer==2.60.0 >&2
if "$program" --version &>/dev/null; then
    printf '%q\n' "$program"
    exit
fi
if [[ ! -d $system ]]; then
    if ! command -v micromamba >/dev/null; then
        echo "perf_analyzer needs glibc 2.38, or micromamba to fetch one." >&2
        exit 0
    fi
    micromamba create --quiet --yes --prefix "$folder/system" --override-channels --channel conda-forge \
        'sysroot_linux-64>=2.38' libstdcxx >&2
fi
printf '%q ' "$system/ld-linux-x86-64.so.2" \
    --library-path "$system:$folder/system/lib:/usr/lib/x86_64-linux-gnu" "$program"

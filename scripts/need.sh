#!/usr/bin/env bash
# usage: need.sh [--list] GROUP...
# Installs what a group of make targets needs and this machine lacks, and says so: programs and
# libraries with apt or micromamba, and Python packages into the environment of $PYTHON. With --list
# it only names the groups' Debian packages.
set -euo pipefail
cd "$(dirname "$0")/.."
python=${PYTHON:-.venv/bin/python}

# Each is PACKAGE:PROBE. A probe is a program, a file, or `+` and a pkg-config module.
declare -A system=(
    [build]="gcc:cc libc6-dev:cc cmake:cmake ninja-build:ninja pkg-config:pkg-config
             libjansson-dev:+jansson libjpeg-dev:+libjpeg libpng-dev:+libpng libwebp-dev:+libwebp
             libexif-dev:+libexif libcairo2-dev:+cairo zlib1g-dev:+zlib nettle-dev:+nettle
             libmicrohttpd-dev:+libmicrohttpd"
    [demo]="fontconfig:fc-list"
    [unit]="libcmocka-dev:+cmocka"
    [test]="git:git ffmpeg:ffmpeg curl:curl openssl:openssl"
    [browser]="chromium:chromium"
    [lint]="clang-format-14:clang-format-14 clang-tidy-14:clang-tidy-14"
    [fuzz]="clang-14:clang-14 libclang-rt-14-dev:clang-14"
    [coverage]="gcc:gcov"
    [limits]="time:/usr/bin/time"
    [package]="dpkg-dev:dpkg-shlibdeps file:file g++:c++"
    [bridge]="g++:c++ pkg-config:pkg-config libcmocka-dev:+cmocka clang-tidy-14:clang-tidy-14"
    [abi]="abigail-tools:abidiff"
    [neon]="gcc-aarch64-linux-gnu:aarch64-linux-gnu-gcc libc6-dev-arm64-cross:aarch64-linux-gnu-gcc
            qemu-user:qemu-aarch64"
    [linux-aarch64]="cmake:cmake ninja-build:ninja pkg-config:pkg-config
                     gcc-aarch64-linux-gnu:aarch64-linux-gnu-gcc
                     libc6-dev-arm64-cross:/usr/aarch64-linux-gnu/include/stdio.h"
    [test-arm]="qemu-user:qemu-aarch64"
    [windows-x64]="cmake:cmake ninja-build:ninja pkg-config:pkg-config clang-14:clang-14 xz-utils:xz
                   lld-14:lld-14 llvm-14:llvm-ar-14
                   gcc-mingw-w64-x86-64-win32:x86_64-w64-mingw32-gcc-win32"
    [test-windows]="wine:wine wine64:/usr/lib/wine/wine64 clang-tidy-14:clang-tidy-14"
    [ray]="iproute2:ip util-linux:unshare"
    [fresh]="git:git debootstrap:/usr/sbin/debootstrap util-linux:unshare"
    [bundle]="patchelf:patchelf binutils:strip"
)

# Each is installed from conda-forge, in build-tools/GROUP.
declare -A conda=(
    [dotnet]="dotnet-sdk=8"
    [dotnet-windows]="--platform=win-64 --no-deps dotnet-runtime=10"
    [mono]="mono=6.12"
)

present() {
    case $1 in
    +*) pkg-config --exists "${1#+}" 2>/dev/null ;;
    /*) [[ -e $1 ]] ;;
    *) command -v "$1" >/dev/null ;;
    esac
}

apt_install() {
    if ! command -v apt-get >/dev/null; then
        echo "Please install your system's counterparts of these Debian packages: $*" >&2
        exit 1
    fi
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing with apt: $*"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

need_system() {
    local missing=() entry
    for entry in ${system[$1]:-}; do
        present "${entry#*:}" || missing+=("${entry%%:*}")
    done
    ((${#missing[@]} == 0)) || apt_install "${missing[@]}"
}

need_conda() {
    local prefix=$PWD/build-tools/$1
    [[ -n ${conda[$1]:-} && ! -e $prefix/.complete ]] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "Please install micromamba, which is to fetch: ${conda[$1]}" >&2
        exit 1
    fi
    echo "Installing with micromamba, in $prefix: ${conda[$1]}"
    rm -rf "$prefix"
    # shellcheck disable=SC2086 # a list of arguments
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge ${conda[$1]}
    touch "$prefix/.complete"
}

# Prints each requirement of which no version is installed.
missing_requirements() {
    "$python" - "$1" <<'PYTHON'
import importlib.metadata, re, sys
for line in open(sys.argv[1]):
    if name := re.match(r"[\w.-]+", line):
        try:
            importlib.metadata.version(name[0])
        except importlib.metadata.PackageNotFoundError:
            print(line.split()[0])
PYTHON
}

need_python() {
    local requirements=scripts/requirements/$1.txt missing
    [[ -f $requirements ]] || return 0
    if ! "$python" -c 'import pip' 2>/dev/null; then
        if [[ $python != .venv/bin/python ]]; then
            echo "PYTHON is '$python', which does not run or has no pip." >&2
            exit 1
        fi
        python3 -c 'import ensurepip' 2>/dev/null || apt_install python3-venv ca-certificates
        echo "Making a Python environment in .venv"
        python3 -m venv .venv
    fi
    mapfile -t missing < <(missing_requirements "$requirements")
    ((${#missing[@]} > 0)) || return 0
    echo "Installing with pip, for $python: ${missing[*]}"
    "$python" -m pip install --quiet --disable-pip-version-check --constraint scripts/pins.txt \
        "${missing[@]}"
}

if [[ $1 == --list ]]; then
    for group in "${@:2}"; do grep -oP '\S+(?=:)' <<<"${system[$group]}"; done
    exit
fi
for group in "$@"; do
    if [[ ! -v system[$group] && ! -v conda[$group] && ! -f scripts/requirements/$group.txt ]]; then
        echo "There is no group or platform '$group'." >&2
        exit 2
    fi
    need_system "$group"
    need_conda "$group"
    need_python "$group"
done

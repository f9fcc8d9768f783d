#!/usr/bin/env bash
# usage: cross_build.sh PLATFORM BUILD JOBS TARGET [CMAKE_FLAG...]
# Builds for linux-aarch64 or windows-x64, through ccache if that is installed.
set -euo pipefail
cd "$(dirname "$0")/.."
platform=$1 build=$2 jobs=$3 target=$4
libraries=$(realpath -m "$build/libraries")

scripts/cross_libraries.sh "$platform" "$libraries"
export PKG_CONFIG_PATH=
if [[ $platform == windows-x64 ]]; then
    flags=(-DCMAKE_PREFIX_PATH="$libraries/usr" -DTENON_IMAGES=OFF)
    export PKG_CONFIG_LIBDIR=$libraries/usr/lib/pkgconfig
else
    flags=(-DCMAKE_SYSROOT="$libraries")
    export PKG_CONFIG_SYSROOT_DIR=$libraries
    export PKG_CONFIG_LIBDIR=$libraries/usr/lib/aarch64-linux-gnu/pkgconfig:$libraries/usr/share/pkgconfig
fi
if command -v ccache >/dev/null; then flags+=(-DCMAKE_C_COMPILER_LAUNCHER=ccache); fi

export CMAKE_TOOLCHAIN_FILE=$PWD/cmake/toolchains/$platform.cmake
cmake -S . -B "$build" -G Ninja --log-level=WARNING "${flags[@]}" "${@:5}"
cmake --build "$build" --parallel "$jobs" --target "$target"

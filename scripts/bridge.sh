#!/usr/bin/env bash
# usage: bridge.sh BUILD INCLUDE_FOLDER...
# Compiles the TensorRT bridge against each folder of headers, and tests its adapters. It needs and
# runs none of TensorRT's libraries.
set -euo pipefail
cd "$(dirname "$0")/.."
build=$1
shift
(($# > 0)) || echo "The bridge is skipped: set TENSORRT_HEADERS to folders that hold NvInfer.h."

mkdir -p "$build"
for headers in "$@"; do
    echo "The bridge against $headers"
    flags=(-std=c++17 -Wall -Wextra -Wconversion -Wshadow -Werror -Iinclude -isystem "$headers"
        -isystem "${CUDA_HOME:-/usr/local/cuda}/include")
    clang-tidy-14 --quiet bridges/tensorrt/tenon_tensorrt.cpp tests/bridge/adapters_test.cpp \
        -- "${flags[@]}"
    c++ "${flags[@]}" -fsanitize=address,undefined -fno-sanitize-recover=all \
        tests/bridge/adapters_test.cpp -lcmocka -o "$build/adapters_test"
    "$build/adapters_test"
done

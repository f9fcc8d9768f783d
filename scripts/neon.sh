#!/usr/bin/env bash
# usage: neon.sh BUILD JOBS
# Cross-compiles the library for AArch64, and runs the CPU back end's tests under qemu-user.
set -euo pipefail
cd "$(dirname "$0")/.."
build=$1 jobs=$2 cc=aarch64-linux-gnu-gcc

cmake -S . -B "$build" -G Ninja -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_C_COMPILER=$cc -DTENON_TOOLS=OFF -DTENON_WERROR=ON >/dev/null
cmake --build "$build" --target tenon_static --parallel "$jobs" >"$build/log" ||
    { cat "$build/log" >&2; exit 1; }

flags=(-std=gnu11 -O1 -D_GNU_SOURCE -Iinclude -Isrc -Itests -Itests/cross)
$cc "${flags[@]}" -r tests/support/{test,interpreter,rewriting,cpu_check,cpu_sketch,product_sketch}.c \
    -o "$build/support.o"
tests=()
for source in tests/unit/cpu/*_test.c; do
    tests+=("$build/$(basename "$source" .c)")
    $cc "${flags[@]}" -static "$source" "$build/support.o" "$build/lib/libtenon.a" -lm -pthread \
        -o "${tests[-1]}"
done
printf '%s\n' "${tests[@]}" | xargs -P "$jobs" -n 1 qemu-aarch64

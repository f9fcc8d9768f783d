#!/usr/bin/env bash
# usage: abi.sh check|baseline BUILD
# Compares the libraries' ABI with the baseline in tests/abi/, or rewrites that for a release. New
# functions, new constants and new fields at the end of a struct pass. BUILD needs debug information.
set -euo pipefail
cd "$(dirname "$0")/.."
action=$1 build=$2 baseline=tests/abi
public=(--headers-dir include/tenon --drop-private-types)

# The constants are in anonymous enums, which no function's type mentions and so abidiff never sees.
constants() {
    local names
    names=$(cat include/tenon/*.h | cc -E -P -Iinclude - | grep -oE '\bTN_[A-Z0-9_]+' | sort -u)
    {
        printf '#include "%s"\n' "$PWD"/include/tenon/*.h
        echo '#include <stdio.h>'
        echo 'int main(void) {'
        for name in $names TN_MAX_RANK; do echo "printf(\"$name %lld\\n\", (long long)$name);"; done
        echo '}'
    } | cc -Iinclude -xc - -o "$build/abi-constants"
    "$build/abi-constants" | LC_ALL=C sort
}

describe() {
    abidw "${public[@]}" --drop-undefined-syms --no-corpus-path --no-comp-dir-path --no-show-locs \
        --no-elf-needed --no-architecture --no-parameter-names --short-locs "$build/lib/$1.so"
}

for library in libtenon libtenon_vision; do
    if ! readelf --sections "$build/lib/$library.so" | grep debug_info >/dev/null; then
        echo "$build/lib/$library.so has no debug information: build it with -g." >&2
        exit 1
    fi
    describe $library >"$build/$library.abi"
    if [[ $action == baseline ]]; then
        cp "$build/$library.abi" $baseline/
    else
        abidiff --no-added-syms --suppressions $baseline/growth.suppr \
            $baseline/$library.abi "$build/$library.abi"
    fi
done

if [[ $action == baseline ]]; then
    constants >$baseline/constants.txt
elif lost=$(constants | LC_ALL=C comm -23 $baseline/constants.txt -) && [[ -n $lost ]]; then
    printf 'These constants have changed or gone:\n%s\n' "$lost" >&2
    exit 1
fi
echo "ABI: $action done"

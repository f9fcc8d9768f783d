#!/usr/bin/env bash
# usage: abi.sh check|baseline BUILD
# Compares the ABI with tests/abi/baseline.xml, or rewrites that for a release. New functions, new
# constants and new fields at the end of a struct that carries its size all pass.
#
# abidiff is shown a probe, with a variable for each exported function and each constant, compiled
# from the public headers alone. The libraries' own debug information would expose the insides of
# opaque handles, and would miss the constants, whose enums no function's type mentions.
set -euo pipefail
cd "$(dirname "$0")/.."
action=$1 build=$2 baseline=tests/abi/baseline.xml
work=$build/abi
mkdir -p "$work"

headers() {
    printf '#include "%s"\n' include/tenon/*.h
}

declarations=$(headers | cc -E -P -Iinclude - | tr '\n' ' ')
growable=$(grep -oE 'struct \w+ \{ *uint32_t struct_size' <<<"$declarations" | cut -d' ' -f2 | paste -sd'|')

functions_and_constants() {
    headers
    echo '#define TYPE(name, value) __typeof__(value) *type_of_##name;'
    echo '#define NUMBER(name, value) enum enum_##name { number_##name = value } value_of_##name;'
    nm -D --defined-only "$build"/lib/libtenon{,_vision}.so | awk 'NF == 3 { print "TYPE(" $3 ", " $3 ")" }'
    grep -oE '\bTN_[A-Z0-9_]+' <<<"$declarations TN_MAX_RANK" | sort -u | sed 's/.*/NUMBER(&, &)/'
}

# Letting a struct grow makes abidiff overlook other changes to it, so each field is pinned as well.
fields() {
    awk -F"'" -v growable="^($growable)$" '
        /<class-decl/ { type = $2 ~ growable ? $2 : "" }
        /<\/class-decl/ { type = "" }
        /<var-decl/ && type {
            print "TYPE(" type "_" $2 ", ((" type " *)0)->" $2 ")"
            print "NUMBER(" type "_" $2 ", offsetof(" type ", " $2 "))"
        }' "$work/abi.xml"
}

describe() {
    cc -g -shared -fPIC -I. -Iinclude "$work/probe.c" -o "$work/probe.so"
    abidw --no-corpus-path --no-comp-dir-path --no-show-locs --no-elf-needed --no-architecture \
        --short-locs --out-file "$work/abi.xml" "$work/probe.so"
}

functions_and_constants >"$work/probe.c"
describe
fields >>"$work/probe.c"
describe

if [[ $action == baseline ]]; then
    cp "$work/abi.xml" $baseline
    echo "Wrote $baseline"
else
    printf '[suppress_type]\ntype_kind = struct\nname_regexp = ^(%s)$\n%s\n' \
        "$growable" 'has_data_member_inserted_at = end' >"$work/growth.suppr"
    abidiff --no-added-syms --suppressions "$work/growth.suppr" $baseline "$work/abi.xml"
    echo "The ABI is compatible with $baseline"
fi

#!/usr/bin/env bash
# usage: abi.sh check|baseline BUILD
# Compares the ABI with tests/abi/baseline.xml; `baseline` then adds what is new to that file. New
# functions, new constants and new fields past the end of a struct that may grow all pass. For a new
# major version, delete the file first.
#
# abidiff is shown a probe, with a variable for each exported function, struct and constant, compiled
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

# The structs whose bodies start with the pattern $1.
structs() {
    grep -oE "struct tn_\w+ \{ *$1" <<<"$declarations" | cut -d' ' -f2
}

# A struct may grow if it carries its size, or if only the library makes one, singly.
sized=$(structs 'uint32_t struct_size' | paste -sd'|')
growable="$sized|tn_vision_info|tn_vision_item|tn_vision_summary"

probe() {
    headers
    echo '#define TYPE(name, value) __typeof__(value) *type_of_##name;'
    echo '#define NUMBER(name, value) enum enum_##name { number_##name = value } value_of_##name;'
    nm -D --defined-only "$build"/lib/libtenon{,_vision}.so | awk 'NF == 3 { print "TYPE(" $3 ", " $3 ")" }'
    structs '' | sed 's/.*/TYPE(&, &)/'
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

# A field in what was a struct's padding leaves its size as it was, so the library would take an older
# program's stray bytes for a value.
check_padding() {
    awk -F"'" -v sized="^($sized)$" '
        /<class-decl/ { type = $2 ~ sized ? $2 : ""; if (NR == FNR) size[type] = $4 }
        /<\/class-decl/ { type = "" }
        /<data-member/ { offset = $4 }
        /<var-decl/ && type {
            if (NR == FNR) known[type, $2]
            else if (!((type, $2) in known) && offset + 0 < size[type] + 0) {
                print type "." $2 " must start at byte " size[type] / 8 " or later"
                failed = 1
            }
        }
        END { exit failed }' $baseline "$work/abi.xml"
}

compare() {
    printf '[suppress_type]\ntype_kind = struct\nname_regexp = ^(%s)$\n%s\n' \
        "$growable" 'has_data_member_inserted_at = end' >"$work/growth.suppr"
    abidiff --no-added-syms --suppressions "$work/growth.suppr" $baseline "$work/abi.xml"
    check_padding
    echo "The ABI is compatible with $baseline"
}

describe() {
    cc -g -shared -fPIC -I. -Iinclude "$work/probe.c" -o "$work/probe.so"
    abidw --no-corpus-path --no-comp-dir-path --no-show-locs --no-elf-needed --no-architecture \
        --short-locs --out-file "$work/abi.xml" "$work/probe.so"
}

probe >"$work/probe.c"
describe
fields >>"$work/probe.c"
describe

[[ $action == baseline && ! -f $baseline ]] || compare
if [[ $action == baseline ]]; then
    cp "$work/abi.xml" $baseline
    echo "Wrote $baseline"
fi

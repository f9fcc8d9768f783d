#!/usr/bin/env bash
# usage: bundle.sh BUILD
# Makes BUILD/bundle: the programs, the examples, the GPU tests, the benchmark and the libraries that
# they load, for a Linux machine that has only the C library. The folder can be moved.
set -euo pipefail
shopt -s nullglob globstar
cd "$(dirname "$0")/.."
build=$1
bundle=$build/bundle
limit_mb=25

copy_programs() {
    local source
    cp "$build"/bin/tenon* "$bundle"/bin/
    cp -L "$build"/lib/libtenon{,_vision}.so.1 "$build"/lib/tenon-*.so "$bundle"/lib/
    [[ ! -d $build/examples ]] ||
        find "$build"/examples -maxdepth 1 -type f -executable -exec cp {} "$bundle"/examples/ \;
    # Every unit test holds a copy of the library, so only the GPU's own travel.
    for source in tests/unit/**/*_test.c; do
        [[ ! $source =~ cuda|gpu ]] || cp "$build/tests/$(basename "$source" .c)" "$bundle"/tests/
    done
}

carry_libraries() {
    local staying='ld-linux[^/]*|lib(c|m|mvec|dl|rt|pthread|resolv|gcc_s|stdc\+\+|cuda|nv[a-z]*)\.so'
    local libraries file
    mapfile -t libraries < <(ldd "$bundle"/{bin,lib,tests,examples}/* |
        awk '$2 == "=>" && $3 ~ /^\// { print $3 }' | grep -Ev "/($staying|libtenon)[^/]*$" | sort -u)
    cp -L "${libraries[@]}" "$bundle"/lib/
    scripts/notices.sh "$bundle"/licenses "${libraries[@]}"
    for file in "$bundle"/{bin,lib,tests,examples}/*; do
        strip --strip-debug "$file"
        # shellcheck disable=SC2016 # the loader's variable
        patchelf --set-rpath '$ORIGIN/../lib' "$file"
    done
}

# The tests would be a third of the bundle, so each is packed behind a script that unpacks and runs it.
pack_tests() {
    local test
    mkdir "$bundle"/tests/.packed
    for test in "$bundle"/tests/*; do
        gzip --best <"$test" >"$bundle/tests/.packed/${test##*/}"
        cat >"$test" <<'SCRIPT'
#!/bin/sh
gzip -d <"${0%/*}/.packed/${0##*/}" >"$0.$$" && chmod +x "$0.$$" && mv "$0.$$" "$0" && exec "$0" "$@"
SCRIPT
    done
}

copy_python() {
    cp bench/*.py bench/peak.c "$bundle"/bench/
    tar -C bindings --exclude=__pycache__ -c python | tar -C "$bundle" -x
    cp tests/python/{harness,vision_support}.py "$bundle"/python/tests/
}

rm -rf "$bundle"
mkdir -p "$bundle"/{bin,lib,tests,examples,bench}
cp LICENSE "$bundle"/
copy_programs
carry_libraries
pack_tests
copy_python

"$bundle"/bin/tenon --version
size_mb=$(du -sm --apparent-size "$bundle" | cut -f1)
echo "$bundle: $size_mb MB"
if ((size_mb > limit_mb)); then
    echo "The bundle is past its limit of $limit_mb MB." >&2
    exit 1
fi

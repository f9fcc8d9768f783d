#!/usr/bin/env bash
# usage: bundle.sh BUILD
# Makes BUILD/bundle: the programs, the examples, the GPU tests, the benchmark and the libraries that
# they load, for a Linux machine that has only the C library. The folder can be moved.
set -euo pipefail
build=$1
bundle=$build/bundle
limit_mb=25

rm -rf "$bundle"
mkdir -p "$bundle"/{bin,lib,tests,examples}
cp "$build"/bin/tenon* "$bundle"/bin/

[[ ! -d $build/examples ]] ||
    find "$build"/examples -maxdepth 1 -type f -executable -exec cp {} "$bundle"/examples/ \;

# Every unit test holds a copy of the library, so only the GPU's own travel.
shopt -s nullglob globstar
for source in tests/unit/**/*_test.c; do
    [[ $source =~ cuda|gpu ]] && cp "$build/tests/$(basename "$source" .c)" "$bundle"/tests/
done

system='/(ld-linux[^/]*|lib(c|m|mvec|dl|rt|pthread|resolv|gcc_s|stdc\+\+|cuda|nv[a-z]*)\.so[^/]*)$'
modules=("$build"/lib/tenon-*.so)
((${#modules[@]} == 0)) || cp "${modules[@]}" "$bundle"/lib/
ldd "$build"/bin/tenon* "${modules[@]}" "$bundle"/tests/* |
    awk '$2 == "=>" && $3 ~ /^\// { print $3 }' |
    grep -Ev "$system" | sort -u | xargs -I{} cp -L {} "$bundle"/lib/
cp -L "$build"/lib/libtenon{,_vision}.so.1 "$bundle"/lib/ # which Python loads

for file in "$bundle"/{bin,lib,tests,examples}/*; do
    strip --strip-debug "$file"
    patchelf --set-rpath '$ORIGIN/../lib' "$file"
done
# Those copies are a third of the bundle, so each is packed behind a script that unpacks and runs it.
mkdir "$bundle"/tests/.packed
for test in "$bundle"/tests/*; do
    gzip --best <"$test" >"$bundle/tests/.packed/${test##*/}"
    cat >"$test" <<'SCRIPT'
#!/bin/sh
gzip -d <"${0%/*}/.packed/${0##*/}" >"$0.$$" && chmod +x "$0.$$" && mv "$0.$$" "$0" && exec "$0" "$@"
SCRIPT
    chmod +x "$test"
done
cp LICENSE "$bundle"/
mkdir "$bundle"/bench
cp bench/*.py bench/peak.c "$bundle"/bench/
cp -r bindings/python "$bundle"/
cp tests/python/{harness,vision_support}.py "$bundle"/python/tests/

"$bundle"/bin/tenon --version
size_mb=$(du -sm --apparent-size "$bundle" | cut -f1)
echo "$bundle: $size_mb MB"
if ((size_mb > limit_mb)); then
    echo "The bundle is past its limit of $limit_mb MB." >&2
    exit 1
fi

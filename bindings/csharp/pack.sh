#!/usr/bin/env bash
# usage: pack.sh BUILD [WINDOWS_ZIP]
# Writes the NuGet packages to BUILD/nuget/, each with its SHA-256: the API, the libraries of BUILD
# and the DLLs of the zip.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
build=$(realpath "$1")
feed=$build/nuget
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

pack() {
    "$here/dotnet.sh" pack --configuration Release --verbosity quiet --output "$feed" \
        --artifacts-path "$build/csharp" "$@"
}

rm -rf "$feed"
pack "$here/Tenon"

# A package cannot hold links, so each library takes the name that .NET looks for.
cmake --install "$build" --strip --prefix "$work/installed" >/dev/null
mkdir "$work/linux"
cp --dereference "$work"/installed/lib*/libtenon{,_vision}.so "$work/linux"
pack "$here/Native" -p:Rid="linux-$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')" \
    -p:Libraries="$work/linux"

if (($# > 1)); then
    mkdir "$work/unzipped" "$work/windows"
    cmake -E chdir "$work/unzipped" cmake -E tar xf "$(realpath "$2")"
    cp "$work"/unzipped/*/bin/tenon{,_vision}.dll "$work/windows"
    cp "$work"/unzipped/*/share/doc/tenon/LICENSE.mingw* "$work/windows" # of the C runtime in them
    pack "$here/Native" -p:Rid=win-x64 -p:Libraries="$work/windows"
fi

cd "$feed"
for package in *.nupkg; do
    sha256sum "$package" >"$package.sha256"
    echo "$feed/$package"
done

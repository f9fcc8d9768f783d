#!/usr/bin/env bash
# usage: cross_libraries.sh PLATFORM FOLDER
# Fills FOLDER with the libraries that the tools and the tests need on another platform, from the
# archive that this machine's apt uses. It installs nothing, and needs no root.
set -euo pipefail
shopt -s nullglob
repository=$(realpath "$(dirname "$0")/..")
platform=$1 folder=$(realpath -m "$2")

# An apt with its own lists and no packages installed. It checks signatures as the system's does.
private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$scratch/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$scratch/lists" -o Dir::State::status=/dev/null \
        -o Dir::Cache="$scratch" -o Debug::NoLocking=1 -o APT::Sandbox::User="$(id -un)" \
        -o Acquire::Languages=none "$@"
}

# usage: use_archive TYPE APT_OPTION...
use_archive() {
    local release archive
    release=$(. /etc/os-release && echo "$VERSION_CODENAME")
    # shellcheck disable=SC2016 # the fields are apt's
    archive=$(apt-get indextargets --format '$(REPO_URI)' "Origin: Debian" "Codename: $release" |
        sed -n 1p)
    mkdir -p "$scratch"/{lists,archives}/partial
    echo "$1 ${archive:-http://deb.debian.org/debian} $release main" >"$scratch/sources.list"
    private_apt "${@:2}" update
}

# Debian's arm64 packages, unpacked as a root of their own.
linux-aarch64() {
    local arm64=(-o APT::Architecture=arm64 -o APT::Architectures=arm64) package link
    use_archive deb "${arm64[@]}"
    private_apt "${arm64[@]}" install -y --download-only --no-install-recommends "$@" >/dev/null
    for package in "$scratch"/archives/*.deb; do dpkg-deb --extract "$package" "$folder"; done
    find "$folder" -type l -lname '/*' | while read -r link; do
        ln -sfnr "$folder$(readlink "$link")" "$link"
    done
}

# Built from Debian's sources.
windows-x64() {
    local name
    use_archive deb-src
    for name in "$@"; do
        (cd "$scratch" && private_apt source --download-only "$name" >/dev/null)
        mkdir "$scratch/$name"
        tar -xf "$scratch/$name"_*.orig.tar.?z -C "$scratch/$name" --strip-components=1
        cmake -S "$scratch/$name" -B "$scratch/$name-build" -G Ninja -Wno-dev --no-warn-unused-cli \
            --toolchain "$repository/cmake/toolchains/windows-x64.cmake" \
            -DCMAKE_INSTALL_PREFIX="$folder/usr" -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE="-O2 -w" \
            -DBUILD_SHARED_LIBS=OFF -DWITH_EXAMPLES=OFF -DJANSSON_EXAMPLES=OFF \
            -DJANSSON_BUILD_DOCS=OFF -DJANSSON_WITHOUT_TESTS=ON >/dev/null
        cmake --build "$scratch/$name-build" --target install >/dev/null
    done
    install -D "$scratch/jansson/LICENSE" "$folder/usr/share/doc/jansson/copyright"
}

case $platform in
linux-aarch64)
    mapfile -t wanted < <("$repository/scripts/need.sh" --list build unit | grep -e '-dev$')
    ;;
windows-x64) wanted=(jansson cmocka) ;;
*) echo "There is no platform '$platform'; there are linux-aarch64 and windows-x64." >&2 && exit 2 ;;
esac
[[ $(cat "$folder/contents" 2>/dev/null) != "${wanted[*]}" ]] || exit 0

echo "Fetching for $platform with apt, into $folder: ${wanted[*]}"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$folder"
"$platform" "${wanted[@]}"
echo "${wanted[*]}" >"$folder/contents"

#!/usr/bin/env bash
# usage: notices.sh FOLDER LIBRARY...
# Fills FOLDER with what must travel with copies of these system libraries: each Debian package's
# copyright file, the licences that those only refer to, and a README that says where the source is.
set -euo pipefail
export LC_ALL=C
folder=$1
common=/usr/share/common-licenses

# dpkg knows a file by one of its two paths, under /lib or /usr/lib.
package_of() {
    local file
    file=$(realpath "$1")
    { dpkg-query --search "$file" "${file#/usr}" 2>/dev/null || true; } | sed -n '1s/: .*//p'
}

copy_licences() {
    local copyright=/usr/share/doc/$1/copyright name
    cp "$copyright" "$folder/$1"
    for name in $(grep -oP "$common/\K[\w.-]*\w" "$copyright"); do
        [[ ! -f $common/$name ]] || cp "$common/$name" "$folder/common-licenses/"
    done
}

row() {
    printf '%-24s %-22s %s\n' "$@"
}

describe() {
    local name=${1##*/} package source
    package=$(package_of "$1")
    if [[ -z $package || ! -f /usr/share/doc/${package%:*}/copyright ]]; then
        echo "$name travels without its licence, which dpkg does not have: please add it." >&2
        row "$name" unknown unknown
        return
    fi
    copy_licences "${package%:*}"
    # shellcheck disable=SC2016 # the fields are dpkg's
    source=$(dpkg-query --show --showformat='${source:Package}=${source:Version}' "$package")
    row "$name" "${package%:*}" "$source"
}

system=$(. /etc/os-release && echo "$PRETTY_NAME")
rm -rf "$folder"
mkdir -p "$folder/common-licenses"
{
    cat <<TEXT
The libraries below lie in ../lib/. They are not part of Tenon, and keep their own licences. Some are
under the GNU Lesser General Public License. Each one's notice is a file in this folder; where that
refers to $common/, the text is in common-licenses/.

They are copies from the packages of $system.
At most their search path and their debugging information differ. Each is a shared library that is
loaded at run time: to use your own build of one, put it in ../lib/ under the same name.

To get a library's exact source, run \`apt-get source NAME=VERSION\` on that system. Older versions
are kept at https://snapshot.debian.org/package/NAME/VERSION/ for Debian, and at
https://launchpad.net/ubuntu/+source/NAME/VERSION for Ubuntu.

Where libjpeg and libfreetype are listed, this software is based in part on the work of the
Independent JPEG Group and of the FreeType Team.

TEXT
    row Library Notice NAME=VERSION
    for library in "${@:2}"; do describe "$library"; done | sort -u
} >"$folder/README"

#!/usr/bin/env bash
# usage: fresh_root.sh FOLDER [demo|ready|test]...
# Tries the README's commands on what is committed, in a minimal Debian that has only make. The root
# is made in FOLDER with debootstrap, unless it is there from an earlier run; remove it to start
# afresh. Needs root.
#
#   demo   make demo
#   test   make test
#   ready  the quick part of that: it installs, configures and imports, but builds and runs no test
set -euo pipefail
cd "$(dirname "$0")/.."
root=$(realpath -m "$1")
release=bookworm

declare -A steps=(
    [demo]="make demo"
    [test]="make test"
    [ready]="scripts/need.sh build unit test &&
             cmake -S . -B build-asan -G Ninja --log-level=WARNING -DTENON_TESTS=ON \
                   -DTENON_SANITIZE=address,undefined &&
             .venv/bin/python -m pytest --collect-only -qq"
)
for step in "${@:2}"; do
    [[ -v steps[$step] ]] || { echo "There is no step '$step'; there are ${!steps[*]}." >&2; exit 2; }
done
((EUID == 0)) || exec sudo --preserve-env "$PWD/scripts/fresh_root.sh" "$root" "${@:2}"

# Every mount lasts only as long as this script, so the folder is safe to remove afterwards.
if [[ ! -v TENON_OWN_MOUNTS ]]; then
    TENON_OWN_MOUNTS=1 exec unshare --mount "$PWD/scripts/fresh_root.sh" "$root" "${@:2}"
fi

if [[ ! -d $root/root/tenon ]]; then
    debootstrap --variant=minbase --include=make $release "$root" >/dev/null
    git -c safe.directory='*' clone --quiet --no-local . "$root/root/tenon"
fi
git -c safe.directory='*' -C "$root/root/tenon" fetch --quiet "$PWD" HEAD
git -C "$root/root/tenon" checkout --quiet --detach FETCH_HEAD

mount -t proc proc "$root/proc"
mount --rbind /dev "$root/dev"
mount --rbind /sys "$root/sys"

# It reaches the network as this machine does: by the same names, mirrors and authorities.
for path in /etc/{hosts,resolv.conf,pip.conf} /usr/local/share/ca-certificates; do
    [[ -e $path ]] || continue
    if [[ -d $path ]]; then mkdir -p "$root$path"; else touch "$root$path"; fi
    mount --bind -o ro "$path" "$root$path"
done
mapfile -t settings < <(env | grep -iE '^((https?|no)_proxy|HF_ENDPOINT|PIP_INDEX_URL)=')

for step in "${@:2}"; do
    echo "== $step, in $root"
    chroot "$root" env -i --chdir=/root/tenon HOME=/root PATH=/usr/sbin:/usr/bin "${settings[@]}" \
        bash -c "${steps[$step]}"
done

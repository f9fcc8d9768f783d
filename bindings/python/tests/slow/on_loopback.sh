#!/usr/bin/env bash
# usage: on_loopback.sh COMMAND...
# Runs a command in a network of its own, which has only a loopback interface, and sets
# ONLY_LOOPBACK for it. Where the system allows no such network, it runs the command as it is.
set -euo pipefail
apart=(unshare --map-root-user --net)
"${apart[@]}" true 2>/dev/null || exec "$@"
ONLY_LOOPBACK=1 exec "${apart[@]}" sh -c 'ip link set lo up && exec "$@"' sh "$@"

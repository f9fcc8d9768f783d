#!/usr/bin/env bash
# usage: wine.sh PREFIX COMMAND...
# Runs a command of this system, in which `wine PROGRAM.exe` is quiet, opens no window and keeps its
# state in the folder PREFIX. Wine's services start first, or they would hold the first program's
# pipes open; they end with the command.
set -euo pipefail
WINEPREFIX=$(realpath -m "$1")
export WINEPREFIX WINEDEBUG=-all LC_ALL=C.UTF-8 DISPLAY=
export WINEDLLOVERRIDES="mshtml=;winedbg.exe=;winemenubuilder.exe="

mkdir -p "$WINEPREFIX"
wineserver --wait
wineserver --persistent
trap 'wineserver --kill' EXIT
WINEDLLOVERRIDES="$WINEDLLOVERRIDES;mscoree=" wine wineboot </dev/null >"$WINEPREFIX/boot.log" 2>&1 ||
    { cat "$WINEPREFIX/boot.log" >&2; exit 1; }
"${@:2}"

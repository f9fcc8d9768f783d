#!/usr/bin/env bash
# Runs `dotnet` with no telemetry, no workload checks and no server left behind. It is the one that
# $DOTNET names, or else the one that `scripts/need.sh dotnet` installs.
set -euo pipefail
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=0
export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_SKIP_WORKLOAD_INTEGRITY_CHECK=1
export MSBuildEnableWorkloadResolver=false
export MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false
unset PLATFORM # the Makefile's, which MSBuild would take for its own

if [[ -z ${DOTNET:-} ]]; then
    DOTNET_ROOT=$(realpath "$(dirname "$0")/../../build-tools/dotnet/lib/dotnet")
    export DOTNET_ROOT PATH=$DOTNET_ROOT:$PATH
fi
exec "${DOTNET:-dotnet}" "$@"

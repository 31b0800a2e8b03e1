#!/usr/bin/env bash
# Runs the first program from a new C# project that is outside the checkout, and has only the package.
# usage: check_nuget.sh BUILD_FOLDER PACKAGE [COMMAND_OF_WINDOWS_DOTNET...]
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
expected=$("$1/examples/first_program")
scratch=$(mktemp -d)
readonly root expected scratch
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/feed"
cp "$2" "$scratch/feed"
cd "$scratch"
unset LD_LIBRARY_PATH
export NUGET_PACKAGES=$scratch/restored

fail() {
  echo "nuget: $*" >&2
  exit 1
}

dotnet new console --output Host --no-restore --no-update-check >/dev/null
cp "$root/runtime/examples/csharp/FirstProgram.cs" Host/Program.cs
dotnet add Host package Cellstep --version '*' --no-restore >/dev/null
dotnet build Host --source "$scratch/feed" --output out --verbosity quiet --disable-build-servers \
  -warnaserror -p:UseAppHost=false -p:NuGetAudit=false

[[ $(dotnet out/Host.dll) == "$expected" ]] || fail "the first program gives another answer"
# This machine has the libraries that a host's may lack, so look at where each is found.
if ldd out/runtimes/linux-x64/native/libcellstep.so | grep '=>' |
  grep -vE "=> $scratch/|^\slib(c|m|gcc_s|stdc\+\+)\.so"; then
  fail "the package lacks those libraries"
fi
echo "the first program works from the NuGet package on Linux"

if (($# > 2)); then
  [[ $("${@:3}" out/Host.dll | tr -d '\r') == "$expected" ]] ||
    fail "the first program gives another answer on Windows"
  echo "the first program works from the NuGet package on Windows"
fi

#!/usr/bin/env bash
# Cross-builds for Windows, and checks the program and the NuGet package under Wine.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source .ci/common.sh

./dev install wine wine64
./dev nuget

# Wine takes the encoding of file names from the locale. Mono and Gecko would be downloaded.
export LC_ALL=C.UTF-8 WINEPREFIX=$cache/wine WINEDEBUG=-all WINEDLLOVERRIDES='mshtml=;winedbg.exe=d'
mkdir -p "$WINEPREFIX"
wineserver --persistent  # or each run would start it again
trap 'wineserver --kill; wineserver --wait' EXIT
WINEDLLOVERRIDES='mscoree,mshtml=' wine wineboot >/dev/null 2>&1

python3 .ci/platforms/check_program.py build/release/cellstep wine "$PWD/build/windows/cellstep.exe"

# A host may include <windows.h>, with all its macros, before the headers.
x86_64-w64-mingw32-g++-posix -std=c++20 -Wall -Werror -static -I{physics,runtime}/include \
  -include .ci/platforms/windows_host.h runtime/examples/first_program.cpp \
  build/windows/libcellstep.dll -o build/windows/first_program.exe
diff --strip-trailing-cr <(build/release/examples/first_program) \
  <(wine build/windows/first_program.exe)

conda_environment "$cache/dotnet-windows" --platform win-64 --no-deps dotnet-runtime=8
use_dotnet 8
readonly windows_dotnet=(wine "$cache/dotnet-windows/dotnet/dotnet.exe")
tests/install/check_nuget.sh build/release build/dotnet/package/release/Cellstep.*.nupkg \
  "${windows_dotnet[@]}"

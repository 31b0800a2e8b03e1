#!/usr/bin/env bash
# Builds the library and the program into build/conda with conda-forge's newest compiler, CMake and
# libraries, and checks them. To get newer ones than the last time, delete their folder of the cache.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source .ci/common.sh

readonly prefix=$cache/conda
readonly tools=(gxx_linux-64 cmake ninja tbb-devel libhwy mimalloc libabseil xxhash zstd fmt zlib
  cli11 rapidjson)

conda_environment "$prefix" "${tools[@]}"
micromamba list --prefix "$prefix" | grep -wF "$(printf ' %s\n' "${tools[@]}")"

# conda-forge lacks the queue, which is one header. Debian's other headers must stay out of sight.
readonly queue=$prefix/include/concurrentqueue
[[ -e $queue ]] || cp -r /usr/include/concurrentqueue "$queue"

PATH=$prefix/bin:$PATH build_program conda -DCMAKE_CXX_COMPILER=x86_64-conda-linux-gnu-g++ \
  -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF \
  -DCMAKE_EXE_LINKER_FLAGS="-Wl,-rpath-link,$prefix/lib" # its linker looks only in its sysroot
python3 .ci/platforms/check_program.py build/release/cellstep "$PWD/build/conda/cellstep"

# The newest .NET SDK too. It gets a copy of the sources, to keep its output apart.
use_dotnet newest
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cp -r --parents CMakeLists.txt LICENSE runtime/{csharp,examples} tests/capi "$copy"
echo ".NET SDK $(dotnet --version)"
for project in runtime/examples/csharp_server tests/capi/csharp; do
  dotnet build "$copy/$project" "${dotnet_flags[@]}"
done
runtime/csharp/add_native.sh linux build/release "$copy/build/dotnet/native"
dotnet pack "$copy/runtime/csharp" "${dotnet_flags[@]}"
tests/install/check_nuget.sh build/release "$copy"/build/dotnet/package/release/Cellstep.*.nupkg

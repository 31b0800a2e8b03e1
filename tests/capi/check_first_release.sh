#!/usr/bin/env bash
# Checks that the C and C# programs of release 0.1.0 run on today's library, both as they were built
# then and when they are built again. check_dotnet.sh runs this, once it has built the binding.
# usage: check_first_release.sh BUILD_FOLDER
set -euo pipefail

export LD_LIBRARY_PATH=$1
readonly release=06d1746
if ! git cat-file -e "$release^{commit}" 2>/dev/null; then
  echo "dotnet: release 0.1.0 was NOT checked, because this copy lacks the history." >&2
  exit 0
fi
old=$(mktemp -d)
readonly old
trap 'rm -rf "$old"' EXIT
git archive "$release" CMakeLists.txt physics/include runtime/{include,csharp,examples} tests/capi |
  tar -x -C "$old"

for headers in "$old" .; do
  cc -std=c99 -Wall -Werror -I"$headers"/{runtime,physics}/include \
    "$old/runtime/examples/first_program.c" -L"$1" -lcellstep -o "$old/first_program"
  diff <("$old/first_program") <("$1/examples/first_program")
done

# The old tests compare their scene with the same one in C++, which has to be built again.
c++ -std=c++20 -I{runtime,physics}/include -I"$old/tests" "$old/tests/capi/print_scene.cpp" \
  -L"$1" -lcellstep -o "$old/print_scene"
readonly bin=$old/build/dotnet/bin/BindingTests/release

build_tests() {
  dotnet build "$old/tests/capi/csharp" --configuration Release --verbosity quiet \
    --disable-build-servers "$@"
}

run_tests() {
  dotnet "$bin/BindingTests.dll" "$1" "$("$old/print_scene")"
}

# The old binding on today's library. Its tests insist that the two have one version.
version=$(sed -nE 's/.*cellstep VERSION ([0-9.]+).*/\1/p' CMakeLists.txt)
build_tests -p:Version="$version"
grep -v '^#' "$old/tests/capi/sizes.txt" >"$old/sizes.txt"
run_tests "$old/sizes.txt"

# The old program on today's binding.
build_tests
cp build/dotnet/bin/Cellstep/release/Cellstep.dll "$bin"
run_tests build/dotnet/sizes.txt

# The old source on today's binding and analyzer.
rm -r "$old/runtime/csharp" "$old/build"
cp -r runtime/csharp "$old/runtime"
cp CMakeLists.txt "$old"
cp tests/capi/csharp/BindingTests.csproj "$old/tests/capi/csharp"
build_tests
run_tests build/dotnet/sizes.txt

#!/usr/bin/env bash
# Checks, builds, tests and packs the C# binding.
# usage: check_dotnet.sh BUILD_FOLDER
set -euo pipefail

build=$(cd "$1" && pwd)
readonly build
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
readonly out=build/dotnet
source .ci/common.sh
use_dotnet 8

run() {
  LD_LIBRARY_PATH=$build dotnet "$out/bin/$1/release/$1.dll" "${@:2}"
}

for folder in runtime/{csharp,examples/csharp{,_server}} tests/capi/{csharp,pose_benchmark}; do
  dotnet format whitespace "$folder" --folder --verify-no-changes
  dotnet build "$folder" "${dotnet_flags[@]}"
done

readonly dat=tests/dat/made-up-world
PYTHONPATH=runtime/csharp python3 tests/capi/c_sizes.py cc >"$out/sizes.txt"
run BindingTests "$out/sizes.txt" "$("$build/tests/print_scene")" \
  "$dat" "$("$build/examples/streaming" "$dat" 8C61)"
diff <("$build/examples/first_program") <(run FirstProgram)
run ThreadedServer | grep -E '^[1-9][0-9]* monsters reached their player, and [1-9][0-9]* were shot'
run PoseBenchmark

rm -rf "$out/package" "$out/native"
runtime/csharp/add_native.sh linux "$build" "$out/native"
dotnet pack runtime/csharp --no-build "${dotnet_flags[@]}"
python3 -m zipfile --list "$out"/package/release/Cellstep.*.nupkg | grep 'lib/net8.0/Cellstep.dll'
python3 -m zipfile --extract "$out"/package/release/Cellstep.*.nupkg "$out/package/unpacked"
cmp LICENSE "$out/package/unpacked/LICENSE"
grep '<license type="expression">MIT<' "$out/package/unpacked/Cellstep.nuspec"
tests/install/check_nuget.sh "$build" "$out"/package/release/Cellstep.*.nupkg

# The package's analyzer refuses the marked lines, and no others.
readonly misuse=tests/capi/csharp_misuse
diff <(grep -n '// refused$' "$misuse/Misuse.cs" | sed 's/:.*/ CELLSTEP001/') \
  <(dotnet build "$misuse" --force "${dotnet_flags[@]}" |
    sed -nE 's/.*Misuse.cs\(([0-9]+),.*: error (\w+):.*/\1 \2/p' | sort -nu)

tests/capi/check_first_release.sh "$build"

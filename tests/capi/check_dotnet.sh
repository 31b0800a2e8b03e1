#!/usr/bin/env bash
# Checks, builds, tests and packs the C# binding.
# usage: check_dotnet.sh BUILD_FOLDER
set -euo pipefail

build=$(cd "$1" && pwd)
readonly build
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
readonly out=build/dotnet
readonly sdk=${XDG_CACHE_HOME:-$HOME/.cache}/cellstep/dotnet-8

if ! command -v dotnet >/dev/null; then
  if [[ ! -x $sdk/lib/dotnet/dotnet ]]; then
    if ! command -v micromamba >/dev/null; then
      echo "dotnet: the C# binding was NOT checked. It needs the .NET 8 SDK, or micromamba." >&2
      exit 1
    fi
    micromamba create --yes --quiet --prefix "$sdk" --override-channels -c conda-forge dotnet-sdk=8
  fi
  export DOTNET_ROOT=$sdk/lib/dotnet PATH=$sdk/lib/dotnet:$PATH
fi
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=true DOTNET_GENERATE_ASPNET_CERTIFICATE=false
readonly quietly=(--configuration Release --verbosity quiet --disable-build-servers -warnaserror)

run() {
  LD_LIBRARY_PATH=$build dotnet "$out/bin/$1/release/$1.dll" "${@:2}"
}

for folder in runtime/{csharp,examples/csharp{,_server}} tests/capi/{csharp,pose_benchmark}; do
  dotnet format whitespace "$folder" --folder --verify-no-changes
  dotnet build "$folder" "${quietly[@]}"
done

readonly dat=tests/dat/made-up-world
PYTHONPATH=runtime/csharp python3 tests/capi/c_sizes.py cc >"$out/sizes.txt"
run BindingTests "$out/sizes.txt" "$("$build/tests/print_scene")" \
  "$dat" "$("$build/examples/streaming" "$dat" 8C61)"
diff <("$build/examples/first_program") <(run FirstProgram)
run ThreadedServer | grep -E '^[1-9][0-9]* monsters reached their player, and [1-9][0-9]* were shot'
run PoseBenchmark

rm -rf "$out/package"
dotnet pack runtime/csharp --no-build "${quietly[@]}"
python3 -m zipfile --list "$out"/package/release/Cellstep.*.nupkg | grep 'lib/net8.0/Cellstep.dll'
python3 -m zipfile --extract "$out"/package/release/Cellstep.*.nupkg "$out/package/unpacked"
cmp LICENSE "$out/package/unpacked/LICENSE"
grep '<license type="expression">MIT<' "$out/package/unpacked/Cellstep.nuspec"

# The package's analyzer refuses the marked lines, and no others.
readonly misuse=tests/capi/csharp_misuse
diff <(grep -n '// refused$' "$misuse/Misuse.cs" | sed 's/:.*/ CELLSTEP001/') \
  <(dotnet build "$misuse" --force "${quietly[@]}" |
    sed -nE 's/.*Misuse.cs\(([0-9]+),.*: error (\w+):.*/\1 \2/p' | sort -nu)

tests/capi/check_first_release.sh "$build"

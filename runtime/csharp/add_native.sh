#!/usr/bin/env bash
# Lays out one platform's native library for the NuGet package, with the libraries that it needs and
# their licences. Those come from Debian's packages.
# usage: add_native.sh linux|windows BUILD_FOLDER NATIVE_FOLDER
set -euo pipefail

readonly build=$2 native=$3
readonly compiled_in=(libabsl-dev libconcurrentqueue-dev)
readonly linked=(libtbb-dev libhwy-dev libmimalloc-dev libxxhash-dev libzstd-dev)

start_runtime() {
  folder=$native/runtimes/$1/native
  rm -rf "$folder"
  mkdir -p "$folder" "$native/licenses"
}

add_licenses() {
  for package in "$@"; do
    cp "/usr/share/doc/$package/copyright" "$native/licenses/${package%-dev}.txt"
  done
}

case $1 in
  linux)
    start_runtime linux-x64
    cp "$build/libcellstep.so" "$folder"
    # The C and C++ runtimes are left to the system, since .NET needs them too.
    ldd "$build/libcellstep.so" |
      awk '$2 == "=>" && $1 !~ /^lib(c|m|gcc_s|stdc\+\+)\.so/ { print $3 }' | xargs cp -t "$folder"
    # shellcheck disable=SC2016  # the loader expands it
    patchelf --set-rpath '$ORIGIN' "$folder/libcellstep.so"
    ;;
  windows)
    start_runtime win-x64
    cp "$build/libcellstep.dll" "$folder"
    add_licenses mingw-w64-common gcc-mingw-w64-base
    ;;
  *)
    echo "add_native.sh: '$1' is neither linux nor windows" >&2
    exit 2
    ;;
esac
add_licenses "${compiled_in[@]}" "${linked[@]}"
cp /usr/share/common-licenses/Apache-2.0 "$native/licenses/Apache-2.0.txt"  # which several refer to

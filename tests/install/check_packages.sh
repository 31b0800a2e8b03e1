#!/usr/bin/env bash
# Builds and runs the first program outside the checkout, in each way that a host can get cellstep.
# usage: check_packages.sh BUILD_FOLDER
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$(cd "$1" && pwd)
scratch=$(mktemp -d)
readonly root build scratch
readonly prefix=$scratch/unpacked/usr
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
  echo "packages: $*" >&2
  exit 1
}

# Runs a first program, which must print what the checkout's own does.
check_output() {
  diff <("$build/examples/first_program") <("${@:2}") || fail "$1 gives another answer"
  echo "the first program works $1"
}

check_loads_from() {
  [[ $(ldd "$2") == *"=> $1/"*libcellstep.so* ]] || fail "$2 does not load the library in $1"
}

# Builds the host project of the given name, with the given CMake arguments.
build_host() {
  cp -r "$root/tests/install/$1" .
  cp "$root"/runtime/examples/first_program.c{,pp} "$1"
  cmake -S "$1" -B "$1/build" -G Ninja --log-level=WARNING "${@:2}" >/dev/null
  cmake --build "$1/build"
}

check_program() {
  check_loads_from "$1" "$1/bin/cellstep"
  (cd / && "$1/bin/cellstep" run --workload field --objects 100 --ticks 5 >/dev/null)
  echo "$1/bin/cellstep runs from another folder"
}

check_license() {
  cmp "$root/LICENSE" "$1" || fail "$1 is not the licence"
}

cmake --install "$build" --prefix installed >/dev/null
mv installed moved
check_program "$scratch/moved"
check_license moved/share/doc/cellstep/LICENSE
python3 "$root/.ci/check_links.py" moved/share/doc/cellstep

cpack --config "$build/CPackConfig.cmake" -B deb >/dev/null
[[ $(dpkg-deb --field deb/cellstep_*.deb Depends) == *libtbb* ]] ||
  fail "the .deb does not name the libraries that it needs"
dpkg-deb --extract deb/cellstep_*.deb unpacked
check_program "$prefix"
check_license "$prefix/share/doc/cellstep/LICENSE"
check_license "$prefix/share/doc/cellstep/copyright"
python3 "$root/.ci/check_links.py" "$prefix/share/doc/cellstep"

# The library is stripped, and the other package has its source lines, under its build id.
dpkg-deb --extract deb/cellstep-dbgsym_*.ddeb symbols
library=$(find "$prefix" -name 'libcellstep.so.*' -type f)
[[ $(file "$library") == *", stripped"* ]] || fail "the .deb's library is not stripped"
id=$(readelf --notes "$library" | awk '/Build ID/ { print $3 }')
address=$(nm --dynamic "$library" | awk '/ cellstep_world_step@/ { print $1 }')
[[ $(addr2line -e "symbols/usr/lib/debug/.build-id/${id:0:2}/${id:2}.debug" "$address") == \
  */runtime/capi/*.cpp:[1-9]* ]] || fail "the symbols do not give cellstep_world_step's line"

build_host find_package -DCMAKE_PREFIX_PATH="$prefix"
check_loads_from "$prefix" find_package/build/first_program
check_output "from the .deb" find_package/build/first_program
build_host c_only -DCMAKE_PREFIX_PATH="$prefix"
check_output "in C, beside C++11" c_only/build/first_program

PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name cellstep.pc)")
export PKG_CONFIG_PATH
read -ra flags < <(pkg-config --cflags --libs cellstep)
for example in first_program streaming; do
  cp "$root/runtime/examples/$example.c" .
  cc -std=c99 -pedantic -Wall -Wextra -Werror "$example.c" "${flags[@]}" -o "${example}_c" \
    -Wl,-rpath,"$(pkg-config --variable=libdir cellstep)"
done
check_loads_from "$prefix" first_program_c
check_output "in C through pkg-config" ./first_program_c
readonly island=("$root/tests/dat/made-up-world" 8C61)
diff <("$build/examples/streaming" "${island[@]}") <(./streaming_c "${island[@]}") ||
  fail "streaming gives another answer in C"

# With no build type this is unoptimized, and so quick. It takes the last commit, not the work tree.
build_host fetch_content -DCELLSTEP_URL="file://$root" \
  -DCELLSTEP_COMMIT="$(git -C "$root" rev-parse HEAD)"
check_output "by FetchContent" fetch_content/build/first_program
extras=$(find fetch_content/build/_deps/cellstep-build -type f \( -executable -o -name '*.a' \) \
  ! -name 'libcellstep.so*')
[[ -z $extras ]] || fail "a subproject should build only the library, but built $extras"

#!/usr/bin/env bash
# Cross-builds libcellstep.dll and cellstep.exe into build/windows, with every dependency linked in.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source .ci/common.sh

readonly platforms=$PWD/.ci/platforms
readonly toolchain=$platforms/windows.cmake prefix=$cache/windows

# usage: build_dependency SOURCE_FOLDER CMAKE_ARGUMENT...
build_dependency() {
  echo "building $1 for Windows"
  cmake -S "$1" -B "$1/mingw" -G Ninja --toolchain "$toolchain" --install-prefix "$prefix" \
    -Wno-dev --no-warn-unused-cli --log-level=ERROR -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF \
    -DBUILD_TESTING=OFF -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O2 -DNDEBUG -w" \
    -DCMAKE_{C,CXX}_COMPILER_LAUNCHER=ccache "${@:2}" >/dev/null
  cmake --build "$1/mingw" --target install >"$1/mingw/log" || fail "$(<"$1/mingw/log")"
}

# Debian has only zlib for MinGW, so the others are built from its source packages.
build_dependencies() {
  mkdir sources include lib share
  cd sources
  private_apt amd64 update
  private_apt amd64 source onetbb highway mimalloc xxhash libzstd abseil fmtlib >/dev/null
  build_dependency onetbb-*/ -DTBB_{TEST,STRICT,ENABLE_IPO}=OFF -DTBBMALLOC_BUILD=OFF \
    -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON
  build_dependency highway-*/ -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF
  build_dependency mimalloc-*/ -DMI_OVERRIDE=OFF -DMI_BUILD_{SHARED,OBJECT,TESTS}=OFF \
    -DMI_INSTALL_TOPLEVEL=ON
  build_dependency xxhash-*/cmake_unofficial -DXXHASH_BUILD_XXHSUM=OFF
  build_dependency libzstd-*/build/cmake -DZSTD_BUILD_{PROGRAMS,SHARED}=OFF \
    -DZSTD_{LEGACY,MULTITHREAD}_SUPPORT=OFF
  build_dependency fmtlib-*/ -DFMT_{TEST,DOC}=OFF

  # Abseil installs only when all of it is built, which takes minutes, and two files are needed.
  x86_64-w64-mingw32-g++-posix -std=c++20 -O2 -DNDEBUG -I abseil-*/ -c \
    abseil-*/absl/{numeric/int128,base/internal/throw_delegate}.cc
  x86_64-w64-mingw32-ar rcs ../lib/libabsl.a int128.o throw_delegate.o
  cp -r abseil-*/absl ../include
  cp "$platforms/absl-config.cmake" ..

  private_apt amd64 download libz-mingw-w64-dev libcli11-dev rapidjson-dev libconcurrentqueue-dev
  for package in *.deb; do dpkg-deb --extract "$package" .; done
  cp -r usr/include usr/x86_64-w64-mingw32/include usr/share ..
  cp usr/x86_64-w64-mingw32/lib/libz.a ../lib
  rm -rf "$prefix/sources"
}

./dev install g++-mingw-w64-x86-64-posix dpkg-dev
fill_once "$prefix" build_dependencies
build_program windows --toolchain "$toolchain" -DCMAKE_FIND_ROOT_PATH="$prefix" \
  -DCMAKE_PREFIX_PATH="$prefix"

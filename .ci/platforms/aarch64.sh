#!/usr/bin/env bash
# Cross-builds the library and the program into build/aarch64, and checks them under qemu.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source .ci/common.sh

readonly root=$cache/aarch64
readonly libraries=$root/usr/lib/aarch64-linux-gnu

unpack_dependencies() {
  private_apt arm64 update
  private_apt arm64 download libtbb-dev libtbb12 libtbbmalloc2 libtbbbind-2-5 libhwy-dev libhwy1 \
    libmimalloc-dev libmimalloc2.0 libabsl-dev libabsl20220623 libxxhash-dev libxxhash0 \
    libzstd-dev libzstd1 libfmt-dev libfmt9 zlib1g-dev zlib1g libcli11-dev rapidjson-dev \
    libconcurrentqueue-dev
  for package in *.deb; do dpkg-deb --extract "$package" .; done
  cp -a lib/aarch64-linux-gnu/libz.so.1* "$libraries"
  ln -sf libz.so.1 "$libraries/libz.so"  # the package's link is absolute
}

./dev install g++-aarch64-linux-gnu qemu-user
fill_once "$root" unpack_dependencies
# No sanitizer runs here, so it is the stack protector that finds an array too short for SVE.
build_program aarch64 --toolchain "$PWD/.ci/platforms/aarch64.cmake" \
  -DCMAKE_FIND_ROOT_PATH="$root" -DCMAKE_CXX_FLAGS="-fstack-protector-strong -Wno-psabi"

# NEON alone, and then SVE with vectors of 128, 256 and 512 bits.
for cpu in neoverse-n1 max,pauth=off,sve{128,256,512}=on; do
  echo "on $cpu"
  python3 .ci/platforms/check_program.py build/release/cellstep qemu-aarch64 -cpu "$cpu" \
    -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH="$libraries" "$PWD/build/aarch64/cellstep"
done

#!/usr/bin/env bash
# Runs the README's two commands on a fresh Debian 13, in a chroot. That needs root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source .ci/common.sh

readonly system=$cache/debian13

install_system() {
  debootstrap --variant=minbase trixie . "$(apt_mirror)" >/dev/null
}

((EUID == 0)) || fail "the debian13 stage needs root"
./dev install debootstrap
fill_once "$system" install_system
mkdir -p "$system/src"
find "$system/src" -mindepth 1 -maxdepth 1 ! -name build -exec rm -rf {} +
git ls-files -z | xargs -0 cp --parents --preserve=mode,timestamps -t "$system/src"

# The mounts are private, and end with the command.
unshare --mount bash -euc "
  mount -t proc proc '$system/proc'
  mount --rbind /dev '$system/dev'
  env -i HOME=/root PATH=/usr/sbin:/usr/bin chroot '$system' \
    bash -c 'cd /src && ./dev run --objects 1000 && ./dev test'"

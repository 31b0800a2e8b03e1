# shellcheck shell=bash
# What the checks' scripts share. They run from the top of the checkout.

# Dependencies are kept outside the checkout, so that every checkout shares them and ccache's hits.
readonly cache=${XDG_CACHE_HOME:-$HOME/.cache}/cellstep
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

fail() {
  echo "ci: $*" >&2
  exit 1
}

# Makes an environment of conda-forge's packages, unless it is there.
# usage: conda_environment FOLDER MICROMAMBA_ARGUMENT...
conda_environment() {
  ! compgen -G "$1/conda-meta/*.json" >/dev/null || return 0
  command -v micromamba >/dev/null || fail "this needs micromamba, to get ${*:2}"
  micromamba create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${@:2}"
}

# shellcheck disable=SC2034  # for the scripts that read this one
readonly dotnet_flags=(--configuration Release --verbosity quiet --disable-build-servers -warnaserror)

# Makes `dotnet` the SDK of the given major version, or the newest, from conda-forge if need be.
use_dotnet() {
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
  export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=true DOTNET_GENERATE_ASPNET_CERTIFICATE=false
  [[ $(dotnet --version 2>/dev/null) != "$1".* ]] || return 0
  conda_environment "$cache/dotnet-$1" "dotnet-sdk=${1/newest/*}"
  export DOTNET_ROOT=$cache/dotnet-$1/lib/dotnet
  PATH=$DOTNET_ROOT:$PATH
}

# Prints where this system gets Debian's packages.
apt_mirror() {
  # shellcheck disable=SC2016  # apt expands it
  apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Release: bookworm' \
    'Component: main' | sed -n 1p | grep . ||
    fail "this needs Debian 12 (bookworm) among apt's sources"
}

# Runs apt-get on Debian 12's packages for the given architecture, from this system's own mirror.
# Its database is in the cache, so the system's stays as it is.
# usage: private_apt ARCHITECTURE ARGUMENT...
private_apt() {
  local folder=$cache/apt-$1 mirror
  mirror=$(apt_mirror)
  mkdir -p "$folder"/{lists/partial,archives/partial,none}
  touch "$folder/status"
  printf "%s [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] %s bookworm main\n" \
    deb "$mirror" deb-src "$mirror" >"$folder/sources.list"
  apt-get -qq -o Dir::State="$folder" -o Dir::State::status="$folder/status" \
    -o Dir::Cache="$folder" -o Dir::Etc::sourcelist="$folder/sources.list" \
    -o Dir::Etc::sourceparts="$folder/none" -o APT::Architecture="$1" -o APT::Architectures="$1" \
    -o Acquire::Languages=none -o APT::Sandbox::User="$(id -un)" "${@:2}"
}

# Runs a function in an empty folder of the cache, unless the same function has finished there.
# usage: fill_once FOLDER FUNCTION
fill_once() {
  local recipe
  recipe=$(declare -f "$2")
  [[ ! -f $1/recipe || $(<"$1/recipe") != "$recipe" ]] || return 0
  rm -rf "$1"
  mkdir -p "$1"
  (cd "$1" || exit; "$2")
  echo "$recipe" >"$1/recipe"
}

# Builds the library and the program in build/NAME.
# usage: build_program NAME CMAKE_ARGUMENT...
build_program() {
  cmake --preset release -B "build/$1" --log-level=WARNING -DCELLSTEP_TESTS=OFF \
    -DCELLSTEP_BENCH=OFF -DCELLSTEP_WERROR="${CELLSTEP_WERROR:-OFF}" "${@:2}" >/dev/null
  cmake --build "build/$1" --target cellstep_cli
}

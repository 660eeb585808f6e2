# shellcheck shell=bash disable=SC2034 # ./dev reads the lists.
# What ./dev needs, by Debian's names, and how it gets it.

libraries=(g++ cmake ninja-build libboost-dev rapidjson-dev libhwy-dev libxxhash-dev libyaml-dev)
# llvm has the symbolizer for their reports.
sanitizers=(clang libclang-rt-dev llvm)
everything=("${libraries[@]}" pkg-config libimgui-dev libstb-dev graphviz libsdl2-dev
  fonts-liberation2 libcli11-dev catch2 libbenchmark-dev libtbb-dev libtinygltf-dev libglm-dev libassimp-dev)

# require PACKAGE...: installs those that are missing. Without apt it names them, and the build goes on.
require() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu, so nothing is installed. You need your system's equivalents of: $*"
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "dev: packages are missing and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      exit 1
    fi
    as_root=(sudo)
  fi
  echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq || echo "dev: apt-get update failed; trying the package lists at hand" >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# conda_environment NAME PACKAGE...: makes build-conda/NAME from conda-forge, unless it is there with those packages.
conda_environment() {
  local prefix=$PWD/build-conda/$1
  shift
  [[ ! -f $prefix/packages || $(<"$prefix/packages") != "$*" ]] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "dev: this needs micromamba on the PATH, to fetch from conda-forge: $*" >&2
    return 1
  fi
  echo "Installing from conda-forge into $prefix: $*"
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" &&
    echo "$*" >"$prefix/packages"
}

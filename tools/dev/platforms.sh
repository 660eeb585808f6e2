# shellcheck shell=bash disable=SC2154 # packages.sh sets the lists.
# Builds test/platforms with the preset of each platform, and runs it there.

all_platforms=(gcc-debug gcc-release clang-debug clang-release libcxx aarch64 windows wasm)

prepare_platform() {
  case $1 in
    gcc-debug | gcc-release) ;;
    clang-debug | clang-release) require clang ;;
    libcxx) require "${everything[@]}" clang-19 libc++-19-dev libc++abi-19-dev ;;
    aarch64) require g++-aarch64-linux-gnu qemu-user ;;
    windows) require g++-mingw-w64-x86-64-posix wine wine64 ;;
    # Debian 12's Emscripten has libc++ 13, which lacks <memory_resource> and <coroutine>.
    wasm) conda_environment emscripten emscripten ;;
    *)
      echo "dev: there is no platform '$1'. Choose from: ${all_platforms[*]}" >&2
      return 1
      ;;
  esac
}

check_platform() (
  if [[ $1 == wasm ]]; then
    export CONDA_PREFIX=$PWD/build-conda/emscripten
    export PATH=$CONDA_PREFIX/bin:$PATH
  fi
  export WINEPREFIX=$PWD/build-windows/wine WINEDEBUG=-all
  # One at a time, since two first runs of Wine would both set up its folder.
  build "$1" && ctest --test-dir "build-$1" --parallel 1 --verbose --no-tests=error
)

# check_platforms [NAME...]: goes on past a failure, and ends with a line for each.
check_platforms() {
  (($# > 0)) || set -- "${all_platforms[@]}"
  require "${libraries[@]}" libcli11-dev
  build host
  local platform status=0 summary=()
  for platform in "$@"; do
    if prepare_platform "$platform" && check_platform "$platform"; then
      summary+=("$platform: agrees")
    else
      summary+=("$platform: FAILED")
      status=1
    fi
  done
  printf '%s\n' "${summary[@]}"
  return "$status"
}

#!/usr/bin/env bash
# check.sh WAY CHECKOUT BUILD: consumes flinch in one way, in a scratch folder with a space in its name.
set -euo pipefail
way=$1 checkout=$2 build=$3
scratch=$(mktemp -d "${TMPDIR:-/tmp}/flinch packaging.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp -R "$checkout/test/packaging/consumer" game

fail() {
  echo "$way: $1" >&2
  exit 1
}

# play FOLDER OPTION...: builds the game as engines do, with no exceptions or RTTI, and runs it.
play() {
  local folder=$1
  shift
  cmake -S game -B "$folder" -G Ninja -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_UNITY_BUILD=ON \
    -DCMAKE_CXX_FLAGS="-fno-exceptions -fno-rtti" "$@"
  cmake --build "$folder"
  ctest --test-dir "$folder" --output-on-failure --no-tests=error

  local commands
  commands=$(grep '"command".*uses_core' "$folder/compile_commands.json")
  if grep -Eo ' -[DWOfgm][^ ]*' <<<"$commands" | grep -Ev -- '-fno-(exceptions|rtti)|-DBOOST_ALL_NO_LIB'; then
    fail "the flags above leaked into the game"
  fi
}

# built_only FOLDER LIBRARY...: of flinch, it has those files and no program.
built_only() {
  local made
  made=$(find "$1" -name '*-src' -prune -o -type f \( -name 'libflinch*' -o -path '*flinch*' -executable \) \
    -printf '%f\n' | sed 's/\.so.*/.so/' | LC_ALL=C sort | xargs)
  [[ $made == "${*:2}" ]] || fail "it built '$made', not '${*:2}'"
}

# edits FOLDER: the game in that folder follows each edit to a file that its baked door uses.
edits() {
  local parts=game/parts
  [[ $("$1/uses_runtime") == 4 ]] || fail "the baked door does not open in 4 ticks"
  sed -i 's/"speed": 1/"speed": 2/' $parts/hinge.flinch.json
  cmake --build "$1"
  [[ $("$1/uses_runtime") == 2 ]] || fail "an included file was not baked again"
  sed -i 's/400/1200/' $parts/swing.json
  cmake --build "$1"
  [[ $("$1/uses_runtime") == 6 ]] || fail "a clip file was not baked again"
  sed -i 's/"when": "push"/"when": "psuh"/' $parts/hinge.flinch.json
  if cmake --build "$1" >mistake 2>&1; then fail "a mistake did not fail the build"; fi
  grep "hinge.flinch.json:6:48: error: unknown parameter 'psuh'" mistake
  cp "$checkout/test/packaging/consumer/parts"/* $parts
}

copy_library_sources() {
  mkdir "$1"
  cp -R "$checkout"/{CHANGELOG.md,CMakeLists.txt,LICENSE,cmake,include,lib,tools} "$1"
}

without() {
  printf -- '-DCMAKE_DISABLE_FIND_PACKAGE_%s=ON\n' "$@"
}
mapfile -t boost_only < <(without RapidJSON hwy xxHash LibYAML Assimp ImGui SDL2 CLI11 Catch2 benchmark TBB PkgConfig)

case $way in
  installed)
    cmake --install "$build" --prefix "$scratch/first"
    mv first moved
    if grep -rlF -e "$checkout" -e "$scratch" --include='*.cmake' moved; then fail "the package has absolute paths"; fi
    play all -DWAY=package -DCMAKE_PREFIX_PATH="$scratch/moved" "-DPARTS=io;crowd;unity;ui"
    play core -DWAY=package -DCMAKE_PREFIX_PATH="$scratch/moved" "${boost_only[@]}"
    edits core
    if cmake -S game -B refused -G Ninja -DWAY=package -DCMAKE_PREFIX_PATH="$scratch/moved" -DPARTS=crowd \
      "${boost_only[@]}" >refusal 2>&1; then
      fail "the crowd was found without Highway"
    fi
    grep 'crowd needs hwy' refusal
    ;;
  archive)
    cpack --config "$build/CPackConfig.cmake" -B "$scratch"
    tar -xf flinch-*.tar.gz
    mv flinch-*/ moved
    moved/bin/flinch run "$checkout"/test/stored/format_1/guard.{flinch.json,script} |
      diff - "$checkout/test/stored/format_1/guard.trace"
    moved/bin/demo_platformer --headless --replay moved/share/flinch/demo/replays/level_1.replay --screenshot frame.png
    [[ -s frame.png ]] || fail "the demo took no screenshot"
    # The checkout is still there, so show that the demo is reading the archive's data.
    echo broken >moved/share/flinch/demo/behaviours/hero.flinch.json
    if moved/bin/demo_platformer --headless --replay moved/share/flinch/demo/replays/level_1.replay 2>/dev/null; then
      fail "the demo took its data from elsewhere"
    fi
    ;;
  subdirectory)
    copy_library_sources flinch
    play static -DWAY=subdirectory -DFLINCH_FOLDER="$scratch/flinch" -DFLINCH_STRICT=ON "${boost_only[@]}" \
      -DFLINCH_PROGRAM="$build/bin/flinch"
    built_only static libflinch.a libflinch_runtime.a
    grep -x 'CMAKE_BUILD_TYPE:STRING=' static/CMakeCache.txt || fail "it set the game's build type"
    cmake --install static --prefix "$scratch/prefix"
    [[ ! -e prefix ]] || fail "it installed itself with the game"
    ;;
  fetched)
    copy_library_sources flinch
    git -C flinch init --quiet --initial-branch=main
    git -C flinch add .
    git -C flinch -c user.name=test -c user.email= -c commit.gpgsign=false commit --quiet --message=Copy
    play shared -DWAY=fetch -DFLINCH_URL="file://$scratch/flinch" -DBUILD_SHARED_LIBS=ON -DFLINCH_STRICT=ON \
      -DFLINCH_CLI=ON -DFLINCH_CROWD=ON -DFLINCH_INSTALL=ON "-DPARTS=io;crowd"
    built_only shared flinch libflinch.so libflinch_crowd.so libflinch_io.so libflinch_runtime.so
    edits shared
    cmake --install shared --prefix "$scratch/first"
    rm -rf shared
    mv first moved
    play relocated -DWAY=package -DCMAKE_PREFIX_PATH="$scratch/moved" "-DPARTS=io;crowd"
    ;;
  *) fail "there is no such way" ;;
esac

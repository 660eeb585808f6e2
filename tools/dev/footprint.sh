#!/usr/bin/env bash
# What the core costs a game: the main header's compile time, and the code that it adds to a program.
set -euo pipefail
compiler=${CXX:-g++}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The processor time, in milliseconds, of a file that only includes the header.
include_time() {
  local TIMEFORMAT='%3U %3S' user system
  read -r user system < <({ time "$compiler" -std=c++20 -Iinclude -c -o /dev/null -x c++ - <<<"#include <$1>"; } 2>&1)
  echo $((10#${user//[.,]/} + 10#${system//[.,]/}))
}

# The best of five, taken in turns so that both meet the same noise.
ours=999999 theirs=999999
for _ in 1 2 3 4 5; do
  took=$(include_time flinch/flinch.hpp)
  ours=$((took < ours ? took : ours))
  took=$(include_time boost/signals2.hpp)
  theirs=$((took < theirs ? took : theirs))
done
echo "Including flinch/flinch.hpp takes $ours ms: $((100 * ours / theirs))% of the $theirs ms of boost/signals2.hpp"

# The bytes of code and data in a program made of the given sources and libraries.
program_size() {
  "$compiler" -std=c++20 -DNDEBUG -Iinclude -Wl,--gc-sections -o "$scratch/program" "$@"
  size "$scratch/program" | awk 'NR == 2 { print $1 + $2 }'
}

echo 'int main() {}' >"$scratch/empty.cpp"
empty=$(program_size "$scratch/empty.cpp")

# report FOLDER FLAG...: the core as built there, in a game that is built with the flags.
report() {
  local core=$1/lib/libflinch.a typical whole
  typical=$(program_size "${@:2}" test/packaging/consumer/core.cpp "$core")
  whole=$(program_size "$scratch/empty.cpp" -Wl,--no-gc-sections,--whole-archive "$core" -Wl,--no-whole-archive)
  echo "From $1/, the core adds $(((typical - empty) / 1024)) KiB to a program that builds and ticks a controller;" \
    "all of it is $(((whole - empty) / 1024)) KiB"
}

report build -O2
report build-small -Os -fno-exceptions -fno-rtti

if ((2 * ours >= theirs)); then
  echo "The main header must take under half the time of Signals2" >&2
  exit 1
fi

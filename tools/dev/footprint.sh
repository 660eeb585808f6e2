#!/usr/bin/env bash
# What the core costs a game: the main header's compile time, and what a baked definition adds to a program.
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

# The best of fifteen, taken in turns so that both meet the same noise.
ours=999999 theirs=999999
for _ in {1..15}; do
  took=$(include_time flinch/flinch.hpp)
  ours=$((took < ours ? took : ours))
  took=$(include_time boost/signals2.hpp)
  theirs=$((took < theirs ? took : theirs))
done

# The bytes of code and data in a program made of the given sources and libraries.
program_size() {
  "$compiler" -std=c++20 -DNDEBUG -Iinclude -Wl,--gc-sections -o "$scratch/program" "$@"
  size "$scratch/program" | awk 'NR == 2 { print $1 + $2 }'
}

echo 'int main() {}' >"$scratch/empty.cpp"
empty=$(program_size "$scratch/empty.cpp")

status=0
# limit WHAT FIGURE MOST UNIT
limit() {
  local verdict=''
  (($2 <= $3)) || verdict=': TOO MUCH' status=1
  echo "$1: $2 $4, of at most $3$verdict"
}

limit "Including flinch/flinch.hpp, in $ours ms against $theirs for Signals2" $((100 * ours / theirs)) 49 percent

# report FOLDER MOST FLAG...: with flinch as it is built there, and the games built with the flags.
report() {
  local example=docs/examples/baked libraries=$1/lib baked knight whole
  baked=$(program_size "${@:3}" -I"$scratch" $example/main.cpp "$scratch/hero.flinch.cpp" "$libraries/libflinch_runtime.a")
  knight=$(program_size "${@:3}" -I"$scratch" test/baking/{whole_game/main,knight}.cpp \
    "$scratch/knight.flinch.cpp" "$libraries/libflinch_runtime.a")
  whole=$(program_size "${@:3}" test/packaging/consumer/core.cpp "$libraries"/libflinch{,_runtime}.a)
  limit "From $1/, a baked hero that ticks, plays and rolls back" $(((baked - empty + 1023) / 1024)) "$2" KiB
  echo "From $1/, a baked knight that uses most of the runtime: $(((knight - empty + 1023) / 1024)) KiB"
  echo "From $1/, a game that builds its controller at run time: $(((whole - empty + 1023) / 1024)) KiB"
}

build/bin/flinch bake docs/examples/baked/hero.flinch.json -o "$scratch/hero.flinch.cpp"
build/bin/flinch bake test/baking/files/knight.flinch.json -o "$scratch/knight.flinch.cpp"
report build 128 -O2
report build-small 64 -Os -fno-exceptions -fno-rtti -fno-asynchronous-unwind-tables

strip -o "$scratch/example" build/bin/example_baked
limit "build/bin/example_baked, stripped" $(($(wc -c <"$scratch/example") / 1024)) 149 KiB
exit "$status"

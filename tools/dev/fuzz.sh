#!/usr/bin/env bash
# fuzz.sh [SECONDS [NAME...]]: runs each fuzz target until it has had that much processor time, or fails.
# What it learns stays in build-fuzz/corpus/, and an input that fails goes to build-fuzz/failures/.
set -euo pipefail
seconds=${1:-300}
targets=("${@:2}")
((${#targets[@]} > 0)) || targets=(conditions definitions scripts snapshots crowds unity clips)
export UBSAN_OPTIONS=print_stacktrace=1 TIMEFORMAT='%0U %0S'

fuzz() {
  local corpus=build-fuzz/corpus/$1 log=build-fuzz/$1.log used=0 runs=0 pattern times
  mkdir -p "$corpus" build-fuzz/failures
  while read -r target pattern; do
    # shellcheck disable=SC2086 # The pattern is a glob.
    [[ $target != "$1" ]] || cp --parents $pattern "$corpus"
  done <test/fuzz/seeds.txt

  # libFuzzer's limit is on the wall clock, so on a busy machine it takes several rounds.
  while ((used < seconds)); do
    if ! times=$({ time build-fuzz/bin/flinch_fuzz "--target=$1" "$corpus" -dict=test/fuzz/words.dict \
      "-max_total_time=$((seconds - used))" -max_len=16384 -timeout=25 -print_final_stats=1 \
      "-artifact_prefix=build-fuzz/failures/$1-" >"$log" 2>&1; } 2>&1); then
      tail -n 60 "$log"
      echo "$1: FAILED; see $log"
      return 1
    fi
    used=$((used + ${times/ /+}))
    runs=$((runs + $(sed -n 's/^stat::number_of_executed_units: *//p' "$log")))
  done
  echo "$1: no failure in $runs inputs and $used s of processor time"
}

status=0
for name in "${targets[@]}"; do fuzz "$name" || status=1; done
exit "$status"

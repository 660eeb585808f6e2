#!/usr/bin/env bash
# layers.sh: a file in lib/ includes private headers only from its own folder and from those listed for it here.
# docs/architecture.md has the same order.
set -euo pipefail

declare -A may_include=(
  [base]=''
  [program]='base'
  [runtime]='base program'
  [crowd]='base program runtime'
  [persist]='base program runtime'
  [persist/crowd]='base program runtime crowd persist'
  [link]='base program runtime persist'
  [debug]='base program runtime'
  [offline]='base program runtime persist link debug offline/lower'
  [offline/lower]='base program link offline'
  [io]='base program offline'
  [import]='base offline io'
  [editor]='base offline'
)

# The longest listed folder that a path lies in.
layer_of() {
  local path=$1
  while [[ $path == */* ]]; do
    path=${path%/*}
    [[ ! -v may_include[$path] ]] || break
  done
  echo "$path"
}

checked=0 wrong=0
while IFS=: read -r file line included; do
  from=$(layer_of "${file#lib/}")
  to=$(layer_of "$included")
  checked=$((checked + 1))
  if [[ ! -v may_include[$from] ]]; then
    echo "$file: lib/$from is not listed in $0"
  elif [[ $to != "$from" && " ${may_include[$from]} " != *" $to "* ]]; then
    echo "$file:$line: lib/$from must not include $included"
  else
    continue
  fi
  wrong=$((wrong + 1))
done < <(grep -rn '^#include "' lib | sed -E 's/#include "([^"]*)".*/\1/' | grep -v ':flinch/')
echo "$checked includes checked, and $wrong point the wrong way"
((checked > 0 && wrong == 0))

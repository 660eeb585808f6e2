#!/usr/bin/env bash
# headers.sh COMPILER "FOLDER;...": each public header compiles alone, with no exceptions, RTTI or warnings.
set -euo pipefail

flags=(-std=c++20 -fsyntax-only -fno-exceptions -fno-rtti -Iinclude -Wall -Wextra -Wpedantic -Wshadow -Wconversion
  -Wsign-conversion -Wold-style-cast -Wnon-virtual-dtor -Woverloaded-virtual -Wcast-qual -Wundef -Werror)
IFS=';' read -ra folders <<<"$2"
for folder in "${folders[@]}"; do
  # Others' warnings are not ours. Naming one of the compiler's own folders would change their order.
  [[ -z $folder || $folder == /usr/include || -d $folder/flinch ]] || flags+=(-isystem "$folder")
done

passed=0 failed=0
while IFS= read -r header; do
  if "$1" "${flags[@]}" -x c++ - <<<"#include <$header>"; then
    passed=$((passed + 1))
  else
    echo "$header does not compile alone"
    failed=$((failed + 1))
  fi
done < <(find include -name '*.hpp' -printf '%P\n' | sort)
echo "$passed headers compile alone and $failed do not"
((passed > 0 && failed == 0))

#!/usr/bin/env bash
# headers.sh COMPILER "FOLDER;...": each public header compiles alone, with no exceptions, RTTI or warnings,
# and has what only GCC and Clang know inside an #if that asks for them.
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

# shellcheck disable=SC2016 # These are awk's.
unguarded=$(find include -name '*.hpp' -exec awk '
  /^#if/ { guards[++depth] = /__GNUC__|__clang__|__ELF__/ }
  /^#else/ { guards[depth] = 0 }
  /^#endif/ { guards[depth--] = 0 }
  /gnu::|clang::|__attribute|__builtin|pragma (GCC|clang)/ && !guards[depth] { print FILENAME ":" FNR ": " $0 }' {} +)
[[ -z $unguarded ]] || printf 'These need a guard:\n%s\n' "$unguarded"
[[ -z $unguarded ]] && ((passed > 0 && failed == 0))

#!/usr/bin/env bash
# lint.sh [FILE...]: checks the files, or all of them, with the compile commands in build-lint/.
set -euo pipefail

# Versions differ in layout and in findings. 14 is the project's.
format=$(command -v clang-format-14 || command -v clang-format)
tidy=$(command -v clang-tidy-14 || command -v clang-tidy)

files=("$@")
if (($# == 0)); then
  mapfile -d '' files < <(git ls-files -z --cached --others --exclude-standard '*.[ch]pp' '*.inl' '*.sh' dev .ci/run)
  ((${#files[@]} > 0)) || exit 1
fi

code=() units=() scripts=()
for file in "${files[@]}"; do
  case $file in
    # Only ./dev latest has EnTT, for clang-tidy to read.
    *.hpp | *.inl | docs/examples/entt/*) code+=("$file") ;;
    *.cpp) code+=("$file") units+=("$file") ;;
    *) scripts+=("$file") ;;
  esac
done

status=0
if ((${#scripts[@]} > 0)); then
  echo "shellcheck: ${#scripts[@]} files"
  shellcheck --external-sources "${scripts[@]}" || status=1
fi
if ((${#code[@]} > 0)); then
  echo "clang-format: ${#code[@]} files"
  "$format" --dry-run --Werror "${code[@]}" || status=1
fi
if ((${#units[@]} > 0)); then
  # Most sources are compiled a folder at a time, so that their headers are read once, and are checked that way.
  mapfile -t grouped < <(sed -n 's/^ *"file": "\(.*\/Unity\/.*\)",\?$/\1/p' build-lint/compile_commands.json)
  if (($# > 0)); then
    mapfile -t grouped < <(grep -lxFf <(printf '#include "%s"\n' "${units[@]/#/$PWD/}") "${grouped[@]}")
  fi
  mapfile -t units < <(printf '%s\n' "${units[@]}" |
    grep -vxFf <(sed -n "s|^#include \"$PWD/\(.*\)\"|\1|p" /dev/null "${grouped[@]}"))
  units=("${grouped[@]}" "${units[@]}")
fi
if ((${#units[@]} > 0)); then
  echo "clang-tidy: ${#units[@]} files, and the headers they include"
  printf '%s\0' "${units[@]}" |
    xargs -0 -n 1 -P "${CMAKE_BUILD_PARALLEL_LEVEL:-1}" "$tidy" -p build-lint --config-file=.clang-tidy --quiet 2>&1 |
    sed -E '/^[0-9]+ warnings? generated\.$/d' || status=1
fi
exit "$status"

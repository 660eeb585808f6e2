#!/usr/bin/env bash
# symbols.sh LIBRARY...: none prints, exits, reads a clock, draws on chance, starts a thread, reads the
# environment or has writable globals. It reads their symbol tables. docs/building.md gives the exceptions.
set -euo pipefail

prints='stdout|stderr|(__)?v?printf(_chk)?|puts|putchar|perror|syslog|std::w?(cout|cerr|clog)'
exits='_?exit|_Exit|quick_exit|abort|raise|kill'
clocks='time|clock|clock_gettime|gettimeofday|timespec_get|std::chrono::.*::now\(\)'
others='s?rand(om)?|std::random_device::.*|pthread_create|std::thread::.*|getenv|setlocale'

# Constants that are built on first use, and so lie among the writable data.
constants='flinch::Json::.*::null|boost::detail::.*crc.*::table'

# The failure handler, and the count that tells one definition's handles from another's.
variables='flinch::(detail::)?\(anonymous namespace\)::(failure_handler|family_count)$'

# What the default failure handler uses. A shared library no longer says which of its files that is.
failing='(:failure\.cpp\.o|/libflinch_runtime\.so[.0-9]*): +U (stderr|abort)$'

status=0
for library in "$@"; do
  imports=$(nm --undefined-only --demangle --print-file-name "$library" | sed 's/@.*//' | grep -Ev "$failing" |
    sed -E 's/^.*: +[Uvw] //' || true)
  if [[ -z $imports ]]; then
    echo "$library has no symbols to read"
    status=1
  elif grep -Ex "$prints|$exits|$clocks|$others" <<<"$imports" | sort -u; then
    echo "$library must not use the above"
    status=1
  fi

  # Names with a dot, and those that start with an underscore, are the compiler's.
  if objdump --syms --demangle "$library" | grep -E ' O \.t?(data|bss)' |
    grep -Ev '\.data\.rel\.ro|DW\.ref|\s(_|completed\.)|std::__ioinit' | grep -Ev "$constants|$variables"; then
    echo "$library must not have the writable globals above"
    status=1
  fi
done
exit "$status"

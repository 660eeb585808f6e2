#!/usr/bin/env bash
# symbols.sh LIBRARY...: none prints, exits, reads a clock, draws on chance, starts a thread, reads the
# environment or has writable globals. It reads their symbol tables.
set -euo pipefail

prints='stdout|stderr|(__)?v?printf(_chk)?|puts|putchar|perror|syslog|std::w?(cout|cerr|clog)'
exits='_?exit|_Exit|quick_exit|abort|raise|kill'
clocks='time|clock|clock_gettime|gettimeofday|timespec_get|std::chrono::.*::now\(\)'
others='s?rand(om)?|std::random_device::.*|pthread_create|std::thread::.*|getenv|setlocale'

# Constants that are built on first use, and so lie among the writable data.
constants='flinch::Json::.*::null|boost::detail::.*crc.*::table'

status=0
for library in "$@"; do
  imports=$(nm --undefined-only --demangle --just-symbols "$library" | sed 's/@.*//')
  if [[ -z $imports ]]; then
    echo "$library has no symbols to read"
    status=1
  elif grep -Ex "$prints|$exits|$clocks|$others" <<<"$imports" | sort -u; then
    echo "$library must not use the above"
    status=1
  fi

  # Names with a dot, and those that start with an underscore, are the compiler's.
  if objdump --syms --demangle "$library" | grep -E ' O \.t?(data|bss)' |
    grep -Ev '\.data\.rel\.ro|DW\.ref|\s(_|completed\.)|std::__ioinit' | grep -Ev "$constants"; then
    echo "$library must not have the writable globals above"
    status=1
  fi
done
exit "$status"

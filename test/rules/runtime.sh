#!/usr/bin/env bash
# runtime.sh LIBRARY EXAMPLE BUILD: flinch::runtime needs no other part of flinch, and has nothing of the parser, the
# JSON reader or the compiler. In the build whose size the manual gives, the baked example has not grown.
set -euo pipefail
library=$1 example=$2
most_kib=149

symbols() {
  nm --demangle "$1" "$library" | sed -nE 's/^[0-9a-f ]+ [A-Za-z] (.*flinch::.*)/\1/p' | LC_ALL=C sort -u
}
defined=$(symbols --defined-only)
if ! grep -q '^flinch::detail::tick(' <<<"$defined"; then
  echo "$library has no symbols to read"
  exit 1
fi
if LC_ALL=C comm -13 <(echo "$defined") <(symbols --undefined-only) | grep .; then
  echo "$library needs the above from another library"
  exit 1
fi
if grep -E 'rapidjson::|flinch::(io::|expand\(|syntax::parse_|detail::(Compilation|ModelBuilder|compile\())' <<<"$defined"; then
  echo "$library must not have the above"
  exit 1
fi

[[ $3 == GNU-12.*-x86_64-Release ]] || exit 0
stripped=$(mktemp)
trap 'rm -f "$stripped"' EXIT
strip -o "$stripped" "$example"
kib=$(($(wc -c <"$stripped") / 1024))
echo "$example has $kib KiB when stripped, and may have $most_kib"
((kib <= most_kib))

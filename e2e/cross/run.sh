#!/usr/bin/env bash
# Runs another system's build against this machine's browser: run.sh wine|qemu [SCENARIOS]
set -euo pipefail
cd "$(dirname "$0")/../.."

work=$PWD/.cache/$1
mkdir -p "$work"
# Those that send no signal, and in which the browser need not know tabwire's paths.
scenarios='batch/batch|dialogs/answers|files/download-url|forms/fill|frames/nested|pointer/keys'
scenarios+='|remote/fallback|storage/cookies|tabs/bookmarks'

case $1 in
wine)
  target=(GOOS=windows GOARCH=amd64)
  program=tabwire.exe
  runner=(env "WINEPREFIX=$work/prefix" WINEDEBUG=-all LC_ALL=C.UTF-8 wine)
  scenarios+='|shell/windows'
  export WINEPREFIX=$work/prefix WINEDEBUG=-all TABWIRE_TEST_WINE=1
  mkdir -p "$WINEPREFIX"
  # Wine's own processes would otherwise start with each command, and hold its pipes.
  wineserver --persistent
  trap 'wineserver --kill' EXIT
  wine wineboot --init >/dev/null 2>&1
  x86_64-w64-mingw32-gcc -shared -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" e2e/cross/prng.c -ladvapi32
  unit_tests=(-run Windows ./cdp/chrome ./internal/home)
  ;;
qemu)
  target=(GOOS=linux GOARCH=arm64)
  program=tabwire.arm64
  runner=(qemu-aarch64-static)
  scenarios+='|launch/extension|files/upload-inputs'
  unit_tests=(./internal/home)
  ;;
*)
  echo "usage: $0 wine|qemu [SCENARIOS]" >&2
  exit 2
  ;;
esac

env CGO_ENABLED=0 "${target[@]}" go build -o "$work/$program" .
printf '#!/usr/bin/env bash\nexec %s"$@"\n' "$(printf '%q ' "${runner[@]}" "$work/$program")" >"$work/tabwire"
chmod +x "$work/tabwire"

status=0
env CGO_ENABLED=0 "${target[@]}" go test -count=1 -exec "${runner[-1]}" "${unit_tests[@]}" || status=1
# Go splits a pattern at each | outside brackets, so every alternative is a whole path.
pattern=$(sed -E 's#(^|\|)([a-z]+/)#\1TestScenarios/\2#g; s#/([a-z-]+|\([^)]*\))(\||$)#/^\1$\2#g' <<<"${2:-$scenarios}")
TABWIRE_TEST_BINARY=$work/tabwire go test ./e2e -count=1 -v -timeout 30m -run "$pattern" >"$work/log" || status=1
if [ $status = 0 ]; then grep -E '^ +--- .*/.*/|^ok' "$work/log"; else cat "$work/log"; fi
exit $status

#!/bin/sh
# Places an order on the page beside this script, one process per command. Usage: run.sh [PATH_OF_TABWIRE]
set -eu
tabwire=${1:-tabwire}

# A home of its own keeps the demo away from your sessions, and starts the refs at e1.
unset TABWIRE_CDP TABWIRE_PROFILE TABWIRE_SESSION TABWIRE_JSON
TABWIRE_HOME=$(mktemp -d)
export TABWIRE_HOME
trap '"$tabwire" quit >/dev/null; rm -rf "$TABWIRE_HOME"' EXIT
trap 'exit 130' INT TERM

run() {
  printf '\n$ tabwire %s\n' "$*"
  "$tabwire" "$@"
}

run goto "$(dirname "$0")/shop.html"
run click e2
run click e6
run fill e3 ada@example.com
run select e4 Express
run check e5
run click e6
run "read"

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

step() {
  printf '\n$ tabwire %s\n' "$*"
  "$tabwire" "$@"
}

step goto "$(dirname "$0")/shop.html"
step click e2
step click e6
step fill e3 ada@example.com
step select e4 Express
step check e5
step click e6
step read

#!/bin/sh
# Runs the binary for this machine, which lies beside this file. A launcher in Node.js would take longer than most commands.
case $(uname -sm) in
  "Linux x86_64") platform=linux-x64 ;;
  "Linux aarch64") platform=linux-arm64 ;;
  "Darwin x86_64") platform=darwin-x64 ;;
  "Darwin arm64") platform=darwin-arm64 ;;
  *) echo "error: this package has no tabwire for $(uname -sm); build one with Go" >&2; exit 1 ;;
esac
exec "$(readlink -f "$0")-$platform" "$@"

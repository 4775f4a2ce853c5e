#!/usr/bin/env bash
# The scripts that derive Minecraft's tables: their types and lints.
set -euo pipefail
cd "$(dirname "$0")/../../crates/underfoot-minecraft/scripts"

tools="$(mktemp -d)"
trap 'rm -rf "$tools"' EXIT
python3 -m venv "$tools"
"$tools/bin/pip" install --quiet mypy ruff
"$tools/bin/mypy" --strict --cache-dir /dev/null ./*.py
"$tools/bin/ruff" check --no-cache --line-length 120 --select E,F,I,B,UP,SIM .
"$tools/bin/ruff" format --no-cache --line-length 120 --check .

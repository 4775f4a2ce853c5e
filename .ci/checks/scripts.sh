#!/usr/bin/env bash
# The scripts that derive Minecraft's tables: their types and lints.
set -euo pipefail

tools="${CARGO_TARGET_DIR:-target}/python-lints"
scripts=crates/underfoot-minecraft/scripts
[ -x "$tools/bin/mypy" ] || { python3 -m venv "$tools" && "$tools/bin/pip" install -q mypy ruff; }
"$tools/bin/ruff" check --no-cache --line-length 120 --select E,F,I,B,UP,SIM "$scripts"
"$tools/bin/ruff" format --no-cache --line-length 120 --check "$scripts"
"$tools/bin/mypy" --strict --cache-dir /dev/null "$scripts"/*.py

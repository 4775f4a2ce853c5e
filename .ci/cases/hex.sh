#!/usr/bin/env bash
# The answers and blocks recorded from Taurion, and a route across its map from the command.
python3 "$SHARED/conform.py" --bin "$UNDERFOOT" "$SHARED/hex/cases"

pictures=$(mktemp -d)
trap 'rm -r "$pictures"' EXIT
"$UNDERFOOT" route "$SHARED/hex" --from 1960,-2601 --to 0,0 --as r --png "$pictures/route.png" | grep '^found'
test -s "$pictures/route.png"

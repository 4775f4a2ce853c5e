#!/usr/bin/env bash
# Every cell of each map through the protocol, for today's game and for the one at 4c0caf7.
python3 "$SHARED/maps/later/check.py" --bin "$UNDERFOOT" &
current=$!
python3 "$SHARED/maps/later/check.py" --bin "$UNDERFOOT" --edition 4c0caf7 "$SHARED/maps"
wait "$current"

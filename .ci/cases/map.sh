#!/usr/bin/env bash
# The game's own maps: their ground, their defects and their repair.
cargo test --locked --quiet --workspace --test recorded_ground -- --ignored
python3 "$SHARED/maps/compare.py" --bin "$UNDERFOOT"
python3 "$SHARED/maps/compare.py" --bin "$UNDERFOOT" --repair

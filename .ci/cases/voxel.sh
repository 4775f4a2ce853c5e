#!/usr/bin/env bash
# The recorded voxel cases: blocks, profiles, routes, the motor and crowds.
python3 "$SHARED/conform.py" --bin "$UNDERFOOT" "$SHARED/voxel/cases"

# The promise, on real regions and buildings: 2,000 random routes for each class, and for the player.
UNDERFOOT_REAL="$SHARED/voxel/real" cargo test --locked --workspace --test creatures -- --ignored --nocapture

# The real game's shapes, moves and files.
python3 "$SHARED/voxel/games/check.py" --bin "$UNDERFOOT"

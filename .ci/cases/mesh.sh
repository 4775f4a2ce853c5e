#!/usr/bin/env bash
# Real levels against Detour's answers, a ready-made mesh against its optima, and random routes walked to the tick.
python3 "$SHARED/mesh/check.py" --bin "$UNDERFOOT"
UNDERFOOT_SHARED=$SHARED cargo test --locked --quiet --workspace --test mesh -- --ignored

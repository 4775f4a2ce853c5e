#!/usr/bin/env bash
# The recorded voxel cases: blocks, profiles, routes, the motor and crowds.
python3 "$SHARED/conform.py" --bin "$UNDERFOOT" "$SHARED/voxel/cases"

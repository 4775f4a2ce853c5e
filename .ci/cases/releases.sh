#!/usr/bin/env bash
# What earlier releases answered and stored.
python3 "$SHARED/releases/check.py" --bin "$UNDERFOOT"

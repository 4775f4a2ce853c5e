#!/usr/bin/env bash
# The game's own maps: their ground, their defects and their repair. Then the Moving AI scenarios.
cargo test --locked --quiet --workspace --test recorded_ground -- --ignored
python3 "$SHARED/maps/compare.py" --bin "$UNDERFOOT"
python3 "$SHARED/maps/compare.py" --bin "$UNDERFOOT" --repair

# Each answer, `found: cost 12.345`, is set beside its scenario, whose last field is the optimum.
for map in "$SHARED"/grid/*.map; do
  paste <("$UNDERFOOT" route "$map" --queries "$map.scen") <(awk 'NF > 2' "$map.scen") |
    awk '$1 != "found:" || ($3 - $NF) ^ 2 > 0.0001 { print "not optimal: " $0; wrong++ } END { exit wrong || !NR }'
done

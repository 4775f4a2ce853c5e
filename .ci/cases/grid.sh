#!/usr/bin/env bash
# Any-angle and weighted routes, 200 booked units on a game's map, and the Moving AI scenarios.
python3 "$SHARED/grid/check.py" --bin "$UNDERFOOT"
UNDERFOOT_SHARED=$SHARED cargo test --locked --quiet --workspace --test grid -- --ignored

# Each answer, `found: cost 12.345`, is set beside its scenario, whose last field is the optimum.
for map in "$SHARED"/grid/*.map; do
  paste <("$UNDERFOOT" route "$map" --queries "$map.scen") <(awk 'NF > 2' "$map.scen") |
    awk '$1 != "found:" || ($3 - $NF) ^ 2 > 0.0001 { print "not optimal: " $0; wrong++ } END { exit wrong || !NR }'
done

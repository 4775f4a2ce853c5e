#!/usr/bin/env bash
# The recorded galaxy cases, and the option file of a real game.
python3 "$SHARED/conform.py" --bin "$UNDERFOOT" "$SHARED/space/cases"

echo '{"jsonrpc": "2.0", "id": 1, "method": "getworld"}' |
  "$UNDERFOOT" serve "$SHARED/space/MBMGEMSG.MSG" --stdio | grep '"sectors_per_axis":601'

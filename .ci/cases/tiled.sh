#!/usr/bin/env bash
# Other projects' Tiled maps, each opened by itself, and through the manifest that `init` writes.
python3 "$SHARED/tiled/check.py" --bin "$UNDERFOOT"

worlds=$(mktemp -d)
trap 'rm -r "$worlds"' EXIT
find "$SHARED/tiled" -name '*.tmx' -print0 | while IFS= read -r -d '' map; do
  "$UNDERFOOT" init "$map" "$worlds" >/dev/null 2>&1
  "$UNDERFOOT" check --quiet "$worlds" >/dev/null
  rm "$worlds/world.toml"
done

#!/usr/bin/env bash
# The README's first command builds with the features that its alias names, and the demo runs.
features=$(sed -n 's/^underfoot = .*--features \([a-z,]*\) .*/\1/p' .cargo/config.toml)
cargo check --quiet --locked --no-default-features --features "$features" --bin underfoot

folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder" || exit
"$UNDERFOOT" demo
ls underfoot-demo/*.png

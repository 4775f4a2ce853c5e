#!/usr/bin/env bash
# The README's first command asks for every default feature but NATS, as the wheel in python.sh does, and the demo runs.
asked=$(sed -n 's/^underfoot = .*--features \([a-z,]*\) .*/\1/p' .cargo/config.toml)
defaults=$(sed -n 's/^default = \[\(.*\)\]/\1/p' crates/underfoot/Cargo.toml | tr -d '" ')
[ "$asked" = "${defaults/,nats/}" ] || { echo "The alias asks for $asked, and the defaults are $defaults."; exit 1; }

folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder" || exit
"$UNDERFOOT" demo
ls underfoot-demo/*.png

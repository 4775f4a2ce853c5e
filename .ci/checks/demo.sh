#!/usr/bin/env bash
# The README's first command builds with the features that its alias names. install.sh runs the demo itself.
features=$(sed -n 's/^underfoot = .*--features \([a-z,]*\) .*/\1/p' .cargo/config.toml)
cargo check --quiet --locked --no-default-features --features "$features" --bin underfoot

#!/usr/bin/env bash
# The plugin passes its tests, and a game that takes it from a git URL runs the README's example.
# shellcheck source=.ci/packages/common.sh
source .ci/packages/common.sh
export CARGO_TARGET_DIR="$target/packages"

cd packages/bevy || exit
cargo fmt --check
one_world=(--quiet --locked --no-default-features --features grid)
cargo clippy "${one_world[@]}" --all-targets -- -D warnings
cargo test "${one_world[@]}" --test plugin

cd "$game" || exit
cargo init --quiet --name game --vcs none
# With the same versions and settings, Bevy is not built twice.
cp "$checkout/packages/bevy/Cargo.lock" .
grep '^bevy_' "$checkout/packages/bevy/Cargo.toml" >>Cargo.toml
echo "bevy_underfoot = { git = 'file://$checkout', default-features = false, features = ['grid'] }" >>Cargo.toml
readme_example bevy rust >src/main.rs
CARGO_PROFILE_DEV_DEBUG=false cargo run --quiet | grep arrived

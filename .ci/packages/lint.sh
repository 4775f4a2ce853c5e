#!/usr/bin/env bash
# The Rust halves of the packages are tidy, and have the version of the crates.
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$PWD/target}/packages"

version=$(grep -m1 '^version = ' Cargo.toml | cut -d'"' -f2)
cd packages || exit
for manifest in Cargo.toml bevy/Cargo.toml c/CMakeLists.txt js/package.json; do
  grep -m1 -E '^(version = |  "version"|project\()' "$manifest" | grep -qF "$version" || { echo "$manifest is not at $version."; exit 1; }
done
cargo fmt --check --package=underfoot-{bindgen,c,js,python}
cargo clippy --quiet --locked --workspace --all-targets --no-default-features -- -D warnings

#!/usr/bin/env bash
# The stable Rust items are those listed in api/rust. With UPDATE_API=1, the lists are written anew.
set -euo pipefail
target="${CARGO_TARGET_DIR:-$PWD/target}"
crates=(underfoot{,-core,-hex,-taurion,-voxel,-minecraft,-map,-space})

# Rustdoc's JSON changes from one Rust to the next, so the lists are always made by the same one.
toolchain="$target/api-toolchain"
[ -x "$toolchain/bin/cargo" ] || micromamba create -q -y -p "$toolchain" -c conda-forge rust=1.94.0
export PATH="$toolchain/bin:$PATH" CARGO_TARGET_DIR="$target/api" CARGO_PROFILE_DEV_OPT_LEVEL=0

lister=(--manifest-path .ci/api-lister/Cargo.toml)
cargo fmt "${lister[@]}" --check
cargo clippy --quiet --locked "${lister[@]}" -- -D warnings
cargo build --quiet --locked "${lister[@]}"

RUSTC_BOOTSTRAP=1 RUSTDOCFLAGS="-Z unstable-options --output-format json" \
  cargo doc --quiet --locked --no-deps --lib "${crates[@]/#/--package=}" \
  --no-default-features --features underfoot/hex,underfoot/map,underfoot/space,underfoot/voxel

lists="$CARGO_TARGET_DIR/lists"
[ "${UPDATE_API:-}" != 1 ] || lists=api/rust
rm -rf "$lists" && mkdir -p "$lists"
"$CARGO_TARGET_DIR/debug/api-lister" "$lists" "$CARGO_TARGET_DIR"/doc/*.json

if ! diff --unified=1 --recursive --new-file api/rust "$lists"; then
  echo "The Rust API has changed. A line that is gone or changed breaks users' programs."
  echo "To accept additions, run: UPDATE_API=1 .ci/checks/api.sh"
  exit 1
fi

#!/usr/bin/env bash
# The world crates compile for wasm32, with the oldest Rust that they claim to support.
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$PWD/target}/wasm"
toolchain="${WASM_TOOLCHAIN:-$CARGO_TARGET_DIR-toolchain}"
[ -x "$toolchain/bin/cargo" ] ||
  micromamba create -q -y -p "$toolchain" -c conda-forge rust=1.94.0 rust-std-wasm32-unknown-unknown=1.94.0

PATH="$toolchain/bin:$PATH" cargo check --quiet --locked --target wasm32-unknown-unknown --no-default-features \
  -p underfoot-hex -p underfoot-taurion -p underfoot-voxel -p underfoot-map -p underfoot-space

# shellcheck shell=bash
# Sourced by the checks that build for other processors. They use the oldest Rust that the crates claim to support.
toolchain="${CARGO_TARGET_DIR:-$PWD/target}/cross-toolchain"
[ -x "$toolchain/bin/cargo" ] || micromamba create -q -y -p "$toolchain" -c conda-forge rust=1.94.0 \
  rust-std-wasm32-unknown-unknown=1.94.0 rust-std-aarch64-unknown-linux-gnu=1.94.0
export PATH="$toolchain/bin:$PATH" CARGO_TARGET_DIR="${toolchain%-toolchain}"
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false

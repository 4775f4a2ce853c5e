#!/usr/bin/env bash
# The recorded runs give the same hashes in every build and on every processor, and the worlds build for wasm32.
target="${CARGO_TARGET_DIR:-$PWD/target}"
if ! command -v qemu-aarch64 >/dev/null || ! command -v aarch64-linux-gnu-gcc >/dev/null; then
  apt-get update -qq
  apt-get install -y -qq --no-install-recommends qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
fi

# `cargo test` has made the runs in a debug build. These are made by the release command: as it is, and on an
# emulated processor with only SSE2, where hex takes its portable kernels and BLAKE3 and libm their plainest code.
for emulator in "" "qemu-x86_64 -cpu qemu64"; do
  UNDERFOOT_OTHER_BUILD="$emulator '$UNDERFOOT'" cargo test --quiet --locked --workspace --test recorded
done

# The rest is built by the oldest Rust that the crates claim to support.
toolchain="$target/cross-toolchain"
[ -x "$toolchain/bin/cargo" ] || micromamba create -q -y -p "$toolchain" -c conda-forge rust=1.94.0 \
  rust-std-wasm32-unknown-unknown=1.94.0 rust-std-aarch64-unknown-linux-gnu=1.94.0
export PATH="$toolchain/bin:$PATH" CARGO_TARGET_DIR="$target/cross" CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false

export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
cargo test --quiet --locked --target aarch64-unknown-linux-gnu \
  -p underfoot --no-default-features --features hex,map,space,voxel --test recorded

CARGO_PROFILE_DEV_OPT_LEVEL=0 cargo build --quiet --locked --target wasm32-unknown-unknown --no-default-features \
  -p underfoot-hex -p underfoot-taurion -p underfoot-voxel -p underfoot-map -p underfoot-space

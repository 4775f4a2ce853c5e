#!/usr/bin/env bash
# The recorded runs give the same hashes in every build and on every processor. wasm.sh holds wasm32 to them.
if ! command -v qemu-aarch64 >/dev/null || ! command -v aarch64-linux-gnu-gcc >/dev/null; then
  apt-get update -qq
  apt-get install -y -qq --no-install-recommends qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
fi

# `cargo test` has made the runs in a debug build. These are made by the release command: as it is, and on an
# emulated processor with only SSE2, where hex takes its portable kernels and BLAKE3 and libm their plainest code.
for emulator in "" "qemu-x86_64 -cpu qemu64"; do
  UNDERFOOT_OTHER_BUILD="$emulator '$UNDERFOOT'" cargo test --quiet --locked --workspace --test recorded
done

# shellcheck source=.ci/wasm/cross-toolchain.sh
source .ci/wasm/cross-toolchain.sh

export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
cargo test --quiet --locked --target aarch64-unknown-linux-gnu \
  -p underfoot --no-default-features --features hex,map,space,voxel --test recorded

#!/usr/bin/env bash
# The recorded runs give the same hashes on aarch64, built by the oldest Rust. install.sh tries other builds.
# It needs qemu-user, gcc-aarch64-linux-gnu and libc6-dev-arm64-cross.

# shellcheck source=.ci/builds/cross-toolchain.sh
source .ci/builds/cross-toolchain.sh

export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
# Unoptimised, these would add more to the runs than they save in the build.
settings=(--config profile.dev.opt-level=0)
for package in blake3 underfoot-crowd underfoot-hex underfoot-mesh underfoot-voxel; do
  settings+=(--config "profile.dev.package.$package.opt-level=1")
done
cargo test --quiet --locked --target aarch64-unknown-linux-gnu "${settings[@]}" \
  -p underfoot --no-default-features --features grid,hex,map,mesh,space,voxel --test recorded

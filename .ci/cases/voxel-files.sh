#!/usr/bin/env bash
# Each real region and building holds the blocks that other programs see in it.
# `cargo test` has built the example.
"${CARGO_TARGET_DIR:-target}/debug/examples/facts" "$SHARED/voxel/real"

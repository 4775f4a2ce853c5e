#!/usr/bin/env bash
# Each real region and building holds the blocks that other programs see in it.
cargo run --locked --quiet -p underfoot-minecraft --example facts "$SHARED/voxel/real"

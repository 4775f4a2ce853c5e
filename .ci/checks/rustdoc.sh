#!/usr/bin/env bash
# The Rust reference builds with no warning.
RUSTDOCFLAGS="-D warnings" cargo doc --quiet --locked --workspace --all-features --lib --no-deps

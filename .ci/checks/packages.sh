#!/usr/bin/env bash
# Licences are permissive, and a game that takes the hex world alone builds nothing else.
tools="${CARGO_TARGET_DIR:-$PWD/target}/tools"
export PATH="$PATH:$tools/bin"
if ! command -v cargo-deny >/dev/null; then
  micromamba create -q -y -p "$tools" -c conda-forge cargo-deny || cargo install --locked --root "$tools" cargo-deny
fi
cargo-deny --log-level error check licenses

hex_needs=$(cargo tree --locked --package underfoot-hex --edges normal --prefix none)
if grep -E '^(tokio|axum|underfoot-(server|nats|voxel|minecraft|taurion|grid|map|mesh|space)) ' <<<"$hex_needs"; then
  echo "underfoot-hex must not depend on these."
  exit 1
fi

# The engine brings no server, and no zlib unless it is asked for.
engine_needs=$(cargo tree --locked --package underfoot-engine --target wasm32-unknown-unknown --edges normal,build --prefix none)
if grep -E '^(tokio|clap|libz-sys|underfoot-(server|nats)) ' <<<"$engine_needs"; then
  echo "underfoot-engine must not depend on these."
  exit 1
fi

#!/usr/bin/env bash
# The engine makes each world's recorded run as wasm32 in Node, from files in memory, to the native hashes.
set -euo pipefail
cd "$(dirname "$0")/../.."
target="${CARGO_TARGET_DIR:-$PWD/target}"

command -v npm >/dev/null || { apt-get update -qq && apt-get install -y -qq --no-install-recommends nodejs npm; }
(
  cd .ci/wasm
  npm ci --silent --no-audit --no-fund --ignore-scripts
  npx tsc
  npx eslint --max-warnings 0 .
  npx prettier --log-level warn --check ./*.js
)

(
  # shellcheck source=.ci/wasm/cross-toolchain.sh
  source .ci/wasm/cross-toolchain.sh
  export CARGO_PROFILE_DEV_OPT_LEVEL=0
  engine=(--quiet --locked --target wasm32-unknown-unknown --package underfoot-engine)
  # Unoptimised, these would add more to the runs than they save in the build.
  for package in blake3 underfoot-grid underfoot-hex underfoot-voxel; do
    engine+=(--config "profile.dev.package.$package.opt-level=1")
  done
  cargo build "${engine[@]}" --example wasm_module
  # The worlds need none of the games' files, and no pool of threads.
  cargo build "${engine[@]}" --no-default-features --features grid,hex,map,space,voxel
)

module="$target/cross/wasm32-unknown-unknown/debug/examples/wasm_module.wasm"
UNDERFOOT_OTHER_BUILD="node '$PWD/.ci/wasm/serve.js' '$module'" cargo test --quiet --locked --workspace --test recorded

#!/usr/bin/env bash
# The script that runs the voxel benchmark's peer: its types and lints.
set -euo pipefail
cd "$(dirname "$0")/../../crates/underfoot-bench/src/bin/voxel/mineflayer"

command -v npm >/dev/null || { apt-get update -qq && apt-get install -y -qq nodejs npm; }
npm install --silent --no-audit --no-fund --ignore-scripts --no-package-lock
npx tsc --allowJs --checkJs --noEmit --skipLibCheck --strictNullChecks --module node16 peer.js
npx standard peer.js

#!/usr/bin/env bash
# The viewer: its types, lints and layout, then each world clicked through in headless Chromium, and
# one behind nginx.
set -euo pipefail
cd "$(dirname "$0")/../../crates/underfoot-server/viewer"

export PATH="$PATH:/usr/sbin"
missing=()
command -v nginx >/dev/null || missing+=(nginx-light)
command -v openssl >/dev/null || missing+=(openssl)
command -v "${CHROMIUM:-chromium}" >/dev/null || missing+=(chromium fonts-dejavu-core)
command -v npm >/dev/null || missing+=(nodejs npm)
if [ "${#missing[@]}" -gt 0 ]; then
  apt-get update -qq && apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi
npm ci --silent --no-audit --no-fund --ignore-scripts

for file in LICENSE dist/leaflet.js dist/leaflet.css; do
  cmp "node_modules/leaflet/$file" "vendor/leaflet/${file##*/}"
done
cmp node_modules/three/LICENSE vendor/three/LICENSE
npx esbuild --bundle --minify --format=esm <vendor/three/three.d.ts | cmp - vendor/three/three.js
npx tsc
npx eslint --max-warnings 0 .
npx prettier --log-level warn --check src tests ./*.{html,css,js}
node --test --test-concurrency 1 --test-reporter spec tests/*.test.js

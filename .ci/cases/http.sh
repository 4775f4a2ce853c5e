#!/usr/bin/env bash
# Every world's recorded cases again, over HTTP and from an off-the-shelf JSON-RPC client.
tools="${CARGO_TARGET_DIR:-target}/http-client"
[ -x "$tools/bin/mypy" ] || {
  python3 -m venv "$tools" && "$tools/bin/pip" install -q jsonrpclib-pelix==1.2.0 mypy ruff
}
"$tools/bin/ruff" check --no-cache .ci/cases/over_http.py
"$tools/bin/mypy" --strict --ignore-missing-imports --cache-dir /dev/null .ci/cases/over_http.py

PYTHONPATH="$SHARED" "$tools/bin/python" -B .ci/cases/over_http.py --bin "$UNDERFOOT" "$SHARED"/{space,hex,voxel}/cases

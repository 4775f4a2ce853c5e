# Builds the wheels, the npm package and the C libraries, and keeps them as the run's artifacts. It publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheels:
    strategy:
      fail-fast: false
      matrix: &platforms
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python packages/python/backend/generate.py
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist
          working-directory: packages/python
          manylinux: "2_28"
      - name: Try the wheel
        shell: bash
        run: |
          pip install pytest packages/python/dist/*.whl
          pytest --import-mode importlib packages/python/tests
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: packages/python/dist

  npm:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup target add wasm32-unknown-unknown
      - run: npm ci && npm run build && node --test tests/world.test.js && npm pack
        working-directory: packages/js
      - uses: actions/upload-artifact@v4
        with:
          name: npm
          path: packages/js/*.tgz

  libraries:
    strategy:
      fail-fast: false
      matrix: *platforms
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: cmake -S packages/c -B build
      - run: cmake --build build --config Release
      - run: cmake --install build --config Release --prefix dist
      - uses: actions/upload-artifact@v4
        with:
          name: c-${{ matrix.os }}
          path: dist

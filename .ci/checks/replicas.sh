#!/usr/bin/env bash
# Replicas, against real NATS servers that the tests start on loopback.
export PATH="$PATH:/usr/sbin"
if ! command -v nats-server >/dev/null || ! command -v openssl >/dev/null; then
  apt-get update -qq && apt-get install -y -qq nats-server openssl
fi
cargo test --locked --workspace --test server -- --ignored replicas streams

//! `underfoot serve`, as its clients and its operators meet it.

#![cfg(all(unix, feature = "cli", feature = "space"))]
#![allow(clippy::unwrap_used, reason = "a helper of tests may panic as they do")]

mod durability;
mod harness;
mod limits;
#[cfg(feature = "nats")]
mod nats;
mod protocol;
#[cfg(feature = "nats")]
mod replicas;
mod stores;

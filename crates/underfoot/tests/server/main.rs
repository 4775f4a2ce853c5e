//! `underfoot serve`, as its clients and its operators meet it.

#![cfg(all(unix, feature = "cli", feature = "space"))]
#![allow(clippy::unwrap_used, reason = "a helper of tests may panic as they do")]

mod adoption;
mod clients;
mod durability;
#[path = "../suite/folder/mod.rs"]
mod folder;
mod harness;
mod limits;
#[cfg(all(feature = "hex", feature = "map", feature = "nats", feature = "voxel"))]
mod manual;
#[cfg(feature = "nats")]
mod nats;
mod pictures;
mod protocol;
#[cfg(feature = "nats")]
mod replicas;
mod stores;
#[cfg(feature = "nats")]
mod streams;

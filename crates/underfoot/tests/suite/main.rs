//! The tests of the command and the library. They are one program because each program is slow to link.

#![cfg(feature = "cli")]
#![allow(clippy::unwrap_used, reason = "a helper of tests may panic as they do")]

mod engine;
mod folder;
mod fuzz;
mod hex;
mod interfaces;
mod library;
mod map;
mod mistakes;
mod outputs;
mod parameters;
#[path = "../../../../api/rust/mod.rs"]
mod released;
mod space;
mod voxel;

#[cfg(all(feature = "hex", feature = "map", feature = "space", feature = "voxel"))]
use fuzz::script;

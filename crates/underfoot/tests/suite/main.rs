//! The tests of the command and the library. They are one program because each program is slow to link.

#![cfg(feature = "cli")]
#![allow(clippy::unwrap_used, reason = "a helper of tests may panic as they do")]
#![allow(clippy::duplicate_mod, reason = "several files declare the same helpers")]

mod folder;
mod fuzz;
mod hosted;
mod interfaces;
mod library;
#[path = "../../../../api/rust/mod.rs"]
mod released;

// With `path`, a file's own `mod folder;` finds the helper beside it.
#[path = "hex.rs"]
mod hex;
#[path = "map.rs"]
mod map;
#[path = "mistakes.rs"]
mod mistakes;
#[path = "outputs.rs"]
mod outputs;
#[path = "parameters.rs"]
mod parameters;
#[path = "space.rs"]
mod space;
#[path = "voxel.rs"]
mod voxel;

#[cfg(all(feature = "hex", feature = "map", feature = "space", feature = "voxel"))]
use fuzz::script;

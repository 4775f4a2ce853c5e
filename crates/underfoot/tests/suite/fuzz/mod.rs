//! Damaged input, followed past its parser into the world that it makes or changes.
//!
//! The parsers' own fuzz tests are beside them. `ARCHITECTURE.md` says how to run them all for longer.

#![cfg(all(
    feature = "cli",
    feature = "grid",
    feature = "hex",
    feature = "map",
    feature = "mesh",
    feature = "space",
    feature = "voxel"
))]
#![allow(clippy::unwrap_used, reason = "a helper of tests may panic as they do")]

mod calls;
mod command;
mod files;
pub(crate) mod script;

//! The Rust code and names that each release's user docs showed, built against today's crates.
//!
//! If this does not compile, a change has broken users' programs: fix the change, never these files.
//! An item that nothing here uses may change freely.
//!
//! A new release adds a module with what its docs show for the first time: copies of its examples,
//! the code on its pages as tests, and a use of each name in their prose and tables.

#![cfg(all(feature = "hex", feature = "map", feature = "space", feature = "voxel"))]
#![allow(dead_code, unused_imports, reason = "most of this only has to compile")]
#![allow(
    clippy::all,
    clippy::pedantic,
    clippy::unwrap_used,
    reason = "released code is not edited"
)]

mod v0_1;

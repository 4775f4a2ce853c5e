//! Reads users' files into a map and rules. Outside the stable API, but for
//! [`HexWorld::open`](crate::HexWorld::open) and [`Map::read_png`](crate::Map::read_png).
//!
//! A new format is a file here, which `kind.rs` then recognises. One game's own format goes in that
//! game's crate, behind [`Game`](crate::kind::Game).

mod array;
mod manifest;
mod png;

pub(crate) use array::map_of_array;
pub use manifest::{map_of, world_of};
pub(crate) use manifest::{rules_in, world_with};
pub(crate) use png::{encode_png, is_png, read_png};

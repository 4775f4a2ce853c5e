//! Taurion's files and wire formats. A new one is a module here; `kind.rs` recognises maps.

mod codec;
mod config;
mod json;
mod manifest;
pub(crate) mod obstacle_data;

pub use codec::{CodecError, decode_waypoints, encode_waypoints};
pub(crate) use config::{Attack, Config, Fitment, Fitments};
pub(crate) use json::{Expected, IDS, Json, Members};
pub use obstacle_data::read_obstacle_data;

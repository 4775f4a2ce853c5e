//! Taurion's ways, on Underfoot's hex world: its files, waypoint strings, moves, random numbers,
//! slows and methods. It holds none of the game's data, but reads it at run time.
//!
//! ```
//! use underfoot_hex::Hex;
//! use underfoot_taurion::{decode_waypoints, encode_waypoints};
//!
//! let waypoints = [Hex::new(-3, 4), Hex::new(5, 4)];
//! assert_eq!(decode_waypoints(&encode_waypoints(&waypoints)?)?, waypoints);
//! # Ok::<(), underfoot_taurion::CodecError>(())
//! ```
//!
//! [`TaurionWorld::open`] gives a world that finds the game's very paths and follows its chain.

mod api;
mod codec;
mod config;
mod json;
mod kind;
mod obstacle_data;
mod path_data;
mod sim;
mod world;

pub use codec::{CodecError, decode_waypoints, encode_waypoints};
#[doc(hidden)]
pub use kind::KIND;
pub use obstacle_data::read_obstacle_data;
pub use path_data::PathData;
pub use sim::{Block, BlockHash, Character, Command, Deed, Ignored, Move, Reply, Snapshot, Target};
#[doc(no_inline)]
pub use underfoot_core::{
    self as common, Diagnostic, LoadError, Outcome, Simulation, Timeline, World,
};
#[doc(no_inline)]
pub use underfoot_hex as hex;
pub use world::{Refusal, TaurionWorld};

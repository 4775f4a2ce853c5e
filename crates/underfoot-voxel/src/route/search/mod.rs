//! The search algorithms: `astar` with its `heuristic` finds routes, and `flood` finds out whether
//! a cell is enclosed. The navigator decides which to run, and for how long.
//!
//! `best_first` serves any other `objective`, and routes that have options. `compact` takes over
//! from either when a route is too long for memory.

pub(crate) mod astar;
pub(crate) mod best_first;
pub(crate) mod compact;
pub(crate) mod flood;
mod group;
mod heuristic;
pub(crate) mod objective;

//! The search algorithms: `astar` with its `heuristic` finds routes, and `flood` finds out whether
//! a cell is enclosed. The navigator decides which to run, and for how long.

pub(crate) mod astar;
pub(crate) mod flood;
mod heuristic;

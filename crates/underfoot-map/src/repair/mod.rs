//! The repair: moves bodies and trims roads until as few defects as possible are left.
//!
//! [`plan`] is the entry point, and [`outcome`] holds its result types. [`state`] tries moves on a
//! working copy, and [`placement`] finds the place for each. [`trim`] shortens roads, and
//! [`unrepaired`] explains what is left. A new strategy for moving goes in `state`, and a new
//! constraint on a place in `placement`.

pub(crate) mod outcome;
pub(crate) mod placement;
mod plan;
mod state;
#[cfg(test)]
mod tests;
mod trim;
mod unrepaired;

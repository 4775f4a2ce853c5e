//! The repair: moves bodies and trims roads until as few defects as possible are left.
//!
//! [`plan`] is the entry point, and [`outcome`] holds its result types. [`passes`] goes over the
//! defects of a working copy, the [`state`], and tries each [`strategy`] on them. [`placement`] finds
//! the place for each move. [`trim`] shortens roads, and [`unrepaired`] explains what is left. A new
//! way of moving goes in `strategy`, and a new constraint on a place in `placement`.

pub(crate) mod outcome;
mod passes;
pub(crate) mod placement;
mod plan;
mod state;
mod strategy;
#[cfg(test)]
mod tests;
mod trim;
mod unrepaired;

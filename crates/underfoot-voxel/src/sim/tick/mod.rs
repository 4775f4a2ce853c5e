//! One tick. `run` has its phases in order, and `planning` finds routes within a budget;
//! `search` is what one agent searches for.
//!
//! What an agent decides each tick goes in `turn`, or in `avoidance` if it concerns other agents,
//! or in `pursuit` if it concerns a target or a routine.

mod avoidance;
pub(crate) mod crowd;
pub(crate) mod event;
mod planning;
mod prefetch;
mod pursuit;
mod run;
pub(crate) mod search;
mod turn;
pub(crate) mod workspace;

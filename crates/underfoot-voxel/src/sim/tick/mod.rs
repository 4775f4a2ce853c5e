//! One tick. `run` has its phases in order, and `planning` finds routes within a budget;
//! `search` is what one agent searches for, and `detours` finds ways round jams.
//!
//! What an agent decides each tick goes in `turn`, or in `avoidance` and `short_cuts` if it concerns
//! other agents, or in `pursuit` if it concerns a target or a routine.

mod avoidance;
pub(crate) mod crowd;
mod detours;
pub(crate) mod event;
mod planning;
mod prefetch;
mod pursuit;
mod run;
pub(crate) mod search;
mod short_cuts;
mod turn;
pub(crate) mod workspace;

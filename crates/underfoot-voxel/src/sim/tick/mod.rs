//! One tick. `run` has its phases in order, and `planning` finds routes within a budget.
//!
//! What an agent decides each tick goes in `turn`, or in `avoidance` if it concerns other agents.

mod avoidance;
pub(crate) mod crowd;
pub(crate) mod event;
mod planning;
mod prefetch;
mod run;
mod turn;
pub(crate) mod workspace;

//! The agents, their orders, and one tick.
//!
//! An agent that nobody disturbs goes along its `course` by the clock, which is why it arrives in the
//! stated tick. Among others it is moved by the crowd's steering, as far as the mesh allows.

pub(crate) mod agent;
mod command;
mod course;
mod edits;
mod event;
mod orders;
mod replan;
mod simulation;
mod snapshot;
mod tick;
mod turn;

pub use self::agent::{AgentReport, AgentState};
pub use self::command::{Command, Reply};
pub use self::event::{Event, EventKind};
pub use self::snapshot::Snapshot;
pub use self::tick::{Placement, Steering};

//! What a tick reports about agents.

use schemars::JsonSchema;
use serde::Serialize;

use crate::cell::Cell;
use crate::sim::state::agent::Failure;

/// What can happen to an agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum EventKind {
    /// It reached its goal.
    Arrived,
    /// It cannot go on.
    Failed,
    /// It opened a door, gate or trapdoor.
    Opened,
    /// It shut one that it had opened, because its route needs that.
    Shut,
    /// It broke a block.
    Dug,
}

/// Something that happened to an agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    #[serde(rename = "type")]
    pub kind: EventKind,
    /// To which agent.
    pub id: u64,
    /// In which tick.
    pub tick: u64,
    /// The block that it changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Cell>,
    /// Why it failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Failure>,
}

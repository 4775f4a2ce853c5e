//! What a tick reports.

use schemars::JsonSchema;
use serde::Serialize;
use underfoot_core::vector::Vector;

use crate::route::RouteLink;

/// What can happen to an agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EventKind {
    /// It reached the end of its route, or stopped beside others with the same goal.
    Arrived,
    /// An edit left it no route. It keeps its order, and goes on when it can.
    Blocked,
    /// It stopped, since the agent that its order names is gone.
    GaveUp,
    /// It began a link.
    LinkEntered,
    /// It finished a link.
    LinkLeft,
}

/// Something that happened to an agent.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    #[serde(rename = "type")]
    pub kind: EventKind,
    /// To which agent.
    pub id: u64,
    /// In which tick.
    pub tick: u64,
    /// Where.
    pub at: [f64; 3],
    /// The link that it began or finished.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<RouteLink>,
}

impl Event {
    pub(crate) fn new(kind: EventKind, id: u64, tick: u64, at: Vector) -> Self {
        Self { kind, id, tick, at: at.reported(), link: None }
    }
}

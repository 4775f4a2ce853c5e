//! What the plugin tells a game.

use bevy_ecs::prelude::*;
use serde_json::Value;
use underfoot_engine::{CallError, Status};

/// Something happened to an agent.
#[derive(Message, Clone, Debug)]
pub struct AgentEvent {
    /// The agent's entity, unless it has none.
    pub entity: Option<Entity>,
    /// The event's `type`, such as `arrived`.
    pub kind: String,
    /// The tick that it happened in.
    pub tick: u64,
    /// The whole event, as the protocol gives it.
    pub details: Value,
}

/// A [`Goal`](crate::Goal) was planned for.
#[derive(Message, Clone, Debug)]
pub struct Planned {
    /// The agent's entity.
    pub entity: Entity,
    /// Whether there is a route.
    pub status: Status,
    /// How many ticks the agent takes, if nothing disturbs it.
    pub ticks: Option<u64>,
    /// The whole answer of `goto`, with its `path`, or with the `message` that says why it has none.
    pub answer: Value,
}

/// The world refused an [`Agent`](crate::Agent) or a [`Goal`](crate::Goal). It is not tried again
/// until that component changes.
#[derive(Message, Clone, Debug)]
pub struct Refused {
    /// The entity that has the component.
    pub entity: Entity,
    /// Why.
    pub error: CallError,
}

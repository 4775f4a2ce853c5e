//! What a game puts on an entity.

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use serde::Serialize;
use serde_json::{Value, json};

/// Makes an entity an agent of the world, until this is removed or the entity despawns.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
pub struct Agent {
    id: u64,
    pub(crate) params: Value,
}

impl Agent {
    /// An agent that starts at a place. The id is yours to choose: a Bevy entity's differs from one
    /// machine to the next, and the world's hash would too.
    pub fn new(id: u64, at: impl Serialize) -> Self {
        Self { id, params: json!({"id": id, "at": at}) }
    }

    /// Sets another parameter of `spawn`, such as `profile`.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Serialize) -> Self {
        self.params[name] = json!(value);
        self
    }

    /// Its id in the world.
    pub fn id(&self) -> u64 {
        self.id
    }
}

/// Where an agent is to go. Insert one to send it, and remove it to stop it. It stays on the entity
/// once the agent has arrived.
#[derive(Component, Clone, Debug)]
pub struct Goal {
    pub(crate) params: Value,
}

impl Goal {
    /// A place.
    pub fn to(place: impl Serialize) -> Self {
        Self { params: json!({"to": place, "timed": true}) }
    }

    /// Another agent, in a world whose agents can follow.
    pub fn follow(id: u64) -> Self {
        Self { params: json!({"follow": {"agent": id}}) }
    }

    /// Sets another parameter of `goto`, such as `closest`.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Serialize) -> Self {
        self.params[name] = json!(value);
        self
    }
}

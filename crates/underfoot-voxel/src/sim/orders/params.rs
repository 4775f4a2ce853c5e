//! The parameters of orders: a new agent, changes to one, and a player.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use underfoot_core::canonical;

use crate::cell::Cell;
use crate::profile::Profile;
use crate::sim::state::agent::Detail;

/// A new agent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Spawn {
    /// How it moves.
    pub profile: Arc<Profile>,
    /// A cell that its class's body fits in. It starts in the middle, on the floor.
    pub at: Cell,
    /// In degrees: 0 is north, and 90 east.
    pub heading: f64,
    /// How much simulation detail it gets.
    pub detail: Detail,
}

impl Spawn {
    /// Facing north, in full detail.
    pub fn new(profile: impl Into<Arc<Profile>>, at: Cell) -> Self {
        Self { profile: profile.into(), at, heading: 0.0, detail: Detail::Full }
    }

    /// Facing another way.
    #[must_use]
    pub fn facing(self, heading: f64) -> Self {
        Self { heading, ..self }
    }
}

/// Changes to an agent. What is `None` stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Amendment {
    /// The cell to teleport it to.
    pub at: Option<Cell>,
    /// Its new profile, which also resets its turn rate.
    pub profile: Option<Arc<Profile>>,
    /// How much simulation detail it gets.
    pub detail: Option<Detail>,
    /// In degrees a second, from 0 to its profile's.
    pub turn_rate: Option<f64>,
    /// What all its paces are multiplied by, from 0.05 to 10. It outlasts a change of profile.
    #[serde(default)]
    pub speed_factor: Option<f64>,
}

/// Someone whom the game moves. Agents can follow a player, and use `Orca` near one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Player {
    /// What to follow it by.
    pub id: Option<u64>,
    /// The middle of its feet.
    pub position: [f64; 3],
}
canonical!(Player { id, position });

impl Player {
    /// One that no agent can follow.
    pub const fn at(position: [f64; 3]) -> Self {
        Self { id: None, position }
    }

    /// The same, with an id to follow it by.
    #[must_use]
    pub const fn with_id(self, id: u64) -> Self {
        Self { id: Some(id), ..self }
    }
}

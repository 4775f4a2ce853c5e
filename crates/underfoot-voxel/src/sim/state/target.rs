//! The agent or player that an agent follows or flees.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use underfoot_core::sim::Canonical;
use underfoot_core::vector::Vector;

use crate::sim::orders::params::Player;

/// A follower stops short of a player as it would of an agent this wide.
const PLAYER_WIDTH: f64 = 0.6;

/// Whom to follow or flee. Agents and players are numbered apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum TargetId {
    /// The agent with this id.
    Agent(u64),
    /// The player with this id.
    Player(u64),
}

impl TargetId {
    /// The id, if it is an agent's.
    pub(crate) fn agent(self) -> Option<u64> {
        match self {
            Self::Agent(id) => Some(id),
            Self::Player(_) => None,
        }
    }
}

impl Canonical for TargetId {
    fn write(&self, bytes: &mut Vec<u8>) {
        match *self {
            Self::Agent(id) => (0_u8, id),
            Self::Player(id) => (1, id),
        }
        .write(bytes);
    }
}

/// The one that an agent follows or flees.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    pub position: Vector,
    pub width: f64,
}

impl Target {
    /// The player with an id, of players in the order of their ids.
    pub(crate) fn among(players: &[Player], id: u64) -> Option<Self> {
        let place = players.binary_search_by_key(&Some(id), |player| player.id).ok()?;
        Some(Self { position: players[place].position.into(), width: PLAYER_WIDTH })
    }
}

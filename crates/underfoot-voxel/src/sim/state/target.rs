//! The agent or player that an agent follows.

use underfoot_core::vector::Vector;

use crate::sim::orders::params::Player;

/// A follower stops short of a player as it would of an agent this wide.
const PLAYER_WIDTH: f64 = 0.6;

/// The one that an agent follows.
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

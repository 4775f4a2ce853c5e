//! Asks memory for what a vehicle's turn will read, while earlier vehicles take theirs.
//!
//! Vehicles move in the order of their ids, so each reads the board at a place far from the last.
//! Left to itself, a tick would spend most of its time waiting for those reads one by one.

use underfoot_core::cache::prefetch;
use underfoot_core::sim::{Shared, Table};

use super::vehicle::{Vehicle, VehicleId};
use crate::board::{ChunkPos, Ground, Obstacles};
use crate::coord::Hex;

/// The turns by which each of the two rounds of requests comes before the next, or the turn itself.
pub(super) const LEAD: usize = 8;

/// Further than a chunk, a guess is of no use.
const FURTHEST: u32 = 32;

/// Where a vehicle is likely to be in its turn.
#[derive(Clone, Copy, Default)]
pub(super) struct Forecast<'a> {
    ends: [Hex; 2],
    /// Its waypoints, if it may reach one, and the index of the one after that.
    turning: Option<(&'a Vec<Hex>, usize)>,
}

impl<'a> Forecast<'a> {
    #[inline]
    pub(super) fn new(
        id: VehicleId,
        vehicle: &Vehicle,
        waypoints: &'a Table<VehicleId, Shared<Vec<Hex>>>,
        step_cost: u32,
    ) -> Self {
        let (Some(tile), Some(progress)) = (vehicle.tile(), &vehicle.progress) else {
            return Self::default();
        };
        let points = progress.points.unwrap_or(0).saturating_add(vehicle.speed);
        let steps = (points / step_cost).min(FURTHEST) as i16;
        let to_go = progress.target - tile;
        let reach = |along: i16| along.clamp(-steps - 1, steps + 1);
        let ahead = Hex::new(reach(to_go.x), reach(to_go.y));
        let list = if ahead == to_go { waypoints.get(id) } else { None };
        Self {
            ends: [tile, tile + ahead],
            turning: list.map(|it| (&**it, progress.index as usize + 1)),
        }
    }

    /// Asks for all that can be found without waiting.
    #[inline]
    pub(super) fn ask_first(&self, ground: &Ground, obstacles: &Obstacles) {
        for tile in self.ends {
            prefetch(ground.chunk(ChunkPos::of(tile)));
            obstacles.prefetch(tile);
        }
        if let Some((list, _)) = self.turning {
            prefetch(list);
        }
    }

    /// Asks for what the first round's answers point to.
    #[inline]
    pub(super) fn ask_again(&self, ground: &Ground) {
        for tile in self.ends {
            ground.chunk(ChunkPos::of(tile)).walls().prefetch(tile);
        }
        if let Some(next) = self.turning.and_then(|(list, index)| list.get(index)) {
            prefetch(next);
        }
    }
}

//! Prefetches what a vehicle's move will read, while earlier vehicles are moving.
//!
//! Vehicles move in the order of their ids, so each reads the board at a place far from the last.
//! Left to itself, a tick would spend most of its time waiting for those reads one by one.

use underfoot_core::cache::prefetch;
use underfoot_core::sim::{Shared, Table};

use super::vehicle::Vehicle;
use crate::board::{ChunkPos, Ground, Obstacles};
use crate::coord::Hex;
use crate::rules::VehicleId;

/// The second round of prefetches runs this many vehicles ahead of the move, and the first round
/// twice as many.
pub(super) const LOOKAHEAD: usize = 8;

/// The most steps to predict. Beyond one chunk, a prediction is of no use.
const MAX_STEPS: u32 = 32;

/// The tiles and the waypoint that a vehicle's move is likely to read.
#[derive(Clone, Copy, Default)]
pub(super) struct PrefetchHint<'a> {
    ends: [Hex; 2],
    /// Its waypoints, if it may reach one, and the index of the one after that.
    turning: Option<(&'a Vec<Hex>, usize)>,
}

impl<'a> PrefetchHint<'a> {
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
        let steps = (points / step_cost).min(MAX_STEPS) as i16;
        let to_go = progress.target - tile;
        let reach = |along: i16| along.clamp(-steps - 1, steps + 1);
        let ahead = Hex::new(reach(to_go.x), reach(to_go.y));
        let list = if ahead == to_go { waypoints.get(id) } else { None };
        Self {
            ends: [tile, tile + ahead],
            turning: list.map(|it| (&**it, progress.index as usize + 1)),
        }
    }

    /// The first round: prefetches the data whose addresses are known without a cache miss.
    #[inline]
    pub(super) fn prefetch_first(&self, ground: &Ground, obstacles: &Obstacles) {
        for tile in self.ends {
            prefetch(ground.chunk(ChunkPos::of(tile)));
            obstacles.prefetch(tile);
        }
        if let Some((list, _)) = self.turning {
            prefetch(list);
        }
    }

    /// The second round: prefetches what the first round's data points to.
    #[inline]
    pub(super) fn prefetch_second(&self, ground: &Ground) {
        for tile in self.ends {
            ground.chunk(ChunkPos::of(tile)).walls().prefetch(tile);
        }
        if let Some(next) = self.turning.and_then(|(list, index)| list.get(index)) {
            prefetch(next);
        }
    }
}

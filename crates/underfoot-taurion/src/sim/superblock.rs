//! Superblocks: on the game's master branch, the only blocks in which time passes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use underfoot_core::{Simulation, canonical};
use underfoot_hex::VehicleReport;

use super::block::Block;
use crate::world::TaurionWorld;

/// A block in which characters move, under a configuration that has `superblock_seconds`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Superblock {
    /// Its number among the superblocks, from 1.
    pub height: u64,
    /// Its block's time, in seconds.
    pub timestamp: i64,
}

canonical!(Superblock { height, timestamp });

impl TaurionWorld {
    /// The last superblock. There is none before the first block, or without `superblock_seconds`.
    pub fn superblock(&self) -> Option<Superblock> {
        self.game.superblock
    }

    /// The earliest time of a block that would be a superblock; `None` if the rules have none.
    pub(super) fn next_superblock_time(&self) -> Option<i64> {
        let seconds = self.superblock_seconds?.into();
        Some(self.superblock().map_or(0, |last| last.timestamp.saturating_add(seconds)))
    }

    /// The superblock that a block would be, if it is one.
    pub(super) fn superblock_of(&self, block: &Block) -> Option<Superblock> {
        let (last, timestamp) = (self.superblock(), block.timestamp?);
        let is_due = last.is_none() || timestamp >= self.next_superblock_time()?;
        is_due.then(|| Superblock { height: self.superblock_height().saturating_add(1), timestamp })
    }

    fn superblock_height(&self) -> u64 {
        self.superblock().map_or(0, |last| last.height)
    }

    /// Where only superblocks move vehicles, states an arrival as the height of one.
    pub(super) fn with_arrival(&self, mut vehicle: VehicleReport) -> VehicleReport {
        if let (Some(_), Some(arrival)) = (self.superblock_seconds, &mut vehicle.arrival) {
            *arrival = self.superblock_height().saturating_add(*arrival - self.tick());
        }
        vehicle
    }
}

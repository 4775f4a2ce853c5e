//! Lakes, carved into the finished land.

use underfoot_grid::Cell;

use super::heightfield::{Heightfield, Kind, TooComplex, position, widened};
use super::pair::{Pair, pair};
use crate::model::feature::Lake;

/// How far a bed lies below its water, in metres.
pub(super) const BED_DEPTH: f32 = 0.1;

pub(super) fn holds(lake: &Lake, world: Pair, padding: f32) -> bool {
    lake.inset(widened(world), padding.into()) >= 0.0
}

fn centre(lake: &Lake) -> Pair {
    pair(lake.frame.centre.x as f32, lake.frame.centre.z as f32)
}

impl Heightfield {
    /// Carves each lake at its level, or else at that of the ground, and gives the levels.
    pub(super) fn carve_lakes(
        &mut self,
        lakes: &[(Lake, Option<f32>)],
    ) -> Result<Vec<f32>, TooComplex> {
        let carve = |(lake, level): &(Lake, Option<f32>)| {
            let level = level.unwrap_or_else(|| self.height_at(centre(lake)));
            self.carve_lake(lake, level - BED_DEPTH).map(|()| level)
        };
        lakes.iter().map(carve).collect()
    }

    pub(super) fn cells_of_lake(
        &mut self,
        lake: &Lake,
    ) -> Result<impl Iterator<Item = Cell> + use<>, TooComplex> {
        let longest = 2.0 * lake.frame.half.x.max(lake.frame.half.z) as f32;
        self.cells_round(self.to_cells(centre(lake)), 0.55 * longest / self.tile + 1.0)
    }

    fn carve_lake(&mut self, lake: &Lake, bed: f32) -> Result<(), TooComplex> {
        for cell in self.cells_of_lake(lake)? {
            let (world, padding) = (self.to_world(position(cell)), 0.85 * self.tile);
            let sample = self.sample(cell);
            if sample.kind == Kind::Mountain || !holds(lake, world, padding) {
                continue;
            }
            if holds(lake, world, 0.0) {
                (sample.height, sample.kind) = (bed, Kind::Water);
            } else {
                sample.height = sample.height.min(bed);
            }
        }
        Ok(())
    }
}

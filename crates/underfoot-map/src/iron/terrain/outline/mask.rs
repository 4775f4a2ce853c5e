//! A hill whose cells are painted one by one.

use underfoot_grid::Cell;

use super::{Landmarks, Measures, Outline, Ray, Reading};
use crate::formats::iron::hill_plan::Run;
use crate::iron::terrain::heightfield::{Heightfield, TooComplex, Window, position, rounded};
use crate::iron::terrain::noise::mix;
use crate::iron::terrain::pair::{Pair, pair};

/// The least work that a cell of a mask is charged, which bounds the memory that masks take.
const LEAST_CELL_COST: usize = 12;

pub(in super::super) struct Mask {
    /// The hill's centre on the map. A mask is never turned.
    centre: Pair,
    /// The painted cells and a margin. It may run off the map.
    window: Window,
    /// The distance from each cell of the window to the painted edge: negative inside.
    distances: Vec<f32>,
    /// From the foot to the crown.
    inset: f32,
    landmarks: Landmarks,
}

impl Mask {
    /// There is at least one run.
    pub(in super::super) fn new(
        land: &mut Heightfield,
        Measures { foot_radii, flank, .. }: Measures,
        centre: Pair,
        runs: &[Run],
    ) -> Result<Self, TooComplex> {
        let wanted = (foot_radii.least() - flank.crown_radius(foot_radii.least())).max(1.0);
        let margin = wanted.ceil() + 2.0;
        let ends = runs.iter().flat_map(|run| [run.first(), run.last()]);
        let [min, max] =
            Pair::bounds(ends.map(|end| position(rounded(land.authored_to_cells(end)))));
        let window = Window::between(min - Pair::both(margin), max + Pair::both(margin));
        land.spend(window.area().saturating_mul((margin as usize).max(LEAST_CELL_COST)))?;
        let mut is_painted = vec![false; window.area()];
        for run in runs {
            land.spend(run.count)?;
            for point in run.points() {
                is_painted[window.index(rounded(land.authored_to_cells(point)))] = true;
            }
        }
        let distances = signed_distances(&is_painted, window.width(), margin as u32 + 1);

        let cells = window.cells().zip(&distances);
        let (deepest, &least) = cells.min_by(|a, b| a.1.total_cmp(b.1)).ok_or(TooComplex)?;
        let inset = wanted.min((0.62 * -least).max(1.0));
        let [before, after] = [centre - min, max - centre];
        let half = pair(before.x.max(after.x), before.z.max(after.z)) + Pair::both(1.0);
        let landmarks = Landmarks {
            extent: half.greatest(),
            summit: position(deepest) - centre,
            crown_radius: flank.crown_radius(inset),
            way_out: Ray::westward(half.x),
            cost: 1,
        };
        Ok(Self { centre, window, distances, inset, landmarks })
    }

    /// The signed distance to the painted edge, blended between cells.
    fn distance(&self, at: Pair) -> f32 {
        let (at, Window { first, last }) = (self.centre + at, self.window);
        if (at - position(first)).least() < 0.0 || (position(last) - at).least() < 0.0 {
            return self.inset + 2.0;
        }
        let floor = at.map(f32::floor);
        let (corner, share) = (Cell::new(floor.x as i32, floor.z as i32), at - floor);
        let value = |x: i32, z: i32| {
            let cell = Cell::new((corner.x + x).min(last.x), (corner.z + z).min(last.z));
            self.distances[self.window.index(cell)]
        };
        let row = |z| mix(value(0, z), value(1, z), share.x);
        mix(row(0), row(1), share.z)
    }
}

/// For each cell, how far the middle of the nearest cell of the other sort is, up to `limit`, less
/// half a cell. It is negative in a painted cell. Columns are measured first, and then rows.
fn signed_distances(is_painted: &[bool], width: usize, limit: u32) -> Vec<f32> {
    let mut in_column = vec![limit; is_painted.len()];
    let pairs = (width..is_painted.len()).map(|lower| (lower - width, lower));
    for (from, to) in pairs.clone().chain(pairs.rev().map(|(upper, lower)| (lower, upper))) {
        let steps = if is_painted[from] == is_painted[to] { in_column[from] + 1 } else { 1 };
        in_column[to] = in_column[to].min(steps);
    }
    let mut distances = Vec::with_capacity(is_painted.len());
    for (row, in_column) in is_painted.chunks(width).zip(in_column.chunks(width)) {
        distances.extend(row.iter().enumerate().map(|(x, &is_inside)| {
            let (mut least, mut step) = (in_column[x].pow(2), 1_u32);
            while step.pow(2) < least {
                for other in [x.wrapping_sub(step as usize), x + step as usize] {
                    if let Some(&theirs) = row.get(other) {
                        let down = if theirs == is_inside { in_column[other] } else { 0 };
                        least = least.min(step.pow(2) + down.pow(2));
                    }
                }
                step += 1;
            }
            let distance = (least as f32).sqrt() - 0.5;
            if is_inside { -distance } else { distance }
        }));
    }
    distances
}

impl Outline for Mask {
    fn foot(&mut self, at: Pair) -> f32 {
        1.0 + self.distance(at) / self.inset
    }

    fn crown(&mut self, at: Pair) -> f32 {
        2.0 + self.distance(at) / self.inset
    }

    fn read(&mut self, at: Pair) -> Option<Reading> {
        let outward = self.distance(at) / self.inset;
        (1.0 + outward <= 1.0).then(|| Reading {
            foot: 1.0 + outward,
            crown: 2.0 + outward,
            scaled: at.map(|cells| cells / self.inset),
            bearing: libm::atan2f(at.z, at.x),
        })
    }

    /// Walks inward from the gate until it is on the crown.
    fn aim(&self, gate: Pair) -> Pair {
        let mut at = gate;
        for _ in 0..64 {
            let change = |step: Pair| self.distance(at + step) - self.distance(at - step);
            let gradient = pair(change(pair(0.5, 0.0)), change(pair(0.0, 0.5)));
            let steepness = gradient.length();
            if self.distance(at) <= -self.inset || steepness < 0.0001 {
                break;
            }
            at = at - gradient.map(|change| change / steepness) * 0.75;
        }
        at
    }

    fn landmarks(&self) -> Landmarks {
        self.landmarks
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn the_distances_are_those_of_a_search_of_all_cells(
            is_painted in prop::collection::vec(prop::bool::weighted(0.06), 13 * 11),
            is_inverted: bool,
            limit in 4_u32..9,
        ) {
            let is_painted: Vec<_> = is_painted.into_iter().map(|cell| cell != is_inverted).collect();
            let place = |index: usize| pair((index % 13) as f32, (index / 13) as f32);
            for (index, found) in signed_distances(&is_painted, 13, limit).into_iter().enumerate() {
                let others = (0..is_painted.len()).filter(|&other| is_painted[other] != is_painted[index]);
                let least = others.map(|other| (place(other) - place(index)).length()).fold(limit as f32, f32::min);
                prop_assert_eq!(found, if is_painted[index] { 0.5 - least } else { least - 0.5 });
            }
        }
    }
}

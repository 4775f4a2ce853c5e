//! Lakes and rivers, carved into the finished land.

use underfoot_grid::Cell;

use super::heightfield::{Heightfield, Kind, TooComplex, position, widened};
use super::noise::{Pair, mix, pair, smooth};
use crate::formats::iron::terrain_plan::{Plan, River};
use crate::model::feature::{Lake, SAME_POINT};

/// How far a bed lies below its water, in metres.
const BED_DEPTH: f32 = 0.1;
/// How far a river's banks can reach, in cells.
const LONGEST_BANK: f32 = 26.0;

/// A straight piece of a river.
struct Reach {
    /// In the world.
    ends: [Pair; 2],
    width: f32,
    level: f32,
    /// Whether the level was given, rather than found from the land.
    is_set: bool,
}

impl Reach {
    fn joins(&self, other: &Self) -> bool {
        let meets = |end: &Pair| other.ends.iter().any(|&theirs| is_same(*end, theirs));
        !self.is_set && !other.is_set && self.ends.iter().any(meets)
    }
}

fn is_same(first: Pair, second: Pair) -> bool {
    (first - second).length() <= SAME_POINT as f32
}

fn holds(lake: &Lake, world: Pair, padding: f32) -> bool {
    lake.inset(widened(world), padding.into()) >= 0.0
}

/// The point between the two at which a lake begins.
fn shore(lake: &Lake, mut wet: Pair, mut dry: Pair) -> Pair {
    for _ in 0..28 {
        let middle = (wet + dry) * 0.5;
        *if holds(lake, middle, 0.0) { &mut wet } else { &mut dry } = middle;
    }
    (wet + dry) * 0.5
}

/// What is left of a segment outside the lakes.
fn clip(mut ends: [Pair; 2], lakes: &[(Lake, f32)]) -> Option<[Pair; 2]> {
    for (lake, _) in lakes {
        match ends.map(|end| holds(lake, end, 0.0)) {
            [true, true] => return None,
            [true, false] => ends[0] = shore(lake, ends[0], ends[1]),
            [false, true] => ends[1] = shore(lake, ends[1], ends[0]),
            [false, false] => {}
        }
    }
    Some(ends)
}

/// Gives each group of joined river segments the water level of its lowest one.
fn level_groups(reaches: &mut [Reach]) {
    let mut by_level: Vec<_> = (0..reaches.len()).collect();
    by_level.sort_by(|&a, &b| reaches[b].level.total_cmp(&reaches[a].level));
    while let Some(lowest) = by_level.pop() {
        let mut group = vec![lowest];
        while let Some(member) = group.pop() {
            reaches[member].level = reaches[lowest].level;
            group.extend(by_level.extract_if(.., |other| reaches[member].joins(&reaches[*other])));
        }
    }
}

impl Heightfield {
    pub(super) fn flood(&mut self, plan: &Plan) -> Result<(), TooComplex> {
        let mut lakes = Vec::new();
        for &(lake, level) in &plan.lakes {
            let centre = pair(lake.frame.centre.x as f32, lake.frame.centre.z as f32);
            let level = level.unwrap_or_else(|| self.height_at(centre));
            self.carve_lake(&lake, centre, level - BED_DEPTH)?;
            lakes.push((lake, level));
        }
        let points: usize = plan.rivers.iter().map(|river| river.points.len()).sum();
        self.spend(points.saturating_mul(points + lakes.len()))?;
        let mut reaches: Vec<_> =
            plan.rivers.iter().flat_map(|river| self.reaches(river, &lakes)).collect();
        level_groups(&mut reaches);
        let land: Vec<_> = self.samples.iter().map(|sample| sample.height).collect();
        reaches.iter().try_for_each(|reach| self.carve_reach(reach, &land))
    }

    /// The blended height at a world point. What is off the map counts as 0.
    fn height_at(&self, world: Pair) -> f32 {
        let at = self.to_cells(world);
        let floor = at.map(f32::floor);
        let (corner, share) = (Cell::new(floor.x as i32, floor.z as i32), at - floor);
        if !self.frame.contains(corner) {
            return 0.0;
        }
        let height = |x, z| {
            let cell = Some(corner.step(x, z)).filter(|&cell| self.frame.contains(cell));
            cell.map_or(0.0, |cell| self.samples[self.frame.index(cell)].height)
        };
        let row = |z| mix(height(0, z), height(1, z), share.x);
        mix(row(0), row(1), share.z)
    }

    fn carve_lake(&mut self, lake: &Lake, centre: Pair, bed: f32) -> Result<(), TooComplex> {
        let longest = 2.0 * lake.frame.half.x.max(lake.frame.half.z) as f32;
        for cell in self.cells_round(self.to_cells(centre), 0.55 * longest / self.tile + 1.0)? {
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

    fn reaches(&self, river: &River, lakes: &[(Lake, f32)]) -> Vec<Reach> {
        let mut points: Vec<_> =
            river.points.iter().map(|&point| self.authored_to_world(point)).collect();
        points.dedup_by(|point, earlier| is_same(*point, *earlier));
        let level_at = |end: Pair| {
            let lake = lakes.iter().find(|(lake, _)| holds(lake, end, 1.25 * self.tile));
            lake.map_or_else(|| self.height_at(end), |(_, level)| *level)
        };
        let reach = |ends: [Pair; 2]| {
            let level = river.level.unwrap_or_else(|| level_at(ends[0]).min(level_at(ends[1])));
            Reach { ends, width: river.width, level, is_set: river.level.is_some() }
        };
        points.windows(2).filter_map(|ends| clip([ends[0], ends[1]], lakes)).map(reach).collect()
    }

    /// The channel follows the reach's endless line, as far as the boxes round its stations go. So
    /// it runs on past both ends, as it does in the game.
    fn carve_reach(&mut self, reach: &Reach, land: &[f32]) -> Result<(), TooComplex> {
        let ([start, end], tile, bed) = (reach.ends, self.tile, reach.level - BED_DEPTH);
        let length = (end - start).length();
        if length < SAME_POINT as f32 {
            return Ok(());
        }
        let (origin, direction) =
            (self.to_cells(start), (end - start).map(|metres| metres / length));
        let (half, side) = (reach.width / 2.0 / tile, self.frame.width().max(self.frame.height()));
        let bank = (0.025 * side as f32).clamp(4.5, 16.0).max(0.9 * half);
        let extent = half + bank.max(LONGEST_BANK);
        for cell in self.swath(reach, extent + 1.0)? {
            let off_line = (position(cell) - origin).along(direction).z.abs();
            let (land, sample) = (land[self.frame.index(cell)], self.sample(cell));
            if off_line <= half {
                (sample.height, sample.is_ramp, sample.kind) = (bed, false, Kind::Water);
            } else if off_line <= extent {
                let run = bank.max((land - bed).abs() / 0.35 / tile).min(LONGEST_BANK);
                let height = mix(bed, land, smooth((off_line - half) / run));
                sample.height =
                    if land > bed { sample.height.min(height) } else { sample.height.max(height) };
            }
        }
        Ok(())
    }

    /// Each cell in the box that reaches `margin` cells round any station of a reach, once.
    fn swath(
        &mut self,
        reach: &Reach,
        margin: f32,
    ) -> Result<impl Iterator<Item = Cell> + use<>, TooComplex> {
        let ([start, end], edge) = (reach.ends, self.frame.last_cell());
        let steps = ((end - start).length() / self.tile).ceil() as usize;
        self.spend(steps.saturating_mul(2 * margin as usize) + self.frame.height())?;
        let mut rows = vec![(i32::MAX, i32::MIN); self.frame.height()];
        for step in 0..=steps {
            let station = self.to_cells(start + (end - start) * (step as f32 / steps as f32));
            let (min, max) =
                (station.map(|at| (at - margin).floor()), station.map(|at| (at + margin).ceil()));
            for row in (min.z as i32).max(0)..=(max.z as i32).min(edge.z) {
                let (first, last) = &mut rows[row as usize];
                (*first, *last) = ((*first).min(min.x as i32), (*last).max(max.x as i32));
            }
        }
        let cut = move |(first, last): (i32, i32)| first.max(0)..=last.min(edge.x);
        self.spend(rows.iter().map(|&row| cut(row).count()).sum())?;
        Ok(rows
            .into_iter()
            .zip(0..)
            .flat_map(move |(row, z)| cut(row).map(move |x| Cell::new(x, z))))
    }
}

//! Rivers: their channels, the level of their water, and the valleys that they carve.

use underfoot_grid::Cell;

use super::channel::Channel;
use super::heightfield::{Heightfield, Kind, TooComplex, position};
use super::lake::{BED_DEPTH, holds};
use super::noise::{mix, smooth};
use super::pair::Pair;
use crate::formats::iron::settings::Edition;
use crate::formats::iron::terrain_plan::Plan;
use crate::model::feature::{Lake, SAME_POINT};

/// How far a river's banks can reach, in cells.
const LONGEST_BANK: f32 = 26.0;

fn is_same(first: Pair, second: Pair) -> bool {
    (first - second).length() <= SAME_POINT as f32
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
fn clip(mut ends: [Pair; 2], lakes: &[(Lake, Option<f32>)]) -> Option<[Pair; 2]> {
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

/// Gives each group of joined channels, among those listed, the water level of its lowest one.
fn level_groups(channels: &mut [Channel], mut listed: Vec<usize>) {
    listed.sort_by(|&a, &b| channels[b].level.total_cmp(&channels[a].level));
    while let Some(lowest) = listed.pop() {
        let mut group = vec![lowest];
        while let Some(member) = group.pop() {
            channels[member].level = channels[lowest].level;
            let meets = |end: &Pair| channels[member].ends.iter().any(|&own| is_same(*end, own));
            group.extend(listed.extract_if(.., |other| channels[*other].ends.iter().any(meets)));
        }
    }
}

impl Heightfield {
    /// The channels of all the rivers, in order, with no levels yet.
    pub(super) fn channels(&mut self, plan: &Plan) -> Result<Vec<Channel>, TooComplex> {
        let points: usize = plan.rivers.iter().map(|river| river.points.len()).sum();
        self.spend(points.saturating_mul(points + plan.lakes.len()))?;
        let mut channels = Vec::new();
        for (index, river) in plan.rivers.iter().enumerate() {
            let mut points: Vec<_> =
                river.points.iter().map(|&point| self.authored_to_world(point)).collect();
            points.dedup_by(|point, earlier| is_same(*point, *earlier));
            let segments = points.windows(2).filter_map(|it| clip([it[0], it[1]], &plan.lakes));
            channels.extend(segments.map(|ends| Channel::new(index, ends, river.width)));
        }
        channels.retain(|channel| channel.length >= SAME_POINT as f32);
        Ok(channels)
    }

    pub(super) fn find_levels(&self, channels: &mut [Channel], plan: &Plan, lake_levels: &[f32]) {
        let level_at = |end: Pair| {
            let lake = plan.lakes.iter().position(|(lake, _)| holds(lake, end, 1.25 * self.tile));
            lake.map_or_else(|| self.height_at(end), |lake| lake_levels[lake])
        };
        let mut from_the_land = Vec::new();
        for (index, channel) in channels.iter_mut().enumerate() {
            channel.level = plan.rivers[channel.river].level.unwrap_or_else(|| {
                from_the_land.push(index);
                level_at(channel.ends[0]).min(level_at(channel.ends[1]))
            });
        }
        level_groups(channels, from_the_land);
    }

    pub(super) fn carve_rivers(&mut self, channels: &[Channel]) -> Result<(), TooComplex> {
        if channels.is_empty() {
            return Ok(());
        }
        let land: Vec<_> = self.samples.iter().map(|sample| sample.height).collect();
        channels.iter().try_for_each(|channel| self.carve(channel, &land))
    }

    fn carve(&mut self, channel: &Channel, land: &[f32]) -> Result<(), TooComplex> {
        let (tile, bed) = (self.tile, channel.level - BED_DEPTH);
        let (origin, length) = (self.to_cells(channel.ends[0]), channel.length / tile);
        let (half, side) =
            (channel.width / 2.0 / tile, self.frame.width().max(self.frame.height()));
        let bank = (0.025 * side as f32).clamp(4.5, 16.0).max(0.9 * half);
        let extent = half + bank.max(LONGEST_BANK);
        // At 4c0caf7 a channel follows its endless line, as far as the boxes round its stations go.
        let has_ends = self.edition == Edition::Current;
        for cell in self.swath(channel.ends, extent + 1.0)? {
            let Pair { x: along, z: across } = (position(cell) - origin).along(channel.direction);
            let past = (-along).max(along - length);
            let is_past = has_ends && past > 0.0;
            let off = if is_past { Pair { x: past, z: across }.length() } else { across.abs() };
            let (land, sample) = (land[self.frame.index(cell)], self.sample(cell));
            if off <= half {
                (sample.height, sample.is_ramp, sample.kind) = (bed, false, Kind::Water);
            } else if off <= extent {
                let run = bank.max((land - bed).abs() / 0.35 / tile).min(LONGEST_BANK);
                let height = mix(bed, land, smooth((off - half) / run));
                sample.height =
                    if land > bed { sample.height.min(height) } else { sample.height.max(height) };
            }
        }
        Ok(())
    }

    /// Each cell in the box that reaches `margin` cells round any station of a segment, once. The
    /// ends are in the world.
    pub(super) fn swath(
        &mut self,
        [start, end]: [Pair; 2],
        margin: f32,
    ) -> Result<impl Iterator<Item = Cell> + use<>, TooComplex> {
        let edge = self.frame.last_cell();
        let steps = (((end - start).length() / self.tile).ceil() as usize).max(1);
        self.spend(steps.saturating_mul(2 * margin as usize + 1) + self.frame.height())?;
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

//! What can be seen from a tile.
//!
//! A line of sight takes one tile from each ring round the eye. Where it runs exactly between two,
//! it is tried on both sides, and one clear side will do. A tile on the line is in the way if its
//! terrain blocks sight, or is higher than the eye's tile and no lower than the tile looked at.
//!
//! This file follows one line at a time. [`shadows`] gives the same answers for a whole near view.

mod shadows;

use underfoot_core::Interrupt;

use crate::board::Obstacle;
use crate::coord::{Direction, Hex};
use crate::geometry::length;
use crate::refusal::Refusal;
use crate::route::Scratch;
use crate::rules::{Rules, TerrainId};
use crate::world::HexWorld;

/// The farthest that [`HexWorld::visible`] looks.
const MAX_RADIUS: u32 = 256;
/// The level of a terrain that blocks sight from any height.
const OPAQUE: u16 = 256;

/// How a terrain stands in a view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Relief {
    /// How high an eye is on it, and how high it is when looked at.
    height: u16,
    /// How high it is when in the way.
    level: u16,
}

/// The relief of each terrain.
#[derive(Debug)]
pub(crate) struct Reliefs {
    by_terrain: [Relief; TerrainId::COUNT],
    /// The terrains that can be in the way, from the highest level down.
    raised: Vec<(TerrainId, Relief)>,
}

impl Reliefs {
    pub(crate) fn new(rules: &Rules) -> Self {
        let (mut by_terrain, mut raised) = ([Relief::default(); TerrainId::COUNT], Vec::new());
        for (index, terrain) in rules.terrains.iter().enumerate() {
            let (id, height) = (TerrainId::at(index), terrain.height.into());
            let is_opaque = terrain.blocks_sight || id == TerrainId::BLOCKED;
            by_terrain[index] = Relief { height, level: if is_opaque { OPAQUE } else { height } };
            raised.extend(Some((id, by_terrain[index])).filter(|(_, relief)| relief.level > 0));
        }
        raised.sort_by_key(|(_, relief)| std::cmp::Reverse(relief.level));
        Self { by_terrain, raised }
    }
}

/// A sixth of a view: the offsets that are some steps toward one corner of their ring, and `aside`
/// steps toward the next corner. Its ring is the sum of the two.
#[derive(Clone, Copy)]
struct Sextant(usize);

impl Sextant {
    fn all() -> impl Iterator<Item = Self> {
        (0..6).map(Self)
    }

    #[inline]
    fn corners(self) -> (Hex, Hex) {
        (Direction::CLOCKWISE[self.0].offset(), Direction::CLOCKWISE[(self.0 + 1) % 6].offset())
    }

    /// The sextant of an offset, and its steps aside; `None` for the eye's own tile.
    fn of([x, y]: [i32; 2]) -> Option<(Self, u32)> {
        Self::all().find_map(|sextant| {
            let (first, next) = sextant.corners();
            let ahead = x * i32::from(next.y) - y * i32::from(next.x);
            let aside = y * i32::from(first.x) - x * i32::from(first.y);
            (ahead > 0 && aside >= 0).then_some((sextant, aside as u32))
        })
    }

    #[inline]
    fn offset(self, ring: u32, aside: u32) -> Hex {
        let ((first, next), ahead, aside) = (self.corners(), (ring - aside) as i16, aside as i16);
        Hex::new(first.x * ahead + next.x * aside, first.y * ahead + next.y * aside)
    }
}

/// The line to the tile that is `aside` in the ring `steps`. For each ring before that, it gives the
/// ring, and how far aside the line is on each of its two sides (Bresenham's algorithm).
#[inline]
fn line(steps: u32, aside: u32) -> impl Iterator<Item = (u32, [u32; 2])> {
    let (mut whole, mut error) = (0, steps);
    (1..steps).map(move |ring| {
        error += 2 * aside;
        let carry = u32::from(error >= 2 * steps);
        (whole, error) = (whole + carry, error - carry * 2 * steps);
        (ring, [whole - u32::from(error == 0), whole])
    })
}

/// The offsets between the eye and another offset, nearest first, on each side of the line.
fn line_to(offset: [i32; 2]) -> impl Iterator<Item = [Hex; 2]> {
    let (sextant, aside) = Sextant::of(offset).unwrap_or((Sextant(0), 0));
    line(length(offset), aside)
        .map(move |(ring, [one, other])| [sextant.offset(ring, one), sextant.offset(ring, other)])
}

impl HexWorld {
    /// The first tile that hides one tile from another; `None` if it can be seen.
    pub fn sight(&self, from: Hex, to: Hex) -> Result<Option<Hex>, Refusal> {
        let (eye, target) = (self.relief_of("from", from)?, self.relief_of("to", to)?);
        Ok(self.first_in_the_way(from, to, target.height.max(eye.height + 1)))
    }

    /// The tiles within `radius` steps that can be seen from a tile, which is one of them. They are
    /// in no stated order. The radius is at most 256.
    pub fn visible(
        &self,
        from: Hex,
        radius: u32,
        scratch: &mut Scratch,
    ) -> Result<Vec<Hex>, Refusal> {
        let (eye, geometry) = (self.relief_of("from", from)?, self.geometry());
        Refusal::unless_within("radius", radius.into(), 0, MAX_RADIUS.into())?;
        let meets_itself =
            geometry.period().is_some_and(|columns| u32::from(columns) <= 2 * radius);
        if let Some(level) = scratch.level.filter(|_| radius <= shadows::RADIUS && !meets_itself) {
            return Ok(self.near_view(level, from, radius, eye.height));
        }
        Ok(self.far_view(from, radius, eye.height, &scratch.interrupt))
    }

    /// Follows the line to every tile, over a copy of each sextant's levels.
    fn far_view(&self, from: Hex, radius: u32, eye: u16, interrupt: &Interrupt) -> Vec<Hex> {
        let (geometry, stride) = (self.geometry(), radius as usize + 1);
        let (mut levels, mut seen) = (vec![0; stride * stride], vec![from]);
        for sextant in Sextant::all().take_while(|_| !interrupt.is_raised()) {
            for (ring, aside) in (1..=radius).flat_map(|ring| (0..=ring).map(move |it| (ring, it)))
            {
                let offset = sextant.offset(ring, aside);
                let tile = geometry.shift(from, offset);
                let Some(relief) = self.relief(tile) else {
                    levels[ring as usize * stride + aside as usize] = 0;
                    continue;
                };
                levels[ring as usize * stride + aside as usize] = relief.level;
                let (least, mut is_blocked) = (relief.height.max(eye + 1), [false; 2]);
                let mut is_closed_at = |(ring, sides): (u32, [u32; 2])| {
                    for (aside, is_blocked) in sides.into_iter().zip(&mut is_blocked) {
                        *is_blocked |= levels[ring as usize * stride + aside as usize] >= least;
                    }
                    is_blocked == [true; 2]
                };
                // The next sextant has the far corner. On a map that wraps, a tile is looked at the
                // shorter way round.
                if aside < ring
                    && !line(ring, aside).any(&mut is_closed_at)
                    && geometry.offset(from, tile) == [i32::from(offset.x), i32::from(offset.y)]
                {
                    seen.push(tile);
                }
            }
        }
        seen
    }

    #[inline]
    fn relief(&self, tile: Hex) -> Option<Relief> {
        let terrain = match self.cells() {
            Some(cells) => cells.cell(tile).map(|cell| cells.terrain(cell)),
            None => self.terrain(tile),
        };
        terrain.map(|terrain| self.base.reliefs.by_terrain[terrain.index()])
    }

    fn relief_of(&self, field: &'static str, tile: Hex) -> Result<Relief, Refusal> {
        self.relief(tile).ok_or(Refusal::Unusable { field, tile, by: Obstacle::OffMap })
    }

    /// A tile is in the way if its level is `least` or more.
    fn first_in_the_way(&self, from: Hex, to: Hex, least: u16) -> Option<Hex> {
        let (geometry, mut first, mut is_blocked) = (self.geometry(), None, [false; 2]);
        for sides in line_to(geometry.offset(from, to)) {
            for (offset, is_blocked) in sides.into_iter().zip(&mut is_blocked) {
                let tile = geometry.shift(from, offset);
                if self.relief(tile).is_some_and(|relief| relief.level >= least) {
                    (first, *is_blocked) = (first.or(Some(tile)), true);
                }
            }
            if is_blocked == [true; 2] {
                return first;
            }
        }
        None
    }
}

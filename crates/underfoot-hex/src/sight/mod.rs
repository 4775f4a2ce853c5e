//! What can be seen from a tile.
//!
//! A line of sight takes one tile from each ring round the eye. Where it runs exactly between two,
//! it is tried on both sides, and one clear side will do. A tile on the line is in the way if its
//! terrain blocks sight, or is higher than the eye's tile and no lower than the tile looked at.
//!
//! This file follows one line at a time. [`shadows`] gives the same answers for a whole near view.

mod shadows;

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

/// The offsets between the eye and another offset, nearest first, on each side of the line.
fn line_to([x, y]: [i32; 2]) -> impl Iterator<Item = [[i32; 2]; 2]> {
    let corners = Direction::CLOCKWISE.map(|it| [it.offset().x, it.offset().y].map(i32::from));
    // The offset is some steps toward one corner of its ring, and `aside` steps toward the next.
    let split = (0..6).find_map(|index| {
        let (first, next) = (corners[index], corners[(index + 1) % 6]);
        let (ahead, aside) = (x * next[1] - y * next[0], y * first[0] - x * first[1]);
        (ahead > 0 && aside >= 0).then_some((first, next, i64::from(aside)))
    });
    let (steps, (first, next, aside)) = (i64::from(length([x, y])), split.unwrap_or_default());
    (1..steps).map(move |ring| {
        [steps - 1, steps].map(|rounding| {
            let aside = ((2 * aside * ring + rounding) / (2 * steps)) as i32;
            [0, 1].map(|axis| (ring as i32 - aside) * first[axis] + aside * next[axis])
        })
    })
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
        if radius <= shadows::RADIUS && !meets_itself {
            return Ok(self.near_view(from, radius, eye.height));
        }
        let rings = (0..=radius as u16).take_while(|_| !scratch.interrupt.is_raised());
        let tiles = rings.flat_map(|ring| geometry.ring(from, ring));
        let mut seen: Vec<_> = tiles
            .filter(|&tile| self.terrain(tile).is_some() && self.sight(from, tile) == Ok(None))
            .collect();
        seen.sort_unstable();
        seen.dedup();
        Ok(seen)
    }

    fn relief(&self, tile: Hex) -> Option<Relief> {
        self.terrain(tile).map(|terrain| self.base.reliefs.by_terrain[terrain.index()])
    }

    fn relief_of(&self, field: &'static str, tile: Hex) -> Result<Relief, Refusal> {
        self.relief(tile).ok_or(Refusal::Unusable { field, tile, by: Obstacle::OffMap })
    }

    /// A tile is in the way if its level is `least` or more.
    fn first_in_the_way(&self, from: Hex, to: Hex, least: u16) -> Option<Hex> {
        let (geometry, mut first, mut is_blocked) = (self.geometry(), None, [false; 2]);
        for sides in line_to(geometry.offset(from, to)) {
            for ([x, y], is_blocked) in sides.into_iter().zip(&mut is_blocked) {
                let tile = geometry.shift(from, Hex::new(x as i16, y as i16));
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

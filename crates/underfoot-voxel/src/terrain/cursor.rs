//! Reads blocks that lie near each other, without looking up their section each time.

use super::Terrain;
use super::chunk::{Section, SectionPlace};
use crate::block::{BlockId, Palette, Shape, Traits};
use crate::cell::Cell;

/// A reader of a terrain that remembers the sections around the last cells read.
#[derive(Debug)]
pub(crate) struct Blocks<'a> {
    terrain: &'a Terrain,
    palette: &'a Palette,
    /// By [`SectionPlace::parity`].
    recent: [(SectionPlace, &'a [BlockId]); 8],
}

impl<'a> Blocks<'a> {
    pub(crate) fn new(terrain: &'a Terrain) -> Self {
        Self { terrain, palette: terrain.palette(), recent: [(SectionPlace::NOWHERE, &[]); 8] }
    }

    pub(crate) fn terrain(&self) -> &'a Terrain {
        self.terrain
    }

    #[inline]
    fn section(&mut self, cell: Cell) -> &'a [BlockId] {
        let place = SectionPlace::of(cell);
        if self.recent[place.parity()].0 != place {
            self.fetch(cell);
        }
        self.recent[place.parity()].1
    }

    #[inline]
    pub(crate) fn id(&mut self, cell: Cell) -> BlockId {
        // A uniform section has one block, which the mask makes every index mean.
        let blocks = self.section(cell);
        blocks[Section::index(cell) & blocks.len().wrapping_sub(1)]
    }

    #[inline]
    pub(crate) fn shape(&mut self, cell: Cell) -> Shape {
        self.palette.shape(self.id(cell))
    }

    /// The shapes of some blocks of a column, from a cell up.
    #[inline]
    pub(crate) fn column<const N: usize>(&mut self, lowest: Cell) -> [Shape; N] {
        if (lowest.y & 15) as usize + N > 16 {
            return std::array::from_fn(|y| self.shape(lowest.offset(0, y as i32, 0)));
        }
        let (blocks, first) = (self.section(lowest), Section::index(lowest));
        std::array::from_fn(|y| {
            self.palette.shape(blocks[(first + 256 * y) & blocks.len().wrapping_sub(1)])
        })
    }

    /// The 16 blocks east from the west face of a section, or just one if the section is uniform.
    #[inline]
    pub(crate) fn row(&mut self, first: Cell) -> &'a [BlockId] {
        let blocks = self.section(first);
        blocks.get(Section::index(first)..Section::index(first) + 16).unwrap_or(blocks)
    }

    /// The traits of all the blocks in a small box together.
    #[inline]
    pub(crate) fn traits_in(&mut self, min: Cell, [width, height, depth]: [i32; 3]) -> Traits {
        let place = SectionPlace::of(min);
        let first = self.shape(min).traits;
        let blocks = self.section(min);
        let is_in_one = SectionPlace::of(min.offset(width - 1, height - 1, depth - 1)) == place;
        if is_in_one && blocks.len() == 1 {
            return first;
        }
        let mut traits = first;
        for y in 0..height {
            for z in 0..depth {
                let row = min.offset(0, y, z);
                if is_in_one {
                    for &id in &blocks[Section::index(row)..][..width as usize] {
                        traits |= self.palette.shape(id).traits;
                    }
                } else {
                    (0..width).for_each(|x| traits |= self.shape(row.offset(x, 0, 0)).traits);
                }
            }
        }
        traits
    }

    #[cold]
    #[inline(never)]
    fn fetch(&mut self, cell: Cell) {
        let place = SectionPlace::of(cell);
        let blocks = self.terrain.section(cell).map_or(&[BlockId::UNLOADED][..], Section::blocks);
        self.recent[place.parity()] = (place, blocks);
    }
}

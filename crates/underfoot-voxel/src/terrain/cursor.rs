//! Reads blocks that lie near each other, without looking up their section each time.

use super::Terrain;
use super::chunk::{ChunkPlace, ChunkRef, Section, SectionPlace};
use crate::block::{BlockId, Palette, Shape, Traits};
use crate::cell::Cell;

/// A reader of a terrain that remembers the sections around the last cells read.
#[derive(Debug)]
pub(crate) struct Blocks<'a> {
    terrain: &'a Terrain,
    palette: &'a Palette,
    /// By [`SectionPlace::parity`]. An empty slice means the section in `streamed`.
    recent: [(SectionPlace, &'a [BlockId]); 8],
    /// A streamed section may leave the terrain's memory at any time, so it cannot be borrowed.
    streamed: Option<Box<[Section; 8]>>,
}

impl<'a> Blocks<'a> {
    pub(crate) fn new(terrain: &'a Terrain) -> Self {
        let recent = [(SectionPlace::NOWHERE, &[][..]); 8];
        Self { terrain, palette: terrain.palette(), recent, streamed: None }
    }

    pub(crate) fn terrain(&self) -> &'a Terrain {
        self.terrain
    }

    #[inline]
    fn section(&mut self, cell: Cell) -> &[BlockId] {
        let place = SectionPlace::of(cell);
        if self.recent[place.parity()].0 != place {
            self.fetch(cell);
        }
        match (self.recent[place.parity()].1, &self.streamed) {
            ([], Some(streamed)) => streamed[place.parity()].blocks(),
            (blocks, _) => blocks,
        }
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
        let (palette, blocks, first) = (self.palette, self.section(lowest), Section::index(lowest));
        std::array::from_fn(|y| {
            palette.shape(blocks[(first + 256 * y) & blocks.len().wrapping_sub(1)])
        })
    }

    /// The 16 blocks east from the west face of a section, or just one if the section is uniform.
    #[inline]
    pub(crate) fn row(&mut self, first: Cell) -> &[BlockId] {
        let blocks = self.section(first);
        blocks.get(Section::index(first)..Section::index(first) + 16).unwrap_or(blocks)
    }

    /// The traits of all the blocks in a small box together.
    #[inline]
    pub(crate) fn traits_in(&mut self, min: Cell, [width, height, depth]: [i32; 3]) -> Traits {
        let mut traits = Traits::NONE;
        if SectionPlace::of(min.offset(width - 1, height - 1, depth - 1)) != SectionPlace::of(min) {
            for y in 0..height {
                for z in 0..depth {
                    (0..width).for_each(|x| traits |= self.shape(min.offset(x, y, z)).traits);
                }
            }
            return traits;
        }
        let (palette, blocks, first) = (self.palette, self.section(min), Section::index(min));
        if let [only] = blocks {
            return palette.shape(*only).traits;
        }
        for y in 0..height as usize {
            for z in 0..depth as usize {
                for &id in &blocks[first + 256 * y + 16 * z..][..width as usize] {
                    traits |= palette.shape(id).traits;
                }
            }
        }
        traits
    }

    #[cold]
    #[inline(never)]
    fn fetch(&mut self, cell: Cell) {
        let place = SectionPlace::of(cell);
        let unloaded = &[BlockId::UNLOADED][..];
        let blocks = match self.terrain.chunk(ChunkPlace::of(cell)) {
            Some(ChunkRef::Resident(chunk)) => {
                chunk.section(cell.y >> 4).map_or(unloaded, Section::blocks)
            }
            Some(ChunkRef::Streamed(chunk)) => {
                let streamed = self.streamed.get_or_insert_with(|| [Section::UNLOADED; 8].into());
                let section = chunk.section(cell.y >> 4).cloned();
                streamed[place.parity()] = section.unwrap_or(Section::UNLOADED);
                &[]
            }
            None => unloaded,
        };
        self.recent[place.parity()] = (place, blocks);
    }
}

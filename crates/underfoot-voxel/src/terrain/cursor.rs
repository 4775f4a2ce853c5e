//! Reads blocks that lie near each other, without looking up their section each time.

use super::{Section, SectionPlace, Terrain};
use crate::block::{Palette, Shape};
use crate::{BlockId, Cell};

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
    pub(crate) fn id(&mut self, cell: Cell) -> BlockId {
        let place = SectionPlace::of(cell);
        if self.recent[place.parity()].0 != place {
            self.fetch(cell);
        }
        // A uniform section has one block, which the mask makes every index mean.
        let blocks = self.recent[place.parity()].1;
        blocks[Section::index(cell) & blocks.len().wrapping_sub(1)]
    }

    #[inline]
    pub(crate) fn shape(&mut self, cell: Cell) -> Shape {
        self.palette.shape(self.id(cell))
    }

    #[cold]
    fn fetch(&mut self, cell: Cell) {
        let place = SectionPlace::of(cell);
        let blocks = self.terrain.section(cell).map_or(&[BlockId::UNLOADED][..], Section::blocks);
        self.recent[place.parity()] = (place, blocks);
    }
}

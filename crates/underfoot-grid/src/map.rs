//! The authored cells of a world.

use std::collections::BTreeMap;

use underfoot_core::kind::TileStacks;
use underfoot_core::sim::Canonical;
use underfoot_core::{Diagnostic, SizeError};

use crate::board::Frame;
use crate::cell::Cell;
use crate::rules::TerrainId;

/// The terrain of each cell, and the places that have names.
#[derive(Clone, Debug)]
pub struct Map {
    frame: Frame,
    /// By square, row by row.
    pub(crate) squares: Vec<TerrainId>,
    pub(crate) places: BTreeMap<String, Cell>,
    tiles: TileStacks,
    pub(crate) notes: Vec<Diagnostic>,
}

impl Map {
    /// Asks for the terrain of each cell. `0,0` is the top left.
    pub fn from_fn(
        width: u32,
        height: u32,
        terrain: impl FnMut(Cell) -> TerrainId,
    ) -> Result<Self, SizeError> {
        Ok(Self::in_frame(Frame::new(Cell::default(), [width, height], None)?, terrain))
    }

    /// Takes the terrain of each cell from an array, row by row.
    pub fn from_cells(width: u32, height: u32, cells: &[TerrainId]) -> Result<Self, SizeError> {
        let frame = Frame::new(Cell::default(), [width, height], None)?;
        if cells.len() != frame.area() {
            let count = cells.len();
            return Err(SizeError::new(format_args!(
                "{count} cells do not fill {width} by {height}"
            )));
        }
        Ok(Self::of_squares(frame, cells.to_vec()))
    }

    /// As [`Self::from_fn`], for a map that has another origin, or is staggered.
    pub fn in_frame(frame: Frame, mut terrain: impl FnMut(Cell) -> TerrainId) -> Self {
        let mut squares = vec![TerrainId::OFF_MAP; frame.area()];
        for cell in frame.cells() {
            if let Some(index) = frame.index(frame.square(cell)) {
                squares[index] = terrain(cell);
            }
        }
        Self::of_squares(frame, squares)
    }

    fn of_squares(frame: Frame, squares: Vec<TerrainId>) -> Self {
        let (places, tiles, notes) = Default::default();
        Self { frame, squares, places, tiles, notes }
    }

    /// Which cells it has.
    #[inline]
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// The terrain of a cell, if it is on the map.
    pub fn terrain(&self, cell: Cell) -> Option<TerrainId> {
        let terrain = self.squares[self.frame.index(self.frame.square(cell))?];
        (terrain != TerrainId::OFF_MAP).then_some(terrain)
    }

    /// Names a cell, so that a call can give the name as a place.
    pub fn name_place(&mut self, name: impl Into<String>, cell: Cell) {
        self.places.insert(name.into(), cell);
    }

    /// The named cells, by name.
    pub fn places(&self) -> &BTreeMap<String, Cell> {
        &self.places
    }

    /// Records an editor's tile ids, for `inspect`.
    #[doc(hidden)]
    pub fn set_tiles(&mut self, tiles: TileStacks) {
        self.tiles = tiles;
    }

    /// An editor's tile ids at a cell, bottom first, if the map has them.
    pub fn tiles(&self, cell: Cell) -> Option<&[u32]> {
        self.tiles.get(cell.into())
    }

    /// Adds a finding of the map's reader to those that `check` lists.
    #[doc(hidden)]
    pub fn add_note(&mut self, note: Diagnostic) {
        self.notes.push(note);
    }

    /// Everything in it that can change an answer.
    pub(crate) fn canonical_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        (&self.frame, &self.places, &self.tiles).write(&mut bytes);
        bytes.extend(self.squares.iter().map(|terrain| terrain.0));
        bytes
    }
}

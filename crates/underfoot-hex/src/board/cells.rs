//! A few bytes for each tile, for searches that go tile by tile. They follow from the ground, the
//! obstacles and the state's edges.

#![allow(clippy::inline_always, reason = "these are the body of the searches' loops")]

use triomphe::Arc;

use super::frame::{Cell, Frame};
use crate::coord::{Direction, Hex};
use crate::map::Map;
use crate::rules::{FactionId, TerrainId, Turns};

/// The cells that an edit copies, if a clone shares them.
const PAGE: usize = 1024;

/// One byte of each cell.
#[derive(Clone, Copy)]
pub(crate) enum Plane {
    Terrain,
    /// A [`Mark`].
    Mark,
    /// The [side](Mark::side) of the vehicles on the tile.
    Occupant,
    /// The numbers of the edges to the east and the west, in four bits each. The next two planes
    /// have the other directions, in their order.
    Edges,
    SecondEdges,
    ThirdEdges,
}

impl Plane {
    pub(crate) const EDGES: [Self; 3] = [Self::Edges, Self::SecondEdges, Self::ThirdEdges];
}

type Page = [[u8; PAGE]; 6];

/// The bits of a byte that says what sets a tile apart from its bare terrain.
pub(crate) struct Mark;

impl Mark {
    /// The side that controls the tile: 0 for none, and all these bits for several. A vehicle
    /// controls its own tile if there are turns, and those beside it if there are zones of control.
    pub(crate) const CONTROL: u8 = 63;
    pub(crate) const OCCUPIED: u8 = 64;
    /// The tile is built on, or in a faction's zone; or it is the margin just beyond the seam.
    pub(crate) const SPECIAL: u8 = 128;

    #[inline]
    pub(crate) fn side(faction: Option<FactionId>) -> u8 {
        faction.map_or(1, |faction| faction.index() as u8 + 2)
    }

    pub(crate) fn joined(side: u8, other: u8) -> u8 {
        if side == 0 || other == 0 || side == other { side | other } else { Self::CONTROL }
    }
}

/// Every cell of a map. A clone shares the pages that neither copy has changed.
#[derive(Clone, Debug)]
pub(crate) struct Cells {
    pub(crate) frame: Frame,
    pub(crate) turns: Option<Turns>,
    pages: Arc<Vec<Arc<Page>>>,
}

impl Cells {
    /// The most tiles in the rectangle round a map.
    pub(crate) const MAX_TILES: u64 = 1 << 26;

    /// The cells of a map's terrain, with nothing on it.
    pub(crate) fn new(map: &Map, frame: Frame, turns: Option<Turns>) -> Self {
        let mut blank = [[0; PAGE]; 6];
        blank[Plane::Terrain as usize] = [TerrainId::OFF_MAP.byte(); PAGE];
        let pages = Arc::new(vec![Arc::new(blank); frame.len().div_ceil(PAGE)]);
        let (mut cells, mut row) = (Self { frame, turns, pages }, Vec::new());
        for (first, length) in map.rows() {
            row.resize(length, TerrainId::OFF_MAP);
            map.read_row(first, &mut row);
            for (&terrain, x) in row.iter().zip(first.x..) {
                cells.set_terrain(Hex::new(x, first.y), terrain);
            }
        }
        map.row_ends().for_each(|tile| cells.mark_seam(tile));
        cells
    }

    fn mark_seam(&mut self, tile: Hex) {
        let Some(cell) = self.frame.cell(tile) else { return };
        for direction in Direction::ALL {
            let beside = self.frame.beside(cell, direction);
            let neighbour = self.frame.cell(self.frame.geometry.step(tile, direction));
            if neighbour.is_some_and(|neighbour| neighbour != beside) {
                self.set(Plane::Mark, beside, Mark::SPECIAL);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn get(&self, plane: Plane, cell: Cell) -> u8 {
        self.pages[cell as usize / PAGE][plane as usize][cell as usize % PAGE]
    }

    /// The bytes of `N` cells in a line.
    #[inline(always)]
    pub(crate) fn run<const N: usize>(&self, plane: Plane, first: Cell) -> [u8; N] {
        let rest = &self.pages[first as usize / PAGE][plane as usize][first as usize % PAGE..];
        match rest.first_chunk() {
            Some(run) => *run,
            None => self.run_across_pages(plane, first),
        }
    }

    #[cold]
    fn run_across_pages<const N: usize>(&self, plane: Plane, first: Cell) -> [u8; N] {
        std::array::from_fn(|at| self.get(plane, first + at as Cell))
    }

    fn set(&mut self, plane: Plane, cell: Cell, byte: u8) {
        if self.get(plane, cell) != byte {
            let page = &mut Arc::make_mut(&mut self.pages)[cell as usize / PAGE];
            Arc::make_mut(page)[plane as usize][cell as usize % PAGE] = byte;
        }
    }

    #[inline(always)]
    pub(crate) fn terrain(&self, cell: Cell) -> TerrainId {
        TerrainId::from_byte(self.get(Plane::Terrain, cell))
    }

    /// `None` off the map.
    #[inline]
    pub(crate) fn cell(&self, tile: Hex) -> Option<Cell> {
        self.frame.cell(tile).filter(|&cell| self.terrain(cell) != TerrainId::OFF_MAP)
    }

    /// The next cell in a direction, unless it is off the map.
    #[inline]
    pub(crate) fn neighbour(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        let beside = self.frame.beside(cell, direction);
        if self.terrain(beside) != TerrainId::OFF_MAP {
            return Some(beside);
        }
        self.cell(self.frame.geometry.step(self.frame.tile(cell), direction))
    }

    /// The number of the edge on one side of a cell; 0 if there is none.
    #[inline(always)]
    pub(crate) fn edge(&self, cell: Cell, side: Direction) -> u8 {
        self.get(Plane::EDGES[side as usize / 2], cell) >> (side as u8 % 2 * 4) & 15
    }

    pub(crate) fn set_edge(&mut self, cell: Cell, side: Direction, edge: u8) {
        let beyond = self.neighbour(cell, side).map(|beyond| (beyond, side.opposite()));
        for (cell, side) in beyond.into_iter().chain([(cell, side)]) {
            let (plane, shift) = (Plane::EDGES[side as usize / 2], side as u8 % 2 * 4);
            self.set(plane, cell, self.get(plane, cell) & !(15 << shift) | edge << shift);
        }
    }

    pub(crate) fn set_terrain(&mut self, tile: Hex, terrain: TerrainId) {
        if let Some(cell) = self.frame.cell(tile) {
            self.set(Plane::Terrain, cell, terrain.byte());
        }
    }

    pub(crate) fn set_special(&mut self, tile: Hex, is_special: bool) {
        if let Some(cell) = self.cell(tile) {
            self.set_mark(cell, Mark::SPECIAL, if is_special { Mark::SPECIAL } else { 0 });
        }
    }

    /// The side of the vehicles on a tile; 0 if there are none.
    pub(crate) fn occupant(&self, tile: Hex) -> u8 {
        self.cell(tile).map_or(0, |cell| self.get(Plane::Occupant, cell))
    }

    pub(crate) fn set_occupant(&mut self, tile: Hex, side: u8) {
        let Some(cell) = self.cell(tile) else { return };
        self.set(Plane::Occupant, cell, side);
        self.set_mark(cell, Mark::OCCUPIED, if side == 0 { 0 } else { Mark::OCCUPIED });
        for near in self.controlled_from(cell).into_iter().flatten() {
            let around = self.controlled_from(near).into_iter().flatten();
            let sides = around.map(|other| self.get(Plane::Occupant, other));
            self.set_mark(near, Mark::CONTROL, sides.fold(0, Mark::joined));
        }
    }

    /// The cells that a vehicle on this one controls. They are also those that control it.
    fn controlled_from(&self, cell: Cell) -> [Option<Cell>; 7] {
        std::array::from_fn(|index| {
            match (self.turns?.zone_of_control, Direction::ALL.get(index)) {
                (_, None) => Some(cell),
                (true, Some(&direction)) => self.neighbour(cell, direction),
                (false, Some(_)) => None,
            }
        })
    }

    fn set_mark(&mut self, cell: Cell, bits: u8, value: u8) {
        self.set(Plane::Mark, cell, self.get(Plane::Mark, cell) & !bits | value);
    }
}

//! The cells at the outer corners of obstacles: the only ones at which a shortest route must turn.
//!
//! These are the subgoals of Uras, Koenig and Hernández, "Subgoal Graphs for Optimal Pathfinding in
//! Eight-Neighbor Grids" (2013).

use crate::cell::Cell;
use crate::tiles::Tiles;

const DIAGONALS: [(i32, i32); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

#[derive(Clone, Debug)]
pub(super) struct Corners {
    /// The open cells that are no corners, so that a scan stops at either.
    plain: Tiles,
    /// The same with rows and columns exchanged, so that a column is scanned a word at a time too.
    plain_by_column: Tiles,
}

impl Corners {
    /// Also lists the corners, row by row.
    pub(super) fn find(tiles: &Tiles) -> (Self, Vec<Cell>) {
        let mut plain = tiles.clone();
        let mut plain_by_column = Tiles::closed(tiles.height, tiles.width);
        let mut corners = Vec::new();
        let last = Cell::new(tiles.width as i32 - 1, tiles.height as i32 - 1);
        for cell in Cell::default().through(last).filter(|&cell| tiles.is_open(cell)) {
            let is_corner = DIAGONALS.iter().any(|&(x, z)| {
                !tiles.is_open(cell.step(x, z))
                    && tiles.is_open(cell.step(x, 0))
                    && tiles.is_open(cell.step(0, z))
            });
            if is_corner {
                plain.set(cell, false);
                corners.push(cell);
            } else {
                plain_by_column.set(Cell::new(cell.z, cell.x), true);
            }
        }
        (Self { plain, plain_by_column }, corners)
    }

    /// Visits each corner to which every shortest line from `from` is open and meets no other.
    pub(super) fn visit_visible(&self, tiles: &Tiles, from: Cell, mut visit: impl FnMut(Cell)) {
        let mut look = |from: Cell, (x, z): (i32, i32), limit: i32| {
            let run = if z == 0 {
                self.plain.run(from, x)
            } else {
                self.plain_by_column.run(Cell::new(from.z, from.x), z)
            };
            let stop = from.step(x * (run + 1), z * (run + 1));
            if run < limit && tiles.is_open(stop) {
                visit(stop);
            }
            run.min(limit)
        };
        let [east, west, south, north] =
            [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|way| look(from, way, i32::MAX));
        let mut diagonal_corners = [None; 4];
        for ((x, z), corner) in DIAGONALS.into_iter().zip(&mut diagonal_corners) {
            let mut across = if x > 0 { east } else { west };
            let mut down = if z > 0 { south } else { north };
            let mut cell = from;
            while tiles.allows(cell, x, z) {
                cell = cell.step(x, z);
                if !self.plain.is_open(cell) {
                    *corner = Some(cell);
                    break;
                }
                across = look(cell, (x, 0), across);
                down = look(cell, (0, z), down);
            }
        }
        diagonal_corners.into_iter().flatten().for_each(visit);
    }
}

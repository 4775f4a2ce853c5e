//! Doors that are two cells high.

use super::Terrain;
use crate::cell::Cell;

/// The other cell of a door that is two high.
pub(crate) fn other_half(terrain: &Terrain, cell: Cell) -> Option<Cell> {
    let block = terrain.block(cell)?;
    let (other, half) = match block.property("half")? {
        "lower" => (cell.offset(0, 1, 0), "upper"),
        "upper" => (cell.offset(0, -1, 0), "lower"),
        _ => return None,
    };
    let found = terrain.block(other)?;
    (found.name() == block.name() && found.property("half") == Some(half)).then_some(other)
}

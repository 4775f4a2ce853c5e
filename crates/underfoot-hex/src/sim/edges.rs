//! Rivers, cliffs and walls, which lie between tiles.

use underfoot_core::sim::Key;

use crate::board::{Cell, Cells, Obstacle};
use crate::coord::{Direction, Hex};
use crate::refusal::Refusal;
use crate::route::Landmarks;
use crate::rules::Edge;
use crate::world::{HexWorld, Index};

/// Two neighbours, the lesser first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Border(pub(super) [Hex; 2]);

impl Key for Border {
    fn bits(self) -> u64 {
        self.0[0].bits() << 32 | self.0[1].bits()
    }
}

/// The cell of the first of two neighbours, and the side of it that the second is on.
pub(crate) fn side_between(cells: &Cells, between: [Hex; 2]) -> Result<(Cell, Direction), Refusal> {
    let off_map = |tile| Refusal::Unusable { field: "between", tile, by: Obstacle::OffMap };
    let [first, second] = between.map(|tile| cells.cell(tile).ok_or_else(|| off_map(tile)));
    match (first?, second?, cells.frame.geometry.line(between[0], between[1])) {
        (cell, _, Some((side, 1))) => Ok((cell, side)),
        _ => Err(Refusal::NotNeighbours(between)),
    }
}

impl HexWorld {
    /// The edge between two tiles, if they are neighbours and have one.
    pub fn edge(&self, between: [Hex; 2]) -> Option<&Edge> {
        let (cells, (cell, side)) = (self.cells()?, side_between(self.cells()?, between).ok()?);
        self.rules().edge_numbered(cells.edge(cell, side))
    }

    /// Lays an edge of the rules between two neighbours, or with `None`, takes theirs away.
    pub fn set_edge(&mut self, between: [Hex; 2], edge: Option<&str>) -> Result<(), Refusal> {
        let number = self.rules().find_edge(edge)?;
        // Rules with no cells have no edges, so there is none to take away.
        let (Index::Cells(cells, landmarks), Some(authored)) =
            (&mut self.index, self.base.index.cells())
        else {
            return Ok(());
        };
        let (cell, side) = side_between(cells, between)?;
        let border = Border([between[0].min(between[1]), between[0].max(between[1])]);
        let edges = &mut self.state.strategy.make_mut().edges;
        if authored.edge(cell, side) == number {
            edges.remove(border);
        } else {
            edges.insert(border, number);
        }
        cells.set_edge(cell, side, number);
        *landmarks = Landmarks::default();
        Ok(())
    }
}

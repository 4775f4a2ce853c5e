//! Level tunnels through blocks.

use super::moves::{AXIS_COSTS, Move, Step};
use super::site::{Hold, Site, columns, is_inside_body};
use super::{Node, Rule};
use crate::block::{Block, Traits};
use crate::cell::{Cell, SIXTEENTHS, Side};
use crate::profile::PathType;

impl Rule<'_> {
    /// The blocks that are broken to enter a cell, with the ticks that each takes, if it can be dug.
    pub(crate) fn blocks_to_dig(&mut self, cell: Cell) -> Option<Vec<(Cell, u32)>> {
        let node = self.dug(cell)?;
        let blocks = self.body_cells(node.cell);
        Some(blocks.filter_map(|cell| Some((cell, self.ticks_to_break(cell)?))).collect())
    }

    /// A Blocked cell as a node, if it can be dug out safely.
    pub(super) fn dug(&mut self, cell: Cell) -> Option<Node> {
        self.abilities.dig?;
        if self.site(cell).path_type != PathType::Blocked {
            return None;
        }
        let (width, unsafe_traits) =
            (self.abilities.width(), Traits::FLUID | Traits::HURTS | Traits::UNLOADED);
        // Only a class's body stands on a span as such, or passes what has none.
        let shaped = self.abilities.body.map_or(Traits::NONE, |_| Traits::INTRICATE);
        let mut is_supported = false;
        for below in columns(cell.offset(0, -1, 0), width) {
            let shape = self.blocks.shape(below);
            let is_support = i32::from(shape.high) == SIXTEENTHS;
            if shape.is(Traits::TALL) || (is_support && shape.is(unsafe_traits | shaped)) {
                return None;
            }
            is_supported |= is_support || (shape.is_platform && !shape.is(shaped));
        }
        let mut body = self.body_cells(cell);
        let can_clear = |at: Cell| {
            let shape = self.blocks.shape(at);
            !shape.is(unsafe_traits)
                && !shape.panel().is_some_and(|side| is_inside_body(cell, width, at, side))
                && (!shape.is(Traits::SOLID | shaped) || self.ticks_to_break(at).is_some())
        };
        (is_supported && body.all(can_clear)).then_some(Node { cell, site: Site::DUG })
    }

    /// The moves into cells that are dug, and out of them.
    pub(super) fn tunnel_moves(&mut self, from: Node, visit: &mut impl FnMut(Step)) {
        if self.abilities.dig.is_none() || !from.has(Hold::Stand) || from.site.floor != 0 {
            return;
        }
        for cell in Side::ALL.map(|side| from.cell.toward(side, 1)) {
            let is_way_out = |to: &Node| from.is_dug() && to.has(Hold::Stand) && to.site.floor == 0;
            let to = self.enterable(cell).filter(is_way_out).or_else(|| self.dug(cell));
            let Some(to) = to.filter(|&to| self.is_side_clear(from, to)) else { continue };
            if !to.is_dug() {
                visit(self.priced(Move::Walk, to, AXIS_COSTS[0]));
                continue;
            }
            let dug_already = from.is_dug().then(|| self.body(from));
            let blocks = self.body_cells(cell);
            let blocks = blocks.filter(|&at| !dug_already.is_some_and(|body| body.touches(at)));
            let ticks = blocks.filter_map(|at| self.ticks_to_break(at));
            let base = ticks.fold(AXIS_COSTS[0], u32::saturating_add);
            visit(self.priced(Move::Dig, to, base));
        }
    }

    fn body_cells(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        self.abilities.cells_of(cell, 0).cells()
    }

    /// `None` if the block has no span, is too hard, or is left with care.
    fn ticks_to_break(&mut self, cell: Cell) -> Option<u32> {
        let block = self.terrain().palette().block(self.blocks.id(cell))?;
        let dig = self.abilities.dig.filter(|dig| !dig.careful || self.holds_nothing_back(cell))?;
        block.span().and(dig.ticks(block.hardness()))
    }

    /// Whether nothing would pour or fall into a cell once it is dug.
    fn holds_nothing_back(&mut self, cell: Cell) -> bool {
        let above = cell.offset(0, 1, 0);
        let mut around = Side::ALL.map(|side| cell.toward(side, 1)).into_iter().chain([above]);
        around.all(|at| !self.blocks.shape(at).is(Traits::FLUID))
            && !self.terrain().palette().block(self.blocks.id(above)).is_some_and(Block::falls)
    }
}

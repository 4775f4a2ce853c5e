//! The costs that a search has found, and the route that they give.

use underfoot_core::cache::prefetch;

use super::layout::{Block, Layout, Line, SIDE, STRIDE};
use crate::board::{Board, Layer, MAX_STEP, Square, WALL};

const NONE: u32 = u32::MAX;

/// The state of one block in a search.
#[derive(Clone, Debug)]
pub(super) struct Page {
    pub(super) costs: Block,
    /// The least costs that are known on each side, here or beyond it.
    pub(super) sides: [Line; 4],
    pub(super) block: usize,
    /// Its key in the queue; the maximum while it is not in it.
    pub(super) key: u32,
    /// Whether that key came from its left or right side.
    pub(super) sideways: bool,
}

/// The cost from each place to the nearest seed of a search, in [`UNITS`](crate::board::UNITS).
#[derive(Clone, Debug, Default)]
pub(crate) struct Field {
    pub(super) layout: Layout,
    /// The index of each block's page.
    slots: Vec<u32>,
    pub(super) pages: Vec<Page>,
    /// Costs plus one, in place of the pages, if they pass 32 bits.
    wide: Option<Layer<u64>>,
    /// Costs above this may be too high, or missing. It is the maximum once nothing is left to reach.
    pub(super) exact_to: u64,
}

impl Field {
    pub(super) fn reset(&mut self, layout: Layout) {
        self.pages.drain(..).for_each(|page| self.slots[page.block] = NONE);
        self.slots.resize(layout.count(), NONE);
        (self.layout, self.wide, self.exact_to) = (layout, None, u64::MAX);
    }

    /// The index of a block's page. A new page gets its `sides`.
    #[inline]
    pub(super) fn slot(&mut self, block: usize, sides: impl FnOnce() -> [Line; 4]) -> usize {
        if self.slots[block] == NONE {
            self.slots[block] = self.pages.len() as u32;
            let costs = [Line::FAR; SIDE];
            self.pages.push(Page { costs, sides: sides(), block, key: u32::MAX, sideways: false });
        }
        self.slots[block] as usize
    }

    /// The least cost that is known at a square, or [`WALL`].
    #[inline]
    pub(super) fn known(&self, square: Square) -> u32 {
        let Some((block, row, column)) = self.layout.locate(square) else { return WALL };
        self.pages.get(self.slots[block] as usize).map_or(WALL, |page| page.costs[row].0[column])
    }

    #[inline]
    pub(crate) fn prefetch(&self, square: Square) {
        let Some((block, row, _)) = self.layout.locate(square) else { return };
        self.pages.get(self.slots[block] as usize).inspect(|page| prefetch(&page.costs[row]));
    }

    /// Whether a search that ran out of places may have done so because its costs grew too great.
    pub(super) fn has_overflowed(&self) -> bool {
        let is_high = |line: &Line| {
            line.0.iter().fold(false, |any, cost| any | (WALL - MAX_STEP..WALL).contains(cost))
        };
        self.exact_to == u64::MAX && self.pages.iter().any(|page| page.costs.iter().any(is_high))
    }

    pub(super) fn widen(&mut self, costs: Layer<u64>, exact_to: u64) {
        self.reset(self.layout);
        (self.wide, self.exact_to) = (Some(costs), exact_to);
    }

    /// Whether a place that has no [`cost`](Self::cost) cannot be reached at all.
    pub(crate) fn is_complete(&self) -> bool {
        self.exact_to == u64::MAX
    }

    /// The greatest cost that is sure to be exact.
    pub(crate) fn exact_to(&self) -> u64 {
        self.exact_to
    }

    /// The cost at a place, if the search got so far.
    #[inline]
    pub(crate) fn cost(&self, square: Square) -> Option<u64> {
        let cost = match &self.wide {
            None => Some(self.known(square)).filter(|&cost| cost != WALL).map(u64::from),
            Some(wide) => wide.get(square).checked_sub(1),
        };
        cost.filter(|&cost| cost <= self.exact_to)
    }

    /// Visits each place that has a cost, in no fixed order.
    pub(crate) fn for_each(&self, mut visit: impl FnMut(Square, u64)) {
        let mut visit = |square, cost| {
            if cost <= self.exact_to {
                visit(square, cost);
            }
        };
        if let Some(wide) = &self.wide {
            wide.for_each(|square, cost| visit(square, cost - 1));
        }
        for page in &self.pages {
            let corner = self.layout.corner(page.block);
            for (line, y) in page.costs[..STRIDE].iter().zip(0..) {
                for (&cost, x) in line.0[..STRIDE].iter().zip(0..).filter(|(it, _)| **it != WALL) {
                    visit(corner.plus([x, y]), cost.into());
                }
            }
        }
    }

    /// The next place on a cheapest route to a seed. Of several it is the one straight ahead of a
    /// mover that came from `behind`, or else the first in the order of [`Board::around`].
    #[inline]
    pub(crate) fn next(&self, board: &Board, behind: Square, here: Square) -> Option<Square> {
        let cost = self.cost(here).filter(|&cost| cost > 0)?;
        let is_on_route = |&next: &Square| {
            let saved = self.cost(next).and_then(|rest| cost.checked_sub(rest));
            saved.is_some_and(|it| it > 0 && board.step(here, next).map(u64::from) == Some(it))
        };
        let ahead = (behind.steps_to(here) == 1).then(|| here.plus(behind.to(here)));
        ahead.filter(is_on_route).or_else(|| board.around(here).find(is_on_route))
    }

    /// The places of the cheapest route from a place to a seed, with both ends.
    pub(crate) fn descent(&self, board: &Board, from: Square) -> impl Iterator<Item = Square> {
        let step =
            |&(behind, here): &(Square, Square)| Some((here, self.next(board, behind, here)?));
        std::iter::successors(Some((from, from)), step).map(|(_, here)| here)
    }
}

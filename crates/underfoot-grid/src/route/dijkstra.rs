//! The plain search, one square at a time. It serves where few squares are wanted in order of cost,
//! and where costs pass the 32 bits of the sweeps.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::board::{Board, Layer, Square};

/// Yields each place that can be reached from some seeds, with its cost, cheapest first.
pub(crate) struct Dijkstra<'a> {
    board: &'a Board,
    /// The least known cost plus one.
    pub(super) costs: Layer<u64>,
    open: BinaryHeap<Reverse<(u64, Square)>>,
}

impl<'a> Dijkstra<'a> {
    pub(crate) fn new(board: &'a Board, seeds: &[Square]) -> Self {
        let mut search = Self { board, costs: Layer::new(board.frame()), open: BinaryHeap::new() };
        for &seed in seeds {
            search.offer(seed, 0);
        }
        search
    }

    fn offer(&mut self, square: Square, cost: u64) {
        if cost < self.costs.get(square).wrapping_sub(1) {
            self.costs.set(square, cost + 1);
            self.open.push(Reverse((cost, square)));
        }
    }
}

impl Iterator for Dijkstra<'_> {
    type Item = (Square, u64);

    fn next(&mut self) -> Option<(Square, u64)> {
        loop {
            let Reverse((cost, square)) = self.open.pop()?;
            if cost + 1 != self.costs.get(square) {
                continue;
            }
            for next in self.board.around(square) {
                if let Some(step) = self.board.step(square, next) {
                    self.offer(next, cost + u64::from(step));
                }
            }
            return Some((square, cost));
        }
    }
}

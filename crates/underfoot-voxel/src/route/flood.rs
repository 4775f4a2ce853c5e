//! A flood fill that finds whether an end of a route is in a small closed place.
//!
//! Limited searches use it in place of the reachability index, whose work grows with the world.
//! Its result and its count of nodes follow from the blocks alone, whatever is cached.

use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::memory::Kit;
use crate::Cell;

/// A place is small if it has at most so many cells, and none farther than so many blocks from the
/// fill's origin along any axis.
const MOST_CELLS: usize = 4096;
const RADIUS: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    /// Over the cells that the origin leads to.
    Forward,
    /// Over the cells that lead to the origin.
    Backward,
}

/// The working memory of a fill.
#[derive(Debug, Default)]
pub(super) struct Flood {
    found: FxHashSet<Cell>,
    /// The farthest from the origin first, so that in the open a fill runs straight out of its
    /// radius, in a few dozen nodes.
    pending: BinaryHeap<(u64, Cell)>,
}

impl Flood {
    /// The cells that the last fill came to, in no set order.
    pub(super) fn found(&self) -> impl Iterator<Item = Cell> {
        self.found.iter().copied()
    }
}

impl Kit<'_> {
    /// Whether either end is in a small closed place that keeps it from the other.
    pub(super) fn is_enclosed(&mut self, start: Cell, goal: Cell) -> bool {
        let connects = self.fill(Direction::Backward, goal, start);
        connects.or_else(|| self.fill(Direction::Forward, start, goal)) == Some(false)
    }

    /// Whether a fill from `origin` comes to `target`. `None` if the place is too large to tell.
    pub(super) fn fill(
        &mut self,
        direction: Direction,
        origin: Cell,
        target: Cell,
    ) -> Option<bool> {
        let Self { rule, graph, flood: Flood { found, pending }, filled, interrupt, .. } = self;
        found.clear();
        found.insert(origin);
        pending.clear();
        pending.push((0, origin));
        while let Some((_, cell)) = pending.pop() {
            if found.contains(&target) {
                return Some(true);
            }
            let offsets = [cell.x - origin.x, cell.y - origin.y, cell.z - origin.z];
            let is_far = offsets.into_iter().any(|offset| offset.unsigned_abs() > RADIUS);
            if is_far || found.len() > MOST_CELLS || interrupt.is_raised() {
                return None;
            }
            *filled += 1;
            let mut add = |found: &mut FxHashSet<Cell>, next: Cell| {
                if found.insert(next) {
                    pending.push((next.distance_squared(origin), next));
                }
            };
            match direction {
                Direction::Forward => graph.targets(cell, rule).for_each(|to| add(found, to)),
                // A route may start in a cell that it would not enter.
                Direction::Backward => rule.possible_sources(cell, |rule, from| {
                    if (from == target || rule.admits(from))
                        && !found.contains(&from)
                        && graph.targets(from, rule).any(|to| to == cell)
                    {
                        add(found, from);
                    }
                }),
            }
        }
        Some(false)
    }
}

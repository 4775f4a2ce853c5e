//! Bounded flood fills: whether a cell is enclosed, and how near a goal it leads.
//!
//! Limited searches use them in place of the reachability index, whose work grows with the world.
//! A fill's result and its count of nodes follow from the blocks alone, whatever is cached.

use rustc_hash::FxHashSet;

use crate::cell::Cell;
use crate::route::navigation::cache::{Flood, NavCache};
use crate::rule::moves::Spot;

/// A place is small if it has at most so many cells, and none farther than so many blocks from the
/// fill's origin along any axis.
const MOST_CELLS: usize = 4096;
const RADIUS: u32 = 32;

/// The four diagonals, in x and z.
const HEADINGS: [[i32; 2]; 4] = [[1, 1], [-1, -1], [1, -1], [-1, 1]];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    /// Over the cells that the origin leads to.
    Forward,
    /// Over the cells that lead to the origin.
    Backward,
}

impl NavCache<'_> {
    /// Whether either end is in a small closed place that keeps it from the other.
    pub(crate) fn is_enclosed(&mut self, start: Cell, goal: Cell) -> bool {
        let mut connects = |direction, origin, target| {
            let is_in_the_open =
                HEADINGS.into_iter().any(|heading| self.leaves_radius(direction, origin, heading));
            if is_in_the_open { None } else { self.fill(direction, origin, target) }
        };
        let answer = connects(Direction::Backward, goal, start);
        answer.or_else(|| connects(Direction::Forward, start, goal)) == Some(false)
    }

    /// Whether a greedy walk along a heading leaves the radius. Going backward, it takes only
    /// reversible moves. Most cells in the open pass this test, which is far cheaper than a fill.
    fn leaves_radius(&mut self, direction: Direction, origin: Cell, [x, z]: [i32; 2]) -> bool {
        let Self { rule, graph, flood: Flood { ahead, .. }, filled, .. } = self;
        let mut spot = Spot::from(origin);
        while !is_beyond_radius(origin, spot.cell) {
            *filled += 1;
            let gain = |to: Spot| (to.cell.x - spot.cell.x) * x + (to.cell.z - spot.cell.z) * z;
            ahead.clear();
            ahead.extend(graph.targets(spot, rule).filter(|&to| gain(to) > 0));
            ahead.sort_by_key(|&to| -gain(to));
            let is_way = |&next: &Spot| {
                direction == Direction::Forward || graph.targets(next, rule).any(|to| to == spot)
            };
            let Some(next) = ahead.iter().copied().find(is_way) else { return false };
            spot = next;
        }
        true
    }

    /// Whether a fill from `origin` comes to `target`. `None` if the place is too large to tell.
    pub(crate) fn fill(
        &mut self,
        direction: Direction,
        origin: Cell,
        target: Cell,
    ) -> Option<bool> {
        // A body's way out of a hazard may be longer than the moves that `possible_sources` knows.
        let has_body = self.rule.abilities().body.is_some();
        if direction == Direction::Backward && has_body && !self.rule.admits(target) {
            return None;
        }
        self.flood.restart(origin);
        let target = Spot::from(target);
        let Self { rule, graph, flood: Flood { found, pending, .. }, filled, interrupt, .. } = self;
        while let Some((_, spot)) = pending.pop() {
            if found.contains(&target) {
                return Some(true);
            }
            if is_beyond_radius(origin, spot.cell)
                || found.len() > MOST_CELLS
                || interrupt.is_raised()
            {
                return None;
            }
            *filled += 1;
            // The farthest goes first, so that in the open the fill soon leaves its radius.
            let mut add = |found: &mut FxHashSet<Spot>, next: Spot| {
                if found.insert(next) {
                    pending.push((next.cell.distance_squared(origin), next));
                }
            };
            match direction {
                Direction::Forward => graph.targets(spot, rule).for_each(|to| add(found, to)),
                // A route may start in a cell that it would not enter.
                Direction::Backward => rule.possible_sources(spot, |rule, from| {
                    if (from == target || from.part != 0 || rule.admits(from.cell))
                        && !found.contains(&from)
                        && graph.targets(from, rule).any(|to| to == spot)
                    {
                        add(found, from);
                    }
                }),
            }
        }
        Some(false)
    }

    /// Whether a fill from `start` comes to `goal`. It expands the cell nearest the goal first, and
    /// gives `None` after `nodes` of them.
    pub(crate) fn fill_toward(&mut self, start: Cell, goal: Cell, nodes: u32) -> Option<bool> {
        self.flood.restart(start);
        let Self { rule, graph, flood: Flood { found, pending, .. }, interrupt, .. } = self;
        for _ in (0..nodes).take_while(|_| !interrupt.is_raised()) {
            let Some((_, spot)) = pending.pop() else { return Some(false) };
            if spot == goal.into() {
                return Some(true);
            }
            let new = graph.targets(spot, rule).filter(|&to| found.insert(to));
            pending.extend(new.map(|to| (u64::MAX - to.cell.distance_squared(goal), to)));
        }
        None
    }
}

fn is_beyond_radius(origin: Cell, cell: Cell) -> bool {
    let offsets = [cell.x - origin.x, cell.y - origin.y, cell.z - origin.z];
    offsets.into_iter().any(|offset| offset.unsigned_abs() > RADIUS)
}

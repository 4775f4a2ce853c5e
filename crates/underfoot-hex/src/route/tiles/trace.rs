//! Picks one of the best routes from a finished search.
//!
//! It works back from the goals, over every step that leads from one label exactly to the next. For
//! each label that it meets, it keeps the way onward that the tie-break prefers.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::labels::{Flag, Label};
use super::search::Search;
use crate::board::Cell;
use crate::coord::{Direction, Hex};
use crate::geometry::Geometry;
use crate::route::answer::{Route, RouteBuilder};
use crate::rules::Ties;

/// A way from a label to a goal. Field order is the tie-break, and so part of the rules. The first
/// three bring the ways from one label together, after all those from later labels.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Way {
    total: Reverse<u64>,
    cell: Cell,
    label: Label,
    /// Routes that end equally in a zone of control may differ in cost.
    cost: u64,
    /// The sum of its tiles' distances from the straight line, in some unit.
    deviation: u64,
    /// Its first step, and the index of the way after that; `None` at a goal.
    onward: Option<(Direction, u32)>,
    /// The axial offset from the goal.
    offset: [i32; 2],
}

impl Search<'_> {
    /// `ends` are the goals' best labels.
    pub(super) fn trace(
        &self,
        from: Hex,
        mut ends: Vec<(Cell, Label)>,
        ties: Ties,
    ) -> Option<Route> {
        let (cells, clock) = (self.steps.cells, self.clock);
        let (start, geometry) = (cells.cell(from)?, cells.frame.geometry);
        let mut line = [0; 2];
        if ties == Ties::Straight {
            // A line needs one goal: the nearest as the crow flies.
            let offset = |cell| geometry.offset(from, cells.frame.tile(cell)).map(i64::from);
            let square = |[x, y]: [i64; 2]| x * x + x * y + y * y;
            let goal =
                ends.iter().map(|&(cell, _)| cell).min_by_key(|&it| (square(offset(it)), it))?;
            ends.retain(|&(cell, _)| cell == goal);
            line = offset(goal);
        }
        let at_goal = |(cell, label)| {
            let total = Reverse(clock.total(label));
            Reverse(Way { total, cell, label, cost: 0, deviation: 0, onward: None, offset: [0; 2] })
        };
        let mut pending: BinaryHeap<_> = ends.into_iter().map(at_goal).collect();
        let mut ways = Vec::<Way>::with_capacity(256);
        while let Some(Reverse(way)) = pending.pop() {
            if ways.last().is_some_and(|last| (last.cell, last.label) == (way.cell, way.label)) {
                continue;
            }
            if (way.cell, way.label) == (start, clock.first()) {
                let onward = |&(_, next): &(Direction, u32)| ways[next as usize].onward;
                let steps =
                    std::iter::successors(way.onward, onward).map(|(direction, _)| direction);
                return Some(route_of(geometry, from, steps, way.cost));
            }
            self.ways_into(&way, ways.len() as u32, line, |way| pending.push(Reverse(way)));
            ways.push(way);
        }
        None
    }

    /// Gives each way that is one step and then `way`, whose index is given.
    #[inline]
    fn ways_into(&self, way: &Way, index: u32, line: [i64; 2], mut found: impl FnMut(Way)) {
        for direction in Direction::ALL {
            let Some(cell) = self.steps.cells.neighbour(way.cell, direction.opposite()) else {
                continue;
            };
            let can_rest = self.clock.may_rest && !self.labels.has(cell, Flag::TAKEN);
            for label in self.labels.of(cell).filter(|&label| label < way.label) {
                let step = self.steps.step(cell, direction);
                if !step.is_open()
                    || !self.clock.after(label, step, can_rest).contains(&Some(way.label))
                {
                    continue;
                }
                let Hex { x, y } = direction.offset();
                let offset = [way.offset[0] - i32::from(x), way.offset[1] - i32::from(y)];
                let aside = i64::from(offset[0]) * line[1] - i64::from(offset[1]) * line[0];
                found(Way {
                    total: Reverse(self.clock.total(label)),
                    cell,
                    label,
                    cost: way.cost + u64::from(step.cost) + u64::from(step.toll),
                    deviation: way.deviation + aside.unsigned_abs(),
                    onward: Some((direction, index)),
                    offset,
                });
            }
        }
    }
}

fn route_of(
    geometry: Geometry,
    from: Hex,
    steps: impl Iterator<Item = Direction>,
    cost: u64,
) -> Route {
    // A leg is walked the shorter way round, so none may reach half-way. A step over the seam is a
    // leg of its own, so that a line through the waypoints can be drawn.
    let longest = geometry.period().map_or(u32::MAX, |columns| u32::from(columns - 1) / 2);
    let (mut builder, mut tile, mut leg) = (RouteBuilder::new(), from, (None, 0));
    for direction in steps {
        let next = geometry.step(tile, direction);
        let crosses_seam = geometry.crosses_seam(tile, direction);
        if crosses_seam || leg.0 != Some(direction) || leg.1 == longest {
            builder.end_leg();
            leg.1 = 0;
        }
        builder.leave(tile, direction);
        (tile, leg) = (next, ((!crosses_seam).then_some(direction), leg.1 + 1));
    }
    Route { geometry, ..builder.end(tile, cost) }
}

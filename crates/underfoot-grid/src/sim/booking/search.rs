//! The earliest timetable between others' holds: safe interval path planning (Phillips and
//! Likhachev, 2011). A node is a place and one span of ticks in which it is free.
//!
//! Ticks are counted from now, and a *clock* is the effort that the unit has gained since.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use underfoot_core::Interrupt;

use crate::board::{Board, Square, UNITS};
use crate::route::Field;
use crate::rules::COSTS;
use crate::sim::pace::{EFFORT, Pace, effort_of};
use crate::sim::path::Path;
use crate::sim::unit::Unit;
use crate::world::GridWorld;

/// How many nodes a search for a goal, and one for a place to wait in, may reach.
const MAX_NODES: usize = 1 << 18;
const MAX_EVASION_NODES: usize = 1 << 14;
/// How many steps a detour may add, to leave a resting friend where it is.
const STEPS_TO_SPARE_A_FRIEND: i64 = 6;
/// The estimate is raised by a ten-thousandth, so that of equal routes the search keeps to one.
const EFFORT_A_UNIT: f64 = EFFORT / UNITS * 1.0001;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Terms<'a> {
    /// With the order's overlay and its cells to avoid.
    pub(super) board: &'a Board,
    /// For how many of its steps a resting friend keeps its place; for good if `None`.
    pub(super) grace: Option<u32>,
}

/// The first and the last tick of a time in which a place is free.
type Span = (u64, u64);

#[derive(Clone, Copy)]
struct Node {
    place: Square,
    span: Span,
    clock: i64,
    /// The effort that counts against the route but takes no time: overlays, and friends displaced.
    penalty: i64,
    parent: u32,
}

pub(super) struct Search<'a> {
    world: &'a GridWorld,
    id: u64,
    unit: &'a Unit,
    pace: &'a Pace,
    terms: Terms<'a>,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        world: &'a GridWorld,
        id: u64,
        unit: &'a Unit,
        pace: &'a Pace,
        terms: Terms<'a>,
    ) -> Self {
        Self { world, id, unit, pace, terms }
    }

    /// A path with the ticks of a unit that never waits, if nobody is in the way of that.
    pub(super) fn as_it_is(&self, path: &Path) -> Option<Path> {
        let (mut spans, mut nodes) = (Vec::new(), vec![self.start()?]);
        for place in path.places().skip(1) {
            let (parent, here) = (nodes.len() as u32 - 1, *nodes.last()?);
            let clock = here.clock.saturating_add(self.pace.effort(here.place, place)?);
            let tick = self.pace.ticks_for(clock);
            self.free_spans(place, &mut spans);
            let span = *spans.iter().find(|span| (span.0..=span.1).contains(&tick))?;
            if tick > here.span.1 || self.is_crossed(here.place, place, tick) {
                return None;
            }
            nodes.push(Node { place, span, clock, penalty: 0, parent });
        }
        (nodes.last()?.span.1 == u64::MAX).then(|| self.timetable(&nodes, nodes.len() - 1))
    }

    /// The timetable to any of a field's seeds. The field must be exact as far as `start`.
    pub(super) fn to_goal(
        &self,
        field: &Field,
        start: Square,
        seeds: &[Square],
        interrupt: &Interrupt,
    ) -> Option<Path> {
        let mut spans = Vec::new();
        let free_for_good = seeds.iter().filter_map(|&seed| {
            self.free_spans(seed, &mut spans);
            spans.last().filter(|span| span.1 == u64::MAX).map(|span| span.0)
        });
        let (earliest, most) = (self.pace.not_before(0, free_for_good.min()?), field.cost(start)?);
        let left = |place| field.cost(place).map_or(most, |cost| cost.min(most));
        let estimate = |place| (left(place) as f64 * EFFORT_A_UNIT) as i64;
        self.run(&estimate, &|place| field.cost(place) == Some(0), earliest, MAX_NODES, interrupt)
    }

    /// The timetable to the nearest place that is free for good.
    pub(super) fn out_of_the_way(&self) -> Option<Path> {
        self.run(&|_| 0, &|_| true, 0, MAX_EVASION_NODES, &Interrupt::default())
    }

    /// A*. No goal is free for good before the clock says `earliest`.
    fn run(
        &self,
        estimate: &dyn Fn(Square) -> i64,
        is_goal: &dyn Fn(Square) -> bool,
        earliest: i64,
        max_nodes: usize,
        interrupt: &Interrupt,
    ) -> Option<Path> {
        let (mut nodes, mut spans) = (vec![self.start()?], Vec::new());
        let mut open = BinaryHeap::from([Reverse((0, 0, 0))]);
        let mut best = FxHashMap::<(Square, u64), usize>::default();
        while let Some(Reverse((_, _, index))) = open.pop().filter(|_| !interrupt.is_raised()) {
            let here = nodes[index];
            if *best.entry((here.place, here.span.0)).or_insert(index) != index {
                continue;
            }
            if here.span.1 == u64::MAX && is_goal(here.place) {
                return Some(self.timetable(&nodes, index));
            }
            if nodes.len() >= max_nodes {
                break;
            }
            for place in self.terms.board.around(here.place) {
                let Some((effort, extra)) = self.price(here.place, place) else { continue };
                let is_a_friends = self.free_spans(place, &mut spans);
                let spared = if is_a_friends { effort * STEPS_TO_SPARE_A_FRIEND } else { 0 };
                let penalty = here.penalty.saturating_add(extra + spared);
                for &span in &spans {
                    let Some(clock) = self.arrival(&here, place, effort, span) else { continue };
                    let total = |node: &Node| node.clock.saturating_add(node.penalty);
                    let node = Node { place, span, clock, penalty, parent: index as u32 };
                    if best.get(&(place, span.0)).is_none_or(|&it| total(&node) < total(&nodes[it]))
                    {
                        let (left, index) = (estimate(place), nodes.len());
                        let bound =
                            clock.saturating_add(left).max(earliest).saturating_add(penalty);
                        best.insert((place, span.0), index);
                        open.push(Reverse((bound, left, index)));
                        nodes.push(node);
                    }
                }
            }
        }
        None
    }

    fn start(&self) -> Option<Node> {
        let mut spans = Vec::new();
        self.free_spans(self.unit.at, &mut spans);
        let span = *spans.first().filter(|span| span.0 == 0)?;
        Some(Node {
            place: self.unit.at,
            span,
            clock: -self.unit.progress,
            penalty: 0,
            parent: NONE,
        })
    }

    /// The effort of a step that the terms allow, and what their overlay adds to it.
    fn price(&self, from: Square, to: Square) -> Option<(i64, i64)> {
        let (board, effort) = (self.terms.board, self.pace.effort(from, to)?);
        match board.step(from, to) {
            Some(_) => Some((effort, (effort_of(board.step_cost(from, to)) - effort).max(0))),
            None => (!board.is_open(from) && board.is_open(to)).then_some((effort, 0)),
        }
    }

    /// The clock at the earliest step into a span, if there is a tick for it.
    fn arrival(&self, here: &Node, place: Square, effort: i64, span: Span) -> Option<i64> {
        let paid = here.clock.saturating_add(effort);
        let mut ticks = self.pace.ticks_for(paid).max(span.0)..=here.span.1.min(span.1);
        let tick = ticks.find(|&tick| !self.is_crossed(here.place, place, tick))?;
        Some(if tick > self.pace.ticks_for(paid) { self.pace.not_before(paid, tick) } else { paid })
    }

    /// Lists when a place is free. Says whether a resting friend would have to leave it.
    fn free_spans(&self, place: Square, spans: &mut Vec<Span>) -> bool {
        spans.clear();
        if !self.pace.is_solid {
            spans.push((0, u64::MAX));
            return false;
        }
        let (state, body, mut free_from) = (&self.world.state, place.body(self.pace.board.size), 0);
        let others = state.occupancy.others_in(body, self.id).filter_map(|id| state.units.get(id));
        for other in others.filter(|other| !other.is_booked()) {
            let can_leave = other.is_resting() && other.class.team == self.unit.class.team;
            let Some(steps) = self.terms.grace.filter(|_| can_leave) else { return false };
            let cost = f64::from(steps) * self.pace.board.cost(place).min(*COSTS.end());
            let ticks = (cost / self.world.ground.base.profile(other.class).speed).ceil() as u64;
            free_from = free_from.max(ticks + 1);
        }
        let is_a_friends = free_from > 0;
        let mut holds: Vec<_> = state.bookings.holds_in(body).collect();
        holds.sort_unstable();
        for hold in holds {
            let from = hold.from.saturating_sub(state.tick);
            spans.extend((from > free_from).then(|| (free_from, from - 1)));
            if hold.to == u64::MAX {
                return is_a_friends;
            }
            free_from = free_from.max(hold.to.saturating_sub(state.tick) + 1);
        }
        spans.push((free_from, u64::MAX));
        is_a_friends
    }

    /// Whether another unit takes the other diagonal of the same four squares in the same tick.
    fn is_crossed(&self, from: Square, to: Square, tick: u64) -> bool {
        let (bookings, tick) =
            (&self.world.state.bookings, self.world.state.tick.saturating_add(tick));
        let steps = |from, to| {
            let mut leaving = bookings.on(from).iter().filter(|hold| hold.to == tick);
            leaving.any(|left| bookings.on(to).iter().any(|it| (it.id, it.from) == (left.id, tick)))
        };
        let (one, other) = (Square::new(from.x, to.y), Square::new(to.x, from.y));
        self.pace.is_solid
            && from.distance_squared(to) == 2
            && (steps(one, other) || steps(other, one))
    }

    fn timetable(&self, nodes: &[Node], last: usize) -> Path {
        let back = std::iter::successors(nodes.get(last), |node| nodes.get(node.parent as usize));
        let mut steps: Vec<_> = back.collect();
        steps.reverse();
        let ticks =
            |node: &&Node| if node.parent == NONE { 0 } else { self.pace.ticks_for(node.clock) };
        let mut path = Path::new(steps.iter().map(|node| node.place));
        path.ticks =
            steps.iter().map(|it| self.world.state.tick.saturating_add(ticks(it))).collect();
        path
    }
}

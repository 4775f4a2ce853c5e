//! One route: checks its ends, picks the search, and shapes the answer.

use std::f64::consts::SQRT_2;

use underfoot_core::Outcome;

use super::answer::{NoRoute, Route};
use super::obstruction::Obstruction;
use super::scratch::Scratch;
use super::sweep::Until;
use super::target::Target;
use crate::board::{Board, Class, Ground, Square};
use crate::cell::Cell;
use crate::order::Order;
use crate::rules::TerrainId;

/// A route, and how long it takes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Journey {
    /// The route.
    pub route: Route,
    /// After how many ticks an undisturbed unit arrives.
    pub ticks: u64,
    /// Whether the route is booked, so that `ticks` holds among other units too.
    pub booked: bool,
    /// Why a partial route does not reach the goal.
    pub obstruction: Option<Obstruction>,
}

/// A journey to the goal, one to the closest place if the order allows it, or why there is neither.
pub type Plan = Outcome<Journey, Obstruction>;

impl Journey {
    pub(crate) fn into_plan(self) -> Plan {
        if self.obstruction.is_some() { Outcome::Partial(self) } else { Outcome::Found(self) }
    }
}

/// Plans for one class of mover, on the terms of one order.
pub(crate) struct Planner<'a> {
    pub(crate) ground: &'a Ground,
    pub(crate) board: Board,
}

impl<'a> Planner<'a> {
    pub(crate) fn new(ground: &'a Ground, class: Class) -> Self {
        Self { ground, board: Board::new(ground, class) }
    }

    /// With an order's overlay and its cells to avoid, less any that the mover is on at `start`.
    pub(crate) fn under(mut self, order: &Order, start: Option<Square>) -> Self {
        let body = start.map(|start| start.body(self.board.size));
        let avoid = order.avoid.iter().map(|&cell| self.ground.frame().square(cell));
        let avoid = avoid.filter(|&square| !body.is_some_and(|body| body.contains(square)));
        self.board = self.board.with_overlay(self.ground, order.overlay.as_deref()).avoiding(avoid);
        self
    }

    /// The cheapest route to any place of a target.
    pub(crate) fn route(
        &self,
        from: Square,
        target: &Target,
        scratch: &mut Scratch,
    ) -> Result<Route, NoRoute> {
        let (board, frame) = (&self.board, self.board.frame());
        let is_off_map = |square| self.ground.terrain(square) == TerrainId::OFF_MAP;
        if is_off_map(from) {
            return Err(NoRoute::StartOffMap(frame.cell(from)));
        }
        if let Some(goal) = target.only().filter(|&goal| is_off_map(goal)) {
            return Err(NoRoute::GoalOffMap(frame.cell(goal)));
        }
        if !board.is_open(from) {
            return Err(NoRoute::StartBlocked);
        }
        if target.contains(from) {
            return Ok(self.along([from]));
        }
        let seeds = target.seeds(board);
        if seeds.is_empty() {
            return Err(NoRoute::GoalBlocked);
        }
        if let [goal] = seeds[..]
            && let Some((grid, cost)) = board.even_ground()
        {
            let mut route =
                grid.find(Cell::new(from.x, from.y), Cell::new(goal.x, goal.y), scratch)?;
            for cell in &mut route.waypoints {
                *cell = frame.cell(Square::new(cell.x, cell.z));
            }
            return Ok(Route { cost: route.cost * cost, stagger: frame.stagger(), ..route });
        }
        let field = scratch.sweeper.search(board, &seeds, from);
        field.cost(from).map(|_| self.along(field.descent(board, from))).ok_or(NoRoute::Separated)
    }

    /// As [`Self::route`], with the place that blocks it, and a route to the closest place if that
    /// is wanted.
    pub(crate) fn route_or_closest(
        &self,
        from: Square,
        target: &Target,
        closest: bool,
        scratch: &mut Scratch,
    ) -> Result<(Route, Option<Obstruction>), Obstruction> {
        let reason = match self.route(from, target, scratch) {
            Ok(route) => return Ok((route, None)),
            Err(reason) => reason,
        };
        let obstruction = self.obstruction(from, target, reason, scratch);
        let end = closest.then(|| self.closest(from, target, scratch)).flatten();
        let route = end.and_then(|end| self.route(from, &Target::square(end), scratch).ok());
        route.map(|route| (route, Some(obstruction))).ok_or(obstruction)
    }

    /// Of the places that can be reached, the nearest to a target, and then the cheapest.
    pub(crate) fn closest(
        &self,
        from: Square,
        target: &Target,
        scratch: &mut Scratch,
    ) -> Option<Square> {
        if !self.board.is_open(from) || target.areas.is_empty() {
            return None;
        }
        let (interrupt, mut best) = (&scratch.interrupt, None);
        scratch.sweeper.flood(&self.board, &[from], Until::Exhausted).for_each(|square, cost| {
            if !interrupt.is_raised() {
                let rank = (target.remoteness(square), cost, square);
                best = Some(best.map_or(rank, |best| rank.min(best)));
            }
        });
        best.map(|(.., square)| square)
    }

    /// The route through some places, each an allowed step from the one before.
    pub(crate) fn along(&self, places: impl IntoIterator<Item = Square>) -> Route {
        let (frame, mut places) = (self.board.frame(), places.into_iter());
        let (mut waypoints, mut portals) = (Vec::with_capacity(32), Vec::new());
        let (mut here, mut heading, mut sums) = (places.next().unwrap_or_default(), None, [0.0; 2]);
        for next in places {
            let [straight, diagonal] = self.board.step_parts(here, next);
            sums = [sums[0] + straight, sums[1] + diagonal];
            let step = (here.steps_to(next) == 1).then(|| here.to(next));
            if step.is_none() {
                portals.push(waypoints.len());
            }
            if step.is_none() || step != heading {
                waypoints.push(frame.cell(here));
            }
            (here, heading) = (next, step);
        }
        waypoints.push(frame.cell(here));
        Route { waypoints, cost: sums[0] + sums[1] * SQRT_2, portals, stagger: frame.stagger() }
    }
}

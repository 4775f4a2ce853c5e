//! What one agent searches for, and what it makes of the answer.

use underfoot_core::Outcome;
use underfoot_core::sim::Random;
use underfoot_core::vector::Vector;

use super::planning::{LONGEST_SEARCH, MOVE_CHARGE, PLAN_CHARGE, SLICE};
use crate::cell::Cell;
use crate::profile::Profile;
use crate::route::navigation::navigator::Navigator;
use crate::route::navigation::objectives::{Counted, Departure};
use crate::route::outcome::{Limit, NoRoute, Route};
use crate::route::query::{Extent, Search};
use crate::sim::physics::ground::Ground;
use crate::sim::physics::volume::SKIN;
use crate::sim::state::agent::{Agent, AgentState, Failure};
use crate::sim::state::order::{ActiveOrder, Goal};
use crate::sim::state::task::Routine;
use crate::terrain::ChunkPlace;

/// A search with options is not sliced, so in a tick an unlimited one first tries with so many nodes.
const UNSLICED_SEARCH: u32 = 4 * SLICE;

/// An agent that flees makes for a place this much beyond its safe distance, in metres, so that the
/// threat's next step does not set it off again.
const FLEE_MARGIN: f64 = 2.0;

/// After a stop that it found no route to, a routine waits at least this many standard ticks.
const FAILURE_PAUSE: u32 = 20;

/// The offsets from a target at which its follower looks for a cell that it can enter.
const BESIDE_TARGET: [[f64; 3]; 7] = [
    [0.0, 0.0, 0.0],
    [0.0, 1.0, 0.0],
    [1.0, 0.0, 0.0],
    [-1.0, 0.0, 0.0],
    [0.0, 0.0, 1.0],
    [0.0, 0.0, -1.0],
    [0.0, -1.0, 0.0],
];

impl<'a> Ground<'a> {
    fn departure(&self, from: Cell, extent: Extent) -> Departure<'a> {
        Departure { terrain: self.terrain, profile: self.profile, from, extent, terms: self.terms }
    }
}

impl ActiveOrder {
    pub(crate) fn extent(&self) -> Extent {
        if self.order.unlimited { Extent::Unlimited } else { Extent::Limited }
    }

    fn extent_in_ticks(&self, nodes: u32) -> Extent {
        if self.order.unlimited { Extent::Nodes(nodes) } else { Extent::Limited }
    }

    /// The cell that it makes for, or that it flees.
    pub(crate) fn goal_cell(&self, ground: &Ground) -> Cell {
        match self.order.goal {
            Goal::Cell(cell) => cell,
            Goal::Flee(_) => Cell::containing(self.target_position + Vector::ZERO.with_y(SKIN)),
            Goal::Follow(_) | Goal::Pursue(_) => {
                let mut cells =
                    BESIDE_TARGET.iter().map(|&it| ground.locate(self.target_position + it.into()));
                let open = cells.find(|&cell| ground.rule().node(cell).is_some());
                open.unwrap_or_else(|| ground.locate(self.target_position))
            }
        }
    }

    /// Whether it follows a target, and may not from as far off as `offset`.
    pub(crate) fn is_out_of_range(&self, offset: Vector, profile: &Profile) -> bool {
        matches!(self.order.goal, Goal::Pursue(_))
            && !self.order.unlimited
            && offset.length() > f64::from(profile.search.follow_range)
    }

    /// The square of the distance that it flees to, if it flees.
    fn flight_squared(&self) -> Option<u64> {
        let task = self.task().filter(|_| matches!(self.order.goal, Goal::Flee(_)))?;
        let distance = task.safe_distance() + FLEE_MARGIN;
        Some((distance * distance) as u64)
    }

    /// How far a partial route falls short. Less is better.
    fn shortfall_of(&self, route: &Route, goal: Cell) -> u64 {
        let distance_squared = route.end().distance_squared(goal);
        self.flight_squared().map_or(distance_squared, |it| it.saturating_sub(distance_squared))
    }

    /// Makes the next stop of its routine its goal, if it is due for one. Returns the nodes searched.
    fn choose_stop(&mut self, ground: &Ground, origin: Cell, navigator: &mut Navigator) -> u32 {
        let Some(state) = self.task.as_deref_mut().filter(|it| it.needs_stop) else { return 0 };
        let (stop, nodes) = match &state.task.routine {
            Some(Routine::Patrol(stops)) => (stops[(state.stops % stops.len() as u64) as usize], 0),
            Some(Routine::Wander { centre, radius }) => {
                let (departure, random) = (
                    ground.departure(origin, Extent::Limited),
                    Random::new(state.seed).fork(state.stops),
                );
                let (stop, nodes) =
                    navigator.stroll(departure, *centre, (radius * radius) as u64, random);
                (stop.unwrap_or(*centre), nodes)
            }
            None => (origin, 0),
        };
        (state.needs_stop, state.stops) = (false, state.stops.wrapping_add(1));
        (self.order.goal, self.shortfall) = (Goal::Cell(stop), None);
        nodes
    }

    /// A whole search for its goal.
    fn search(
        &self,
        departure: Departure,
        goal: Cell,
        navigator: &mut Navigator,
    ) -> Counted<Outcome<Route, NoRoute>> {
        match self.flight_squared() {
            Some(distance_squared) => navigator.flee(departure, goal, distance_squared),
            None => navigator.route_with(departure, goal),
        }
    }

    /// As much of a search as one tick has time for. `None` if it is to go on in the next.
    fn search_in_tick(
        &mut self,
        ground: &Ground,
        [origin, goal]: [Cell; 2],
        navigator: &mut Navigator,
    ) -> Counted<Option<Outcome<Route, NoRoute>>> {
        let departure = ground.departure(origin, self.extent_in_ticks(UNSLICED_SEARCH));
        if !ground.terms.is_plain() || self.flight_squared().is_some() {
            let (outcome, nodes) = self.search(departure, goal, navigator);
            let is_in_vain =
                |route: &Route| route.limit == Some(Limit::MaxNodes) && !self.gains_by(route, goal);
            if self.order.unlimited
                && matches!(&outcome, Outcome::Partial(route) if is_in_vain(route))
            {
                let longer = Departure { extent: Extent::Nodes(LONGEST_SEARCH), ..departure };
                let (outcome, more) = self.search(longer, goal, navigator);
                return (Some(outcome), nodes + more);
            }
            return (Some(outcome), nodes);
        }
        let fresh = Search::new(origin, goal, self.extent_in_ticks(LONGEST_SEARCH));
        let mut search = self.search.take().unwrap_or(fresh);
        let spent = search.nodes();
        match navigator.resume_counted(ground.terrain, ground.profile, &mut search, SLICE) {
            (None, nodes) => {
                self.search = Some(search);
                (None, nodes)
            }
            (Some(Outcome::Unreachable(why)), nodes) if ground.terms.options.closest => {
                let (outcome, more) = navigator.route_near(departure, goal, Some(why));
                (Some(outcome), nodes + more)
            }
            // It has fallen, or been shoved out of a block, while it searched: it searches again.
            (Some(Outcome::Found(route) | Outcome::Partial(route)), nodes)
                if spent > 0 && route.start != origin =>
            {
                (None, nodes)
            }
            done => done,
        }
    }

    /// Whether a partial route is worth walking: it ends nearer than the last one did.
    fn gains_by(&self, route: &Route, goal: Cell) -> bool {
        let is_no_move = self.task.is_some() && route.steps.is_empty();
        !is_no_move && self.shortfall.is_none_or(|last| self.shortfall_of(route, goal) < last)
    }

    /// Notes where its target is now.
    fn sight(&mut self, target: Vector, ground: &Ground) {
        if self.search.is_some() || target == self.target_position {
            return;
        }
        // A target that moves within its cell is no nearer to being reached.
        let before = self.shortfall.map(|_| self.goal_cell(ground));
        (self.target_position, self.patience) = (target, None);
        if before.is_some_and(|cell| cell != self.goal_cell(ground)) {
            self.shortfall = None;
        }
    }
}

impl Agent {
    /// Makes the first search of a new order, unless it is given a route, and sets out.
    pub(crate) fn set_out(
        &mut self,
        mut active_order: ActiveOrder,
        route: Option<Route>,
        ground: &Ground,
        tick: u64,
        navigator: &mut Navigator,
    ) -> Outcome<Route, NoRoute> {
        let origin = self.origin(ground);
        active_order.choose_stop(ground, origin, navigator);
        let goal = active_order.goal_cell(ground);
        let departure = ground.departure(origin, active_order.extent());
        let outcome =
            route.map_or_else(|| active_order.search(departure, goal, navigator).0, Outcome::Found);
        (self.active_order, self.activity, self.failure) =
            (Some(active_order), AgentState::Moving, None);
        match &outcome {
            Outcome::Unreachable(why) => self.give_up((*why).into(), ground),
            _ if self.locked > 0 => self.drop_course(tick),
            Outcome::Found(route) | Outcome::Partial(route) => self.take_route(ground, route, goal),
        }
        outcome
    }

    /// Searches for one tick. Returns the nodes that it is charged.
    pub(super) fn plan(
        &mut self,
        ground: &Ground,
        target: Option<Vector>,
        navigator: &mut Navigator,
    ) -> u32 {
        let (origin, position) = (self.origin(ground), self.body.position);
        let Some(active_order) = &mut self.active_order else { return 0 };
        if active_order.order.goal.target().is_some() {
            // With none, its turn reports that its target is gone.
            let Some(target) = target else { return 0 };
            active_order.sight(target, ground);
            if active_order.is_out_of_range(target - position, ground.profile) {
                self.finish(Some(Failure::OutOfRange));
                return PLAN_CHARGE;
            }
        }
        if active_order.task.as_ref().is_some_and(|state| state.needs_stop) {
            (self.activity, self.failure) = (AgentState::Moving, None);
        }
        let mut charge = PLAN_CHARGE + active_order.choose_stop(ground, origin, navigator);
        let goal = active_order.goal_cell(ground);
        let (outcome, nodes) = active_order.search_in_tick(ground, [origin, goal], navigator);
        match outcome {
            None => drop(self.progress.take_if(|_| active_order.search.is_some())),
            Some(Outcome::Unreachable(why)) => self.give_up(why.into(), ground),
            Some(Outcome::Partial(route)) if !active_order.gains_by(&route, goal) => {
                let is_content =
                    ground.terms.options.closest && active_order.order.goal.target().is_none();
                if is_content {
                    self.finish(None);
                } else {
                    self.give_up(route.reason.map_or(Failure::NoNearer, Failure::from), ground);
                }
            }
            Some(Outcome::Found(route) | Outcome::Partial(route)) => {
                active_order.waiting_since = None;
                (self.activity, self.failure) = (AgentState::Moving, None);
                charge += MOVE_CHARGE * route.steps.len() as u32;
                self.take_route(ground, &route, goal);
            }
        }
        charge + nodes
    }

    fn take_route(&mut self, ground: &Ground, route: &Route, goal: Cell) {
        let Some(active_order) = &mut self.active_order else { return };
        let shortfall = route.limit.map(|_| active_order.shortfall_of(route, goal));
        let closest = shortfall.zip(route.reason.map(Failure::from));
        if let Some(state) = &mut active_order.task {
            state.closest = closest;
        }
        // It brakes for the closest place, and settles round it, as if that were its goal.
        self.adopt(ground, route, shortfall.filter(|_| closest.is_none()));
    }

    fn give_up(&mut self, why: Failure, ground: &Ground) {
        if ground.terrain.chunk(ChunkPlace::of(Cell::containing(self.body.position))).is_none() {
            return self.suspend();
        }
        self.finish(Some(why));
        if let Some(state) = self.task_state_mut().filter(|state| state.needs_stop) {
            state.wait = state.wait.max(Some(ground.physics().ticks(FAILURE_PAUSE)));
        }
    }
}

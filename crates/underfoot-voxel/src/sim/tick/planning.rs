//! Routes for agents: one for an order, and a budget's worth in each tick.

use rayon::prelude::*;
use underfoot_core::vector::Vector;
use underfoot_core::{Outcome, parallel};

use super::event::{Event, EventKind};
use super::workspace::RouteRequest;
use crate::cell::Cell;
use crate::route::navigation::navigator::Navigator;
use crate::route::outcome::{NoRoute, Route};
use crate::route::query::{Extent, Search};
use crate::sim::course::pilot::Progress;
use crate::sim::course::{Course, Leg};
use crate::sim::physics::ground::Ground;
use crate::sim::state::agent::{Agent, Failure};
use crate::sim::state::order::{ActiveOrder, Goal};
use crate::world::{Scratch, VoxelWorld};

/// The nodes that one tick may search before it leaves the other agents waiting.
const TICK_BUDGET: u32 = 16_384;

/// The nodes of one search in one tick. Every limited search fits.
const SLICE: u32 = 4096;

/// The most nodes for an unlimited order, over all slices; then the agent takes a partial route.
/// This bounds the search's memory, and the time to repeat it on a navigator that lacks it.
const LONGEST_SEARCH: u32 = 64 * SLICE;

/// What a plan costs the budget beyond its search, in nodes: a fixed part, and a part for each
/// move.
const PLAN_CHARGE: u32 = 32;
const MOVE_CHARGE: u32 = 4;

/// How many plans are made side by side before the budget is looked at. It is fixed, so that the
/// number of threads changes nothing.
const ROUND: usize = 8;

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

impl ActiveOrder {
    pub(crate) fn extent(&self) -> Extent {
        if self.order.unlimited { Extent::Unlimited } else { Extent::Limited }
    }

    fn extent_in_ticks(&self) -> Extent {
        if self.order.unlimited { Extent::Nodes(LONGEST_SEARCH) } else { Extent::Limited }
    }

    pub(crate) fn goal_cell(&self, ground: &Ground) -> Cell {
        match self.order.goal {
            Goal::Cell(cell) => cell,
            Goal::Follow(_) => {
                let mut cells =
                    BESIDE_TARGET.iter().map(|&it| ground.locate(self.target_position + it.into()));
                let open = cells.find(|&cell| ground.rule().node(cell).is_some());
                open.unwrap_or_else(|| ground.locate(self.target_position))
            }
        }
    }
}

impl Agent {
    pub(crate) fn route_request(&self, id: u64) -> Option<RouteRequest> {
        let active_order = self.active_order.as_ref()?;
        let is_ready = || self.locked == 0 && self.body.hold.is_some() && !self.crowd.is_giving_way();
        let since = active_order.waiting_since.filter(|_| is_ready())?;
        Some(RouteRequest { since, id, is_suspended: active_order.search.is_some() })
    }

    /// What is left of a move that it is in the midst of.
    fn legs_under_way(&self) -> &[Leg] {
        let progress = self.progress.as_ref();
        let progress = progress.filter(|it| it.is_on_valid_leg() || self.body.hold.is_none());
        let legs = progress.map(Progress::legs_left).unwrap_or_default();
        let Some(first) = legs.first().filter(|leg| leg.commits()) else { return &[] };
        &legs[..legs.iter().take_while(|leg| leg.toward == first.toward).count()]
    }

    /// The cell that its next route starts in.
    pub(crate) fn origin(&self, ground: &Ground) -> Cell {
        match self.legs_under_way() {
            [leg, ..] if self.body.hold.is_none() => leg.toward,
            _ => ground.locate(self.body.position),
        }
    }

    /// Sets out on a route from its [origin](Self::origin).
    pub(crate) fn adopt(&mut self, ground: &Ground, route: &Route, goal: Cell) {
        // A move that the new route makes too is not begun again, or an agent that plans often
        // would never finish it.
        let (under_way, start, steps) = match (self.legs_under_way(), &route.steps[..]) {
            (legs @ [leg, ..], steps) if leg.toward == route.start => (legs, route.start, steps),
            (legs @ [leg, ..], [first, rest @ ..]) if leg.toward == first.to => {
                (legs, first.to, rest)
            }
            (_, steps) => (&[][..], route.start, steps),
        };
        let shortfall = route.limit.map(|_| route.end().distance_squared(goal));
        let mut progress =
            Progress::new(Course::build(ground, &self.body, under_way, start, steps, shortfall));
        if let Some(old) = &self.progress {
            progress.carry_on_from(old);
        }
        self.progress = Some(progress);
    }

    /// Searches for one slice. Returns the nodes that it is charged.
    fn plan(&mut self, ground: &Ground, target: Option<Vector>, navigator: &mut Navigator) -> u32 {
        let (origin, position) = (self.origin(ground), self.body.position);
        let Some(active_order) = &mut self.active_order else { return 0 };
        if target.is_none() && matches!(active_order.order.goal, Goal::Follow(_)) {
            // Its turn reports that its target is gone.
            return 0;
        }
        if let Some(target) =
            target.filter(|&it| active_order.search.is_none() && it != active_order.target_position)
        {
            (active_order.target_position, active_order.shortfall, active_order.patience) =
                (target, None, None);
        }
        let range = f64::from(ground.profile.search.follow_range);
        if target
            .is_some_and(|it| !active_order.order.unlimited && (it - position).length() > range)
        {
            self.finish(Some(Failure::OutOfRange));
            return PLAN_CHARGE;
        }
        let goal = active_order.goal_cell(ground);
        let fresh = Search::new(origin, goal, active_order.extent_in_ticks());
        let mut search = active_order.search.take().unwrap_or(fresh);
        let spent = search.nodes();
        let (outcome, nodes) =
            navigator.resume_counted(ground.terrain, ground.profile, &mut search, SLICE);
        let mut charge = PLAN_CHARGE + nodes;
        match outcome {
            None => (active_order.search, self.progress) = (Some(search), None),
            Some(Outcome::Unreachable(why)) => self.finish(Some(why.into())),
            // It has fallen, or been shoved out of a block, while it searched: it searches again.
            Some(Outcome::Found(route) | Outcome::Partial(route))
                if spent > 0 && route.start != origin => {}
            Some(Outcome::Partial(route))
                if active_order
                    .shortfall
                    .is_some_and(|last| route.end().distance_squared(goal) >= last) =>
            {
                self.finish(Some(Failure::NoNearer));
            }
            Some(Outcome::Found(route) | Outcome::Partial(route)) => {
                active_order.waiting_since = None;
                charge += MOVE_CHARGE * route.steps.len() as u32;
                self.adopt(ground, &route, goal);
            }
        }
        charge
    }
}

impl From<NoRoute> for Failure {
    fn from(why: NoRoute) -> Self {
        match why {
            NoRoute::Start { .. } => Self::Start,
            NoRoute::Goal { .. } => Self::Goal,
            NoRoute::CutOff => Self::CutOff,
        }
    }
}

impl Scratch {
    /// Roughly how many bytes of navigation data it holds, with those of the navigators of ticks.
    pub fn navigation_bytes(&self) -> usize {
        let others = self.work.helpers.iter().chain(&self.work.long_search_navigator);
        self.navigator.bytes() + others.map(Navigator::bytes).sum::<usize>()
    }
}

impl VoxelWorld {
    /// How many agents are in the queue for a new route.
    pub fn waiting_for_routes(&self) -> usize {
        self.state.agents.active().filter_map(|(id, agent)| agent.route_request(id)).count()
    }

    /// Serves the queue, longest wait first, until the tick's budget is spent.
    ///
    /// A search that needs more than one slice queues for a dedicated navigator, which keeps its
    /// open list between slices.
    pub(crate) fn plan_within_budget(&mut self, scratch: &mut Scratch, events: &mut Vec<Event>) {
        let Scratch { navigator, work } = scratch;
        work.queue.sort_unstable();
        let mut spent = 0;
        if let Some(request) = work.queue.iter().find(|request| request.is_suspended) {
            let long_search = work.long_search_navigator.get_or_insert_with(|| navigator.sibling());
            spent += self.plan_round(&[*request], &mut [long_search], events);
        }
        work.queue.retain(|request| !request.is_suspended);
        let threads = if parallel::is_allowed() { rayon::current_num_threads() } else { 1 };
        let helpers = threads.min(ROUND).min(work.queue.len()).saturating_sub(1);
        work.helpers.resize_with(helpers.max(work.helpers.len()), || navigator.sibling());
        let mut navigators: Vec<_> = [navigator].into_iter().chain(&mut work.helpers).collect();
        for round in work.queue.chunks(ROUND) {
            spent += self.plan_round(round, &mut navigators, events);
            if spent >= TICK_BUDGET {
                break;
            }
        }
    }

    fn plan_round(
        &mut self,
        round: &[RouteRequest],
        navigators: &mut [&mut Navigator],
        events: &mut Vec<Event>,
    ) -> u32 {
        let copy =
            |request: &RouteRequest| Some((request.id, self.state.agents.get(request.id)?.clone()));
        let mut agents: Vec<_> = round.iter().filter_map(copy).collect();
        let plan_all = |agents: &mut [(u64, Agent)], navigator: &mut Navigator| -> u32 {
            let plans = agents.iter_mut().map(|(_, agent)| {
                let target = self.state.target_of(agent).map(|target| target.position);
                agent.plan(
                    &self.state.profile_table.ground(agent.profile_index, &self.terrain),
                    target,
                    navigator,
                )
            });
            plans.sum()
        };
        let share = agents.len().div_ceil(navigators.len()).max(1);
        let spent = if share >= agents.len() || !parallel::is_allowed() {
            plan_all(&mut agents, navigators[0])
        } else {
            agents
                .par_chunks_mut(share)
                .zip(navigators)
                .map(|(agents, it)| plan_all(agents, it))
                .sum()
        };
        for (id, agent) in agents {
            if agent.failure.is_some() {
                events.push(Event { reason: agent.failure, ..self.event(EventKind::Failed, id) });
            }
            self.state.agents.insert(id, agent);
        }
        spent
    }
}

//! Routes for agents: one for an order, and a budget's worth in each tick.

use rayon::prelude::*;
use underfoot_core::parallel;

use super::event::{Event, EventKind};
use super::workspace::RouteRequest;
use crate::cell::Cell;
use crate::route::navigation::navigator::Navigator;
use crate::route::outcome::{NoRoute, Route};
use crate::sim::course::pilot::Progress;
use crate::sim::course::{Course, Leg};
use crate::sim::physics::ground::Ground;
use crate::sim::state::agent::{Agent, AgentState, Failure};
use crate::world::{Scratch, VoxelWorld};

/// The nodes that one tick may search before it leaves the other agents waiting.
const TICK_BUDGET: u32 = 16_384;

/// The nodes of one search in one tick. Every limited search fits.
pub(super) const SLICE: u32 = 4096;

/// The most nodes for an unlimited order, over all slices; then the agent takes a partial route.
/// This bounds the search's memory, and the time to repeat it on a navigator that lacks it.
pub(super) const LONGEST_SEARCH: u32 = 64 * SLICE;

/// What a plan costs the budget beyond its search, in nodes: a fixed part, and a part for each
/// move.
pub(super) const PLAN_CHARGE: u32 = 32;
pub(super) const MOVE_CHARGE: u32 = 4;

/// How many plans are made side by side before the budget is looked at. It is fixed, so that the
/// number of threads changes nothing.
const ROUND: usize = 8;

impl Agent {
    pub(crate) fn route_request(&self, id: u64) -> Option<RouteRequest> {
        let active_order = self.active_order.as_ref()?;
        let is_ready =
            || self.locked == 0 && self.body.hold.is_some() && !self.crowd.is_giving_way();
        let since = active_order.waiting_since.filter(|_| is_ready())?;
        Some(RouteRequest { since, id, is_suspended: active_order.search.is_some() })
    }

    /// What is left of a move that it is in the midst of.
    fn legs_under_way(&self, ground: &Ground) -> &[Leg] {
        let progress = self.progress.as_ref();
        let progress = progress.filter(|it| it.is_on_valid_leg() || self.body.hold.is_none());
        let legs = progress.map(Progress::legs_left).unwrap_or_default();
        let Some(first) = legs.first().filter(|leg| leg.commits()) else { return &[] };
        let count = legs.iter().take_while(|leg| leg.toward == first.toward).count();
        // A body's way to the next middle may be long, and an edit may have broken the rest of it.
        let is_broken = progress.is_some_and(|it| it.leg + count as u32 > it.valid_legs);
        if ground.fits_body() && is_broken && self.body.hold.is_some() {
            &[]
        } else {
            &legs[..count]
        }
    }

    /// The cell that its next route starts in.
    pub(crate) fn origin(&self, ground: &Ground) -> Cell {
        match self.legs_under_way(ground) {
            [leg, ..] if self.body.hold.is_none() || ground.fits_body() => leg.toward,
            _ => ground.locate(self.body.position),
        }
    }

    /// Sets out on a route from its [origin](Self::origin). A partial one has a `shortfall`.
    pub(crate) fn adopt(&mut self, ground: &Ground, route: &Route, shortfall: Option<u64>) {
        // A move that the new route makes too is not begun again, or an agent that plans often
        // would never finish it.
        let (under_way, start, steps) = match (self.legs_under_way(ground), &route.steps[..]) {
            (legs @ [leg, ..], steps) if leg.toward == route.start => (legs, route.start, steps),
            (legs @ [leg, ..], [first, rest @ ..]) if leg.toward == first.to => {
                (legs, first.to, rest)
            }
            (_, steps) => (&[][..], route.start, steps),
        };
        let mut progress =
            Progress::new(Course::build(ground, &self.body, under_way, start, steps, shortfall));
        if let Some(old) = &self.progress {
            progress.carry_on_from(old);
        }
        self.progress = Some(progress);
    }
}

impl From<NoRoute> for Failure {
    fn from(why: NoRoute) -> Self {
        match why {
            NoRoute::Start { .. } => Self::Start,
            NoRoute::Goal { .. } | NoRoute::Avoided { .. } => Self::Goal,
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
                let task = agent.task_state().map(|state| state.task.clone());
                let mut ground =
                    self.state.profile_table.ground(agent.profile_index, &self.terrain);
                if let Some(task) = &task {
                    ground.terms = self.state.terms(&task.options);
                }
                agent.plan(&ground, target, navigator)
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
            // One that only tried again, and is as it was, raises no event.
            let summary =
                |it: &Agent| (it.activity, it.failure, it.task_state().map(|state| state.stops));
            let now @ (activity, reason, _) = summary(&agent);
            let is_news = self.state.agents.insert(id, agent).as_ref().map(summary) != Some(now);
            match activity {
                AgentState::Failed if is_news => {
                    events.push(Event { reason, ..self.event(EventKind::Failed, id) });
                }
                AgentState::Arrived if is_news => events.push(self.event(EventKind::Arrived, id)),
                _ => {}
            }
        }
        spent
    }
}

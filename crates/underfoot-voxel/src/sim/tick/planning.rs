//! Routes for agents: one for an order, and a budget's worth in each tick.

use rayon::prelude::*;
use underfoot_core::vector::Vector;
use underfoot_core::{Outcome, parallel};

use super::event::{Event, EventKind};
use super::workspace::Ticket;
use crate::cell::Cell;
use crate::route::navigation::navigator::Navigator;
use crate::route::outcome::{NoRoute, Route};
use crate::route::query::{Extent, Search};
use crate::sim::course::pilot::Progress;
use crate::sim::course::{Course, Leg};
use crate::sim::physics::ground::Ground;
use crate::sim::state::agent::{Agent, Errand, Failure, Goal};
use crate::world::{Scratch, VoxelWorld};

/// The nodes that one tick may search before it leaves the other agents waiting.
const TICK_BUDGET: u32 = 16_384;

/// The nodes of one search in one tick. Every limited search fits.
const SLICE: u32 = 4096;

/// The nodes of all the slices of one search for an unlimited order, after which the agent takes a
/// partial route. It bounds the memory of the search, and the tick in which a navigator has to repeat
/// the earlier slices.
const LONGEST_SEARCH: u32 = 64 * SLICE;

/// What a plan is charged, in nodes, beside its search: for itself, and for laying each move.
const PLAN_CHARGE: u32 = 32;
const MOVE_CHARGE: u32 = 4;

/// How many plans are made side by side before the budget is looked at. It is fixed, so that the
/// number of threads changes nothing.
const ROUND: usize = 8;

/// Where, from one who is followed, its follower looks for a cell that it can enter.
const BESIDE_TARGET: [[f64; 3]; 7] = [
    [0.0, 0.0, 0.0],
    [0.0, 1.0, 0.0],
    [1.0, 0.0, 0.0],
    [-1.0, 0.0, 0.0],
    [0.0, 0.0, 1.0],
    [0.0, 0.0, -1.0],
    [0.0, -1.0, 0.0],
];

impl Errand {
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
                    BESIDE_TARGET.iter().map(|&it| ground.locate(self.sighted + it.into()));
                let open = cells.find(|&cell| ground.rule().node(cell).is_some());
                open.unwrap_or_else(|| ground.locate(self.sighted))
            }
        }
    }
}

impl Agent {
    pub(crate) fn ticket(&self, id: u64) -> Option<Ticket> {
        let errand = self.errand.as_ref()?;
        let since =
            errand.waiting_since.filter(|_| self.locked == 0 && self.body.hold.is_some())?;
        Some(Ticket { since, id, is_suspended: errand.search.is_some() })
    }

    /// What is left of a move that it is in the midst of.
    fn legs_under_way(&self) -> &[Leg] {
        let progress = self.progress.as_ref();
        let progress = progress.filter(|it| it.is_on_sound_leg() || self.body.hold.is_none());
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
            Progress::new(Course::lay(ground, &self.body, under_way, start, steps, shortfall));
        if let Some(old) = &self.progress {
            progress.carry_on_from(old);
        }
        self.progress = Some(progress);
    }

    /// Searches for one slice. Returns the nodes that it is charged.
    fn plan(&mut self, ground: &Ground, target: Option<Vector>, navigator: &mut Navigator) -> u32 {
        let (origin, position) = (self.origin(ground), self.body.position);
        let Some(errand) = &mut self.errand else { return 0 };
        if target.is_none() && matches!(errand.order.goal, Goal::Follow(_)) {
            // Its turn reports that its target is gone.
            return 0;
        }
        if let Some(target) = target.filter(|&it| errand.search.is_none() && it != errand.sighted) {
            (errand.sighted, errand.shortfall, errand.patience) = (target, None, None);
        }
        let range = f64::from(ground.profile.search.follow_range);
        if target.is_some_and(|it| !errand.order.unlimited && (it - position).length() > range) {
            self.finish(Some(Failure::OutOfRange));
            return PLAN_CHARGE;
        }
        let goal = errand.goal_cell(ground);
        let fresh = Search::new(origin, goal, errand.extent_in_ticks());
        let mut search = errand.search.take().unwrap_or(fresh);
        let spent = search.nodes();
        let (outcome, nodes) =
            navigator.resume_counted(ground.terrain, ground.profile, &mut search, SLICE);
        let mut charge = PLAN_CHARGE + nodes;
        match outcome {
            None => (errand.search, self.progress) = (Some(search), None),
            Some(Outcome::Unreachable(why)) => self.finish(Some(why.into())),
            // It has fallen, or been shoved out of a block, while it searched: it searches again.
            Some(Outcome::Found(route) | Outcome::Partial(route))
                if spent > 0 && route.start != origin => {}
            Some(Outcome::Partial(route))
                if errand
                    .shortfall
                    .is_some_and(|last| route.end().distance_squared(goal) >= last) =>
            {
                self.finish(Some(Failure::NoNearer));
            }
            Some(Outcome::Found(route) | Outcome::Partial(route)) => {
                errand.waiting_since = None;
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
        let others = self.work.helpers.iter().chain(&self.work.patient_navigator);
        self.navigator.bytes() + others.map(Navigator::bytes).sum::<usize>()
    }
}

impl VoxelWorld {
    /// How many agents are in the queue for a new route.
    pub fn waiting_for_routes(&self) -> usize {
        self.state.agents.active().filter_map(|(id, agent)| agent.ticket(id)).count()
    }

    /// Serves the queue, longest wait first, until the tick's budget is spent.
    ///
    /// A search that outlasts its first slice waits its turn for the one navigator that is kept for
    /// such searches, where each slice can go on from the last.
    pub(crate) fn plan_within_budget(&mut self, scratch: &mut Scratch, events: &mut Vec<Event>) {
        let Scratch { navigator, work } = scratch;
        work.queue.sort_unstable();
        let mut spent = 0;
        if let Some(ticket) = work.queue.iter().find(|ticket| ticket.is_suspended) {
            let patient = work.patient_navigator.get_or_insert_with(|| navigator.sibling());
            spent += self.plan_round(&[*ticket], &mut [patient], events);
        }
        work.queue.retain(|ticket| !ticket.is_suspended);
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
        round: &[Ticket],
        navigators: &mut [&mut Navigator],
        events: &mut Vec<Event>,
    ) -> u32 {
        let copy = |ticket: &Ticket| Some((ticket.id, self.state.agents.get(ticket.id)?.clone()));
        let mut agents: Vec<_> = round.iter().filter_map(copy).collect();
        let plan_all = |agents: &mut [(u64, Agent)], navigator: &mut Navigator| -> u32 {
            let plans = agents.iter_mut().map(|(_, agent)| {
                let target = self.state.target_of(agent).map(|target| target.position);
                agent.plan(&self.state.roster.ground(agent.breed, &self.terrain), target, navigator)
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

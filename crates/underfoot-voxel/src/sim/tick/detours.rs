//! Sends agents that a crowd holds up by another way, if that is quicker than waiting.

use std::collections::BTreeMap;

use super::planning::{MOVE_CHARGE, PLAN_CHARGE, SLICE};
use super::workspace::Jammed;
use crate::cell::Cell;
use crate::route::navigation::navigator::Navigator;
use crate::route::navigation::objectives::Departure;
use crate::route::options::{Overlay, RouteOptions, Terms};
use crate::route::query::Extent;
use crate::rule::moves::AXIS_COSTS;
use crate::sim::state::agent::Agent;
use crate::world::VoxelWorld;

/// Detours are looked for once in so many standard ticks, until so many nodes have been searched.
const INTERVAL: u32 = 4;
const BUDGET: u32 = SLICE;

/// An agent has its turn at one in so many of those times, so that a jam does not move as a whole.
const TURNS: u64 = 12;

/// Fewer agents are no jam: they give way to each other.
const SMALLEST_JAM: usize = 6;

/// What a second of waiting costs: as much as the way that a default walker goes in it.
const COST_OF_A_SECOND: f64 = 3.0 * AXIS_COSTS[0] as f64;

/// An agent that is this near the end of its course stays on it, and a way that is not this much
/// longer is the same way. In metres.
const NEAR_THE_END: f64 = 6.0;
const LEAST_DETOUR: f64 = 2.0;

impl Agent {
    /// Its part in a jam, if others hold it up.
    #[inline]
    pub(crate) fn jammed(&self, id: u64) -> Option<Jammed> {
        let seconds = self.crowd.wait_behind().filter(|_| self.progress.is_some())?;
        let at = Cell::containing(self.body.position);
        Some(Jammed { id, at, cost: (seconds * COST_OF_A_SECOND) as u16 })
    }

    /// The cell that its course ends in, if it is free to take another way there.
    fn end_of_detour(&self) -> Option<Cell> {
        let progress = self.progress.as_ref()?;
        let (leg, course) = (progress.legs_left().first()?, &progress.course);
        let is_free = !leg.commits()
            && self.can_give_way(Some(leg))
            && !self.crowd.is_giving_way()
            && self.active_order.as_ref()?.waiting_since.is_none()
            && (course.reaches_goal || course.shortfall.is_some())
            && progress.distance_left(self.body.position) > NEAR_THE_END;
        is_free.then_some(course.legs.last()?.toward)
    }
}

impl VoxelWorld {
    /// Lets some of the jammed agents search again, with the wait behind the others as a cost.
    pub(crate) fn plan_detours(&mut self, jam: &[Jammed], navigator: &mut Navigator) {
        let interval = u64::from(self.physics().ticks(INTERVAL));
        if jam.len() < SMALLEST_JAM || !self.state.tick.is_multiple_of(interval) {
            return;
        }
        let round = self.state.tick / interval;
        let mut costs: BTreeMap<Cell, u16> = BTreeMap::new();
        for &Jammed { at, cost, .. } in jam {
            let sum = costs.entry(at).or_default();
            *sum = sum.saturating_add(cost);
        }
        let costs = Overlay::new(&costs.into_iter().collect::<Vec<_>>());
        // Each round starts elsewhere, so that the budget does not always go to the same few.
        let (last, first) =
            jam.split_at((round.wrapping_mul(0x9e37_79b9) % jam.len() as u64) as usize);
        let mut spent = 0;
        for it in first.iter().chain(last).filter(|it| it.id % TURNS == round % TURNS) {
            spent += self.plan_detour(it.id, &costs, navigator).unwrap_or(0);
            if spent >= BUDGET {
                break;
            }
        }
    }

    /// Returns the nodes that it is charged, if it has searched.
    fn plan_detour(&mut self, id: u64, jams: &Overlay, navigator: &mut Navigator) -> Option<u32> {
        let agent = self.state.agents.get(id)?;
        let (end, old) = (agent.end_of_detour()?, agent.progress.as_ref()?);
        let options =
            agent.task_state().map(|state| state.task.options.clone()).unwrap_or_default();
        let options = RouteOptions { closest: false, within: 0.0, ..options };
        let mut ground = self.state.profile_table.ground(agent.profile_index, &self.terrain);
        ground.terms = self.state.terms(&options);
        let departure = Departure {
            terrain: &self.terrain,
            profile: ground.profile,
            from: agent.origin(&ground),
            extent: Extent::Nodes(SLICE),
            terms: Terms { jams: Some(jams), ..ground.terms },
        };
        let (outcome, nodes) = navigator.route_near(departure, end, None);
        let Some(route) = outcome.found() else { return Some(PLAN_CHARGE + nodes) };
        let mut detoured = agent.clone();
        detoured.adopt(&ground, &route, old.course.shortfall);
        let length = detoured.progress.as_ref()?.course.length;
        if length > old.distance_left(agent.body.position) + LEAST_DETOUR {
            detoured.crowd.take_detour(length);
            self.state.agents.insert(id, detoured);
        }
        Some(PLAN_CHARGE + nodes + MOVE_CHARGE * route.steps.len() as u32)
    }
}

//! Dry runs: what an order would answer, and how long it takes, found on a copy of the world.

use underfoot_core::sim::Table;
use underfoot_core::{Interrupt, Outcome};

use super::params::Spawn;
use super::refusal::Refusal;
use crate::route::outcome::{NoRoute, Route};
use crate::sim::state::agent::AgentState;
use crate::sim::state::order::Order;
use crate::sim::state::target::TargetId;
use crate::sim::state::task::Task;
use crate::world::{Scratch, VoxelWorld};

/// A longer walk is not timed. It is over five hours.
const MAX_TIMED_TICKS: u64 = 400_000;

/// Whether an agent that has this answer knows where it will arrive.
pub(crate) fn can_be_timed(outcome: &Outcome<Route, NoRoute>) -> bool {
    matches!(outcome, Outcome::Found(_) | Outcome::Partial(Route { reason: Some(_), .. }))
}

impl VoxelWorld {
    /// What [`goto`](Self::goto) would answer. Nothing changes.
    pub fn plan(
        &self,
        id: u64,
        order: Order,
        scratch: &mut Scratch,
    ) -> Result<Outcome<Route, NoRoute>, Refusal> {
        self.clone().goto(id, order, scratch)
    }

    /// After exactly how many steps an agent arrives, if no other comes near and nothing else edits
    /// the world. `None` if it is not on its way, will fail, or takes over 400,000 ticks.
    pub fn ticks_to_arrive(&self, id: u64) -> Option<u64> {
        self.simulate_trip(id, &Interrupt::default())
    }

    fn simulate_trip(&self, id: u64, interrupt: &Interrupt) -> Option<u64> {
        let agent = self.state.agents.get(id).filter(|it| it.activity == AgentState::Moving)?;
        let target = agent.active_order.as_ref()?.order.goal.target().and_then(TargetId::agent);
        let involved = [id].into_iter().chain(target);
        let mut copy = self.clone();
        let involved = involved.filter_map(|id| Some((id, self.row(id).ok()?.clone())));
        copy.state.replace_agents(involved.collect());
        let (mut scratch, mut events) = (Scratch::default(), Vec::new());
        scratch.navigator.set_interrupt(interrupt);
        for ticks in (1..=MAX_TIMED_TICKS).take_while(|_| !interrupt.is_raised()) {
            copy.run_tick(&[], &mut scratch, &mut events);
            match copy.row(id).ok()?.activity {
                AgentState::Moving => events.clear(),
                activity => return (activity == AgentState::Arrived).then_some(ticks),
            }
        }
        None
    }

    /// As [`ticks_to_arrive`](Self::ticks_to_arrive), for an agent that is spawned and given an
    /// order to go to a cell. Nothing changes.
    pub fn time_trip(&self, spawn: &Spawn, order: Order, scratch: &mut Scratch) -> Option<u64> {
        self.time_task(spawn, &order.into(), scratch)
    }

    /// As [`time_trip`](Self::time_trip), with options or to the first stop of a routine.
    pub fn time_task(&self, spawn: &Spawn, task: &Task, scratch: &mut Scratch) -> Option<u64> {
        let mut copy = self.clone();
        copy.state.replace_agents(Table::new());
        copy.spawn(0, spawn).ok()?;
        copy.time_order(0, task, scratch)
    }

    /// As [`ticks_to_arrive`](Self::ticks_to_arrive), if an agent were given an order.
    pub(crate) fn time_order(&self, id: u64, task: &Task, scratch: &mut Scratch) -> Option<u64> {
        let mut copy = self.clone();
        let can_arrive = can_be_timed(&copy.assign(id, task, scratch).ok()?);
        can_arrive.then(|| copy.simulate_trip(id, scratch.navigator.interrupt()))?
    }
}

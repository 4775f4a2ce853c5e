//! How long a route takes: a copy of the agent walks it, by the same code, in a copy of the world.

use underfoot_core::sim::Table;
use underfoot_core::{Interrupt, Outcome};

use super::params::Spawn;
use super::refusal::Refusal;
use crate::route::outcome::{NoRoute, Route};
use crate::sim::state::agent::{AgentState, Goal, Order};
use crate::world::{Scratch, VoxelWorld};

/// A longer walk is not timed. It is over five hours.
const LONGEST_REHEARSAL: u64 = 400_000;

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
        self.rehearse(id, &Interrupt::default())
    }

    fn rehearse(&self, id: u64, interrupt: &Interrupt) -> Option<u64> {
        let agent = self.state.agents.get(id).filter(|it| it.activity == AgentState::Moving)?;
        let target = match agent.errand.as_ref()?.order.goal {
            Goal::Follow(target) => Some(target),
            Goal::Cell(_) => None,
        };
        let cast = [id].into_iter().chain(target);
        let mut stage = self.clone();
        let cast = cast.filter_map(|id| Some((id, self.row(id).ok()?.clone())));
        stage.state.replace_agents(cast.collect());
        let (mut scratch, mut events) = (Scratch::default(), Vec::new());
        scratch.navigator.set_interrupt(interrupt);
        for ticks in (1..=LONGEST_REHEARSAL).take_while(|_| !interrupt.is_raised()) {
            stage.run_tick(&[], &mut scratch, &mut events);
            match stage.row(id).ok()?.activity {
                AgentState::Moving => events.clear(),
                activity => return (activity == AgentState::Arrived).then_some(ticks),
            }
        }
        None
    }

    /// As [`ticks_to_arrive`](Self::ticks_to_arrive), for an agent that is spawned and given an
    /// order to go to a cell. Nothing changes.
    pub fn time_trip(&self, spawn: &Spawn, order: Order, scratch: &mut Scratch) -> Option<u64> {
        let mut stage = self.clone();
        stage.state.replace_agents(Table::new());
        stage.spawn(0, spawn).ok()?;
        stage.time_order(0, order, scratch)
    }

    /// As [`ticks_to_arrive`](Self::ticks_to_arrive), if an agent were given an order.
    pub(crate) fn time_order(&self, id: u64, order: Order, scratch: &mut Scratch) -> Option<u64> {
        let mut stage = self.clone();
        stage.goto(id, order, scratch).ok()?.found()?;
        stage.rehearse(id, scratch.navigator.interrupt())
    }
}

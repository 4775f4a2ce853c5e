//! What an agent will do under the order that it has.

use underfoot_core::Interrupt;
use underfoot_core::draw::{Outlook, Trip};

use crate::sim::state::agent::AgentState;
use crate::sim::state::order::Goal;
use crate::sim::state::target::TargetId;
use crate::world::VoxelWorld;

pub(super) fn of(world: &VoxelWorld, id: u64, interrupt: &Interrupt) -> Option<Trip> {
    let agent = world.row(id).ok()?;
    let order = agent.active_order.as_ref().filter(|_| agent.activity == AgentState::Moving);
    let Some(goal) = order.map(|it| it.order.goal) else {
        let failure = agent.failure.filter(|_| agent.activity == AgentState::Failed);
        let outlook = failure.map(|why| Outlook::Failed { reason: why.to_string() });
        return Some(Trip { outlook: outlook.unwrap_or_default(), ..Trip::default() });
    };
    let leave_alone = |copy: &mut VoxelWorld| {
        let involved = [id].into_iter().chain(goal.target().and_then(TargetId::agent));
        let involved = involved.filter_map(|id| Some((id, world.row(id).ok()?.clone())));
        copy.state.replace_agents(involved.collect());
    };
    let position = |copy: &VoxelWorld| Some(copy.row(id).ok()?.body.position.reported().to_vec());
    let trip = Trip::foresee(world, id, interrupt, leave_alone, position);
    let Goal::Cell(cell) = goal else { return Some(trip) };
    Some(Trip { goal: Some(<[i32; 3]>::from(cell).map(f64::from).to_vec()), ..trip })
}

//! What an agent will do under the order that it has.

use underfoot_core::Interrupt;
use underfoot_core::draw::Trip;

use crate::order::Goal;
use crate::world::MeshWorld;

pub(super) fn of(world: &MeshWorld, id: u64, interrupt: &Interrupt) -> Option<Trip> {
    let Some(goal) = world.agents.get(id)?.task.as_ref().map(|task| task.order.goal) else {
        return Some(Trip::default());
    };
    let leave_alone = |copy: &mut MeshWorld| {
        let involved = [id].into_iter().chain(goal.agent());
        copy.agents = involved.filter_map(|id| Some((id, world.agents.get(id)?.clone()))).collect();
    };
    let position = |copy: &MeshWorld| Some(copy.agents.get(id)?.position.reported().to_vec());
    let trip = Trip::foresee(world, id, interrupt, leave_alone, position);
    let Goal::Place(at) = goal else { return Some(trip) };
    Some(Trip { goal: Some(at.to_vec()), ..trip })
}

//! What units are going to do, for pictures.

use underfoot_core::Interrupt;
use underfoot_core::draw::Trip;

use super::unit::Task;
use crate::arrays::coordinates;
use crate::cell::Cell;
use crate::order::Goal;
use crate::rules::Team;
use crate::world::GridWorld;

impl GridWorld {
    /// What a unit will do under the order that it has.
    pub(crate) fn foresee(&self, id: u64, interrupt: &Interrupt) -> Option<Trip> {
        let unit = self.state.units.get(id)?;
        let group = self.state.groups.get(unit.group).filter(|_| unit.task == Task::InGroup);
        let Some(order) = unit.order.as_ref().or(group.map(|group| &group.order)) else {
            return Some(Trip::default());
        };
        let leave_alone = |copy: &mut Self| {
            for (other, _) in self.state.units.iter() {
                if other != id && Some(other) != order.goal.watched() {
                    let _ = copy.despawn(other);
                }
            }
        };
        let position = |copy: &Self| {
            Some(coordinates(copy.frame().cell(copy.state.units.get(id)?.at)).to_vec())
        };
        let trip = Trip::foresee(self, id, interrupt, leave_alone, position);
        let Goal::Cell(goal) = order.goal else { return Some(trip) };
        Some(Trip { goal: Some(coordinates(goal).to_vec()), ..trip })
    }

    /// Each booked unit's team, and the cells that it has still to enter, with the tick of each.
    pub(crate) fn timetables(&self) -> impl Iterator<Item = (Team, Vec<(Cell, u64)>)> {
        self.state.units.iter().filter_map(|(_, unit)| {
            let path = unit.path.as_ref().filter(|_| unit.is_booked())?;
            let cells = path.places().map(|place| self.frame().cell(place));
            let ahead = cells.zip(path.ticks.iter().copied()).skip(unit.index as usize);
            Some((unit.class.team, ahead.collect()))
        })
    }
}

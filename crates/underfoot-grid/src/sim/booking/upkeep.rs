//! Before a tick, ends the bookings that can no longer be kept, and clears the way for the rest.

use std::collections::BTreeSet;

use crate::sim::event::EventKind;
use crate::sim::pace::Pace;
use crate::sim::path::Timing;
use crate::sim::replan::Replanner;
use crate::sim::unit::{Task, Unit};
use crate::world::GridWorld;

impl GridWorld {
    /// Whether a unit that has no booking stands where another has booked.
    fn is_in_the_way(&self, unit: &Unit) -> bool {
        let body = unit.at.body(self.size_of(unit));
        !unit.is_booked() && self.is_solid(unit) && self.state.bookings.any_in(body)
    }

    pub(in crate::sim) fn note_if_in_the_way(&mut self, id: u64) {
        if self.state.units.get(id).is_some_and(|unit| self.is_in_the_way(unit)) {
            self.state.in_the_way.push(id);
        }
    }

    /// Whether a unit can still make each step of its timetable in time, and has its goal still.
    fn can_keep_time(&self, unit: &Unit) -> bool {
        let (Some(path), pace) = (&unit.path, Pace::new(&self.ground, unit.class)) else {
            return true;
        };
        let (mut clock, mut here) = (-unit.progress, unit.at);
        let mut steps = path.places().zip(&path.ticks).skip(unit.index as usize);
        let is_walkable = steps.all(|(next, tick)| {
            let tick = tick.saturating_sub(self.state.tick);
            let Some(effort) = pace.effort(std::mem::replace(&mut here, next), next) else {
                return false;
            };
            clock = clock.saturating_add(effort);
            let is_in_time = pace.ticks_for(clock) <= tick;
            clock = if tick > 1 { pace.not_before(clock, tick) } else { clock };
            is_in_time
        });
        is_walkable
            && unit.order.as_ref().is_none_or(|order| {
                let may_end_elsewhere =
                    order.closest || unit.post.is_some() || unit.timing == Timing::Evading;
                let target = self.target(order, unit.class);
                target.is_ok_and(|target| may_end_elsewhere || target.contains(path.end()))
            })
    }
}

impl Replanner<'_> {
    pub(in crate::sim) fn uphold_bookings(&mut self) {
        let state = &self.world.state;
        let edited = state
            .units
            .active()
            .filter(|(_, unit)| unit.planned < state.ground_revision && unit.is_booked());
        let (kept, broken): (Vec<_>, Vec<_>) = edited
            .map(|(id, unit)| (id, self.world.can_keep_time(unit)))
            .partition(|(_, can_keep)| *can_keep);
        for (id, _) in kept {
            let revision = self.world.state.revision;
            if let Some(unit) = self.world.state.units.get_mut(id) {
                unit.planned = revision;
            }
        }
        // Each unit gets one new timetable at most, so that this ends.
        let mut rebooked = BTreeSet::new();
        self.break_bookings(broken.into_iter().map(|(id, _)| id).collect(), &mut rebooked);
        let mut evaded = BTreeSet::new();
        while let Some(id) = self.world.state.in_the_way.pop() {
            let unit = self.world.state.units.get(id).filter(|unit| self.world.is_in_the_way(unit));
            let Some(body) = unit.map(|unit| unit.at.body(self.world.size_of(unit))) else {
                continue;
            };
            if !(evaded.insert(id) && self.world.evade(id)) {
                let holders =
                    self.world.state.bookings.holds_in(body).map(|hold| hold.id).collect();
                self.break_bookings(holders, &mut rebooked);
            }
        }
    }

    /// Releases them all before any plans again, so that none plans round a dead booking.
    fn break_bookings(&mut self, ids: BTreeSet<u64>, rebooked: &mut BTreeSet<u64>) {
        let mut released = Vec::new();
        for id in ids {
            let timing = self.world.state.units.get(id).map(|unit| unit.timing);
            let Ok(unit) = self.world.take_unit(id) else { continue };
            self.world.state.units.insert(id, unit.clone());
            released.push((id, timing == Some(Timing::Promised), unit));
        }
        for (id, was_promised, unit) in released {
            let event = self.events.len();
            if was_promised {
                self.raise(EventKind::BookingBroken, id, &unit);
            }
            if unit.task == Task::Going && rebooked.insert(id) {
                self.plan(id, unit);
            }
            self.world.note_if_in_the_way(id);
            if was_promised {
                self.events[event].arrival =
                    self.world.state.units.get(id).and_then(Unit::booked_arrival);
            }
        }
    }
}

impl Unit {
    /// The tick in which its timetable takes it to its goal.
    pub(in crate::sim) fn booked_arrival(&self) -> Option<u64> {
        let path = self.path.as_ref().filter(|_| self.timing != Timing::Evading)?;
        Some((*path.ticks.last()?).max(path.ticks.first()?.saturating_add(1)))
    }
}

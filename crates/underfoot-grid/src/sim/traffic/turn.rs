//! One unit's turn, and what becomes of each unit that steps in it.

use super::push::{Force, Push};
use super::{Traffic, Walker};
use crate::board::Square;
use crate::sim::path::Path;
use crate::sim::unit::{Task, Trouble, Unit};

impl Traffic<'_> {
    /// Tries the gentlest way onward first: its next place if that is or will be free, then a free
    /// one beside it, and only then one that a friend has to leave.
    pub(super) fn take_turn(&mut self, index: usize) {
        self.turn += 1;
        self.walkers[index].decided = self.turn;
        let (next, pace) = (self.walkers[index].unit.next, self.pace(index));
        if !pace.is_solid {
            return self.step(index, next, None);
        }
        if self.is_clear(index, next) {
            let (Walker { id, unit, .. }, size) = (&self.walkers[index], pace.board.size);
            // In this order, the part of the layer that it is alone in is not dropped and made anew.
            self.state.occupancy.set(next.body(size), Some(*id));
            for square in unit.at.body(size).squares().filter(|&it| !next.body(size).contains(it)) {
                self.state.occupancy.set(square.body(1), None);
            }
            return self.step(index, next, None);
        }
        if self.has_lost_post(index) {
            return self.walkers[index].unit.rest();
        }
        let mut push = Push { root: index, force: Force::None, ahead: None, is_passing: false };
        if !self.try_step(index, next, &mut push, 0) {
            let sidesteps = self.sidesteps(index);
            let free = sidesteps.iter().copied().find(|&place| self.is_clear(index, place));
            (push.force, push.is_passing, push.ahead) =
                (Force::Any, false, self.place_after_next(index));
            let mut places = free.into_iter().chain([next]).chain(sidesteps);
            if !places.any(|place| self.try_step(index, place, &mut push, 0)) {
                return self.fail(index, &push);
            }
        }
        self.commit(index);
    }

    /// Whether the place that a unit gave way from has become another's.
    fn has_lost_post(&mut self, index: usize) -> bool {
        let Walker { id, unit, .. } = &self.walkers[index];
        if unit.task != Task::Returning || unit.post != Some(unit.next) {
            return false;
        }
        let body = unit.next.body(self.pace(index).board.size);
        let holder = self.state.occupancy.others_in(body, *id).next();
        let holder = holder.and_then(|holder| self.meet(holder));
        holder.is_some_and(|holder| self.walkers[holder].unit.task == Task::Idle)
    }

    /// After a turn that failed. If waiting will not help, the unit lets the other go first, or asks
    /// for a remedy.
    fn fail(&mut self, index: usize, push: &Push) {
        let Walker { id, unit, .. } = &self.walkers[index];
        let body = unit.next.body(self.pace(index).board.size);
        let holder = self.state.occupancy.others_in(body, *id).next().and_then(|it| self.find(it));
        let is_resting = holder.is_some_and(|holder| !self.walkers[holder].unit.is_under_way());
        let unit = &mut self.walkers[index].unit;
        unit.trouble = Trouble::None;
        if push.is_passing {
            return;
        }
        if unit.order.is_none() && unit.task != Task::InGroup {
            unit.patience = unit.patience.saturating_sub(Unit::SETBACK);
            if unit.patience == 0 {
                unit.rest();
            }
        } else if is_resting {
            unit.trouble = Trouble::Cornered;
        } else {
            unit.rank = self.state.tick.saturating_add(1);
        }
    }

    /// Makes the steps of a turn that has succeeded.
    fn commit(&mut self, root: usize) {
        let undo = std::mem::take(&mut self.undo);
        // Resting units that push each other hand down what patience they have, so that it ends.
        let pusher = &mut self.walkers[root].unit;
        let is_returning = pusher.task == Task::Returning;
        if is_returning && undo.iter().any(|&(index, _)| index != root) {
            pusher.patience = pusher.patience.saturating_sub(1);
        }
        let patience = if is_returning { pusher.patience } else { Unit::PATIENCE };
        for &(index, _) in &undo {
            let Walker { unit, placed, .. } = &self.walkers[index];
            if let Some(place) = placed.filter(|&place| place != unit.at) {
                self.step(index, place, (index != root).then_some(patience));
            }
        }
        self.undo = undo;
        self.undo.clear();
    }

    /// Moves a unit that the occupancy has at `to` already. One that gives way gets `patience`.
    #[inline]
    fn step(&mut self, index: usize, to: Square, patience: Option<u8>) {
        let rejoined = (to != self.walkers[index].unit.next).then(|| self.rejoin(index, to));
        let Walker { unit, pace, placed, moved, has_moved, .. } = &mut self.walkers[index];
        let (pace, from) = (&self.paces[*pace], unit.at);
        if let Some(rejoined) = rejoined {
            // What it has gained toward another step counts, but earns it no second step.
            unit.effort = pace.effort(from, to).unwrap_or(unit.effort);
            unit.progress = (unit.progress - unit.effort).min(pace.speed - 1);
            unit.index = rejoined.unwrap_or(0);
            unit.path.take_if(|_| rejoined.is_none());
        } else {
            unit.progress -= unit.effort;
            unit.index += u32::from(unit.path.is_some());
        }
        (unit.behind, unit.at, unit.next, unit.waited, unit.trouble) =
            (from, to, to, 0, Trouble::None);
        (*placed, *moved, *has_moved) = (Some(to), self.turn, true);
        match (unit.task, patience) {
            (Task::Idle, Some(patience @ 1..)) => {
                unit.head_for(Task::Returning, from, patience);
                unit.take_path(Path::new([to, from]), pace);
            }
            (Task::Returning, Some(Unit::PATIENCE)) => unit.patience = Unit::PATIENCE,
            (Task::Returning, Some(patience)) => unit.patience = unit.patience.min(patience),
            // It has to look again at where it is from the unit that it watches.
            (Task::Watching, _) => unit.aim = to,
            _ => {}
        }
        self.face_onward(index);
    }
}

impl Unit {
    /// Whether it is under way for a reason, and so will move by itself.
    fn is_under_way(&self) -> bool {
        self.has_next() && !self.is_resting()
    }
}

//! A step into a place that friends hold. Each of them steps aside in the same way, and if one cannot,
//! all that has been tried is undone.

use super::{Traffic, Walker};
use crate::board::Square;
use crate::sim::unit::Task;

/// The longest chain of units that give way to one. It bounds the recursion.
const MAX_CHAIN: u32 = 1024;

/// What a unit may ask of those in its way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Force {
    /// Only that they take their own next steps now.
    None,
    /// That they step anywhere.
    Any,
}

/// One turn's attempt to clear a way.
pub(super) struct Push {
    /// The walker whose turn it is.
    pub(super) root: usize,
    pub(super) force: Force,
    /// Where that one goes after this step, and so where others had better not.
    pub(super) ahead: Option<Square>,
    /// Whether something stood in the way that will pass by itself.
    pub(super) is_passing: bool,
}

impl Traffic<'_> {
    /// Whether a unit can step to a place with nobody giving way.
    #[inline]
    pub(super) fn is_clear(&self, index: usize, place: Square) -> bool {
        let body = place.body(self.pace(index).board.size);
        self.state.occupancy.others_in(body, self.walkers[index].id).next().is_none()
            && !self.state.bookings.any_in(body)
            && !self.would_cross(index, place)
    }

    /// Whether another unit takes the other diagonal of the same four squares in this tick.
    #[inline]
    fn would_cross(&self, index: usize, to: Square) -> bool {
        let from = self.walkers[index].unit.at;
        let has_stepped = |start: Square, end: Square| {
            let walker = self.state.occupancy.holder(end).and_then(|id| self.find(id));
            walker.is_some_and(|other| {
                let Walker { unit, placed, has_moved, .. } = &self.walkers[other];
                let was_at = if *placed == Some(unit.at) { unit.behind } else { unit.at };
                other != index && was_at == start && (*has_moved || *placed != Some(unit.at))
            })
        };
        let (one, other) = (Square::new(from.x, to.y), Square::new(to.x, from.y));
        from.distance_squared(to) == 2 && (has_stepped(one, other) || has_stepped(other, one))
    }

    /// Places a unit one allowed step away, with every friend that has to give way to it.
    pub(super) fn try_step(
        &mut self,
        index: usize,
        to: Square,
        push: &mut Push,
        depth: u32,
    ) -> bool {
        let size = self.pace(index).board.size;
        let body = to.body(size);
        if self.state.bookings.any_in(body) || depth > MAX_CHAIN {
            push.is_passing = true;
            return false;
        }
        if self.would_cross(index, to) {
            // A wide body may cross the very step that it gives way to, and waiting does not end that.
            push.is_passing |= size == 1 || depth == 0;
            return false;
        }
        let mut blockers = Vec::new();
        for square in body.squares() {
            let holder =
                self.state.occupancy.holder(square).filter(|&id| id != self.walkers[index].id);
            let Some(other) = holder.and_then(|id| self.meet(id)) else { continue };
            if !blockers.contains(&other) {
                if !self.gives_way(other, push) {
                    return false;
                }
                blockers.push(other);
            }
        }
        let mark = self.undo.len();
        for &other in &blockers {
            self.walkers[other].decided = self.turn;
            self.place(other, None);
        }
        self.place(index, Some(to));
        let step = (self.walkers[index].unit.at, to);
        if blockers.iter().all(|&other| self.step_aside(other, step, push, depth + 1)) {
            return true;
        }
        while self.undo.len() > mark {
            let Some((index, place)) = self.undo.pop() else { break };
            self.relocate(index, place);
            if push.force == Force::None && index != push.root {
                (self.walkers[index].decided, self.walkers[index].stalled) = (0, self.turn);
            }
        }
        false
    }

    /// Whether a unit can be asked to step aside in this turn.
    fn gives_way(&self, index: usize, push: &mut Push) -> bool {
        let (Walker { unit, decided, stalled, has_moved, .. }, root) =
            (&self.walkers[index], &self.walkers[push.root].unit);
        if unit.class.team != root.class.team || *decided == self.turn {
            return false;
        }
        let is_able = if unit.is_resting() || !unit.has_next() {
            unit.progress >= 0 && !has_moved
        } else {
            self.is_ready(index)
        };
        // Those that follow one unit stand round it, and do not jostle for the nearest places.
        let is_rival = unit.task == Task::Watching && root.watched == unit.watched;
        let is_outranked = root.task == Task::Returning && !unit.is_resting();
        if !is_able || *decided >= self.round || unit.is_booked() || is_rival || is_outranked {
            push.is_passing = true;
            return false;
        }
        match push.force {
            Force::None => *stalled < self.round && self.is_ready(index),
            // To get back, a unit does not push another along a corridor.
            Force::Any if root.task == Task::Returning => {
                root.patience > 0 && self.pace(index).is_junction(unit.at)
            }
            Force::Any => true,
        }
    }

    /// Finds another place for a unit that has been lifted out of the way of a step.
    fn step_aside(
        &mut self,
        index: usize,
        (from, to): (Square, Square),
        push: &mut Push,
        depth: u32,
    ) -> bool {
        let (at, next) = (self.walkers[index].unit.at, self.walkers[index].unit.next);
        let is_swap = |place: Square| at.to(place) == to.to(from);
        if push.force == Force::None {
            return !is_swap(next) && self.try_step(index, next, push, depth);
        }
        let places = self.ways_aside(index, push, depth);
        places.into_iter().any(|place| !is_swap(place) && self.try_step(index, place, push, depth))
    }

    fn place(&mut self, index: usize, place: Option<Square>) {
        self.undo.push((index, self.walkers[index].placed));
        self.relocate(index, place);
    }

    fn relocate(&mut self, index: usize, place: Option<Square>) {
        let (size, Walker { id, placed, .. }) =
            (self.pace(index).board.size, &mut self.walkers[index]);
        if let Some(old) = std::mem::replace(placed, place) {
            self.state.occupancy.set(old.body(size), None);
        }
        if let Some(new) = place {
            self.state.occupancy.set(new.body(size), Some(*id));
        }
    }
}

//! Which step a unit takes next, and which it prefers when it cannot take that one.

use underfoot_core::sim::Random;

use super::push::Push;
use super::{Traffic, Walker};
use crate::board::Square;
use crate::sim::event::EventKind;
use crate::sim::unit::{Task, Trouble};

/// How many places of its path, before and after its next one, a unit looks at to get back onto it.
const LOOK_BACK: usize = 2;
const LOOK_AHEAD: usize = 3;
/// A unit steps round another only over ground that takes at most so many times as long.
const MAX_SIDESTEP_FACTOR: i64 = 2;

/// A step that a unit could take.
struct Candidate {
    place: Square,
    effort: i64,
    /// Whether it brings the unit nearer to where it is going.
    is_onward: bool,
    /// Lower for a place that is nearer.
    remoteness: u64,
}

impl Traffic<'_> {
    /// Works out a unit's next step, or ends its task if it has arrived.
    #[inline]
    pub(super) fn face_onward(&mut self, index: usize) {
        let Walker { unit, pace, .. } = &mut self.walkers[index];
        let pace = &self.paces[*pace];
        if unit.is_at_end_of_path() {
            self.finish(index);
        } else if unit.task == Task::InGroup {
            self.face_down_field(index);
        } else if !unit.face_path(pace) {
            unit.drop_path();
        }
    }

    fn face_down_field(&mut self, index: usize) {
        let Walker { unit, pace, .. } = &mut self.walkers[index];
        let (pace, scratch) = (&self.paces[*pace], &mut *self.scratch);
        let Some(flow) = scratch.flows.get_mut(&unit.group) else { return };
        let cost = flow.cost(unit.at, &mut scratch.sweeper);
        unit.planned = self.state.revision;
        if unit.face(flow.next(unit.behind, unit.at), pace) {
            unit.trouble =
                if unit.trouble == Trouble::CutOff { Trouble::None } else { unit.trouble };
            return;
        }
        let takes_closest = self.state.groups.get(unit.group).is_some_and(|it| it.order.closest);
        if cost == Some(0) && !pace.is_solid {
            self.finish(index);
        } else if cost.is_some() || takes_closest || !flow.board().is_open(unit.at) {
            unit.trouble = Trouble::EndOfField;
        } else if std::mem::replace(&mut unit.trouble, Trouble::CutOff) != Trouble::CutOff {
            self.raise(EventKind::Blocked, index);
        }
    }

    /// The place that a unit goes to after its next one.
    pub(super) fn place_after_next(&self, index: usize) -> Option<Square> {
        let unit = &self.walkers[index].unit;
        match &unit.path {
            Some(path) => path.get(unit.index as usize + 1),
            None => self.scratch.flows.get(&unit.group)?.next(unit.at, unit.next),
        }
    }

    /// The index in a unit's path that would be its next from a place, if it can get back onto it.
    pub(super) fn rejoin(&self, index: usize, place: Square) -> Option<u32> {
        let (unit, board) = (&self.walkers[index].unit, &self.pace(index).board);
        let (path, next) = (unit.path.as_ref()?, unit.index as usize);
        (next.saturating_sub(LOOK_BACK)..=next + LOOK_AHEAD).rev().find_map(|index| {
            let on_path = path.get(index)?;
            match place.steps_to(on_path) {
                0 => Some(index as u32 + 1),
                1 if board.step(place, on_path).is_some() => Some(index as u32),
                _ => None,
            }
        })
    }

    /// Every step that a unit's profile and its order allow.
    fn candidates(&mut self, index: usize) -> Vec<Candidate> {
        let (Walker { unit, .. }, pace) =
            (&self.walkers[index], &self.paces[self.walkers[index].pace]);
        let avoid = unit.order.as_ref().map_or(&[][..], |order| &order.avoid);
        let is_avoided = |square| avoid.binary_search(&self.ground.frame().cell(square)).is_ok();
        let aim = unit.path.as_ref().map_or(unit.post.unwrap_or(unit.at), |path| {
            path.at_most(unit.index as usize + LOOK_AHEAD)
        });
        let mut candidates = Vec::with_capacity(8);
        for place in pace.board.around(unit.at) {
            let Some(effort) = pace.effort(unit.at, place) else { continue };
            if !avoid.is_empty() && place.body(pace.board.size).squares().any(is_avoided) {
                continue;
            }
            let is_onward = self.rejoin(index, place).is_some_and(|next| next > unit.index);
            candidates.push(Candidate {
                place,
                effort,
                is_onward,
                remoteness: place.distance_squared(aim) as u64,
            });
        }
        let flow = self.scratch.flows.get_mut(&unit.group).filter(|_| unit.task == Task::InGroup);
        if let Some(flow) = flow {
            let here = flow.cost(unit.at, &mut self.scratch.sweeper).unwrap_or(0);
            candidates.retain(|it| flow.board().is_open(it.place));
            for candidate in &mut candidates {
                candidate.remoteness =
                    flow.cost(candidate.place, &mut self.scratch.sweeper).unwrap_or(u64::MAX);
                candidate.is_onward = candidate.remoteness < here;
            }
        }
        candidates
    }

    /// The steps other than its next one that take a unit onward, with the best first.
    pub(super) fn sidesteps(&mut self, index: usize) -> Vec<Square> {
        let (mut candidates, unit) = (self.candidates(index), &self.walkers[index].unit);
        candidates.retain(|it| {
            it.is_onward && it.place != unit.next && it.effort <= MAX_SIDESTEP_FACTOR * unit.effort
        });
        candidates.sort_by_key(|it| it.remoteness);
        candidates.into_iter().map(|it| it.place).collect()
    }

    /// Every step by which a unit can give way, with the best first: onward if it can, else to a free
    /// place, and out of the pusher's way. Chance breaks ties, so that no two units dodge in step for ever.
    pub(super) fn ways_aside(&mut self, index: usize, push: &Push, depth: u32) -> Vec<Square> {
        let (mut candidates, Walker { id, unit, .. }) =
            (self.candidates(index), &self.walkers[index]);
        let (size, root) = (self.pace(index).board.size, &self.walkers[push.root].unit);
        let ahead = push.ahead.map(|it| it.body(self.pace(push.root).board.size).touched_by(size));
        let mut random = Random::new(self.state.tick).fork(*id);
        let is_tidying = root.task == Task::Returning;
        let is_going = !unit.is_resting() || is_tidying;
        // In a packed crowd, rings of three can never undo the exchange of two units. A ring of four can.
        let shuns_vacancy = is_tidying && depth == 2 && random.one_in(2);
        candidates.sort_by_cached_key(|&Candidate { place, is_onward, remoteness, .. }| {
            let is_held = !self.is_clear(index, place);
            let is_in_the_way = ahead.is_some_and(|ahead| ahead.contains(place));
            // The place that the pusher leaves is free, so a chain that turns toward it soon ends.
            let from_vacancy =
                if is_held && unit.is_resting() { place.steps_to(root.at) } else { 0 };
            let is_astray = !(is_going && is_onward);
            let is_shunned = shuns_vacancy && is_astray && place == root.at;
            (is_shunned, is_astray, is_held, is_in_the_way, from_vacancy, remoteness, random.bits())
        });
        candidates.into_iter().map(|it| it.place).collect()
    }
}

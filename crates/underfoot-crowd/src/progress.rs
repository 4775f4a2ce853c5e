//! How a body fares on its way: whether it is held up, in a standoff, or as near as it will get.

use underfoot_core::vector::Vector;

use crate::crowd::{Member, Neighbours};
use crate::give_way::CORNERED_TICKS;
use crate::nearby::{CLEARANCE, DEADLOCK, Relation, SQUEEZING_FROM};
use crate::state::{CrowdState, Room};

/// A body that keeps this share of its speed is not blocked.
const FREE_SHARE: f32 = 1.0 / 3.0;

/// A body that keeps this share of its speed is not delayed, and the most delay that it counts.
const UNDELAYED_SHARE: f32 = 0.6;
const MAX_DELAY: f32 = 100.0;

/// How many ticks of delay it forgets in a tick with nobody near.
const RECOVERY: f32 = 4.0;

tune!{
/// It has got nearer its goal once it has gained this many times its width.
const GAIN: f64 = 0.5;
}
tune!{
/// After so many ticks without that, it settles beside those that have.
const SETTLING_TICKS: u16 = 40;
}

/// It settles only beside one that stopped not much nearer the goal: by so many times their two
/// widths, plus this share of the distance. One that has been moved farther is just in the way.
const SETTLING_RANGE: f64 = 1.5;
const SETTLING_SHARE: f64 = 0.5;

tune!{
/// How far the news of oncoming bodies carries: in ticks, and in bodies down a queue.
pub(crate) const ONCOMING: u8 = 16;
}

/// How much slower a standoff grows for a body that is also held up by a queue.
const QUEUED: f32 = 0.1;

tune!{
/// How strongly a body that meets settled ones takes them for oncoming, and so goes round them.
const GOING_ROUND: u8 = 8;
}

/// How many ticks of a standoff a body forgets in each tick without one.
const EASING: f32 = 2.0;

/// How much faster a standoff grows between two that can neither of them give way.
const HOPELESS: f32 = 4.0;

/// What a body that is under way has made of a tick.
#[derive(Clone, Copy, Debug)]
pub struct Headway {
    /// A number for its goal, which is the same for all that share it.
    pub goal: u64,
    /// The length of the way that is left, in metres.
    pub remaining: f64,
    /// Its velocity along the one that it wanted, as a share of that.
    pub share: f64,
}

impl Neighbours<'_> {
    /// Brings a body's state up to date after a tick on its route. Returns whether it has got nearer
    /// its goal than it has ever been.
    ///
    /// `allows` says whether the ground lets the body move straight by an offset.
    #[inline]
    pub fn note_headway(
        &self,
        state: &mut CrowdState,
        Headway { goal, remaining, share }: Headway,
        allows: impl Fn(Vector) -> bool,
    ) -> bool {
        let has_gained = remaining < f64::from(state.remaining) - *GAIN * self.me().width;
        if has_gained {
            state.set_out(remaining);
        }
        (state.goal, state.is_settled) = (goal, false);
        state.cornered = state.cornered.saturating_sub(1);
        state.oncoming = state.oncoming.saturating_sub(1);
        if self.nearby.is_empty() {
            state.is_hemmed_in = false;
            state.delay = (state.delay - RECOVERY).max(0.0);
            state.ease_standoff();
        } else {
            state.stalled = state.stalled.saturating_add(1);
            self.note_others(state, (share as f32).clamp(0.0, 1.0), allows);
        }
        has_gained
    }

    fn note_others(&self, state: &mut CrowdState, share: f32, allows: impl Fn(Vector) -> bool) {
        let me = self.me();
        state.delay = (state.delay + 1.0 - share / UNDELAYED_SHARE).clamp(0.0, MAX_DELAY);
        let (mut has_opponent, mut is_queued, mut blocker) = (false, false, None);
        for it in &self.nearby {
            let (other, is_in_line) = (&it.other.state, it.is_in_line(me.direction));
            has_opponent |= it.relation == Relation::Oncoming || other.is_giving_way();
            if it.relation == Relation::Leader {
                state.oncoming = state.oncoming.max(other.oncoming.saturating_sub(1));
                is_queued |= is_in_line && it.is_in_contact() && !other.is_giving_way();
            } else if is_in_line && it.other.has_settled_before(me) {
                state.oncoming = state.oncoming.max(*GOING_ROUND);
            } else if is_in_line {
                if it.relation == Relation::Oncoming && !other.is_giving_way() {
                    state.oncoming = *ONCOMING;
                }
                blocker = blocker.or(it.is_in_contact().then_some(it.other));
            }
        }
        if has_opponent && state.cornered > 0 {
            state.cornered = CORNERED_TICKS;
        }
        // It keeps its rank while the other backs out, or the two would take turns for ever.
        let aside = me.direction.rightward() * (CLEARANCE * me.width);
        let needs_rank = (blocker.is_some() && share < FREE_SHARE)
            || (state.is_hemmed_in && (has_opponent || blocker.is_some()));
        state.is_hemmed_in = needs_rank && !allows(aside) && !allows(aside * -1.0);
        let Some(blocker) = blocker else { return state.ease_standoff() };
        if state.standoff < DEADLOCK {
            let mut growth = 1.0 - share / FREE_SHARE;
            if growth > 0.0 && is_queued {
                growth *= QUEUED;
            } else if growth > 0.0 && me.cannot_give_way() && blocker.cannot_give_way() {
                growth *= HOPELESS;
            }
            let most = if state.is_hemmed_in { DEADLOCK } else { SQUEEZING_FROM };
            state.standoff = (state.standoff + growth).clamp(0.0, most);
        }
    }

    /// Whether the body should stop where it is, because those that share its goal have filled the
    /// room that is nearer. Then call [`CrowdState::settle`].
    #[inline]
    pub fn may_settle(&self, state: &CrowdState) -> bool {
        state.stalled >= *SETTLING_TICKS
            && self.nearby.iter().any(|it| {
                it.is_in_contact()
                    && it.toward.dot(self.me().direction) > 0.0
                    && it.other.has_settled_before(self.me())
            })
    }

    /// Whether a body that is going nowhere is at hand, and between this one and a goal.
    pub fn blocks_way(&self, to_goal: Vector) -> bool {
        self.nearby.iter().any(|it| {
            !it.other.is_under_way
                && it.is_in_contact()
                && it.toward.dot(to_goal) > 0.0
                && (to_goal - it.offset()).level().length()
                    < to_goal.level().length().max(it.mean_width)
        })
    }
}

impl CrowdState {
    fn ease_standoff(&mut self) {
        self.standoff = (self.standoff.min(DEADLOCK - 1.0) - EASING).max(0.0);
    }
}

impl Member {
    /// Whether it has stopped at the goal of one beside it, and is still about where it did.
    pub(crate) fn has_settled_before(&self, comer: &Self) -> bool {
        let range = SETTLING_RANGE * (self.width + comer.width) + f64::from(self.state.remaining) * SETTLING_SHARE;
        !self.is_under_way
            && self.state.is_settled
            && self.state.goal == comer.state.goal
            && f64::from(comer.state.remaining - self.state.remaining) < range
    }

    fn cannot_give_way(&self) -> bool {
        !self.yields || self.state.room() == Room::Cornered
    }
}

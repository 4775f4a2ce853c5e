//! How a body fares on its way: whether it is held up, in a standoff, or as near as it will get.

use underfoot_core::vector::Vector;

use crate::crowd::{Member, Neighbours};
use crate::give_way::CORNERED_SECONDS;
use crate::nearby::{CLEARANCE, DEADLOCK, Nearby, Relation, SQUEEZING_FROM};
use crate::state::{CrowdState, Room};

/// A body that keeps this share of its speed is not blocked.
const FREE_SHARE: f32 = 1.0 / 3.0;

/// A body that keeps this share of its speed is not delayed, and the most seconds that it counts.
const UNDELAYED_SHARE: f32 = 0.6;
const MAX_DELAY: f32 = 4.0;

/// How many times faster than the clock a delay is forgotten with nobody near, and a standoff is
/// once it is over.
const RECOVERY: f32 = 4.0;
const EASING: f32 = 2.0;

/// How much slower a standoff grows for a body that is also held up by a queue, and how much faster
/// between two that can neither of them give way.
const QUEUED: f32 = 0.1;
const HOPELESS: f32 = 4.0;

/// It has got nearer its goal once it has gained this many times its width.
const GAIN: f64 = 0.5;

/// After so many seconds without that, it settles beside those that have.
const SETTLES_AFTER: f32 = 0.5;

/// One with others behind it tries for longer, or a stream would come to rest as a long tail.
const SETTLES_IN_A_STREAM_AFTER: f32 = 3.0;

/// It settles only beside one that stopped not much nearer the goal: by so many times their two
/// widths, plus this share of the distance. One that has been moved farther is just in the way.
const SETTLING_RANGE: f64 = 1.5;
const SETTLING_SHARE: f64 = 0.5;

/// How much of the news from the head of a queue is lost in a second, and from one body to the next.
const FADING: f32 = 1.25;
const FADING_PER_BODY: f32 = 1.0 / 16.0;

/// After so many seconds of a standoff, a body asks the queue behind it to loosen.
const SQUEEZED_AT: f32 = 0.25;

/// How far down the queue that carries, beside the news of oncoming bodies.
const SQUEEZED: f32 = 0.6;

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

/// Who is round a body that is under way.
#[derive(Default)]
struct Situation<'a> {
    /// The nearest that is in its way, and that it does not queue behind.
    blocker: Option<&'a Member>,
    /// Whether any is oncoming, or gives way.
    has_opponent: bool,
    is_queued: bool,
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
        let has_gained = remaining < f64::from(state.remaining) - GAIN * self.me().width;
        if has_gained {
            state.set_out(remaining);
        }
        (state.goal, state.is_settled) = (goal, false);
        let tick = self.crowd.settings.tick_seconds as f32;
        let fade = |timer: &mut f32, rate: f32| *timer = (*timer - rate * tick).max(0.0);
        fade(&mut state.cornered, 1.0);
        fade(&mut state.oncoming, FADING);
        fade(&mut state.squeezed, FADING);
        if self.nearby.is_empty() {
            fade(&mut state.delay, RECOVERY);
            fade(&mut state.standoff, EASING);
            state.is_hemmed_in = false;
        } else {
            let share = (share as f32).clamp(0.0, 1.0);
            state.stalled += tick;
            state.delay =
                (state.delay + tick * (1.0 - share / UNDELAYED_SHARE)).clamp(0.0, MAX_DELAY);
            self.note_standoff(state, share, allows);
        }
        has_gained
    }

    /// Takes in the news from those ahead, and finds who is in the body's way.
    fn look_round(&self, state: &mut CrowdState) -> Situation<'_> {
        let (me, mut situation) = (self.me(), Situation::default());
        for it in &self.nearby {
            let (other, is_in_line) = (&it.other.state, it.is_in_line(me.direction));
            situation.has_opponent |= it.relation == Relation::Oncoming || other.is_giving_way();
            if it.relation == Relation::Leader {
                state.oncoming = state.oncoming.max(other.oncoming - FADING_PER_BODY);
                state.squeezed = state.squeezed.max(other.squeezed - FADING_PER_BODY);
                situation.is_queued |= is_in_line && it.is_in_contact() && !other.is_giving_way();
            } else if is_in_line && !it.other.has_settled_before(me) {
                if it.relation == Relation::Oncoming && !other.is_giving_way() {
                    state.oncoming = 1.0;
                }
                situation.blocker = situation.blocker.or(it.is_in_contact().then_some(it.other));
            }
        }
        situation
    }

    fn note_standoff(&self, state: &mut CrowdState, share: f32, allows: impl Fn(Vector) -> bool) {
        let (me, tick) = (self.me(), self.crowd.settings.tick_seconds as f32);
        let Situation { blocker, has_opponent, is_queued } = self.look_round(state);
        if has_opponent && state.cornered > 0.0 {
            state.cornered = CORNERED_SECONDS;
        }
        // It keeps its rank while the other backs out, or the two would take turns for ever.
        let needs_rank = (blocker.is_some() && share < FREE_SHARE)
            || (state.is_hemmed_in && (has_opponent || blocker.is_some()));
        let aside = me.direction.rightward() * (CLEARANCE * me.width);
        state.is_hemmed_in = needs_rank && !allows(aside) && !allows(aside * -1.0);

        let Some(blocker) = blocker else {
            state.standoff = (state.standoff - EASING * tick).max(0.0);
            return;
        };
        if state.standoff < DEADLOCK {
            let mut growth = tick * (1.0 - share / FREE_SHARE);
            if growth > 0.0 && is_queued {
                growth *= QUEUED;
            } else if growth > 0.0 && me.cannot_give_way() && blocker.cannot_give_way() {
                growth *= HOPELESS;
            }
            let most = if state.is_hemmed_in { DEADLOCK } else { SQUEEZING_FROM };
            state.standoff = (state.standoff + growth).clamp(0.0, most);
        }
        if state.standoff >= SQUEEZED_AT && blocker.is_under_way {
            state.squeezed = state.squeezed.max(SQUEEZED);
        }
    }

    /// Whether the body should stop where it is, because those that share its goal have filled the
    /// room that is nearer. Then call [`CrowdState::settle`].
    #[inline]
    pub fn may_settle(&self, state: &CrowdState) -> bool {
        let me = self.me();
        let is_stopped_by = |it: &Nearby| {
            it.is_in_contact()
                && it.toward.dot(me.direction) > 0.0
                && it.other.has_settled_before(me)
        };
        let is_followed = || self.nearby.iter().any(|it| it.relation == Relation::Follower);
        state.stalled >= SETTLES_AFTER
            && self.nearby.iter().any(is_stopped_by)
            && (state.stalled >= SETTLES_IN_A_STREAM_AFTER || !is_followed())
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

impl Member {
    /// Whether it has stopped at the goal of one beside it, and is still about where it did.
    pub(crate) fn has_settled_before(&self, comer: &Self) -> bool {
        let range = SETTLING_RANGE * (self.width + comer.width)
            + f64::from(self.state.remaining) * SETTLING_SHARE;
        !self.is_under_way
            && self.state.is_settled
            && self.state.goal == comer.state.goal
            && f64::from(comer.state.remaining - self.state.remaining) < range
    }

    fn cannot_give_way(&self) -> bool {
        !self.yields || self.state.room() == Room::Cornered
    }
}

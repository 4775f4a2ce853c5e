//! What a body remembers of the crowd from one tick to the next. Times are in seconds.

use serde::{Deserialize, Serialize};
use underfoot_core::canonical;
use underfoot_core::vector::Vector;

/// A body with this much delay is part of a jam.
const JAMMED: f32 = 1.5;

/// The wait behind a jammed body that still creeps on, and the longest stall that adds to it.
const LEAST_WAIT: f32 = 0.5;
const LONGEST_STALL: f32 = 6.0;

/// What a body remembers of the crowd, which its neighbours see too. Keep one for each body, pass
/// it in its [`Member`](crate::Member), and hash and save it with the rest of your state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CrowdState {
    /// The goal that it last made for.
    pub(crate) goal: u64,
    /// The least that has been left of its way, in metres, or what was left when it settled.
    pub(crate) remaining: f32,
    /// For how long it has been among others and got no nearer than that.
    pub(crate) stalled: f32,
    pub(crate) is_settled: bool,
    /// Roughly how much time the crowd has cost it lately.
    pub(crate) delay: f32,
    /// For how long, lately, it has been blocked by one that it does not queue behind.
    pub(crate) standoff: f32,
    /// 1 when it meets oncoming bodies. It fades with time, and down the queue behind it.
    pub(crate) oncoming: f32,
    /// The same, for when it needs the queue behind it to loosen.
    pub(crate) squeezed: f32,
    /// Whether it has no room on either side. Known only while it has an opponent.
    pub(crate) is_hemmed_in: bool,
    /// For how much longer it remembers that it had nowhere to back out to.
    pub(crate) cornered: f32,
    pub(crate) yielding: Option<Yielding>,
}
canonical!(CrowdState {
    goal,
    remaining,
    stalled,
    is_settled,
    delay,
    standoff,
    oncoming,
    squeezed,
    is_hemmed_in,
    cornered,
    yielding
});

/// How little room a body has. The least room comes first, and has the right of way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Room {
    Cornered,
    HemmedIn,
    Open,
}
canonical!(enum Room);

/// A body's right of way. Field order is the tie-break, and the lesser claim wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Claim {
    pub room: Room,
    pub id: u64,
    /// How many bodies have passed it on, each by giving way into the next.
    pub relays: u8,
}
canonical!(Claim { room, id, relays });

/// A body that gives way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Yielding {
    pub claim: Claim,
    /// The direction that it moves in, along x and z. Zero once it is out of the way.
    pub way: [f32; 2],
    /// For how much longer it then waits.
    pub wait: f32,
}
canonical!(Yielding { claim, way, wait });

impl Yielding {
    pub(crate) fn direction(&self) -> Vector {
        Vector::new(self.way[0].into(), 0.0, self.way[1].into())
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.way != [0.0; 2]
    }
}

impl CrowdState {
    /// Measures its progress from here on, when its goal or its route has changed.
    pub fn set_out(&mut self, remaining: f64) {
        (self.remaining, self.stalled, self.is_settled) = (remaining as f32, 0.0, false);
    }

    /// Notes that it has stopped, so many metres from a goal. Others with that goal may then
    /// [settle](crate::Neighbours::may_settle) beside it.
    pub fn settle(&mut self, goal: u64, remaining: f64) {
        *self = Self { goal, remaining: remaining as f32, is_settled: true, ..Self::default() };
    }

    /// Ends its standoffs, once it is going nowhere.
    #[inline]
    pub fn rest(&mut self) {
        let Self { goal, remaining, is_settled, yielding, .. } = *self;
        *self = Self { goal, remaining, is_settled, yielding, ..Self::default() };
    }

    /// Call this in place of [`give_way`](crate::Neighbours::give_way) while it cannot.
    #[inline]
    pub fn stop_giving_way(&mut self) {
        self.yielding = None;
    }

    /// Whether it is stepping aside, backing out, or waiting for another to pass.
    #[inline]
    pub fn is_giving_way(&self) -> bool {
        self.yielding.is_some()
    }

    /// Roughly how many seconds the crowd has cost it lately. It falls to 0 once it moves freely.
    #[inline]
    pub fn delay(&self) -> f64 {
        self.delay.into()
    }

    /// If it is part of a jam: roughly how many seconds one that comes behind it will lose by it. A
    /// search that adds this to the cost of its place finds the way round a jam.
    #[inline]
    pub fn wait_behind(&self) -> Option<f64> {
        (self.delay >= JAMMED)
            .then(|| f64::from(LEAST_WAIT + self.stalled.min(LONGEST_STALL) / 2.0))
    }

    /// Notes that it has left a jam for another way, of this length.
    pub fn take_detour(&mut self, remaining: f64) {
        self.set_out(remaining);
        self.delay = 0.0;
    }

    pub(crate) fn room(&self) -> Room {
        match (self.cornered > 0.0, self.is_hemmed_in) {
            (true, _) => Room::Cornered,
            (false, true) => Room::HemmedIn,
            (false, false) => Room::Open,
        }
    }
}

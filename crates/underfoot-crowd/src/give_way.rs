//! Right of way: who steps aside or backs out when two bodies block each other.
//!
//! The one with less room wins, and then the one with the lower id. One that gives way passes the
//! winner's claim on to those that are in its own way, so a whole queue backs out of a passage. That
//! is priority inheritance, as in Okumura and others, "Priority inheritance with backtracking for
//! iterative multi-agent path finding" (2019).

use underfoot_core::vector::Vector;

use crate::crowd::{Member, Neighbours};
use crate::nearby::{CLEARANCE, Nearby, Relation};
use crate::state::{Claim, CrowdState, Room, Yielding};

/// After so many seconds of a standoff a body asks another to give way: an idle one, one that blocks
/// it where it is hemmed in, and any other.
const ASKS_IDLERS_AT: f32 = 0.09;
const ASKS_IN_A_PASSAGE_AT: f32 = 0.5;
const ASKS_IN_THE_OPEN_AT: f32 = 1.5;

/// The longest queue that one claim moves, and the same for a body that has room to go round.
const MAX_RELAYS: u8 = 64;
const MAX_RELAYS_IN_THE_OPEN: u8 = 2;

/// For how many seconds a body that is out of the way lets the other pass: one that is hemmed in, and
/// one that has room to go round.
const WAIT: f32 = 0.7;
const WAIT_IN_THE_OPEN: f32 = 0.1;

/// For how many seconds after its last opponent has gone a body remembers that it was cornered.
pub(crate) const CORNERED_SECONDS: f32 = 2.0;

/// One with less than so many widths left to go is about to stop, and would block a passage.
const ABOUT_TO_STOP: f64 = 3.0;

/// The same for one that is cornered: the two will have to squeeze past, which takes more room.
const ABOUT_TO_STOP_CORNERED: f64 = 5.0;

/// How far beyond the edge of the other's way a body steps, and how far back it looks for room, in
/// mean widths.
const MARGIN: f64 = 0.1;
const RETREAT: f64 = 0.3;

/// A body within this many mean widths of the middle of the other's way goes to that one's left.
const DEAD_AHEAD: f64 = 0.15;

/// The cosines and sines of the turns that it tries, since the other's way is seldom square to a
/// wall: none, then 20° and 45° to each side.
const TURNS: [(f64, f64); 5] =
    [(1.0, 0.0), (0.9396, 0.342), (0.9396, -0.342), (0.707, 0.7072), (0.707, -0.7072)];

impl Neighbours<'_> {
    /// The velocity at which the body gives way, if it has to. That is zero while it waits for the
    /// other to pass. Call it first in each tick in which the body [yields](Member::yields), and
    /// [steer](Self::steer) by its answer in place of the body's route.
    ///
    /// `allows` says whether the ground lets the body move straight by an offset.
    pub fn give_way(
        &self,
        state: &mut CrowdState,
        pace: f64,
        allows: impl Fn(Vector) -> bool,
    ) -> Option<Vector> {
        // Most bodies ask nothing of anyone.
        let may_ask = |it: &&Nearby| {
            let other = &it.other.state;
            other.standoff >= ASKS_IDLERS_AT
                || other.is_giving_way()
                || self.me().state.is_giving_way()
        };
        let claims =
            self.nearby.iter().filter(may_ask).filter_map(|it| Some((self.claim_of(it)?, it)));
        let Some((claim, claimant)) = claims.min_by_key(|&(claim, _)| claim) else {
            state.yielding = state.yielding.filter(|it| it.wait > 0.0).map(|it| Yielding {
                way: [0.0; 2],
                wait: it.wait - self.crowd.settings.tick_seconds as f32,
                ..it
            });
            return state.yielding.map(|_| Vector::ZERO);
        };
        let last_widths =
            if claim.room == Room::Cornered { ABOUT_TO_STOP_CORNERED } else { ABOUT_TO_STOP };
        let is_dead_end = self.me().is_under_way
            && claim.relays == 0
            && claimant.other.state.goal != state.goal
            && f64::from(claimant.other.state.remaining) < last_widths * claimant.mean_width;
        let Some(WayOut { meant, way, distance }) = way_out(claimant, is_dead_end, allows) else {
            state.yielding = None;
            state.cornered = if self.me().is_under_way { CORNERED_SECONDS } else { 0.0 };
            return None;
        };
        let wait = if claim.room == Room::Open { WAIT_IN_THE_OPEN } else { WAIT };
        state.yielding = Some(Yielding { claim, way: [meant.x as f32, meant.z as f32], wait });
        (state.standoff, state.is_hemmed_in) = (0.0, false);
        Some(way * pace.min(distance / self.crowd.settings.tick_seconds))
    }

    /// A neighbour's claim to the place that this body is in, if this body must respect it.
    fn claim_of(&self, it: &Nearby) -> Option<Claim> {
        let (me, other) = (self.me(), it.other);
        let claim = other.claim().filter(|claim| claim.id != me.id)?;
        if !it.is_solid || !it.is_in_line(other.way() * -1.0) {
            return None;
        }
        let own = me.state.yielding;
        if own.is_some_and(|own| own.claim.id == claim.id && claim.relays <= own.claim.relays) {
            return Some(claim);
        }
        let asks_at = match claim.room {
            _ if !me.is_under_way => ASKS_IDLERS_AT,
            Room::Open => ASKS_IN_THE_OPEN_AT,
            Room::HemmedIn | Room::Cornered => ASKS_IN_A_PASSAGE_AT,
        };
        let is_relayed = claim.relays > 0;
        let is_asked = it.is_in_contact() && (is_relayed || other.state.standoff >= asks_at);
        let is_outranked = match (own, it.relation) {
            // Only a dead end turns a queue that is backing out.
            (Some(own), _) if me.is_under_way => {
                claim.room < own.claim.room || (is_relayed && claim < own.claim)
            }
            (Some(own), _) if own.is_moving() => claim < own.claim,
            _ if !me.is_under_way => is_relayed || !me.has_settled_before(other),
            _ if me.state.room() == Room::Cornered => false,
            // In a crush, giving way into others only spreads the trouble.
            _ if is_relayed => claim.room != Room::Open,
            (_, Relation::Leader | Relation::Standing) => true,
            (_, Relation::Follower) => false,
            (_, Relation::Oncoming) => claim < me.own_claim(),
        };
        (is_asked && is_outranked).then_some(claim)
    }
}

impl Member {
    fn own_claim(&self) -> Claim {
        Claim { room: self.state.room(), id: self.id, relays: 0 }
    }

    /// Its own claim, or the one that it passes on.
    fn claim(&self) -> Option<Claim> {
        let Some(yielding @ Yielding { claim, .. }) = self.state.yielding else {
            return self.is_under_way.then(|| self.own_claim());
        };
        let most = if claim.room == Room::Open { MAX_RELAYS_IN_THE_OPEN } else { MAX_RELAYS };
        (yielding.is_moving() && claim.relays < most)
            .then_some(Claim { relays: claim.relays + 1, ..claim })
    }
}

/// A move out of another's way.
struct WayOut {
    /// The direction that it should have. This is what is passed on, so that turns do not add up.
    meant: Vector,
    /// The nearest to that which the ground allows.
    way: Vector,
    distance: f64,
}

/// To the nearer side of the other's way, to the farther, or else on ahead of it.
fn way_out(
    claimant: &Nearby,
    is_dead_end: bool,
    allows: impl Fn(Vector) -> bool,
) -> Option<WayOut> {
    let (ahead, width) = (claimant.other.way(), claimant.mean_width);
    let open = |meant: Vector, distance: f64, turns: &[(f64, f64)]| {
        let mut ways =
            turns.iter().map(|&(cosine, sine)| meant * cosine + meant.rightward() * sine);
        ways.find(|&way| allows(way * distance)).map(|way| WayOut { meant, way, distance })
    };
    let to_the_right = -claimant.offset().dot(ahead.rightward());
    let aside = |side: f64| {
        let distance = (CLEARANCE + MARGIN) * width - to_the_right * side;
        open(ahead.rightward() * side, distance, &TURNS[..3])
    };
    let nearer = if to_the_right > DEAD_AHEAD * width { 1.0 } else { -1.0 };
    let back = || if is_dead_end { None } else { open(ahead, RETREAT * width, &TURNS) };
    aside(nearer).or_else(|| aside(-nearer)).or_else(back)
}

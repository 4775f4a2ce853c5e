//! Another body from where one stands: who goes first, and how near the two may come.

use underfoot_core::vector::Vector;

use crate::crowd::Member;

/// The room that two bodies keep, and the distance beyond which `Separation` does nothing, in their
/// mean width.
pub(crate) const CLEARANCE: f64 = 1.05;
pub(crate) const SEPARATION_RANGE: f64 = 2.0;

/// Two bodies count as in contact within this many times their mean width.
const CONTACT_RANGE: f64 = 1.5;

/// The room that two in a standoff keep, in mean widths: first brushing, then squeezing past.
const BRUSHING: f64 = 0.8;
const SQUEEZING: f64 = 0.58;

/// How far inside that room two bodies may come, in mean widths.
const LEEWAY: f64 = 0.05;

/// The seconds of a standoff at which two are brushing, begin to squeeze, and squeeze hardest. Only
/// one that is hemmed in gets as far as squeezing.
const BRUSHING_AT: f32 = 0.5;
pub(crate) const SQUEEZING_FROM: f32 = 4.0;
const SQUEEZING_AT: f32 = 6.0;

/// The seconds of a standoff at which two pass through each other, since nothing else has worked.
pub(crate) const DEADLOCK: f32 = 10.0;

/// Two directions are opposed if the cosine between them is below this.
const OPPOSED: f64 = -0.5;

/// Bodies this near are on one spot, and their ids say which way they part.
pub(crate) const SAME_SPOT: f64 = 1e-4;

/// What another body is to one. If it is a leader, one is its follower.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    /// It goes the same way, and first.
    Leader,
    Follower,
    /// It goes the other way.
    Oncoming,
    /// One of the two is going nowhere.
    Standing,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Nearby<'a> {
    pub other: &'a Member,
    /// Level, and of length 1.
    pub toward: Vector,
    pub distance: f64,
    pub mean_width: f64,
    pub relation: Relation,
    /// Whether the two keep out of each other.
    pub is_solid: bool,
    /// The room that the two steer for, which shrinks as a standoff drags on.
    pub clearance: f64,
    /// How fast, in metres a tick, a body may close with it: by half of the room that is left,
    /// since the other may take the other half.
    pub greatest_closing: f64,
}

impl<'a> Nearby<'a> {
    /// `None` if the two share no height, or are more than `range` mean widths apart.
    #[inline]
    pub(crate) fn within(range: f64, me: &Member, other: &'a Member) -> Option<Self> {
        let (apart, mean_width) = (other.position - me.position, 0.5 * (me.width + other.width));
        let distance = apart.level().length().max(SAME_SPOT);
        if distance > range * mean_width || apart.y >= me.height || -apart.y >= other.height {
            return None;
        }
        let toward = if distance > SAME_SPOT {
            apart.level() * (1.0 / distance)
        } else {
            parting(me.id, other.id)
        };
        let relation = Relation::between(me, other, toward);
        let standoff = match relation {
            Relation::Leader => 0.0,
            _ => me.state.standoff.max(other.state.standoff),
        };
        let [clearance, least] = room_after(standoff).map(|widths| widths * mean_width);
        // Two who are deep in each other may have to go further in to get out.
        let greatest_closing =
            if distance > least / 2.0 { (distance - least).max(0.0) / 2.0 } else { f64::MAX };
        let is_solid = standoff < DEADLOCK;
        Some(Self {
            other,
            toward,
            distance,
            mean_width,
            relation,
            is_solid,
            clearance,
            greatest_closing,
        })
    }

    pub(crate) fn offset(&self) -> Vector {
        self.toward * self.distance
    }

    pub(crate) fn is_in_contact(&self) -> bool {
        self.distance < CONTACT_RANGE * self.mean_width
    }

    /// Whether a body that went in a direction would run into it.
    pub(crate) fn is_in_line(&self, direction: Vector) -> bool {
        self.toward.dot(direction) > 0.0
            && self.offset().dot(direction.rightward()).abs() < CLEARANCE * self.mean_width
    }
}

/// The room that two steer for after so many seconds of a standoff, and the least that they keep, in
/// mean widths.
#[inline]
fn room_after(standoff: f32) -> [f64; 2] {
    let brushing = f64::from((standoff / BRUSHING_AT).min(1.0));
    let squeezing = (standoff - SQUEEZING_FROM) * (1.0 / (SQUEEZING_AT - SQUEEZING_FROM));
    let squeeze = (BRUSHING - SQUEEZING) * f64::from(squeezing.clamp(0.0, 1.0));
    [CLEARANCE - (CLEARANCE - BRUSHING) * brushing - squeeze, BRUSHING - LEEWAY - squeeze]
}

impl Relation {
    #[inline]
    fn between(me: &Member, other: &Member, toward: Vector) -> Self {
        let (mine, its) = (me.way(), other.way());
        if mine == Vector::ZERO || its == Vector::ZERO {
            return Self::Standing;
        }
        // Those who converge on one goal face each other, but form one queue.
        let is_one_queue = me.state.goal == other.state.goal
            && !me.state.is_giving_way()
            && !other.state.is_giving_way();
        if mine.dot(its) < OPPOSED && !is_one_queue {
            return Self::Oncoming;
        }
        // Measured along both their directions, so that only one of the two waits.
        let lead = toward.dot(mine + its);
        if lead > 0.0 || (lead == 0.0 && other.id < me.id) { Self::Leader } else { Self::Follower }
    }
}

/// The direction from one agent to another on the same spot: as if each stood on a tiny ring, at a
/// place that its id gives, so that however many there are each has a way out.
#[cold]
fn parting(own: u64, other: u64) -> Vector {
    /// Spreads any run of ids evenly round the compass.
    const GOLDEN_ANGLE: f64 = 137.507_764;
    /// Parts two ids that have the same place on the ring.
    const TIE_BREAK: f64 = 1e-6;
    let place = |id: u64| Vector::of_bearing((id % 65_521) as f64 * GOLDEN_ANGLE);
    let apart = place(other) - place(own)
        + Vector::new(if own < other { TIE_BREAK } else { -TIE_BREAK }, 0.0, 0.0);
    apart * (1.0 / apart.length())
}

//! From the velocity that a body wants to the one that its neighbours leave it.

use underfoot_core::vector::Vector;

use crate::crowd::{Member, Neighbours};
use crate::orca::{Mover, Neighbour, Planar};
use crate::settings::{Avoidance, FlockWeights};

/// How many seconds ahead `Separation` looks, and `Orca` at a standstill and at full pace.
const SEPARATION_HORIZON: f32 = 0.1;
const NEAR_HORIZON: f32 = 0.25;
const FAR_HORIZON: f32 = 1.0;

/// In how many seconds an overlap is undone.
const RECOVERY: f32 = 0.1;

/// The gap that an agent leaves in a queue, in mean widths, and in how many seconds it closes up.
const QUEUE_GAP: f64 = 1.95;
const QUEUE_SECONDS: f64 = 0.15;

/// The gap that two agents in a standoff keep, in mean widths: first brushing, then squeezing past.
const BRUSHING: f64 = 0.8;
const SQUEEZING: f64 = 0.72;

/// How far inside their target clearance two agents may come, in mean widths.
const LEEWAY: f64 = 0.05;

/// The ticks of a standoff at which two are brushing, begin to squeeze, and squeeze hardest.
const BRUSHING_AT: f64 = 10.0;
const SQUEEZING_FROM: f64 = 40.0;
const SQUEEZING_AT: f64 = 120.0;

/// An agent that keeps this share of its speed does not count as blocked.
const FREE_SPEED_SHARE: f64 = 1.0 / 3.0;

/// The room that two bodies keep, and the distance beyond which `Separation` does nothing, in their
/// mean width.
const CLEARANCE: f64 = 1.05;
const SEPARATION_RANGE: f64 = 2.0;

/// Two bodies count as in contact within this many times their mean width.
const CONTACT_RANGE: f64 = 1.5;

/// How far to the right an agent bears to pass one that is dead ahead, as a share of its speed. It
/// breaks ties, and sorts opposing streams into lanes.
const KEEP_RIGHT: f64 = 0.3;

/// The share of its speed at which an agent edges to the right of a queue that stands still. Queues
/// that meet from all sides then wheel round each other, where they would lock.
const GOING_ROUND: f64 = 0.5;

/// Flock weights are capped at this, which already outweighs every other force.
const HEAVIEST_WEIGHT: f64 = 1e6;

/// The share of its pace that an agent keeps behind one that it overlaps and cannot pass.
const TRAILING: f64 = 0.3;

/// Closing by less than this in a tick, in metres, is rounding.
const GRAZE: f64 = 1e-9;

/// The standoff value for two agents with no room to pass, which lets them pass through each other.
const DEADLOCK: f64 = 1000.0;

/// Bodies this near are on one spot, and their ids say which way they part.
const SAME_SPOT: f64 = 1e-4;

/// Those ahead of an agent who go its way.
struct Queue {
    /// The speed that keeps it well behind them. A queue that is this loose does not crush its head,
    /// and lets others through.
    speed: f64,
    /// The speed of the one who holds it back most.
    leaders_speed: f64,
}

/// Another agent, from where one stands.
struct Nearby<'a> {
    other: &'a Member,
    /// Level, and never zero.
    offset: Vector,
    distance: f64,
    mean_width: f64,
    /// Whether the two go different ways, or one of them nowhere.
    is_opposed: bool,
    /// The longer standoff of the two, if they are opposed.
    standoff: f64,
}

impl Nearby<'_> {
    fn is_solid(&self) -> bool {
        self.standoff < DEADLOCK
    }

    /// The room that the two steer for, which shrinks as a standoff drags on.
    fn clearance(&self) -> f64 {
        let brushing = (self.standoff / BRUSHING_AT).min(1.0);
        let squeezing =
            ((self.standoff - SQUEEZING_FROM) / (SQUEEZING_AT - SQUEEZING_FROM)).clamp(0.0, 1.0);
        self.mean_width
            * (CLEARANCE - (CLEARANCE - BRUSHING) * brushing - (BRUSHING - SQUEEZING) * squeezing)
    }

    /// The two come no nearer than this.
    fn least_distance(&self) -> f64 {
        self.clearance().min(BRUSHING * self.mean_width) - LEEWAY * self.mean_width
    }
}

impl Neighbours<'_> {
    pub(crate) fn any_nearby(&self) -> bool {
        self.nearby().next().is_some()
    }

    /// The others that are at its height, and near enough to matter.
    fn nearby(&self) -> impl Iterator<Item = Nearby<'_>> {
        let me = self.me();
        self.others[..self.count].iter().filter_map(move |&(_, index)| {
            let other = self.crowd.member(index as usize);
            let (apart, mean_width) =
                (other.position - me.position, f64::midpoint(me.width, other.width));
            let (mut offset, mut distance) = (apart.level(), apart.level().length());
            if distance < SAME_SPOT {
                (offset, distance) = (parting(me.id, other.id) * SAME_SPOT, SAME_SPOT);
            }
            let is_near =
                self.avoidance == Avoidance::Orca || distance <= SEPARATION_RANGE * mean_width;
            let is_opposed = me.direction.dot(other.direction) <= 0.0;
            let standoff = if is_opposed { me.standoff.max(other.standoff) } else { 0.0 };
            (is_near && apart.y < me.height && -apart.y < other.height).then_some(Nearby {
                other,
                offset,
                distance,
                mean_width,
                is_opposed,
                standoff,
            })
        })
    }

    /// The velocity, no faster than `pace`, of an agent that is free to go any way.
    pub fn steer(&self, wanted: Vector, pace: f64, flock: &FlockWeights) -> Vector {
        let Queue { speed: in_queue, leaders_speed } = self.queue();
        let held_up = (1.0 - in_queue.max(leaders_speed) / (FREE_SPEED_SHARE * pace)).max(0.0);
        let way_round = wanted.rightward() * (GOING_ROUND * held_up);
        let wanted = wanted.capped(in_queue);
        let mut velocity =
            wanted + wanted.rightward() * (KEEP_RIGHT * self.obstruction(wanted)) + way_round;
        if self.avoidance == Avoidance::Flock {
            velocity += self.flocking(wanted, pace, flock);
        }
        velocity = velocity.capped(pace);
        let mover = Mover {
            velocity: planar(self.me().velocity),
            wanted: planar(velocity),
            top_speed: pace as f32,
            horizon: self.horizon(pace),
            recovery: RECOVERY,
        };
        let neighbours = self.nearby().filter(Nearby::is_solid).map(|it| Neighbour {
            offset: planar(it.offset),
            velocity: planar(it.other.velocity),
            clearance: it.clearance() as f32,
            share: if it.other.yields { 0.5 } else { 1.0 },
        });
        match self.crowd.solver.avoid(&mover, neighbours) {
            Some([x, z]) => Vector::new(x.into(), velocity.y, z.into()).capped(pace),
            None => velocity,
        }
    }

    /// One that has slowed down looks less far ahead, or a dense crowd would freeze from caution.
    fn horizon(&self, pace: f64) -> f32 {
        if self.avoidance != Avoidance::Orca {
            return SEPARATION_HORIZON;
        }
        let share_of_pace = (self.me().velocity.length() / pace) as f32;
        (FAR_HORIZON * share_of_pace).clamp(NEAR_HORIZON, FAR_HORIZON)
    }

    /// As much of a velocity as cannot bring two bodies too near, whatever the other does by the
    /// same rule. Apply it last, since a heading or a wall may have spoilt what was steered.
    pub fn keep_clear(&self, velocity: Vector) -> Vector {
        // Two who are deep in each other may have to go further in to get out.
        let is_apart = |it: &Nearby| it.is_solid() && it.distance > it.least_distance() / 2.0;
        let shares = self.nearby().filter(is_apart).map(|it| {
            let closing = velocity.dot(it.offset) / it.distance * self.crowd.settings.tick_seconds;
            let room = (it.distance - it.least_distance()).max(0.0) / 2.0;
            if closing > room + GRAZE { room / closing } else { 1.0 }
        });
        velocity * shares.fold(1.0, f64::min)
    }

    fn queue(&self) -> Queue {
        let direction = self.me().direction;
        let leaders = self.nearby().filter(|it| {
            // Measured along both their directions, so that only one of the two waits.
            !it.is_opposed
                && it.offset.dot(direction + it.other.direction) > 0.0
                && it.offset.dot(direction) > 0.0
        });
        let mut queue = Queue { speed: f64::INFINITY, leaders_speed: f64::INFINITY };
        for leader in leaders {
            let leaders_speed = leader.other.velocity.dot(direction).max(0.0);
            let slack = leader.distance - QUEUE_GAP * leader.mean_width;
            let speed = (leaders_speed + slack / QUEUE_SECONDS).max(0.0);
            if speed < queue.speed {
                queue = Queue { speed, leaders_speed };
            }
        }
        queue
    }

    /// Its standoff after a tick in which it made a share of the progress that it wanted.
    pub fn next_standoff(&self, progress: f64, is_hemmed_in: impl FnOnce() -> bool) -> f64 {
        let standoff = self.me().standoff;
        if !self.is_confronted() {
            return (standoff.min(SQUEEZING_AT) - 1.0).max(0.0);
        }
        if standoff >= SQUEEZING_FROM && is_hemmed_in() {
            return DEADLOCK;
        }
        (standoff + 1.0 - progress.max(0.0) / FREE_SPEED_SHARE).clamp(0.0, SQUEEZING_AT)
    }

    /// Whether it is up against one who does not go its way.
    fn is_confronted(&self) -> bool {
        let direction = self.me().direction;
        self.nearby().any(|it| {
            it.is_opposed
                && it.offset.dot(direction) > 0.0
                && it.distance < CONTACT_RANGE * it.mean_width
        })
    }

    /// From 0 to 1: how squarely the way is blocked by one who is not going the same way.
    fn obstruction(&self, wanted: Vector) -> f64 {
        let speed = wanted.length();
        let against = self.nearby().filter(|it| {
            it.offset.dot(wanted) > 0.0
                && it.other.is_under_way
                && it.other.velocity.dot(wanted) <= 0.0
        });
        let squareness = against.map(|it| {
            let aside = it.offset.dot(wanted.rightward()).abs() / speed;
            1.0 - aside / (SEPARATION_RANGE * it.mean_width)
        });
        squareness.fold(0.0, f64::max)
    }

    fn flocking(&self, wanted: Vector, pace: f64, weights: &FlockWeights) -> Vector {
        let mut away = Vector::ZERO;
        for it in self.nearby() {
            away += it.offset * (1.0 / (SEPARATION_RANGE * it.mean_width) - 1.0 / it.distance);
        }
        let share = |weight: f64| weight.min(HEAVIEST_WEIGHT);
        let mut change = away.capped(1.0) * (share(weights.separation) * pace);
        if let Some((to_middle, velocity)) = self.flock {
            // The pull fades within a body's width or two, so that a flock at rest is still.
            let pull = (to_middle - to_middle.capped(self.me().width)).capped(1.0);
            change += (velocity - wanted).capped(pace) * share(weights.alignment);
            change += pull * (share(weights.cohesion) * pace);
        }
        change
    }

    /// The share of its pace that is left to an agent that must keep to its line.
    pub fn single_file_share(&self, wanted: Vector) -> f64 {
        let id = self.me().id;
        let is_leader = |it: Nearby| {
            let is_ahead = if it.distance > SAME_SPOT {
                it.offset.dot(wanted) > 0.0
            } else {
                it.other.id < id
            };
            is_ahead && it.other.is_under_way && it.distance < it.mean_width * CLEARANCE
        };
        if self.nearby().any(is_leader) { TRAILING } else { 1.0 }
    }

    /// Whether an agent that is going nowhere is at hand, and between this one and a goal.
    pub fn blocks_way(&self, to_goal: Vector) -> bool {
        self.nearby().any(|it| {
            !it.other.is_under_way
                && it.distance < CONTACT_RANGE * it.mean_width
                && it.offset.dot(to_goal) > 0.0
                && (to_goal - it.offset).level().length()
                    < to_goal.level().length().max(it.mean_width)
        })
    }
}

/// The direction from one agent to another on the same spot: as if each stood on a tiny ring, at a
/// place that its id gives, so that however many there are each has a way out.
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

fn planar(vector: Vector) -> Planar {
    [vector.x as f32, vector.z as f32]
}

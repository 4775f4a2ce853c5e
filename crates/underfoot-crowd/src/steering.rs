//! From the velocity that a body wants to the one that its neighbours leave it.

use underfoot_core::vector::Vector;

use crate::crowd::Neighbours;
use crate::directions::{Directions, Preference};
use crate::nearby::{CLEARANCE, Nearby, Relation, SAME_SPOT, SEPARATION_RANGE};
use crate::orca::{Mover, Neighbour, Planar};
use crate::settings::{Avoidance, FlockWeights};

/// How many seconds ahead an idle body looks, and `Orca` at a standstill and at full pace.
const IDLE_HORIZON: f32 = 0.1;
const NEAR_HORIZON: f32 = 0.25;
const FAR_HORIZON: f32 = 1.0;

/// In how many seconds an idle body undoes an overlap.
const RECOVERY: f32 = 0.1;

/// `Orca`'s answer is taken only if it keeps this share of the wanted velocity. In a crush it has
/// no good one.
const LEAST_ORCA_SHARE: f64 = 0.5;

/// In how many seconds a body closes the gap to one ahead.
const CLOSING_SECONDS: f64 = 0.13;

/// The gap in a queue whose head is blocked, in mean widths. It lets oncoming bodies through, and
/// leaves the head room to move.
const LOOSE_GAP: f64 = 1.5;

/// How hard a body is pushed from one that it overlaps: in paces, for each mean width of overlap.
const PUSH: f64 = 4.0;

/// The worth of a step sideways, as a share of one straight on. It spreads a queue across its way.
const SIDEWAYS: f32 = 0.3;

/// How far a body that meets oncoming ones bears right, as a share of its speed. It forms lanes.
const KEEP_RIGHT: f64 = 0.7;

/// How much it then prefers to go round on the right.
const PASS_RIGHT: f32 = 0.25;

/// The gap that a body keeps from one that should make way for it, in mean widths.
const TIGHT_GAP: f64 = 0.82;

/// It keeps right only if it has so many times its width of room on that side.
const RIGHT_ROOM: f64 = 0.3;

/// How far a body that is held up bears to the outside of a right-angled bend, as a share of its speed.
const GO_WIDE: f64 = 0.5;

/// The seconds of delay at which it does so in full. Routes hug a corner, and all would queue for it.
const HELD_UP: f64 = 0.2;

/// Flock weights are capped at this, which already outweighs every other force.
const HEAVIEST_WEIGHT: f64 = 1e6;

/// The share of its pace that a body keeps behind one that it overlaps and cannot wait for.
const TRAILING: f64 = 0.3;

/// Closing by less than this in a tick, in metres, is rounding.
const GRAZE: f64 = 1e-6;

/// What a body would do if it were alone.
#[derive(Clone, Copy, Debug)]
pub struct Intent {
    /// The velocity that it wants.
    pub velocity: Vector,
    /// Its top speed, in metres a second.
    pub pace: f64,
    /// The level direction that it faces, of length 1. It prefers not to turn.
    pub heading: Vector,
    /// The level direction of its route beyond the turning point ahead, if that is near. Else zero.
    pub onward: Vector,
    /// Whether the ground is known to allow `velocity`, as it does along a route.
    pub is_on_route: bool,
}

impl Neighbours<'_> {
    /// The velocity, no faster than its pace, of a body that is going somewhere and is free to go any
    /// way. It is exactly the wanted one if nobody is in the way.
    ///
    /// `allows` says whether the ground lets the body move straight by an offset.
    pub fn steer(
        &self,
        intent: Intent,
        flock: &FlockWeights,
        allows: impl Fn(Vector) -> bool,
    ) -> Vector {
        let (state, tick) = (&self.me().state, self.crowd.settings.tick_seconds);
        let right = self.me().direction.rightward() * (RIGHT_ROOM * self.me().width);
        let keeps_right = state.oncoming > 0.0 && allows(right);
        let oncoming = if keeps_right { state.oncoming } else { 0.0 };
        let wanted = if state.is_giving_way() {
            intent.velocity
        } else {
            self.adjusted(intent, oncoming.into(), flock)
        };
        let speed = wanted.level().length();
        if speed * tick < GRAZE {
            return wanted;
        }
        let directions = self.directions(wanted.level() * (1.0 / speed), speed);
        let is_allowed = |velocity: Vector| allows(velocity * tick);
        if directions.share_ahead() == 1.0
            && ((intent.is_on_route && wanted == intent.velocity) || is_allowed(wanted.level()))
        {
            return wanted;
        }
        let preference = Preference {
            sideways: SIDEWAYS,
            right: PASS_RIGHT * oncoming,
            heading: intent.heading,
        };
        let level = directions.best(preference, is_allowed).unwrap_or_default();
        level.with_y(wanted.y).capped(intent.pace)
    }

    /// The wanted velocity, after what the body keeps away from and what it keeps with.
    fn adjusted(&self, intent: Intent, oncoming: f64, flock: &FlockWeights) -> Vector {
        let Intent { velocity: wanted, pace, .. } = intent;
        let turn_right = intent.onward.dot(self.me().direction.rightward());
        let held_up = (self.me().state.delay() / HELD_UP).min(1.0);
        let bearing = KEEP_RIGHT * oncoming - GO_WIDE * turn_right * held_up * (1.0 - oncoming);
        let mut change = wanted.rightward() * bearing;
        for it in self.solid().filter(|it| it.relation != Relation::Follower) {
            let overlap = self.room_from(it) - it.distance;
            if overlap > 0.0 {
                change += it.toward * (-PUSH * pace * (overlap / it.mean_width));
            }
        }
        if self.avoidance == Avoidance::Flock {
            change += self.flocking(wanted, pace, flock);
        }
        let velocity = if change == Vector::ZERO { wanted } else { (wanted + change).capped(pace) };
        if self.avoidance != Avoidance::Orca {
            return velocity;
        }
        let foreseen = self.orca(velocity, pace);
        let is_useful = foreseen.dot(velocity) >= LEAST_ORCA_SHARE * velocity.length_squared();
        if is_useful { foreseen } else { velocity }
    }

    /// How fast the body may go in the directions round a level one.
    fn directions(&self, forward: Vector, speed: f64) -> Directions {
        let mut directions = Directions::new(forward, speed);
        let tick_rate = 1.0 / self.crowd.settings.tick_seconds;
        for it in self.solid() {
            let room = self.room_from(it);
            let closing =
                (it.distance - room) * (1.0 / CLOSING_SECONDS) + it.other.velocity.dot(it.toward);
            let greatest = it.greatest_closing * tick_rate;
            if closing.min(greatest) < speed {
                let sine = (room / it.distance).min(1.0) as f32;
                directions.limit(it.toward, greatest, ((1.0 - sine * sine).sqrt(), closing));
            }
        }
        directions
    }

    /// The distance that the body keeps from another.
    fn room_from(&self, it: &Nearby) -> f64 {
        let state = &self.me().state;
        let tight = it.clearance.min(TIGHT_GAP * it.mean_width);
        match it.relation {
            _ if state.is_giving_way() => tight,
            Relation::Follower => tight,
            Relation::Leader if state.oncoming.max(state.squeezed) > 0.0 => {
                LOOSE_GAP * it.mean_width
            }
            _ => it.clearance,
        }
    }

    /// The velocity of a body that is going nowhere. It makes room, and keeps with its flock.
    pub fn make_room(&self, pace: f64, flock: &FlockWeights) -> Vector {
        let wanted = match self.avoidance {
            Avoidance::Flock => self.flocking(Vector::ZERO, pace, flock).capped(pace),
            _ => Vector::ZERO,
        };
        self.orca(wanted, pace)
    }

    fn orca(&self, wanted: Vector, pace: f64) -> Vector {
        let mover = Mover {
            velocity: planar(self.me().velocity),
            wanted: planar(wanted),
            top_speed: pace as f32,
            horizon: self.horizon(pace),
            recovery: RECOVERY,
        };
        let neighbours = self.solid().map(|it| Neighbour {
            offset: planar(it.offset()),
            velocity: planar(it.other.velocity),
            clearance: it.clearance as f32,
            share: if it.other.yields { 0.5 } else { 1.0 },
        });
        match self.crowd.solver.avoid(&mover, neighbours) {
            Some([x, z]) => Vector::new(x.into(), wanted.y, z.into()).capped(pace),
            None => wanted,
        }
    }

    /// One that has slowed down looks less far ahead, or a dense crowd would freeze from caution.
    fn horizon(&self, pace: f64) -> f32 {
        if self.avoidance != Avoidance::Orca {
            return IDLE_HORIZON;
        }
        let share_of_pace = (self.me().velocity.length() / pace) as f32;
        (FAR_HORIZON * share_of_pace).clamp(NEAR_HORIZON, FAR_HORIZON)
    }

    /// As much of a velocity as cannot bring two bodies too near, whatever the other does by the
    /// same rule. Apply it last, since a heading or a wall may have spoilt what was steered.
    pub fn keep_clear(&self, velocity: Vector) -> Vector {
        let shares = self.solid().map(|it| {
            let closing = velocity.dot(it.toward) * self.crowd.settings.tick_seconds;
            let room = it.greatest_closing;
            if closing > room + GRAZE { room / closing } else { 1.0 }
        });
        velocity * shares.fold(1.0, f64::min)
    }

    fn flocking(&self, wanted: Vector, pace: f64, weights: &FlockWeights) -> Vector {
        let mut away = Vector::ZERO;
        for it in &self.nearby {
            away += it.offset() * (1.0 / (SEPARATION_RANGE * it.mean_width) - 1.0 / it.distance);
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

    /// The share of its speed that is left to a body that must keep to its line, and can wait on it.
    pub fn share_in_line(&self, wanted: Vector) -> f64 {
        let speed = wanted.level().length();
        if speed < GRAZE {
            return 1.0;
        }
        self.directions(wanted.level() * (1.0 / speed), speed).share_ahead()
    }

    /// The same, for a body that cannot wait, as on a ladder.
    pub fn share_in_single_file(&self, wanted: Vector) -> f64 {
        let me = self.me();
        let is_leader = |it: &Nearby| {
            let is_ahead = if it.distance > SAME_SPOT {
                it.toward.dot(wanted) > 0.0
            } else {
                it.other.id < me.id
            };
            is_ahead && it.other.is_under_way && it.distance < it.mean_width * CLEARANCE
        };
        if self.nearby.iter().any(is_leader) { TRAILING } else { 1.0 }
    }

    fn solid(&self) -> impl Iterator<Item = &Nearby<'_>> {
        self.nearby.iter().filter(|it| it.is_solid)
    }
}

fn planar(vector: Vector) -> Planar {
    [vector.x as f32, vector.z as f32]
}

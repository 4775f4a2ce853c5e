//! From the velocity that an agent wants to the one that its company leaves it.

use super::orca::{self, Mover, Neighbour, Planar};
use super::{Company, Member};
use crate::sim::vector::Vector;
use crate::{Avoidance, FlockWeights};

/// How many seconds ahead `Separation` and `Orca` look.
const SEPARATION_HORIZON: f64 = 0.25;
const ORCA_HORIZON: f64 = 1.0;

/// In how many seconds an overlap is undone.
const RECOVERY: f64 = 0.1;

/// The room that two bodies keep, and the distance beyond which `Separation` does nothing, in their
/// mean width.
const CLEARANCE: f64 = 1.05;
const SEPARATION_RANGE: f64 = 2.0;

/// How far to the right an agent bears to pass one that is dead ahead, as a share of its speed. It
/// breaks ties, and sorts opposing streams into lanes.
const KEEP_RIGHT: f64 = 0.6;

/// A flock heeds no more agents than this, so that a heap of them costs a bounded time.
const LARGEST_FLOCK: usize = 128;

/// The share of its pace that an agent keeps behind one that it overlaps and cannot pass.
const TRAILING: f64 = 0.3;

/// Bodies this near are on one spot, and their ids say which way they part.
const SAME_SPOT: f64 = 1e-4;

/// Another agent, from where one stands.
struct Sighting<'a> {
    other: &'a Member,
    /// Level, and never zero.
    offset: Vector,
    distance: f64,
    mean_width: f64,
}

impl Company<'_> {
    /// The others that are at its height, and near enough to matter.
    fn sightings(&self) -> impl Iterator<Item = Sighting<'_>> {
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
            (is_near && apart.y < me.height && -apart.y < other.height).then_some(Sighting {
                other,
                offset,
                distance,
                mean_width,
            })
        })
    }

    /// The velocity, no faster than `pace`, of an agent that is free to go any way.
    pub(in crate::sim) fn steer(&self, wanted: Vector, pace: f64, flock: &FlockWeights) -> Vector {
        let mut velocity = wanted + wanted.rightward() * (KEEP_RIGHT * self.obstruction(wanted));
        if self.avoidance == Avoidance::Flock {
            velocity += self.flocking(wanted, pace, flock);
        }
        velocity = velocity.capped(pace);
        let mover = Mover {
            velocity: planar(self.me().velocity),
            wanted: planar(velocity),
            top_speed: pace,
            horizon: if self.avoidance == Avoidance::Orca {
                ORCA_HORIZON
            } else {
                SEPARATION_HORIZON
            },
            recovery: RECOVERY,
        };
        let neighbours = self.sightings().map(|it| Neighbour {
            offset: planar(it.offset),
            velocity: planar(it.other.velocity),
            clearance: it.mean_width * CLEARANCE,
            share: if it.other.yields { 0.5 } else { 1.0 },
        });
        let [x, z] = orca::avoid(&mover, neighbours);
        Vector::new(x, velocity.y, z).capped(pace)
    }

    /// From 0 to 1: how squarely the way is blocked by one who is not going the same way.
    fn obstruction(&self, wanted: Vector) -> f64 {
        let speed = wanted.length();
        let against = self.sightings().filter(|it| {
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
        for it in self.sightings() {
            away += it.offset * (1.0 / (SEPARATION_RANGE * it.mean_width) - 1.0 / it.distance);
        }
        let mut change = away.capped(1.0) * (weights.separation.min(1e6) * pace);
        let (mut count, mut offsets, mut velocities) = (0.0, Vector::ZERO, Vector::ZERO);
        self.each_flockmate(weights.radius, LARGEST_FLOCK, |mate| {
            count += 1.0;
            offsets += mate.position - self.me().position;
            velocities += mate.velocity;
        });
        if count > 0.0 {
            // The pull fades within a body's width or two, so that a flock at rest is still.
            let to_middle = offsets * (1.0 / count);
            let pull = (to_middle - to_middle.capped(self.me().width)).capped(1.0);
            change +=
                (velocities * (1.0 / count) - wanted).capped(pace) * weights.alignment.min(1e6);
            change += pull * (weights.cohesion.min(1e6) * pace);
        }
        change
    }

    /// The share of its pace that is left to an agent that must keep to its line.
    pub(in crate::sim) fn single_file(&self, wanted: Vector) -> f64 {
        let id = self.me().id;
        let is_leader = |it: Sighting| {
            let is_ahead = if it.distance > SAME_SPOT {
                it.offset.dot(wanted) > 0.0
            } else {
                it.other.id < id
            };
            is_ahead && it.other.is_under_way && it.distance < it.mean_width * CLEARANCE
        };
        if self.sightings().any(is_leader) { TRAILING } else { 1.0 }
    }

    /// Whether an agent that is going nowhere is at hand, and between this one and a goal.
    pub(in crate::sim) fn blocks_way(&self, to_goal: Vector) -> bool {
        self.sightings().any(|it| {
            !it.other.is_under_way
                && it.distance < 1.5 * it.mean_width
                && it.offset.dot(to_goal) > 0.0
                && (to_goal - it.offset).level().length()
                    < to_goal.level().length().max(it.mean_width)
        })
    }
}

/// The direction from one agent to another on the same spot. The other sees the opposite.
fn parting(own: u64, other: u64) -> Vector {
    /// Spreads any run of ids evenly round the compass.
    const GOLDEN_ANGLE: f64 = 137.507_764;
    let turns = (own.wrapping_add(other) % 1024) as f64;
    Vector::of_bearing(turns * GOLDEN_ANGLE) * if own < other { 1.0 } else { -1.0 }
}

fn planar(vector: Vector) -> Planar {
    [vector.x, vector.z]
}

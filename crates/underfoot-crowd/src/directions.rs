//! The choice of a direction through a crowd.
//!
//! Sixteen directions are tried, each at the speed that the neighbours leave it. Unlike the velocity
//! nearest the wanted one, the best of them can lead round a blockage, along a wall, or on the way
//! that a slow turner already faces.

use underfoot_core::vector::Vector;

const COUNT: usize = 16;

/// The cosine and sine of each direction, from the wanted one: 0°, then 10°, 22°, 36°, 52°, 70°, 88°
/// and 105° to each side, and 125° to the right. The right comes first, and so wins a tie.
const AHEAD: [f32; COUNT] = [
    1.0, 0.98481, 0.98481, 0.92718, 0.92718, 0.80902, 0.80902, 0.61566, 0.61566, 0.34202, 0.34202,
    0.0349, 0.0349, -0.25882, -0.25882, -0.57358,
];
const RIGHT: [f32; COUNT] = [
    0.0, 0.17364, -0.17364, 0.3746, -0.3746, 0.58778, -0.58778, 0.78801, -0.78801, 0.93969,
    -0.93969, 0.99939, -0.99939, 0.96592, -0.96592, 0.81914,
];

/// A limit below this, in metres a second, is this, so that it can be divided by.
const STANDSTILL: f64 = 1e-4;

/// A direction that scores less is not worth a step. Full speed straight on scores 1.
const LEAST_SCORE: f32 = 0.08;

/// The share of its score that a direction loses for being a quarter turn from the heading.
const TURN_COST: f32 = 0.2;

/// What makes one direction better than another, beside its speed.
#[derive(Clone, Copy)]
pub(crate) struct Preference {
    /// The worth of a step at a right angle, as a share of one straight on.
    pub sideways: f32,
    /// What such a step gains if it is to the right, and loses if to the left.
    pub right: f32,
    /// The way that the body faces.
    pub heading: Vector,
}

/// The directions round a wanted velocity, and how fast a body may go in each.
pub(crate) struct Directions {
    /// Level, and of length 1.
    forward: Vector,
    speed: f64,
    /// By how much the speed is divided, which is at least 1.
    slowness: [f32; COUNT],
}

impl Directions {
    pub(crate) fn new(forward: Vector, speed: f64) -> Self {
        Self { forward, speed, slowness: [1.0; COUNT] }
    }

    /// Limits the speed along `toward` to `greatest`, and to `closing` in each direction whose cosine
    /// with it is above `cone`.
    #[inline]
    pub(crate) fn limit(&mut self, toward: Vector, greatest: f64, (cone, closing): (f32, f64)) {
        let [outside, inside] = [greatest, greatest.min(closing)].map(|limit| {
            if limit < self.speed { self.speed as f32 / limit.max(STANDSTILL) as f32 } else { 0.0 }
        });
        for (slowness, cosine) in self.slowness.iter_mut().zip(cosines(self.forward, toward)) {
            let needed = cosine * if cosine > cone { inside } else { outside };
            *slowness = if needed > *slowness { needed } else { *slowness };
        }
    }

    /// The share of its speed that is left straight on.
    pub(crate) fn share_ahead(&self) -> f64 {
        1.0 / f64::from(self.slowness[0])
    }

    /// The best velocity that `allows` accepts, if any is worth taking.
    pub(crate) fn best(
        &self,
        Preference { sideways, right, heading }: Preference,
        allows: impl Fn(Vector) -> bool,
    ) -> Option<Vector> {
        let facing = cosines(self.forward, heading);
        let mut scores: [f32; COUNT] = std::array::from_fn(|it| {
            let worth = sideways + (1.0 - sideways) * AHEAD[it] + right * RIGHT[it];
            worth * (1.0 - TURN_COST * (1.0 - facing[it])) / self.slowness[it]
        });
        loop {
            let best =
                (1..COUNT).fold(0, |best, it| if scores[it] > scores[best] { it } else { best });
            if scores[best] < LEAST_SCORE {
                return None;
            }
            let direction =
                self.forward * AHEAD[best].into() + self.forward.rightward() * RIGHT[best].into();
            let velocity = direction * (self.speed / f64::from(self.slowness[best]));
            if allows(velocity) {
                return Some(velocity);
            }
            scores[best] = 0.0;
        }
    }
}

/// The cosine between each direction and a level one of length 1.
#[inline]
fn cosines(forward: Vector, direction: Vector) -> [f32; COUNT] {
    let (ahead, right) = (direction.dot(forward) as f32, direction.dot(forward.rightward()) as f32);
    std::array::from_fn(|it| AHEAD[it] * ahead + RIGHT[it] * right)
}

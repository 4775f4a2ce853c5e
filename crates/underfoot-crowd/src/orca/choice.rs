//! The best velocity that some half-planes leave.

use fearless_simd::mask32x16;
use fearless_simd::prelude::*;

use super::input::MAX_NEIGHBOURS;
use super::pair::{Lanes, Pair};
use super::planes::{LANES, NO_LIMIT, Planes};

/// Lines whose directions differ by less than this are parallel.
const PARALLEL: f32 = 1e-6;

/// The share of the top speed that rounding may put a plane's own edge outside it by.
const ROUNDING: f32 = 1e-5;

/// The velocities `v` with `normal · v ≥ offset`.
#[derive(Clone, Copy, Default)]
struct Plane {
    normal: Pair<f32>,
    offset: f32,
}

impl<S: Simd> Planes<S> {
    /// The velocity within `speed` and all the planes that is nearest one which they do not allow.
    ///
    /// It lies on the edge of a plane. So each lane takes its own edge, cuts it down by every plane,
    /// and offers its nearest point. That is more arithmetic than adding the planes one by one, but
    /// it has no branch to mispredict.
    #[inline(always)]
    pub(super) fn nearest_allowed(&self, wanted: Pair<f32>, speed: f32) -> Option<Pair<f32>> {
        let Self { simd, normal, offset, count } = *self;
        let foot = normal.times(offset);
        let chord_squared = Lanes::splat(simd, speed * speed) - offset * offset;
        let mut is_open = chord_squared.simd_ge(0.0);
        let mut high = is_open.select(chord_squared, Lanes::splat(simd, 0.0)).sqrt();
        let mut low = -high;
        for other in 0..count.min(MAX_NEIGHBOURS) {
            let other_normal = normal.lane(other).splat(simd);
            let slope = normal.cross(other_normal);
            let shortfall =
                Lanes::splat(simd, offset[other] - ROUNDING * speed) - other_normal.dot(foot);
            let crossing = shortfall / slope;
            let (rises, falls) = (slope.simd_gt(PARALLEL), slope.simd_lt(-PARALLEL));
            is_open &= rises | falls | shortfall.simd_le(0.0);
            low = rises.select(crossing.max(low), low);
            high = falls.select(crossing.min(high), high);
        }
        is_open &= low.simd_le(high);
        if is_open.all_false() {
            return None;
        }
        let wanted = wanted.splat(simd);
        let offer = foot.plus(normal.across().times(normal.cross(wanted).max(low).min(high)));
        let miss = offer.minus(wanted);
        let miss = is_open.select(miss.dot(miss), Lanes::splat(simd, f32::INFINITY));
        Some(offer.lane(first(miss.simd_eq(miss.reduce_min()))))
    }

    /// The velocity within `speed` whose worst shortfall is least.
    ///
    /// The most violated plane is added next, so three or four usually settle it.
    #[inline(always)]
    pub(super) fn least_violation(mut self, speed: f32) -> Pair<f32> {
        let (mut best, mut worst) = (Pair::default(), NO_LIMIT);
        let mut added = [Plane::default(); MAX_NEIGHBOURS];
        for count in 0..self.count.min(MAX_NEIGHBOURS) {
            let shortfall = self.shortfall(best);
            let greatest = shortfall.reduce_max();
            if greatest <= worst {
                break;
            }
            let lane = first(shortfall.simd_eq(greatest));
            let plane = Plane { normal: self.normal.lane(lane), offset: self.offset[lane] };
            let is_it = mask32x16::from_bitmask(self.simd, 1 << lane);
            self.offset = is_it.select(Lanes::splat(self.simd, NO_LIMIT), self.offset);
            best = plane.deepest(&added[..count], speed);
            (worst, added[count]) = (plane.shortfall(best), plane);
        }
        best
    }
}

impl Plane {
    #[inline(always)]
    fn shortfall(self, velocity: Pair<f32>) -> f32 {
        self.offset - self.normal.dot(velocity)
    }

    /// The half-plane where this one is violated no more than another. The normal has any length.
    #[inline(always)]
    fn no_worse_than(self, other: Self) -> Self {
        Self { normal: self.normal.minus(other.normal), offset: self.offset - other.offset }
    }

    /// The velocity within `speed` that is deepest inside this plane, among those that violate no
    /// other plane more.
    #[inline(always)]
    fn deepest(self, others: &[Self], speed: f32) -> Pair<f32> {
        let mut best = self.normal.times(speed);
        for (index, other) in others.iter().enumerate() {
            let edge = other.no_worse_than(self);
            let scale = edge.normal.dot(edge.normal);
            let chord_squared = speed * speed * scale - edge.offset * edge.offset;
            // Only rounding can put the edge out of reach, and then the previous answer is as good.
            if edge.shortfall(best) <= 0.0 || chord_squared < 0.0 || scale < PARALLEL * PARALLEL {
                continue;
            }
            let inverse = 1.0 / scale;
            let foot = edge.normal.times(edge.offset * inverse);
            let inward = edge.normal.across().times(1_f32.copysign(edge.normal.cross(self.normal)));
            let mut along = chord_squared.sqrt() * inverse;
            for earlier in &others[..index] {
                let limit = earlier.no_worse_than(self);
                let slope = limit.normal.dot(inward);
                let crossing = limit.shortfall(foot) / slope;
                along =
                    if slope < -PARALLEL * scale && crossing < along { crossing } else { along };
            }
            best = foot.plus(inward.times(along));
        }
        best
    }
}

#[inline(always)]
fn first<S: Simd>(lanes: mask32x16<S>) -> usize {
    lanes.to_bitmask().trailing_zeros() as usize % LANES
}

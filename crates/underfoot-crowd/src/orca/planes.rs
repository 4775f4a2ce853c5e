//! The velocities that each neighbour allows.

use fearless_simd::prelude::*;

use super::input::{Mover, Neighbour};
use super::pair::{Lanes, Pair};

pub(super) const LANES: usize = 16;

/// The offset of a plane that allows every velocity.
pub(super) const NO_LIMIT: f32 = f32::MIN;

/// A velocity this near the middle of a disc has no nearest way out of it, so it is taken to be
/// this share of the offset nearer the agent.
const DEAD_CENTRE: f32 = 1e-9;
const NUDGE: f32 = 1e-6;

/// The neighbours, field by field. A lane that is not in use has no share.
#[derive(Default)]
#[repr(C, align(64))]
pub(super) struct Columns {
    offset: Pair<[f32; LANES]>,
    velocity: Pair<[f32; LANES]>,
    clearance: [f32; LANES],
    share: [f32; LANES],
    count: usize,
}

impl Columns {
    #[inline]
    pub(super) fn push(&mut self, neighbour: &Neighbour) {
        let lane = self.count % LANES;
        [self.offset.x[lane], self.offset.y[lane]] = neighbour.offset;
        [self.velocity.x[lane], self.velocity.y[lane]] = neighbour.velocity;
        (self.clearance[lane], self.share[lane]) = (neighbour.clearance, neighbour.share);
        self.count += 1;
    }
}

/// In each lane, the velocities `v` with `normal · v ≥ offset`. A normal has length 1.
pub(super) struct Planes<S: Simd> {
    pub simd: S,
    pub normal: Pair<Lanes<S>>,
    pub offset: Lanes<S>,
    pub count: usize,
}

impl<S: Simd> Planes<S> {
    /// The velocities that collide form a cone, cut off by a disc. The plane touches that shape at
    /// the point nearest the present relative velocity.
    #[inline(always)]
    pub(super) fn new(simd: S, mover: &Mover, neighbours: &Columns) -> Self {
        let offset = load(simd, &neighbours.offset);
        let clearance = Lanes::load_array(simd, neighbours.clearance);
        let share = Lanes::load_array(simd, neighbours.share);
        let velocity = Pair::from(mover.velocity).splat(simd);
        let closing = velocity.minus(load(simd, &neighbours.velocity));

        let distance_squared = offset.dot(offset);
        let tangent_squared = distance_squared - clearance * clearance;
        let overlaps = tangent_squared.simd_le(0.0);
        let haste = Lanes::splat(simd, 1.0 / mover.recovery);
        let rate = overlaps.select(haste, Lanes::splat(simd, 1.0 / mover.horizon));

        let from_disc = closing.minus(offset.times(rate));
        let is_centred = (from_disc.x.abs() + from_disc.y.abs()).simd_lt(DEAD_CENTRE);
        let from_disc = offset.times(Lanes::splat(simd, -NUDGE)).when(is_centred, from_disc);
        let (along, from_disc_squared) = (from_disc.dot(offset), from_disc.dot(from_disc));
        let faces_disc = (along * along).simd_gt(clearance * clearance * from_disc_squared);
        let on_disc = overlaps | (along.simd_lt(0.0) & faces_disc);

        // One root and one division serve both cases: the way out of the disc, and the cone's side.
        let length = on_disc.select(from_disc_squared, tangent_squared).sqrt();
        let scale = Lanes::splat(simd, 1.0) / on_disc.select(length, distance_squared);
        let tangent = length.copysign(offset.cross(from_disc));
        let from_side = offset.across().times(tangent).minus(offset.times(clearance));
        let normal = from_disc.when(on_disc, from_side).times(scale);
        let change = on_disc.select(clearance * rate - length, -normal.dot(closing));

        let in_use = share.simd_gt(0.0);
        let offset = normal.dot(velocity) + share * change;
        Self {
            simd,
            normal: normal.when(in_use, Pair::default().splat(simd)),
            offset: in_use.select(offset, Lanes::splat(simd, NO_LIMIT)),
            count: neighbours.count,
        }
    }

    /// By how much a velocity lies outside each plane.
    #[inline(always)]
    pub(super) fn shortfall(&self, velocity: Pair<f32>) -> Lanes<S> {
        self.offset - self.normal.dot(velocity.splat(self.simd))
    }

    #[inline(always)]
    pub(super) fn allow(&self, velocity: Pair<f32>) -> bool {
        self.shortfall(velocity).simd_gt(0.0).all_false()
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, column: &Pair<[f32; LANES]>) -> Pair<Lanes<S>> {
    Pair { x: Lanes::load_array(simd, column.x), y: Lanes::load_array(simd, column.y) }
}

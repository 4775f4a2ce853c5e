//! The shapes that a hill can have in plan: a [`mound`], a band along a [`spine`], or a [`mask`].
//!
//! Every point here is in the hill's own axes, in cells from its centre.

pub(super) mod mask;
pub(super) mod mound;
pub(super) mod spine;

use super::noise::Fractal;
use super::pair::{Pair, pair};

/// Where a hill's foot and crown lie.
pub(super) trait Outline {
    /// How far out a point is, where 1 is on the edge of the foot.
    fn foot(&mut self, at: Pair) -> f32;

    /// How far out a point is, where 1 is on the edge of the crown.
    fn crown(&mut self, at: Pair) -> f32;

    /// All that the height at a point depends on, unless it is outside the foot.
    fn read(&mut self, at: Pair) -> Option<Reading>;

    /// The point that a ramp from a gate heads for.
    fn aim(&self, gate: Pair) -> Pair;

    fn landmarks(&self) -> Landmarks;
}

#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub(super) foot: f32,
    pub(super) crown: f32,
    /// The point in units of the hill's thickness, at which its noise is read.
    pub(super) scaled: Pair,
    /// How far round the hill the point is, in radians. Only a flank needs it.
    pub(super) bearing: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Landmarks {
    /// How far the smooth foot reaches along either axis.
    pub(super) extent: f32,
    /// A point in the middle of the crown.
    pub(super) summit: Pair,
    /// Half the width of the crown where it is narrowest.
    pub(super) crown_radius: f32,
    /// Where a hill with no entrance looks for one.
    pub(super) way_out: Ray,
    /// What one reading costs, where a mound's costs 1.
    pub(super) cost: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Ray {
    pub(super) origin: Pair,
    pub(super) direction: Pair,
    /// How far along it the search starts.
    pub(super) start: f32,
}

impl Ray {
    fn westward(start: f32) -> Self {
        Self { origin: Pair::default(), direction: pair(-1.0, 0.0), start }
    }

    pub(super) fn at(self, distance: f32) -> Pair {
        self.origin + self.direction * distance
    }
}

/// What every outline is made from. Lengths are in cells.
#[derive(Clone, Copy)]
pub(super) struct Measures {
    pub(super) foot_radii: Pair,
    pub(super) flank: Flank,
    pub(super) phase: f32,
    pub(super) seed: u32,
    pub(super) is_big: bool,
}

/// How much of a radius goes to the slope.
#[derive(Clone, Copy)]
pub(super) struct Flank {
    /// The ground that the slope would like to have.
    pub(super) run: f32,
    pub(super) greatest_share: f32,
    pub(super) least_crown_share: f32,
}

impl Flank {
    fn crown_radius(self, foot_radius: f32) -> f32 {
        let run = (self.greatest_share * foot_radius).min(self.run);
        (foot_radius - run).max(self.least_crown_share * foot_radius).max(1.5)
    }
}

/// The noise that pushes an outline out of true.
struct Warp([Fractal<4>; 2]);

impl Warp {
    fn new(seed: u32) -> Self {
        Self([0x243F_6A88, 0x85A3_08D3].map(|salt| Fractal::new(seed ^ salt)))
    }

    /// From -1 to 1 on each axis.
    fn at(&mut self, scaled: Pair) -> Pair {
        pair(self.0[0].at(scaled * 0.75), self.0[1].at(scaled * 0.75 + pair(11.0, -7.0)))
    }
}

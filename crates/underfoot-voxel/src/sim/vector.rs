//! Points and velocities, in metres. Only operations that round alike everywhere are used.

use std::ops::{Add, AddAssign, Index, IndexMut, Mul, Range, Sub};

use serde::{Deserialize, Serialize};
use underfoot_core::canonical;

use crate::Cell;
use crate::cell::SIXTEENTHS;

/// Lengths that differ by less than this are the same: it absorbs the rounding of floats, even
/// thirty million blocks from the origin.
pub(crate) const SKIN: f64 = 1e-6;

/// The index of the upright axis.
pub(crate) const UP: usize = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 3]", into = "[f64; 3]")]
pub(crate) struct Vector {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}
canonical!(Vector { x, y, z });

impl Vector {
    pub(crate) const ZERO: Self = Self::new(0.0, 0.0, 0.0);

    pub(crate) const fn new(x: f64, y: f64, z: f64) -> Self {
        Self { x, y, z }
    }

    /// With nothing upward.
    pub(crate) const fn level(self) -> Self {
        self.with_y(0.0)
    }

    pub(crate) const fn with_y(self, y: f64) -> Self {
        Self { y, ..self }
    }

    /// Turned a quarter to the right, and level.
    pub(crate) fn rightward(self) -> Self {
        Self::new(-self.z, 0.0, self.x)
    }

    pub(crate) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    pub(crate) fn length_squared(self) -> f64 {
        self.dot(self)
    }

    pub(crate) fn length(self) -> f64 {
        self.length_squared().sqrt()
    }

    /// Shortened, if it is longer than `length`.
    pub(crate) fn capped(self, length: f64) -> Self {
        if self.length_squared() <= length * length {
            self
        } else {
            self * (length / self.length())
        }
    }

    /// The compass bearing in degrees: 0 is north, toward −z, and 90 is east.
    pub(crate) fn bearing(self) -> f64 {
        libm::atan2(self.x, -self.z).to_degrees()
    }

    /// The level direction of a compass bearing.
    pub(crate) fn of_bearing(degrees: f64) -> Self {
        let (sine, cosine) = libm::sincos(degrees.to_radians());
        Self::new(sine, 0.0, -cosine)
    }

    /// The cell that holds this point.
    pub(crate) fn cell(self) -> Cell {
        Cell::new(floor(self.x), floor(self.y), floor(self.z))
    }

    /// For callers, who should not see −0.
    pub(crate) fn reported(self) -> [f64; 3] {
        (self + Self::ZERO).into()
    }

    pub(crate) fn min(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y), self.z.min(other.z))
    }

    pub(crate) fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y), self.z.max(other.z))
    }
}

impl From<[f64; 3]> for Vector {
    fn from([x, y, z]: [f64; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Vector> for [f64; 3] {
    fn from(Vector { x, y, z }: Vector) -> Self {
        [x, y, z]
    }
}

impl Index<usize> for Vector {
    type Output = f64;

    fn index(&self, axis: usize) -> &f64 {
        [&self.x, &self.y, &self.z][axis]
    }
}

impl IndexMut<usize> for Vector {
    fn index_mut(&mut self, axis: usize) -> &mut f64 {
        [&mut self.x, &mut self.y, &mut self.z][axis]
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl AddAssign for Vector {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}

/// An upright box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Volume {
    pub low: Vector,
    pub high: Vector,
}
canonical!(Volume { low, high });

impl Volume {
    /// The box with a square base whose middle is at `feet`.
    pub(crate) fn standing(feet: Vector, width: f64, height: f64) -> Self {
        let half = width / 2.0;
        Self {
            low: feet - Vector::new(half, 0.0, half),
            high: feet + Vector::new(half, height, half),
        }
    }

    pub(crate) const fn of_point(point: Vector) -> Self {
        Self { low: point, high: point }
    }

    pub(crate) fn of_cell(cell: Cell) -> Self {
        let low = Vector::new(cell.x.into(), cell.y.into(), cell.z.into());
        Self { low, high: low + Vector::new(1.0, 1.0, 1.0) }
    }

    /// Deep enough to overlap whatever block the box could stand on, be that a fence.
    pub(crate) fn down_a_layer(self) -> Self {
        Self { low: self.low.with_y(self.low.y - 0.5 - 2.0 * SKIN), ..self }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Larger by `below` toward the low corner and by `above` toward the high one.
    pub(crate) fn grown(self, below: Vector, above: Vector) -> Self {
        Self { low: self.low - below, high: self.high + above }
    }

    /// The cells that it overlaps, along each axis.
    #[inline]
    pub(crate) fn cells(&self) -> [Range<i32>; 3] {
        let Self { low, high } = *self;
        [cells_between(low.x, high.x), cells_between(low.y, high.y), cells_between(low.z, high.z)]
    }

    /// Meeting at a face is not overlap. A box of no thickness overlaps one that it cuts.
    pub(crate) fn overlaps_along(&self, other: &Self, axis: usize) -> bool {
        self.low[axis] + SKIN < other.high[axis] && other.low[axis] + SKIN < self.high[axis]
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        (0..3).all(|axis| self.overlaps_along(other, axis))
    }
}

/// The whole number at or below a coordinate. Without SSE4.1, `f64::floor` is a call.
#[inline]
pub(crate) fn floor(coordinate: f64) -> i32 {
    let truncated = coordinate as i32;
    truncated.saturating_sub(i32::from(f64::from(truncated) > coordinate))
}

/// The cells along one axis that a stretch overlaps.
#[inline]
fn cells_between(low: f64, high: f64) -> Range<i32> {
    floor(low + SKIN)..floor(high - SKIN).saturating_add(1)
}

pub(crate) fn metres(sixteenths: i32) -> f64 {
    f64::from(sixteenths) / f64::from(SIXTEENTHS)
}

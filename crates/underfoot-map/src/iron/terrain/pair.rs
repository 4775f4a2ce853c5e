//! Points and offsets in single precision.

use std::ops::{Add, Mul, Sub};

/// A pair of numbers, in the single precision that the game builds its ground in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pair {
    pub(crate) x: f32,
    pub(crate) z: f32,
}

pub(crate) const fn pair(x: f32, z: f32) -> Pair {
    Pair { x, z }
}

pub(crate) fn narrowed([x, z]: [f64; 2]) -> Pair {
    pair(x as f32, z as f32)
}

impl Pair {
    pub(super) const fn both(value: f32) -> Self {
        pair(value, value)
    }

    /// The least and the greatest corner of the box round some points.
    pub(super) fn bounds(points: impl IntoIterator<Item = Self>) -> [Self; 2] {
        let none = [f32::INFINITY, f32::NEG_INFINITY].map(Self::both);
        points.into_iter().fold(none, |[min, max], Self { x, z }| {
            [pair(min.x.min(x), min.z.min(z)), pair(max.x.max(x), max.z.max(z))]
        })
    }

    pub(super) fn cross(self, other: Self) -> f32 {
        self.x * other.z - self.z * other.x
    }

    /// How far along `run` the point nearest to this offset is, from 0 to 1.
    pub(super) fn share_of(self, run: Self) -> f32 {
        let squared = run.dot(run);
        if squared > 0.0 { (self.dot(run) / squared).clamp(0.0, 1.0) } else { 0.0 }
    }

    #[inline]
    pub(super) fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.z * other.z
    }

    #[inline]
    pub(super) fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    #[inline]
    pub(super) fn least(self) -> f32 {
        self.x.min(self.z)
    }

    pub(super) fn greatest(self) -> f32 {
        self.x.max(self.z)
    }

    #[inline]
    pub(super) fn map(self, change: impl Fn(f32) -> f32) -> Self {
        pair(change(self.x), change(self.z))
    }

    #[inline]
    pub(super) fn times(self, other: Self) -> Self {
        pair(self.x * other.x, self.z * other.z)
    }

    #[inline]
    pub(super) fn over(self, other: Self) -> Self {
        pair(self.x / other.x, self.z / other.z)
    }

    pub(super) fn at_degrees(degrees: f32) -> Self {
        let (sine, cosine) = libm::sincosf(degrees.to_radians());
        pair(cosine, sine)
    }

    /// This offset in axes whose x runs along a unit vector.
    #[inline]
    pub(super) fn along(self, axis: Self) -> Self {
        pair(self.dot(axis), -self.x * axis.z + self.z * axis.x)
    }

    /// This offset turned by the angle of a unit vector, which undoes [`along`](Self::along).
    #[inline]
    pub(super) fn turned(self, axis: Self) -> Self {
        pair(self.x * axis.x - self.z * axis.z, self.z * axis.x + self.x * axis.z)
    }
}

impl Add for Pair {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        pair(self.x + other.x, self.z + other.z)
    }
}

impl Sub for Pair {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        pair(self.x - other.x, self.z - other.z)
    }
}

impl Mul<f32> for Pair {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        pair(self.x * factor, self.z * factor)
    }
}

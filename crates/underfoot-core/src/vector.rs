//! Vectors in space and on the ground plane, with only operations that round alike everywhere.
//!
//! State hashes depend on the order of these operations, so none may be rearranged.

use std::ops::{Add, AddAssign, Index, IndexMut, Mul, Sub};

use serde::{Deserialize, Serialize};

use crate::canonical;

/// A point, an offset or a velocity in space. It is stored as `[x, y, z]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 3]", into = "[f64; 3]")]
pub struct Vector {
    /// Grows to the east.
    pub x: f64,
    /// Grows upward.
    pub y: f64,
    /// Grows to the south.
    pub z: f64,
}
canonical!(Vector { x, y, z });

impl Vector {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);

    /// A vector.
    #[inline]
    pub const fn new(x: f64, y: f64, z: f64) -> Self {
        Self { x, y, z }
    }

    /// Projected onto the ground plane.
    #[inline]
    #[must_use]
    pub const fn level(self) -> Self {
        self.with_y(0.0)
    }

    /// At another height.
    #[inline]
    #[must_use]
    pub const fn with_y(self, y: f64) -> Self {
        Self { y, ..self }
    }

    /// Turned a quarter to the right, and level.
    #[inline]
    #[must_use]
    pub fn rightward(self) -> Self {
        Self::new(-self.z, 0.0, self.x)
    }

    /// Shortened, if it is longer than `length`.
    #[inline]
    #[must_use]
    pub fn capped(self, length: f64) -> Self {
        if self.length_squared() <= length * length {
            self
        } else {
            self * (length / self.length())
        }
    }

    /// The compass bearing in degrees: 0 is north, toward −z, and 90 is east.
    #[inline]
    pub fn bearing(self) -> f64 {
        libm::atan2(self.x, -self.z).to_degrees()
    }

    /// The level direction of a compass bearing.
    #[inline]
    pub fn of_bearing(degrees: f64) -> Self {
        let (sine, cosine) = libm::sincos(degrees.to_radians());
        Self::new(sine, 0.0, -cosine)
    }

    /// The coordinates for an answer, with −0 turned into 0.
    #[inline]
    pub fn reported(self) -> [f64; 3] {
        (self + Self::ZERO).into()
    }

    /// The lesser on each axis.
    #[inline]
    #[must_use]
    pub fn min(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y), self.z.min(other.z))
    }

    /// The greater on each axis.
    #[inline]
    #[must_use]
    pub fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y), self.z.max(other.z))
    }
}

impl From<[f64; 3]> for Vector {
    #[inline]
    fn from([x, y, z]: [f64; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Vector> for [f64; 3] {
    #[inline]
    fn from(Vector { x, y, z }: Vector) -> Self {
        [x, y, z]
    }
}

impl Index<usize> for Vector {
    type Output = f64;

    #[inline]
    fn index(&self, axis: usize) -> &f64 {
        [&self.x, &self.y, &self.z][axis]
    }
}

impl IndexMut<usize> for Vector {
    #[inline]
    fn index_mut(&mut self, axis: usize) -> &mut f64 {
        [&mut self.x, &mut self.y, &mut self.z][axis]
    }
}

/// An offset, or a pair of extents, on the ground plane.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector2 {
    /// Grows to the east.
    pub x: f64,
    /// Grows to the south.
    pub z: f64,
}

impl Vector2 {
    /// The unit vector along +x.
    pub const EAST: Self = Self::new(1.0, 0.0);

    /// A vector.
    #[inline]
    pub const fn new(x: f64, z: f64) -> Self {
        Self { x, z }
    }

    /// The same value on both axes.
    #[inline]
    pub const fn both(value: f64) -> Self {
        Self::new(value, value)
    }

    /// The unit vector at an angle from +x towards +z.
    #[inline]
    pub fn at_angle(radians: f64) -> Self {
        let (sine, cosine) = libm::sincos(radians);
        Self::new(cosine, sine)
    }

    /// This vector after a quarter turn from +x towards +z.
    #[inline]
    #[must_use]
    pub fn across(self) -> Self {
        Self::new(-self.z, self.x)
    }

    /// The distance to the nearest point of the segment between two others.
    #[inline]
    pub fn distance_to_segment(self, start: Self, end: Self) -> f64 {
        let run = end - start;
        let share = (self - start).dot(run) / run.dot(run).max(f64::MIN_POSITIVE);
        (start + run * share.clamp(0.0, 1.0) - self).length()
    }
}

/// The arithmetic of a vector with these axes. Sums run in the order of the axes.
macro_rules! arithmetic {
    ($name:ident { $first:ident $(, $axis:ident)* }) => {
        impl $name {
            /// The dot product.
            #[inline]
            pub fn dot(self, other: Self) -> f64 {
                self.$first * other.$first $(+ self.$axis * other.$axis)*
            }

            /// The square of the length.
            #[inline]
            pub fn length_squared(self) -> f64 {
                self.dot(self)
            }

            /// The Euclidean length.
            #[inline]
            pub fn length(self) -> f64 {
                self.length_squared().sqrt()
            }
        }

        impl Add for $name {
            type Output = Self;

            #[inline]
            fn add(self, other: Self) -> Self {
                Self::new(self.$first + other.$first $(, self.$axis + other.$axis)*)
            }
        }

        impl AddAssign for $name {
            #[inline]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl Sub for $name {
            type Output = Self;

            #[inline]
            fn sub(self, other: Self) -> Self {
                Self::new(self.$first - other.$first $(, self.$axis - other.$axis)*)
            }
        }

        impl Mul<f64> for $name {
            type Output = Self;

            #[inline]
            fn mul(self, factor: f64) -> Self {
                Self::new(self.$first * factor $(, self.$axis * factor)*)
            }
        }
    };
}

arithmetic!(Vector { x, y, z });
arithmetic!(Vector2 { x, z });

/// The whole number at or below a coordinate. Without SSE4.1, `f64::floor` is a call.
#[inline]
pub fn floor(coordinate: f64) -> i32 {
    let truncated = coordinate as i32;
    truncated.saturating_sub(i32::from(f64::from(truncated) > coordinate))
}

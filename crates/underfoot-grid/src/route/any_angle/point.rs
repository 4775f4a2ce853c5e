//! Points of the plane in fixed point, so that every test of sides and crossings is exact.

use std::ops::Sub;

/// The side of a cell. Products of two coordinates fit an `i64` on a grid of up to 16,384 a side.
pub(super) const UNIT: i64 = 1 << 16;

/// A point or a direction. Cell `x, y` is the square from vertex `x, y` to vertex `x + 1, y + 1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Point {
    pub(super) x: i64,
    pub(super) y: i64,
}

impl Point {
    #[inline]
    pub(super) const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    #[inline]
    pub(super) fn vertex([x, y]: [i32; 2]) -> Self {
        Self::new(i64::from(x) * UNIT, i64::from(y) * UNIT)
    }

    pub(super) fn centre([x, y]: [i32; 2]) -> Self {
        Self::new(i64::from(x) * UNIT + UNIT / 2, i64::from(y) * UNIT + UNIT / 2)
    }

    /// The nearest point to a place that is counted in squares, whose middles are whole numbers.
    pub(super) fn of_place(place: [f64; 2]) -> Self {
        let [x, y] = place.map(|it| ((it + 0.5) * UNIT as f64).round() as i64);
        Self::new(x, y)
    }

    pub(super) fn place(self) -> [f64; 2] {
        [self.x, self.y].map(|it| it as f64 / UNIT as f64 - 0.5)
    }

    /// The cells that it is in or on the edge of, with repeats.
    pub(super) fn cells(self) -> [[i32; 2]; 4] {
        let ([left, right], [above, below]) = (touching(self.x), touching(self.y));
        [[right, below], [left, below], [right, above], [left, above]]
    }

    /// Above 0 if `other` is clockwise from this on the screen, and 0 if they are in line.
    #[inline]
    pub(super) fn cross(self, other: Self) -> i64 {
        self.x * other.y - self.y * other.x
    }

    #[inline]
    pub(super) fn dot(self, other: Self) -> i64 {
        self.x * other.x + self.y * other.y
    }

    /// In cells.
    #[inline]
    pub(super) fn length(self) -> f64 {
        (self.dot(self) as f64).sqrt() / UNIT as f64
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// The first and the last column, or row, that a coordinate is in or on the edge of.
#[inline]
pub(super) fn touching(coordinate: i64) -> [i32; 2] {
    [coordinate - 1, coordinate].map(|it| it.div_euclid(UNIT) as i32)
}

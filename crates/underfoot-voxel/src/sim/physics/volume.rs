//! Points and boxes among the cells, in metres.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use underfoot_core::canonical;
use underfoot_core::vector::{Vector, floor};

use crate::cell::{Cell, SIXTEENTHS};

/// Lengths that differ by less than this are the same: it absorbs the rounding of floats, even
/// thirty million blocks from the origin.
pub(crate) const SKIN: f64 = 1e-6;

/// No position is farther from the origin along any axis.
pub(crate) const FARTHEST: f64 = 1e8;

/// The index of the upright axis.
pub(crate) const UP: usize = 1;

impl Cell {
    /// The cell that holds a point.
    pub(crate) fn containing(point: Vector) -> Self {
        Self::new(floor(point.x), floor(point.y), floor(point.z))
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

    /// Extended down to overlap any block that the box could stand on, even a fence.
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

/// The cells along one axis that a stretch overlaps.
#[inline]
pub(crate) fn cells_between(low: f64, high: f64) -> Range<i32> {
    cell_along(low + SKIN)..cell_along(high - SKIN) + 1
}

/// As [`floor`], for a coordinate within a billion of the origin. Any other gives a cell as far off.
///
/// A turn takes dozens of these, and a cast that saturates costs several times as much.
#[inline]
pub(crate) fn cell_along(coordinate: f64) -> i32 {
    const LIMIT: f64 = 1e9;
    /// A sum with this has no bits left for a fraction, and has the whole number in its lowest.
    const ROUNDER: f64 = 1.5 * (1_u64 << 52) as f64;
    let coordinate = if coordinate > -LIMIT { coordinate } else { -LIMIT };
    let coordinate = if coordinate < LIMIT { coordinate } else { LIMIT };
    let rounded = coordinate + ROUNDER;
    rounded.to_bits() as i32 - i32::from(rounded - ROUNDER > coordinate)
}

pub(crate) fn metres(sixteenths: i32) -> f64 {
    f64::from(sixteenths) / f64::from(SIXTEENTHS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_floor_is_the_floor() {
        for whole in [-1e8, -17.0, -2.0, -1.0, -0.0, 0.0, 1.0, 2.0, 1e8] {
            let near =
                [whole, f64::next_down(whole), f64::next_up(whole), whole + 0.5, whole - 0.3];
            assert_eq!(near.map(cell_along), near.map(floor));
        }
    }
}

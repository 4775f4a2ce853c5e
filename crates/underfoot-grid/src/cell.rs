//! A square of the grid.

use std::fmt;

/// One cell of a grid. `0,0` is the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub z: i32,
}

impl Cell {
    /// A cell.
    #[inline]
    pub const fn new(x: i32, z: i32) -> Self {
        Self { x, z }
    }

    /// The cell so many columns and rows away.
    #[inline]
    #[must_use]
    pub const fn step(self, x: i32, z: i32) -> Self {
        Self::new(self.x + x, self.z + z)
    }

    /// Every cell from this corner to the opposite one, row by row.
    #[inline]
    pub fn through(self, last: Self) -> impl Iterator<Item = Self> {
        (self.z..=last.z).flat_map(move |z| (self.x..=last.x).map(move |x| Self::new(x, z)))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.z)
    }
}

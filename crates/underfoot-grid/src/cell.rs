//! A square of the grid.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One cell of a grid. `0,0` is the top left.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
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

underfoot_core::canonical!(Cell { x, z });

impl From<[i32; 2]> for Cell {
    fn from([x, z]: [i32; 2]) -> Self {
        Self { x, z }
    }
}

impl From<Cell> for [i32; 2] {
    fn from(Cell { x, z }: Cell) -> Self {
        [x, z]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.z)
    }
}

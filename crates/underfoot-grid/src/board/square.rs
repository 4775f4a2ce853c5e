//! Squares and rectangles of them.

use serde::{Deserialize, Serialize};

/// A cell as the model counts it: from zero, with no stagger. It may be off the map.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub(crate) struct Square {
    pub(crate) x: i32,
    pub(crate) y: i32,
}

underfoot_core::canonical!(Square { x, y });

impl Square {
    /// The eight steps. Their order breaks ties, and so is part of the rules.
    pub(crate) const STEPS: [[i32; 2]; 8] =
        [[1, 1], [-1, 1], [1, -1], [-1, -1], [1, 0], [-1, 0], [0, 1], [0, -1]];

    #[inline]
    pub(crate) const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    #[inline]
    pub(crate) const fn plus(self, [x, y]: [i32; 2]) -> Self {
        Self::new(self.x + x, self.y + y)
    }

    /// The columns and rows from here to another square.
    #[inline]
    pub(crate) const fn to(self, other: Self) -> [i32; 2] {
        [other.x - self.x, other.y - self.y]
    }

    #[inline]
    pub(crate) fn neighbours(self) -> [Self; 8] {
        Self::STEPS.map(|step| self.plus(step))
    }

    /// How many steps apart two squares are, with eight neighbours and nothing between.
    #[inline]
    pub(crate) fn steps_to(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    #[inline]
    pub(crate) fn distance_squared(self, other: Self) -> i64 {
        let [x, y] = self.to(other).map(i64::from);
        x * x + y * y
    }

    /// The squares under a body of a size whose place is here.
    #[inline]
    pub(crate) fn body(self, size: i32) -> Area {
        Area { min: self, max: self.plus([size - 1; 2]) }
    }
}

impl From<[i32; 2]> for Square {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Square> for [i32; 2] {
    fn from(Square { x, y }: Square) -> Self {
        [x, y]
    }
}

/// A rectangle of squares, with both corners. It is empty if `max` is less than `min`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) min: Square,
    pub(crate) max: Square,
}

impl Area {
    /// Row by row.
    #[inline]
    pub(crate) fn squares(self) -> impl Iterator<Item = Square> {
        let Self { min, max } = self;
        let mut next = if min.x <= max.x { min } else { max.plus([0, 1]) };
        std::iter::from_fn(move || {
            let square = (next.y <= max.y).then_some(next)?;
            next = if next.x < max.x { next.plus([1, 0]) } else { Square::new(min.x, next.y + 1) };
            Some(square)
        })
    }

    #[inline]
    pub(crate) fn contains(self, Square { x, y }: Square) -> bool {
        (self.min.x..=self.max.x).contains(&x) && (self.min.y..=self.max.y).contains(&y)
    }

    /// The square of it that is nearest to another.
    #[inline]
    pub(crate) fn nearest(self, Square { x, y }: Square) -> Square {
        Square::new(x.min(self.max.x).max(self.min.x), y.min(self.max.y).max(self.min.y))
    }

    pub(crate) fn grown(self, margin: i32) -> Self {
        Self { min: self.min.plus([-margin; 2]), max: self.max.plus([margin; 2]) }
    }

    /// The places at which a body of a size overlaps it.
    pub(crate) fn touched_by(self, size: i32) -> Self {
        Self { min: self.min.plus([1 - size; 2]), max: self.max }
    }

    /// The smallest area that holds both.
    pub(crate) fn joined(self, other: Self) -> Self {
        let min = Square::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y));
        Self { min, max: Square::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)) }
    }

    /// The part of it that is in another.
    pub(crate) fn clipped(self, other: Self) -> Self {
        let min = Square::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y));
        Self { min, max: Square::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y)) }
    }
}

//! The kinds of move, and their base costs.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use underfoot_core::canonical;
use underfoot_core::sim::Canonical;

use super::site::Hold;
use crate::cell::Cell;
use crate::profile::PathType;

/// The base cost of a move along one, two and three axes.
pub(crate) const AXIS_COSTS: [u32; 3] = [10, 14, 17];

/// The base cost of a move that takes an effort: a jump, a climb, or leaving the water.
pub(crate) const EFFORT_COST: u32 = 20;

/// No move costs less, however good the road.
pub(crate) const LEAST_COST: u32 = 4;

/// No move costs more. Only digging for months comes near it.
pub(crate) const MOST_COST: u32 = (1 << 28) - 1;

/// A way of getting from one cell to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Move {
    /// To the next column, on the level.
    Walk,
    /// Up or down a low ledge, or a stair.
    Step,
    /// Along, onto or off a ladder.
    Climb,
    /// Up a ledge that is too high to step.
    Jump,
    /// Out of a fluid and up onto its bank.
    Leave,
    /// Off a ledge.
    Drop,
    /// Across a corner, on the level.
    Diagonal,
    /// Over one or more open columns.
    Gap,
    /// Through a fluid.
    Swim,
    /// Through the air.
    Fly,
    /// Into the next column, once its blocks are broken.
    Dig,
}

canonical!(enum Move);

impl Move {
    /// What an effort adds to a move's distance.
    pub(super) const EFFORT: u32 = EFFORT_COST - AXIS_COSTS[0];

    /// Every move, in the order of its discriminant.
    pub(crate) const ALL: [Self; 11] = [
        Self::Walk,
        Self::Step,
        Self::Climb,
        Self::Jump,
        Self::Leave,
        Self::Drop,
        Self::Diagonal,
        Self::Gap,
        Self::Swim,
        Self::Fly,
        Self::Dig,
    ];
}

/// The name that methods use, such as `jump`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// A place that a route passes: a cell, and which part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    /// The cell that the middle of the feet is in.
    pub cell: Cell,
    /// 0 for the cell's middle. Only [`Fit::Body`](crate::Fit::Body) has others, such as the low half
    /// of a stair, or each side of a pane.
    pub part: u8,
}

impl From<Cell> for Spot {
    fn from(cell: Cell) -> Self {
        Self { cell, part: 0 }
    }
}

/// One move, and where it leaves the body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// How it gets there.
    pub kind: Move,
    /// The cell that it ends in.
    pub to: Cell,
    /// The [part](Spot::part) of that cell.
    #[serde(default)]
    pub part: u8,
    /// That cell's type: `Blocked` if it is to be dug.
    pub path_type: PathType,
    /// The height of the feet there, in sixteenths above the bottom of the cell.
    pub floor: u8,
    /// What keeps the body there.
    pub hold: Hold,
    /// At least 4. A step on level ground costs 10.
    pub cost: u32,
}

impl Step {
    /// Where it ends.
    pub const fn spot(&self) -> Spot {
        Spot { cell: self.to, part: self.part }
    }
}

impl Canonical for Step {
    fn write(&self, bytes: &mut Vec<u8>) {
        let Self { kind, to, part, path_type, floor, hold, cost } = *self;
        // A floor leaves its top bit free to say that a part follows.
        (kind, to, path_type, floor | u8::from(part != 0) << 7, hold).write(bytes);
        cost.write(bytes);
        bytes.extend((part != 0).then_some(part));
    }
}

//! Classes of any size, which a game or a mod defines.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::class::Class;

/// How a class gets about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Movement {
    /// On foot, and through water. Only one that is a block wide climbs and leaps gaps.
    Walk,
    /// Never out of water.
    Swim,
    /// Through the air.
    Fly,
}

impl Movement {
    /// Each, in the order of its discriminant.
    pub(crate) const ALL: [Self; 3] = [Self::Walk, Self::Swim, Self::Fly];
}

/// The way of moving and the size of a class that [`Class::custom`] has made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "(Movement, u8, u8)", into = "(Movement, u8, u8)")]
pub struct CustomClass {
    pub(super) movement: Movement,
    pub(super) width: u8,
    pub(super) height: u8,
}

impl CustomClass {
    pub(crate) const WIDTHS: RangeInclusive<u8> = 1..=16;
    pub(crate) const HEIGHTS: RangeInclusive<u8> = 1..=32;
}

impl Class {
    /// A class whose routes are planned for a body of so many blocks. `None` unless the width is from
    /// 1 to 16, and the height from 1 to 32.
    ///
    /// ```
    /// use underfoot_voxel::{Class, Movement, Profile};
    ///
    /// let giant = Profile::new("game:giant", Class::custom(Movement::Walk, 3, 5).unwrap());
    /// assert!(giant.body.width > 2.0 && giant.is_standard());
    /// ```
    pub fn custom(movement: Movement, width: u8, height: u8) -> Option<Self> {
        CustomClass::try_from((movement, width, height)).ok().map(Self::Custom)
    }
}

impl TryFrom<(Movement, u8, u8)> for CustomClass {
    type Error = &'static str;

    fn try_from((movement, width, height): (Movement, u8, u8)) -> Result<Self, Self::Error> {
        let is_valid = Self::WIDTHS.contains(&width) && Self::HEIGHTS.contains(&height);
        is_valid
            .then_some(Self { movement, width, height })
            .ok_or("a class is 1 to 16 blocks wide, and 1 to 32 high")
    }
}

impl From<CustomClass> for (Movement, u8, u8) {
    fn from(CustomClass { movement, width, height }: CustomClass) -> Self {
        (movement, width, height)
    }
}

/// Such as `3 × 5 walker`.
impl fmt::Display for CustomClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = ["walker", "swimmer", "flyer"][self.movement as usize];
        write!(f, "{} × {} {noun}", self.width, self.height)
    }
}

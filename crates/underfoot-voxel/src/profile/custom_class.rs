//! Classes of any size, which a game or a mod defines.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::class::Class;

/// How a class gets about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Gait {
    /// On foot, and through water. Only one that is a block wide climbs and leaps gaps.
    Walk,
    /// Never out of water.
    Swim,
    /// Through the air.
    Fly,
}

impl Gait {
    /// Each gait, in the order of its discriminant.
    pub(crate) const ALL: [Self; 3] = [Self::Walk, Self::Swim, Self::Fly];
}

/// The gait and the size of a class that [`Class::custom`] has made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "(Gait, u8, u8)", into = "(Gait, u8, u8)")]
pub struct CustomClass {
    pub(super) gait: Gait,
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
    /// use underfoot_voxel::{Class, Gait, Profile};
    ///
    /// let giant = Profile::new("game:giant", Class::custom(Gait::Walk, 3, 5).unwrap());
    /// assert!(giant.body.width > 2.0 && giant.is_standard());
    /// ```
    pub fn custom(gait: Gait, width: u8, height: u8) -> Option<Self> {
        CustomClass::try_from((gait, width, height)).ok().map(Self::Custom)
    }
}

impl TryFrom<(Gait, u8, u8)> for CustomClass {
    type Error = &'static str;

    fn try_from((gait, width, height): (Gait, u8, u8)) -> Result<Self, Self::Error> {
        let is_valid = Self::WIDTHS.contains(&width) && Self::HEIGHTS.contains(&height);
        is_valid
            .then_some(Self { gait, width, height })
            .ok_or("a class is 1 to 16 blocks wide, and 1 to 32 high")
    }
}

impl From<CustomClass> for (Gait, u8, u8) {
    fn from(CustomClass { gait, width, height }: CustomClass) -> Self {
        (gait, width, height)
    }
}

/// Such as `3 × 5 walker`.
impl fmt::Display for CustomClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = ["walker", "swimmer", "flyer"][self.gait as usize];
        write!(f, "{} × {} {noun}", self.width, self.height)
    }
}

//! Bonuses and penalties, such as those to a vehicle's speed.

use std::iter::Sum;
use std::ops::Add;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A change to a number. Several are summed first, and then applied once.
///
/// ```
/// use underfoot_hex::Modifier;
///
/// let turbo = Modifier { percent: 40, absolute: 0 };
/// assert_eq!((turbo + turbo).apply(1000), 1800);
/// assert_eq!(Modifier { percent: -15, absolute: -1 }.apply(10), 8);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Modifier {
    /// Hundredths of the number to add, rounded toward zero.
    pub percent: i32,
    /// What to add besides.
    pub absolute: i32,
}

impl Modifier {
    /// The changed number, which is never below 0.
    pub fn apply(self, value: u32) -> u32 {
        let value = i64::from(value);
        let changed = value + value * i64::from(self.percent) / 100 + i64::from(self.absolute);
        changed.clamp(0, u32::MAX.into()) as u32
    }
}

impl Add for Modifier {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            percent: self.percent.saturating_add(other.percent),
            absolute: self.absolute.saturating_add(other.absolute),
        }
    }
}

impl Sum for Modifier {
    fn sum<I: Iterator<Item = Self>>(modifiers: I) -> Self {
        modifiers.fold(Self::default(), Self::add)
    }
}

//! The gravity and the tick rate of a world.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::constants::{STANDARD_GRAVITY, STANDARD_TICK_RATE};
use super::{GapJump, Profile};

/// The gravity and the tick rate of a world. The default is 32 m/s² and 20 ticks a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Physics {
    pub(crate) gravity: f64,
    pub(crate) tick_rate: f64,
    /// In seconds.
    pub(crate) tick: f64,
}

/// A setting of [`Physics`] that is out of range.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("`{field}` is {value}, which is not within {} to {}", valid.start(), valid.end())]
#[non_exhaustive]
pub struct PhysicsError {
    /// `gravity` or `tick_rate`.
    pub field: &'static str,
    /// What was given.
    pub value: f64,
    /// What may be given.
    pub valid: RangeInclusive<f64>,
}

impl Default for Physics {
    fn default() -> Self {
        let (gravity, tick_rate) = (STANDARD_GRAVITY, STANDARD_TICK_RATE);
        Self { gravity, tick_rate, tick: 1.0 / tick_rate }
    }
}

impl Physics {
    const GRAVITIES: RangeInclusive<f64> = 1.0..=200.0;
    pub(crate) const TICK_RATES: RangeInclusive<f64> = 5.0..=240.0;

    /// A gravity of 1 to 200 m/s², and 5 to 240 ticks a second.
    pub fn new(gravity: f64, tick_rate: f64) -> Result<Self, PhysicsError> {
        let settings =
            [("gravity", gravity, Self::GRAVITIES), ("tick_rate", tick_rate, Self::TICK_RATES)];
        match settings.into_iter().find(|(_, value, valid)| !valid.contains(value)) {
            Some((field, value, valid)) => Err(PhysicsError { field, value, valid }),
            None => Ok(Self { gravity, tick_rate, tick: 1.0 / tick_rate }),
        }
    }

    /// In metres a second, each second.
    pub fn gravity(&self) -> f64 {
        self.gravity
    }

    /// In ticks a second.
    pub fn tick_rate(&self) -> f64 {
        self.tick_rate
    }

    /// The profile as it is under this gravity, which decides how far [`GapJump::Auto`] leaps. A
    /// [`VoxelWorld`](crate::VoxelWorld) does this to each profile that it is given.
    pub fn adapt(&self, mut profile: Arc<Profile>) -> Arc<Profile> {
        let gap = profile.gap_under(self.gravity);
        if gap != profile.gap() {
            Arc::make_mut(&mut profile).gap_jump = GapJump::Blocks(gap);
        }
        profile
    }

    /// How many ticks last as long as some at the standard rate, rounded up.
    pub(crate) fn ticks(&self, standard_ticks: u32) -> u32 {
        (f64::from(standard_ticks) * self.tick_rate / STANDARD_TICK_RATE).ceil() as u32
    }

    /// The upward speed of a jump with this apex.
    pub(crate) fn launch_speed(&self, apex: f64) -> f64 {
        (2.0 * self.gravity * apex).sqrt()
    }

    /// How far a free body rises in one tick, and how far it then falls. A body passes through its
    /// apex even between two ticks, or it would fall short of a ledge just that high.
    pub(crate) fn rise_and_fall(&self, upward_speed: f64) -> (f64, f64) {
        let Self { gravity, tick, .. } = *self;
        let change = upward_speed * tick - gravity * tick * tick / 2.0;
        if upward_speed >= gravity * tick {
            return (change, 0.0);
        }
        let rise = upward_speed.max(0.0) * upward_speed.max(0.0) / (2.0 * gravity);
        (rise, rise - change)
    }
}

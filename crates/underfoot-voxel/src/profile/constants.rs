//! The constants of physics, and the limits of a standard profile.

use std::ops::RangeInclusive;

/// The default gravity, in metres a second, each second.
pub(crate) const STANDARD_GRAVITY: f64 = 32.0;

/// The default tick rate. Costs and timeouts count ticks at this rate, whatever the world's is.
pub(crate) const STANDARD_TICK_RATE: f64 = 20.0;

/// What a block or an agent may multiply a pace by.
pub(crate) const SPEED_FACTORS: RangeInclusive<f64> = 0.05..=10.0;

/// The step of a standard walker, in sixteenths of a block.
pub(crate) const STANDARD_STEP: i32 = 8;

/// The jump of a standard walker, in sixteenths of a block.
pub(crate) const STANDARD_JUMP: i32 = 17;

/// The drop of a standard walker, in blocks.
pub(crate) const STANDARD_DROP: u8 = 3;

/// The budgets that a search may have.
pub(crate) const NODE_BUDGETS: RangeInclusive<u32> = 16..=4096;

/// Keeps a decimal such as 0.3, which no float holds exactly, from rounding the wrong way.
pub(super) const ROUNDING_ALLOWANCE: f64 = 0.001;

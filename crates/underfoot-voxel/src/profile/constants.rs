//! The constants of physics, and the limits of a standard profile.

use std::ops::RangeInclusive;

/// In metres a second, each second.
pub(crate) const GRAVITY: f64 = 32.0;

/// The rate of the simulation.
pub(crate) const TICKS_PER_SECOND: f64 = 20.0;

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

//! The records and choices that a profile is made of.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::constants::{ROUNDING_ALLOWANCE, STANDARD_TICK_RATE};

/// The box that a creature fills.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BodySize {
    /// Along both level axes, in metres.
    pub width: f64,
    /// In metres.
    pub height: f64,
}

/// Whose size a creature plans and moves with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Fit {
    /// Routes are for its class's body, from the middle of one cell to the next, among spans.
    #[default]
    Class,
    /// Its own body goes wherever it fits among the blocks' real boxes.
    Body,
}

/// Speeds, in metres a second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Speeds {
    /// On the ground, and a flyer's in the air. Above 0.
    pub walk: f64,
    /// In place of `walk` when a sprint is asked for. 0 if it has none.
    pub sprint: f64,
    /// In a fluid. 0 means half of `walk`.
    pub swim: f64,
    /// On a ladder. Above 0 if it can climb.
    pub climb: f64,
}

/// How many blocks of gap a creature leaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum GapJump {
    /// As many as a jump at walking speed clears, with half a block to spare.
    Auto,
    /// This many.
    Blocks(u8),
}

/// What a creature digs through, and how fast.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DigProfile {
    /// The hardness of the hardest block that it breaks.
    pub hardness_limit: f64,
    /// A block takes its hardness times this.
    pub seconds_per_hardness: f64,
    /// Whether it leaves a block that has a fluid above or beside it, or is under one that falls.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub careful: bool,
}

impl DigProfile {
    /// For blocks up to a hardness, each of which takes so many seconds for each unit of its own.
    pub const fn new(hardness_limit: f64, seconds_per_hardness: f64) -> Self {
        Self { hardness_limit, seconds_per_hardness, careful: false }
    }

    /// How many standard ticks a block takes, unless it is too hard or unbreakable.
    pub(crate) fn ticks(&self, hardness: f64) -> Option<u32> {
        let ticks = STANDARD_TICK_RATE * hardness * self.seconds_per_hardness;
        (0.0..=self.hardness_limit)
            .contains(&hardness)
            .then(|| (ticks - ROUNDING_ALLOWANCE).ceil() as u32)
    }
}

/// What a planned drop costs, on top of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DropMalus {
    /// A drop of up to this many blocks adds nothing.
    pub free_blocks: u8,
    /// Each further block adds this.
    pub per_block: u16,
}

/// A cost for standing on, or swimming in, one kind of block.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SurfaceMalus {
    /// The block's name, with its namespace.
    pub mask: String,
    /// Added to each move onto it. A negative cost makes a road; no move costs less than 4.
    pub cost: i16,
}

impl SurfaceMalus {
    /// A cost for the block of a name.
    pub fn new(mask: impl Into<String>, cost: i16) -> Self {
        Self { mask: mask.into(), cost }
    }
}

/// The limits of one search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SearchSettings {
    /// How far from its start a route goes, in blocks. Above 0.
    pub follow_range: u16,
    /// How many cells a search may expand, from 16 to 4096. By default, 16 for each block of range.
    pub max_nodes: Option<u32>,
}

/// What being knocked does to a creature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct KnockbackSettings {
    /// For how many ticks it neither steers nor turns.
    pub lock_ticks: u16,
}

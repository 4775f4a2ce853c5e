//! Why an order was not taken.

use std::ops::RangeInclusive;

use underfoot_core::api::CallError;
use underfoot_core::{AgentError, LoadError};

use crate::block::BlockError;
use crate::cell::Cell;
use crate::profile::PathType;
use crate::sim::state::target::TargetId;
use crate::terrain::ChunkError;

/// Why an order was not taken. Nothing has changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// A number is too small, too large, or not a number.
    #[error("{field}: {value:?} is not within {} to {}", valid.start(), valid.end())]
    OutOfRange {
        /// What the number was for.
        field: &'static str,
        /// What was given.
        value: f64,
        /// What may be given.
        valid: RangeInclusive<f64>,
    },
    /// No agent has this id, or one has it already.
    #[error(transparent)]
    Agent(AgentError),
    /// A list names an id twice.
    #[error("{field}: the id {id} is listed twice")]
    ListedTwice {
        /// The list.
        field: &'static str,
        /// The id.
        id: u64,
    },
    /// No other agent, and no player, has this id.
    #[error("follow: there is no other agent, and no player, with the id {0}")]
    UnknownTarget(u64),
    /// There is no such player, or no such agent other than the one that is sent.
    #[error("{field}: there is no {}", match target {
        TargetId::Agent(id) => format!("other agent with the id {id}"),
        TargetId::Player(id) => format!("player with the id {id}"),
    })]
    NoSuchTarget {
        /// `follow` or `flee`.
        field: &'static str,
        /// What was named.
        target: TargetId,
    },
    /// No overlay has this name.
    #[error("overlay: there is no overlay `{name}`; {}", hint.as_deref().unwrap_or("set it first"))]
    UnknownOverlay {
        /// The name.
        name: String,
        /// Which one may have been meant.
        hint: Option<String>,
    },
    /// There are too few of something, or too many.
    #[error("{field}: that makes {count} {what}, and there may be {} to {}", valid.start(), valid.end())]
    Count {
        /// The parameter at fault.
        field: &'static str,
        /// What was counted.
        what: &'static str,
        /// How many there would be.
        count: usize,
        /// How many there may be.
        valid: RangeInclusive<usize>,
    },
    /// The body of the profile's class does not fit in a cell.
    #[error("at: there is no room for the body at {at} ({path_type})")]
    NoRoom {
        /// The cell.
        at: Cell,
        /// `Blocked` or `Unloaded`.
        path_type: PathType,
    },
    /// A chunk is not valid.
    #[error("chunks[{index}]: {error}")]
    Chunk {
        /// Its place in the list.
        index: usize,
        /// What is wrong with it.
        error: ChunkError,
    },
    /// A box holds a cell that is not loaded.
    #[error("{field}: the box holds the cell {at}, which is not loaded")]
    UnloadedBox {
        /// The corner to move.
        field: &'static str,
        /// The first such cell.
        at: Cell,
    },
    /// A block cannot be placed.
    #[error("{field}: {0}", field = if matches!(.0, BlockError::Unloaded(_)) { "at" } else { "block" })]
    Block(#[from] BlockError),
    /// A profile, a scene or a blocks file has a fault.
    #[error("{0}")]
    Faulty(#[from] LoadError),
    /// A snapshot names a profile that it does not hold.
    #[error("the snapshot is damaged: agent {0} has no profile")]
    DamagedSnapshot(u64),
}

impl Refusal {
    /// The value, if it is valid.
    pub(crate) fn unless_within(
        field: &'static str,
        value: f64,
        valid: RangeInclusive<f64>,
    ) -> Result<f64, Self> {
        // Adding zero turns -0 into 0, which would otherwise hash apart from it.
        if valid.contains(&value) {
            Ok(value + 0.0)
        } else {
            Err(Self::OutOfRange { field, value, valid })
        }
    }

    pub(crate) fn unless_count(
        field: &'static str,
        what: &'static str,
        count: usize,
        valid: RangeInclusive<usize>,
    ) -> Result<(), Self> {
        if valid.contains(&count) { Ok(()) } else { Err(Self::Count { field, what, count, valid }) }
    }

    /// The three values, if none is larger in size than `most`.
    pub(crate) fn unless_all_within(
        field: &'static str,
        [x, y, z]: [f64; 3],
        most: f64,
    ) -> Result<[f64; 3], Self> {
        let check = |value| Self::unless_within(field, value, -most..=most);
        Ok([check(x)?, check(y)?, check(z)?])
    }
}

impl From<Refusal> for CallError {
    fn from(refusal: Refusal) -> Self {
        let field = match refusal {
            Refusal::OutOfRange { field, .. }
            | Refusal::ListedTwice { field, .. }
            | Refusal::NoSuchTarget { field, .. }
            | Refusal::UnloadedBox { field, .. }
            | Refusal::Count { field, .. } => field,
            Refusal::UnknownOverlay { .. } => "overlay",
            Refusal::Chunk { index, .. } => {
                return Self::new(Self::INVALID_PARAMS, &refusal)
                    .about(&format!("chunks[{index}]"));
            }
            Refusal::Agent(_) => "id",
            Refusal::UnknownTarget(_) => "follow",
            Refusal::NoRoom { .. } | Refusal::Block(BlockError::Unloaded(_)) => "at",
            Refusal::Block(_) => "block",
            Refusal::Faulty(_) | Refusal::DamagedSnapshot(_) => Self::ALL_PARAMS,
        };
        Self::new(Self::INVALID_PARAMS, refusal).about(field)
    }
}

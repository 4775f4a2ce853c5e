//! Why a call was not taken.

use underfoot_core::api::CallError;
use underfoot_hex::{BuildingId, Hex};

use crate::formats::IDS;
use crate::sim::{Block, BlockHash};

/// Why a call was not taken. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The hex world refused it.
    #[error(transparent)]
    Hex(#[from] underfoot_hex::Refusal),
    /// An id is not one that moves can name.
    #[error("id: {0} is not within 1 to 999999998")]
    Id(u64),
    /// The configuration has no such fitment.
    #[error("fitments: there is no fitment `{0:.80}`")]
    UnknownFitment(String),
    /// The configuration has no such kind of building.
    #[error("type: there is no building type `{0:.80}`")]
    UnknownBuildingType(String),
    /// Two buildings of the path data share a tile.
    #[error("buildings: {} and {} share the tile {tile}", buildings[0], buildings[1])]
    Overlap {
        /// Their ids.
        buildings: [BuildingId; 2],
        /// One tile that they share.
        tile: Hex,
    },
    /// A block does not follow the tip.
    #[error("block: it does not follow the tip, which is {tip} at height {height}")]
    NotNext {
        /// The tip's hash.
        tip: BlockHash,
        /// The tip's height.
        height: u64,
    },
    /// The configuration has superblocks, and a block has no time.
    #[error("block: it needs a `timestamp`, as the configuration has `superblock_seconds`")]
    NoTimestamp,
    /// No more moves can wait for the next block.
    #[error("move: the queue holds 10000 moves and 16 MiB at most, until a block is attached")]
    QueueFull,
    /// A block skips too many random bytes.
    #[error("rngskip: {0} is not within 0 to {most}", most = Block::MAX_RNG_SKIP)]
    RngSkip(u64),
}

pub(crate) fn check_id(id: u64) -> Result<(), Refusal> {
    if u32::try_from(id).is_ok_and(|id| IDS.contains(&id)) { Ok(()) } else { Err(Refusal::Id(id)) }
}

/// Gives the error code of the common methods. Taurion's own methods then change it, with
/// `params::with_taurion_code`.
impl From<Refusal> for CallError {
    fn from(refusal: Refusal) -> Self {
        let field = match refusal {
            Refusal::Hex(refusal) => return refusal.into(),
            Refusal::Id(_) => "id",
            Refusal::UnknownFitment(_) => "fitments",
            Refusal::UnknownBuildingType(_) => "type",
            Refusal::Overlap { .. } => "buildings",
            Refusal::NotNext { .. } | Refusal::NoTimestamp => "block",
            Refusal::QueueFull => "move",
            Refusal::RngSkip(_) => "rngskip",
        };
        Self::new(Self::INVALID_PARAMS, refusal).about(field)
    }
}

//! Where a streamed terrain's chunks come from.

use std::fmt::Debug;

use underfoot_core::Diagnostic;

use crate::block::SharedPalette;
use crate::terrain::chunk::{Chunk, ChunkPlace};

/// Chunks that a [streamed terrain](crate::Terrain::streamed) reads one at a time, from any thread.
///
/// Each method must give the same answer every time, or else [`SourceError::Lost`].
pub trait ChunkSource: Debug + Send + Sync {
    /// The chunk at a place, if there is one, with the ids that `palette` gives its blocks.
    fn read(
        &self,
        place: ChunkPlace,
        palette: &SharedPalette,
    ) -> Result<Option<Chunk>, SourceError>;

    /// Every place that may have a chunk, in any order.
    fn places(&self) -> Result<Vec<ChunkPlace>, SourceError>;

    /// Identifies its chunks, for the world's fingerprint and hash.
    fn digest(&self) -> Result<[u8; 32], SourceError>;
}

/// Why a [`ChunkSource`] has no answer.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SourceError {
    /// The chunk is damaged. It counts as unloaded, and the world's check reports it.
    #[error("{0}")]
    Damaged(Box<Diagnostic>),
    /// The source no longer has what it had. This becomes the terrain's
    /// [`fault`](crate::Terrain::fault).
    #[error("{0}")]
    Lost(Box<Diagnostic>),
}

impl SourceError {
    /// What is wrong, and where.
    pub fn diagnostic(&self) -> &Diagnostic {
        let (Self::Damaged(diagnostic) | Self::Lost(diagnostic)) = self;
        diagnostic
    }
}

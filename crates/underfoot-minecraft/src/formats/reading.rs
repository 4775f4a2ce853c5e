//! The terrain that a file is read into.

use underfoot_core::Diagnostic;
use underfoot_voxel::{BlockId, Terrain};

use super::fault::Fault;

/// A terrain, and what was wrong with the parts that were left out of it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Reading {
    /// All that could be read.
    pub terrain: Terrain,
    /// One for each part that was left out, such as a damaged chunk, whose cells are unloaded. The
    /// damaged chunks of a [streamed](Terrain::is_streamed) terrain are found by the world's check.
    pub diagnostics: Vec<Diagnostic>,
}

pub(super) fn intern(terrain: &mut Terrain, states: &[String]) -> Result<Vec<BlockId>, Fault> {
    states.iter().map(|state| terrain.intern(state).map_err(|it| it.to_string().into())).collect()
}

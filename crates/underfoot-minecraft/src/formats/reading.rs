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
    /// One for each damaged chunk or region. Their cells are unloaded.
    pub diagnostics: Vec<Diagnostic>,
}

pub(super) fn intern(terrain: &mut Terrain, states: &[String]) -> Result<Vec<BlockId>, Fault> {
    states.iter().map(|state| terrain.intern(state).map_err(|it| it.to_string().into())).collect()
}

//! Warnings about a terrain's blocks.

use std::collections::BTreeSet;

use underfoot_core::{Diagnostic, Interrupt};

use crate::terrain::Terrain;

/// How many names a message spells out. Its `blocks` lists them all.
const NAMES_SHOWN: usize = 24;

/// One warning for all the blocks that no row of the table matches. Once interrupted, it may
/// leave some out.
pub(crate) fn unknown_blocks(terrain: &Terrain, interrupt: &Interrupt) -> Option<Diagnostic> {
    let unknown = terrain.palette().iter().filter(|(_, block)| !block.is_described());
    let unknown: BTreeSet<_> = unknown.map(|(_, block)| block.name()).collect();
    if unknown.is_empty() {
        return None;
    }
    let names: Vec<_> =
        terrain.census_until(interrupt).into_keys().filter(|name| unknown.contains(name)).collect();
    let shown = names[..names.len().min(NAMES_SHOWN)].join(", ");
    let more = if names.len() > NAMES_SHOWN { ", …" } else { "" };
    let message =
        format!("{} unknown block(s) are taken for solid cubes: {shown}{more}", names.len());
    let remedy = "describe any that are not in a blocks file".to_owned();
    (!names.is_empty()).then(|| {
        Diagnostic::warning("unknown_blocks", message).remedy(remedy).detail("blocks", names)
    })
}

//! What is wrong with a terrain's chunks and blocks.

use std::collections::BTreeSet;

use underfoot_core::{Diagnostic, Interrupt};

use crate::terrain::{Survey, Terrain};

/// How many names a message spells out. Its `blocks` lists them all.
const NAMES_SHOWN: usize = 24;

/// The damaged chunks of a streamed terrain, and any unknown blocks. Once interrupted, it may leave
/// some out.
pub(crate) fn terrain(terrain: &Terrain, interrupt: &Interrupt) -> Vec<Diagnostic> {
    if !terrain.is_streamed() && terrain.palette().iter().all(|(_, block)| block.is_described()) {
        return Vec::new();
    }
    let Survey { blocks, damage } = terrain.survey(interrupt);
    let unknown = blocks.into_iter().filter(|(block, _)| !block.is_described());
    let unknown = unknown_blocks(unknown.map(|(block, _)| block.name()).collect());
    terrain.fault().cloned().into_iter().chain(damage).chain(unknown).collect()
}

/// One warning for all the blocks that no row of the table matches.
fn unknown_blocks(names: BTreeSet<&str>) -> Option<Diagnostic> {
    let names = Vec::from_iter(names);
    let shown = names[..names.len().min(NAMES_SHOWN)].join(", ");
    let more = if names.len() > NAMES_SHOWN { ", …" } else { "" };
    let message =
        format!("{} unknown block(s) are taken for solid cubes: {shown}{more}", names.len());
    let remedy = "describe any that are not in a blocks file".to_owned();
    (!names.is_empty()).then(|| {
        Diagnostic::warning("unknown_blocks", message).remedy(remedy).detail("blocks", names)
    })
}

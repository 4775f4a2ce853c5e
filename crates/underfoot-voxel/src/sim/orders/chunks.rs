//! A game's own chunks, and boxes of edits.

use std::sync::Arc;

use underfoot_core::vector::Vector;

use super::refusal::Refusal;
use crate::block::BlockError;
use crate::cell::{Bounds, Cell};
use crate::sim::physics::volume::Volume;
use crate::sim::state::Change;
use crate::terrain::{ChunkData, ChunkPlace, Cover};
use crate::world::VoxelWorld;

/// A section takes up to 8 KiB, so these are 256 MiB and 4 GiB at worst.
const MAX_SECTIONS_AT_ONCE: usize = 1 << 15;
pub(crate) const MAX_SUPPLIED_SECTIONS: usize = 1 << 19;

const MAX_WITHDRAWN_AT_ONCE: usize = 1 << 16;
const MAX_FILLED_CELLS: usize = 1 << 20;

impl VoxelWorld {
    /// Loads a game's own chunks, each in place of the blocks and edits that were there. Agents stay,
    /// and those whose way it touches plan again.
    ///
    /// Unlike those of [`load_chunk`](Self::load_chunk), these chunks are state: a snapshot holds
    /// them, a rewind undoes them, and the fingerprint stays as it is.
    pub fn supply_chunks(&mut self, chunks: &[Arc<ChunkData>]) -> Result<(), Refusal> {
        let mut sections = 0;
        for (index, data) in chunks.iter().enumerate() {
            sections += data.sections().map_err(|error| Refusal::Chunk { index, error })?;
        }
        Refusal::unless_count("chunks", "sections", sections, 0..=MAX_SECTIONS_AT_ONCE)?;
        self.cover(chunks.iter().map(|data| (data.at, Cover::Supplied(Arc::clone(data)))))
    }

    /// Unloads chunks and forgets their edits, as a part of the state. Their cells become walls. An
    /// agent in one stays where it is; if it is under way it fails, and goes on once the chunk is back.
    pub fn withdraw_chunks(&mut self, places: &[ChunkPlace]) -> Result<(), Refusal> {
        Refusal::unless_count("chunks", "chunks", places.len(), 0..=MAX_WITHDRAWN_AT_ONCE)?;
        self.cover(places.iter().map(|&place| (place, Cover::Withdrawn(place))))
    }

    fn cover(&mut self, covers: impl Iterator<Item = (ChunkPlace, Cover)>) -> Result<(), Refusal> {
        let (mut terrain, mut places) = (self.terrain.clone(), Vec::new());
        for (index, (place, cover)) in covers.enumerate() {
            terrain.cover(cover).map_err(|error| Refusal::Chunk { index, error })?;
            places.push(place);
        }
        let sections = terrain.supplied().sections;
        Refusal::unless_count("chunks", "sections in all", sections, 0..=MAX_SUPPLIED_SECTIONS)?;
        self.terrain = terrain;
        for place in places {
            self.note_chunk(place);
        }
        Ok(())
    }

    /// As [`set_block`](Self::set_block), for each cell of a box between two corners. All must be
    /// loaded. Returns how many cells have changed.
    pub fn fill(&mut self, from: Cell, to: Cell, block: &str) -> Result<u64, Refusal> {
        let bounds @ Bounds { min, max } = Bounds::of(from).joined(Bounds::of(to));
        let sides = [min.x.abs_diff(max.x), min.y.abs_diff(max.y), min.z.abs_diff(max.z)];
        let cells = sides
            .into_iter()
            .fold(1_usize, |cells, side| cells.saturating_mul((side as usize).saturating_add(1)));
        Refusal::unless_count("to", "cells", cells, 1..=MAX_FILLED_CELLS)?;

        let (mut terrain, mut changed) = (self.terrain.clone(), 0);
        for cell in bounds.cells() {
            let before = terrain.id(cell);
            terrain.set_block(cell, block).map_err(|error| match error {
                BlockError::Unloaded(at) => Refusal::UnloadedBox {
                    field: if self.terrain.block(from).is_none() { "from" } else { "to" },
                    at,
                },
                error => error.into(),
            })?;
            changed += u64::from(terrain.id(cell) != before);
        }
        self.terrain = terrain;
        if changed > 0 {
            // A fence rises into the cell above.
            let volume = Volume::of_cell(min).union(Volume::of_cell(max));
            self.note(Change {
                volume: volume.grown(Vector::ZERO, Vector::ZERO.with_y(0.5)),
                author: None,
            });
        }
        Ok(changed)
    }
}

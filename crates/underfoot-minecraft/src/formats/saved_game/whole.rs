//! Reads all the chunks of a few regions at once, around whatever is damaged.

use std::collections::BTreeSet;
use std::path::Path;

use rayon::prelude::*;
use underfoot_core::{Diagnostic, LoadError, Location, parallel};
use underfoot_voxel::{ChunkPlace, SourceError};

use super::area::Area;
use super::regions::Regions;
use crate::formats::chunk::Chunk;
use crate::formats::fault::Fault;
use crate::formats::reading::Reading;

/// The most sections of more than one block that are loaded: 2 GiB, or some 25 full regions.
const MAX_MIXED_SECTIONS: usize = 1 << 18;

/// How many chunks are unpacked at once, on all cores.
const BATCH: usize = 32;

/// Where a chunk is put.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Placement {
    /// Where its slot says, as the game does.
    BySlot,
    /// Where it says itself, since its file's name is not the game's.
    ByOwnPosition,
}

pub(super) struct Loader {
    reading: Reading,
    area: Area,
    /// The positions of the chunks so far.
    loaded: BTreeSet<[i32; 2]>,
    mixed_sections: usize,
}

impl Loader {
    pub(super) fn new(reading: Reading, area: Area) -> Self {
        Self { reading, area, loaded: BTreeSet::new(), mixed_sections: 0 }
    }

    /// Fails only if there is too much to load.
    pub(super) fn add(&mut self, regions: &Regions, placement: Placement) -> Result<(), LoadError> {
        for (&position, region) in &regions.by_position {
            let places =
                regions.places_in(position).map_err(|it| self.note(&it)).unwrap_or_default();
            let mut copies = 0;
            for batch in places.chunks(BATCH) {
                copies += self.add_batch(regions, batch, placement);
                if self.mixed_sections > MAX_MIXED_SECTIONS {
                    return Err(too_large(&region.path).into());
                }
            }
            self.reading.diagnostics.extend((copies > 0).then(|| copied(&region.path, copies)));
        }
        Ok(())
    }

    /// Returns how many chunks were left out as copies.
    fn add_batch(&mut self, regions: &Regions, places: &[[i32; 2]], placement: Placement) -> usize {
        let unpack = |&place| regions.chunk(place);
        let chunks: Vec<_> = if parallel::is_allowed() {
            places.par_iter().map(unpack).collect()
        } else {
            places.iter().map(unpack).collect()
        };
        let mut copies = 0;
        for (&slot, chunk) in places.iter().zip(chunks) {
            let Ok(Some(chunk)) = chunk.map_err(|error| self.note(&error)) else { continue };
            let own = chunk.position.filter(|_| placement == Placement::ByOwnPosition);
            let position = own.unwrap_or(slot);
            if self.loaded.contains(&position) {
                copies += 1;
            } else if let Err(fault) = self.add_chunk(position, &chunk) {
                self.note(&regions.error(slot, fault.into()));
            }
        }
        copies
    }

    fn add_chunk(&mut self, position: [i32; 2], chunk: &Chunk) -> Result<(), Fault> {
        if !position.iter().all(|along| ChunkPlace::RANGE.contains(along)) {
            return Err(format!("its position {position:?} is beyond the world").into());
        }
        if self.area.meets(position, 4) {
            let terrain = &mut self.reading.terrain;
            let built = chunk.build(|block| terrain.intern(block)).map_err(|it| it.to_string())?;
            terrain.load_chunk(position.into(), built);
            self.mixed_sections += chunk.mixed_sections();
            self.loaded.insert(position);
        }
        Ok(())
    }

    /// A file that is lost fails for each of its chunks, and is reported once.
    fn note(&mut self, error: &SourceError) {
        let diagnostics = &mut self.reading.diagnostics;
        if diagnostics.last() != Some(error.diagnostic()) {
            diagnostics.push(error.diagnostic().clone());
        }
    }

    /// Fails if nothing at all was loaded from what `path` names.
    pub(super) fn finish(self, path: &Path) -> Result<Reading, LoadError> {
        if !self.loaded.is_empty() {
            return Ok(self.reading);
        }
        let mut faults = self.reading.diagnostics;
        let cause = match faults.len() {
            0 => "there is no chunk to load that the game has finished generating".to_owned(),
            count => format!("no chunk could be read; of {count} faults, the first is above"),
        };
        faults.truncate(1);
        faults.extend_from_slice(LoadError::in_file(path, cause).diagnostics());
        Err(faults.into())
    }
}

fn too_large(path: &Path) -> Diagnostic {
    let remedy = "name each file `r.X.Z.mca`, or load a part with `--area` or a manifest's `area`";
    Diagnostic::error("too_large", "the world needs more than 2 GiB")
        .located(Location::file(path))
        .remedy(remedy.to_owned())
}

fn copied(path: &Path, chunks: usize) -> Diagnostic {
    let message = format!("{chunks} chunk(s) are left out: their places are those of others");
    Diagnostic::warning("copied_chunks", message)
        .located(Location::file(path))
        .remedy("if the file is a copy, move it out of the folder".to_owned())
}

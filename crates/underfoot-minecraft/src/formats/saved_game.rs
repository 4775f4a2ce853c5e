//! Many regions into one terrain, around whatever is damaged.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use underfoot_core::{Diagnostic, Files, LoadError, Location, parallel};
use underfoot_voxel::{BlockTable, Chunk, ChunkPlace, Section, Terrain};

use super::chunk;
use super::fault::Fault;
use super::reading::{Reading, intern};
use super::region::{self, Region};

/// Where a saved game keeps its overworld, before and since the version 26.1.
const REGION_FOLDERS: [&str; 2] = ["region", "dimensions/minecraft/overworld/region"];

/// The most sections of more than one block that are loaded: 2 GiB, or some 25 full regions.
const MAX_MIXED_SECTIONS: usize = 1 << 18;

/// How many chunks are unpacked at once, on all cores.
const BATCH: usize = 32;

/// A rectangle of a saved game, in blocks along x and z.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    low: [i32; 2],
    high: [i32; 2],
}

impl Area {
    pub(crate) const EVERYWHERE: Self = Self { low: [i32::MIN; 2], high: [i32::MAX; 2] };

    /// The rectangle with these opposite corners, which it includes.
    pub fn between(a: [i32; 2], b: [i32; 2]) -> Self {
        Self { low: [a[0].min(b[0]), a[1].min(b[1])], high: [a[0].max(b[0]), a[1].max(b[1])] }
    }

    /// Whether it meets a square of a grid whose side is `1 << shift` blocks.
    fn meets(self, square: [i32; 2], shift: u32) -> bool {
        (0..2).all(|i| (self.low[i] >> shift..=self.high[i] >> shift).contains(&square[i]))
    }
}

/// The folder of regions that a folder is or holds.
pub(crate) fn region_folder(files: &Files, folder: &Path) -> Option<PathBuf> {
    let mut candidates = REGION_FOLDERS.iter().map(|it| folder.join(it)).chain([folder.to_owned()]);
    candidates.find(|candidate| !region_files(files, candidate).is_empty())
}

fn region_files(files: &Files, folder: &Path) -> Vec<PathBuf> {
    let is_region = |path: &PathBuf| {
        let is_hidden = path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
        !is_hidden && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("mca"))
    };
    files.list(folder).unwrap_or_default().into_iter().filter(is_region).collect()
}

pub(super) fn read_folder(
    files: &Files,
    path: &Path,
    table: BlockTable,
    area: Area,
) -> Result<Reading, LoadError> {
    let cause = "the folder has no `.mca` files, and no `region` folder that has";
    let folder = region_folder(files, path).ok_or_else(|| LoadError::in_file(path, cause))?;
    let mut paths = region_files(files, &folder);
    // Only a folder with no file that the game would read is taken for a collection of regions.
    let owners = owners(&paths);
    let is_stray = |file: &mut PathBuf| {
        let owner = region::position_in_exact_name(file).and_then(|at| owners.get(&at));
        !owners.is_empty() && owner != Some(file)
    };
    let strays: Vec<_> = paths.extract_if(.., is_stray).collect();
    paths.retain(|file| region::position_in_name(file).is_none_or(|at| area.meets(at, 9)));
    if paths.is_empty() {
        return Err(LoadError::in_file(folder, "no region meets the area"));
    }
    let mut reading = read_regions(files, &paths, table, area)?;
    reading.diagnostics.extend(strays.iter().map(|path| stray(path)));
    Ok(reading)
}

/// The file of each region, by its position. Of names that differ only in case, the lower sorts last
/// and wins.
fn owners(paths: &[PathBuf]) -> BTreeMap<[i32; 2], PathBuf> {
    let owned = |file: &PathBuf| Some((region::position_in_exact_name(file)?, file.clone()));
    paths.iter().filter_map(owned).collect()
}

/// Fails only if nothing at all can be loaded, or too much.
pub(super) fn read_regions(
    files: &Files,
    paths: &[PathBuf],
    table: BlockTable,
    area: Area,
) -> Result<Reading, LoadError> {
    let reading = Reading { terrain: Terrain::new(table), diagnostics: Vec::new() };
    let mut loader =
        Loader { reading, area, owners: owners(paths), loaded: BTreeSet::new(), mixed_sections: 0 };
    for path in paths {
        match Region::read(files, path) {
            Ok(region) => loader.add_region(path, &region)?,
            Err(error) => loader.reading.diagnostics.extend_from_slice(error.diagnostics()),
        }
    }
    let mut reading = loader.reading;
    if reading.terrain.chunk_places().next().is_some() {
        return Ok(reading);
    }
    let cause = match reading.diagnostics.len() {
        0 => "there is no chunk to load that the game has finished generating".to_owned(),
        faults => format!("no chunk could be read; of {faults} faults, the first is above"),
    };
    reading.diagnostics.truncate(1);
    reading.diagnostics.extend_from_slice(LoadError::in_file(&paths[0], cause).diagnostics());
    Err(reading.diagnostics.into())
}

struct Loader {
    reading: Reading,
    area: Area,
    owners: BTreeMap<[i32; 2], PathBuf>,
    /// The positions of the chunks so far.
    loaded: BTreeSet<[i32; 2]>,
    mixed_sections: usize,
}

impl Loader {
    fn add_region(&mut self, path: &Path, region: &Region) -> Result<(), LoadError> {
        let mut copies = 0;
        for slots in region.slots().chunks(BATCH) {
            let unpack = |&slot: &usize| region.chunk(slot);
            let chunks: Vec<_> = if parallel::is_allowed() {
                slots.par_iter().map(unpack).collect()
            } else {
                slots.iter().map(unpack).collect()
            };
            for (&slot, chunk) in slots.iter().zip(chunks) {
                let added = chunk.and_then(|chunk| {
                    let Some(chunk) = chunk else { return Ok(()) };
                    let [x, z] = chunk.position;
                    let owner = self.owners.get(&[x >> 5, z >> 5]);
                    let is_copy =
                        owner.is_some_and(|it| it != path) || self.loaded.contains(&[x, z]);
                    copies += usize::from(is_copy);
                    // Of duplicate chunks, the game reads the one in the right slot of the right
                    // file.
                    let is_own =
                        owner.is_some_and(|it| it == path) && [x, z] == region.position(slot);
                    if is_copy && !is_own {
                        return Ok(());
                    }
                    self.add_chunk(&chunk)
                });
                if let Err(fault) = added {
                    self.reading.diagnostics.push(damaged(path, region.position(slot), &fault));
                }
            }
            if self.mixed_sections > MAX_MIXED_SECTIONS {
                let fault = Diagnostic::error("too_large", "the world needs more than 2 GiB");
                let remedy = "load a part of it, with `--area` or a manifest's `area`".to_owned();
                return Err(fault.located(Location::file(path)).remedy(remedy).into());
            }
        }
        self.reading.diagnostics.extend((copies > 0).then(|| copied(path, copies)));
        Ok(())
    }

    fn add_chunk(&mut self, read: &chunk::Chunk) -> Result<(), Fault> {
        if !read.position.iter().all(|along| ChunkPlace::RANGE.contains(along)) {
            return Err(format!("its position {:?} is beyond the world", read.position).into());
        }
        if !self.area.meets(read.position, 4) {
            return Ok(());
        }
        let (terrain, mut chunk) = (&mut self.reading.terrain, Chunk::new());
        let levels = (read.bottom..).zip(&read.sections);
        for (level, section) in levels.filter(|(level, _)| Chunk::LEVELS.contains(level)) {
            let ids = intern(terrain, &section.states)?;
            let section = if section.cells.is_empty() {
                Section::uniform(ids[0])
            } else {
                self.mixed_sections += 1;
                Section::new(&std::array::from_fn(|at| ids[usize::from(section.cells[at])]))
            };
            chunk.set_section(level, section);
        }
        terrain.load_chunk(ChunkPlace::new(read.position[0], read.position[1]), chunk);
        self.loaded.insert(read.position);
        Ok(())
    }
}

fn stray(path: &Path) -> Diagnostic {
    Diagnostic::warning(
        "stray_region",
        "the file is left out: the game would not read it by this name",
    )
    .located(Location::file(path))
    .remedy("move it out of the folder, or name it `r.X.Z.mca`".to_owned())
}

fn copied(path: &Path, chunks: usize) -> Diagnostic {
    let message = format!("{chunks} chunk(s) are left out: their places are those of others");
    Diagnostic::warning("copied_chunks", message)
        .located(Location::file(path))
        .remedy("if the file is a copy, move it out of the folder".to_owned())
}

fn damaged(path: &Path, [x, z]: [i32; 2], fault: &str) -> Diagnostic {
    let message = format!("the chunk {x},{z} cannot be read, and counts as unloaded: {fault}");
    Diagnostic::error("damaged_chunk", message)
        .located(Location::file(path))
        .remedy("if it is damaged, restore the region from a backup or delete the chunk".to_owned())
        .detail("chunk", vec![x, z])
}

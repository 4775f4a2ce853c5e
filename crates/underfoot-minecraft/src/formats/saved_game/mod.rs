//! A saved game, a folder of regions or one region, as a terrain.
//!
//! This file finds the regions. `regions` reads any chunk of them, through `region` and `files`. A
//! large game is streamed from there, and `whole` loads a small one at once.

mod area;
mod files;
mod region;
mod regions;
mod whole;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use underfoot_core::{Diagnostic, Files, LoadError, Location};
use underfoot_voxel::{BlockTable, Terrain};

use super::chunk::Dimension;
use super::reading::Reading;
pub use area::Area;
use files::WatchedFiles;
pub(super) use region::is_region;
use region::{HEADER_BYTES, Region};
use regions::Regions;
use whole::{Loader, Placement};

/// Where a saved game keeps each dimension, before and since the version 26.1. The first that has
/// regions is read.
const REGION_FOLDERS: [(&str, Dimension); 7] = [
    ("region", Dimension::Overworld),
    ("dimensions/minecraft/overworld/region", Dimension::Overworld),
    ("", Dimension::Unknown),
    ("DIM-1/region", Dimension::NetherOrEnd),
    ("dimensions/minecraft/the_nether/region", Dimension::NetherOrEnd),
    ("DIM1/region", Dimension::NetherOrEnd),
    ("dimensions/minecraft/the_end/region", Dimension::NetherOrEnd),
];

/// A game of more chunks is streamed. One region never has more.
const MAX_WHOLE_CHUNKS: usize = 1024;

/// The folder of regions that a folder is or holds.
pub(crate) fn region_folder(files: &Files, folder: &Path) -> Option<PathBuf> {
    let inner = |name: &str| if name.is_empty() { folder.to_owned() } else { folder.join(name) };
    let mut candidates = REGION_FOLDERS.iter().map(|(name, _)| inner(name));
    candidates.find(|it| !region_files(&files.list(it).unwrap_or_default()).is_empty())
}

/// The game converts `.mcr` files and leaves them, so they count only where there is no `.mca`.
fn region_files(listing: &[PathBuf]) -> Vec<PathBuf> {
    let mut kinds = ["mca", "mcr"].into_iter().map(|it| with_extension(listing, it));
    kinds.find(|paths| !paths.is_empty()).unwrap_or_default()
}

fn with_extension(listing: &[PathBuf], extension: &str) -> Vec<PathBuf> {
    let is_wanted = |path: &&PathBuf| {
        let is_hidden = path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
        !is_hidden && path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
    };
    listing.iter().filter(is_wanted).cloned().collect()
}

/// The dimension that a region's path tells. A mod's dimension may have any height.
fn dimension_of(files: &Files, region: &Path) -> Dimension {
    let folder = region.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let folder = files.canonicalise(folder).unwrap_or_default();
    let is_nested = folder.ancestors().nth(3).is_some_and(|it| it.ends_with("dimensions"));
    let known = REGION_FOLDERS.iter().rfind(|(name, _)| !name.is_empty() && folder.ends_with(name));
    let known = known.filter(|(name, _)| !is_nested || name.starts_with("dimensions"));
    known.map_or(Dimension::Unknown, |(_, dimension)| *dimension)
}

pub(super) fn read_folder(
    files: &Files,
    path: &Path,
    table: BlockTable,
    area: Area,
) -> Result<Reading, LoadError> {
    let cause = "the folder has no `.mca` or `.mcr` files, and no `region` folder that has";
    let folder = region_folder(files, path).ok_or_else(|| LoadError::in_file(path, cause))?;
    let listing = files.list(&folder).unwrap_or_default();
    let paths = region_files(&listing);
    // Of names that differ only in case, the lower sorts last and wins.
    let owned = |file: &PathBuf| Some((region::position_in_exact_name(file)?, file.clone()));
    let mut owners: BTreeMap<_, _> = paths.iter().filter_map(owned).collect();
    if owners.is_empty() {
        return read_apart(files, &paths, table, area);
    }
    let is_stray = |file: &&PathBuf| {
        region::position_in_exact_name(file).and_then(|at| owners.get(&at)) != Some(file)
    };
    let strays: Vec<_> = paths.iter().filter(is_stray).map(|path| stray(path)).collect();
    owners.retain(|&position, _| area.meets(position, 9));
    if owners.is_empty() {
        return Err(LoadError::in_file(folder, "no region meets the area"));
    }

    let watched: Vec<_> = owners.values().cloned().chain(with_extension(&listing, "mcc")).collect();
    let (watched, mut diagnostics) = (WatchedFiles::new(files, Some(&watched)), Vec::new());
    let regions = gather(watched, owners, dimension_of(files, &paths[0]), area, &mut diagnostics);
    let mut reading = if is_large(&regions) {
        Reading { terrain: Terrain::streamed(table, regions).revised(), diagnostics }
    } else {
        let terrain = Terrain::new(table).revised();
        let mut loader = Loader::new(Reading { terrain, diagnostics }, area);
        loader.add(&regions, Placement::BySlot)?;
        loader.finish(&folder)?
    };
    reading.diagnostics.extend(strays);
    Ok(reading)
}

/// Reads files that are no saved game, each on its own. There must be one at least.
pub(super) fn read_apart(
    files: &Files,
    paths: &[PathBuf],
    table: BlockTable,
    area: Area,
) -> Result<Reading, LoadError> {
    let (mut diagnostics, mut each) = (Vec::new(), Vec::new());
    for path in paths {
        let (placement, area) = match region::position_in_exact_name(path) {
            Some(_) => (Placement::BySlot, area),
            None => (Placement::ByOwnPosition, Area::EVERYWHERE),
        };
        let only = [(region::position_in_name(path).unwrap_or_default(), path.clone())].into();
        let (watched, dimension) = (WatchedFiles::new(files, None), dimension_of(files, path));
        each.push((gather(watched, only, dimension, area, &mut diagnostics), placement));
    }
    let terrain = Terrain::new(table).revised();
    let mut loader = Loader::new(Reading { terrain, diagnostics }, area);
    each.iter().try_for_each(|(regions, placement)| loader.add(regions, *placement))?;
    loader.finish(&paths[0])
}

/// The regions in some files, but for those that have no whole header.
fn gather(
    files: WatchedFiles,
    paths: BTreeMap<[i32; 2], PathBuf>,
    dimension: Dimension,
    area: Area,
    diagnostics: &mut Vec<Diagnostic>,
) -> Regions {
    let mut by_position = BTreeMap::new();
    for (position, path) in paths {
        let cause = match files.length(&path) {
            // The game leaves empty files for regions that it never wrote to.
            Some(0) => continue,
            Some(HEADER_BYTES..) => {
                by_position.insert(position, Region::new(path));
                continue;
            }
            Some(_) => "the region is cut short, within its header",
            None => "this is no file",
        };
        diagnostics.extend_from_slice(LoadError::in_file(path, cause).diagnostics());
    }
    Regions { files, by_position, dimension, area }
}

/// It reads no more headers than it takes to tell.
fn is_large(regions: &Regions) -> bool {
    let places = regions.by_position.keys().filter_map(|&it| regions.places_in(it).ok());
    places.flatten().nth(MAX_WHOLE_CHUNKS).is_some()
}

fn stray(path: &Path) -> Diagnostic {
    let message = "the file is left out: the game would not read it by this name";
    Diagnostic::warning("stray_region", message)
        .located(Location::file(path))
        .remedy("move it out of the folder, or name it `r.X.Z.mca`".to_owned())
}

//! Users' files to terrain.
//!
//! A new format is a module that reads bytes into a `Volume`, a variant of `Format` with its test in
//! `Format::of`, and an arm in `read_from`. Name it in `terrain_formats` in `kind` too.

mod chunk;
mod compression;
mod fault;
mod mcstructure;
mod nbt;
mod palette;
mod reading;
mod saved_game;
mod schematic;
#[cfg(test)]
mod tests;
mod upgrade;
mod volume;
mod vox;

use std::path::Path;

use fault::Fault;
pub use reading::Reading;
use reading::intern;
pub use saved_game::Area;
pub(crate) use saved_game::region_folder;
use underfoot_core::text::{self, TextFile};
use underfoot_core::{Files, LoadError, Location};
use underfoot_voxel::{BlockTable, Scene, Terrain};
use upgrade::join;
use volume::Volume;

/// The most that a file of one building holds, packed or unpacked, in bytes.
const MAX_BUILDING_BYTES: usize = 256 << 20;

/// How much of a file tells its format.
const HEAD_BYTES: u64 = 64 << 10;

/// Reads a file, a folder of regions or a saved game, whose blocks `table` describes.
///
/// A saved game of more than 1,024 chunks is [streamed](Terrain::streamed), so its files must stay as
/// they are while the terrain is in use.
pub fn read(path: impl AsRef<Path>, table: BlockTable) -> Result<Reading, LoadError> {
    read_area(path, table, Area::EVERYWHERE)
}

/// As [`read`], but of regions only the chunks that meet an area. Other files are read whole.
pub fn read_area(
    path: impl AsRef<Path>,
    table: BlockTable,
    area: Area,
) -> Result<Reading, LoadError> {
    read_from(&Files::disk(), path.as_ref(), table, area)
}

pub(crate) fn read_from(
    files: &Files,
    path: &Path,
    table: BlockTable,
    area: Area,
) -> Result<Reading, LoadError> {
    if files.is_folder(path) {
        return saved_game::read_folder(files, path, table, area);
    }
    match Format::of(path, &files.read_head(path, HEAD_BYTES)?) {
        Some(Format::Region) => saved_game::read_apart(files, &[path.to_owned()], table, area),
        Some(Format::Nbt) => read_building(files, path, table, read_nbt),
        Some(Format::Vox) => read_building(files, path, table, vox::read),
        Some(Format::Scene) | None => {
            Ok(Reading { terrain: read_scene(files, path, table)?, diagnostics: Vec::new() })
        }
    }
}

/// Whether a terrain is Minecraft's, and not a scene or a model that only borrows its blocks.
pub(crate) fn is_of_the_game(files: &Files, path: &Path) -> bool {
    let format = files.read_head(path, HEAD_BYTES).ok().and_then(|head| Format::of(path, &head));
    files.is_folder(path) || format.is_some_and(|it| !matches!(it, Format::Vox | Format::Scene))
}

#[derive(Clone, Copy)]
pub(crate) enum Format {
    Region,
    Nbt,
    Vox,
    Scene,
}

impl Format {
    /// Detects a format by content, or else by extension, so that a damaged file gets its own
    /// format's error.
    pub(crate) fn of(path: &Path, head: &[u8]) -> Option<Self> {
        let is_nbt = |bytes: &[u8]| bytes.starts_with(&[nbt::COMPOUND, 0]);
        if head.starts_with(vox::MAGIC) {
            Some(Self::Vox)
        } else if saved_game::is_region(head) {
            Some(Self::Region)
        } else if is_nbt(&compression::gunzip_head(head, 2)) || is_nbt(head) {
            Some(Self::Nbt)
        } else if is_scene(&text::decode(head)) {
            Some(Self::Scene)
        } else {
            match path.extension()?.to_ascii_lowercase().to_str()? {
                "mca" | "mcr" => Some(Self::Region),
                "schem" | "schematic" | "litematic" | "nbt" | "mcstructure" => Some(Self::Nbt),
                "vox" => Some(Self::Vox),
                "scene" => Some(Self::Scene),
                _ => None,
            }
        }
    }
}

/// Whether text looks like a scene. Other text maps use the same symbols, but start with a header.
fn is_scene(text: &str) -> bool {
    is_drawn(text) && text.trim_start().lines().next().is_some_and(is_drawn)
}

/// A stray character or two are let through, to be reported with their place.
fn is_drawn(text: &str) -> bool {
    let symbols = text.chars().filter(|symbol| !symbol.is_whitespace());
    symbols.clone().filter(|symbol| ".#~LF_|Hc?".contains(*symbol)).count() * 4
        > symbols.count() * 3
}

fn read_scene(files: &Files, path: &Path, table: BlockTable) -> Result<Terrain, LoadError> {
    let file = match TextFile::read_from(files, path) {
        Err(error) if is_scene(&text::decode(&files.read_head(path, HEAD_BYTES)?)) => {
            return Err(error);
        }
        read => read.ok().filter(|file| !file.text().contains('\0')),
    };
    let cause = "this is no region, schematic, litematic, structure, .vox file or scene in UTF-8";
    let file = file.ok_or_else(|| LoadError::in_file(path, cause))?;
    Scene::new(file.text()).named(path.display().to_string()).build(table)
}

fn read_nbt(bytes: &[u8]) -> Result<Volume, Fault> {
    let is_packed = bytes.starts_with(compression::GZIP_MAGIC);
    let unpacked = is_packed.then(|| compression::gunzip(bytes, MAX_BUILDING_BYTES)).transpose()?;
    let bytes = unpacked.as_deref().unwrap_or(bytes);
    let mut volume = match nbt::little_endian_root(bytes) {
        Some(root) => mcstructure::read(root?)?,
        None => schematic::read(nbt::root(bytes)?)?,
    };
    if volume.is_upgraded {
        join::complete(&mut volume, |_| None)?;
    }
    Ok(volume)
}

fn read_building(
    files: &Files,
    path: &Path,
    table: BlockTable,
    parse: fn(&[u8]) -> Result<Volume, Fault>,
) -> Result<Reading, LoadError> {
    let in_file = |fault| LoadError::in_file(path, fault);
    let volume = parse(&files.read_bytes(path, MAX_BUILDING_BYTES as u64)?).map_err(in_file)?;
    let terrain = build(&volume, table).map_err(in_file)?;
    let diagnostics =
        volume.warning.into_iter().map(|it| it.located(Location::file(path))).collect();
    Ok(Reading {
        terrain: if volume.is_upgraded { terrain.revised() } else { terrain },
        diagnostics,
    })
}

fn build(volume: &Volume, table: BlockTable) -> Result<Terrain, Fault> {
    let mut terrain = Terrain::new(table);
    let ids = intern(&mut terrain, &volume.states)?;
    let loaded = terrain.load_box(volume.size.map(|side| side as u32), |cell| {
        let offset = volume.offset([cell.x, cell.y, cell.z].map(|along| along as usize));
        ids[usize::from(volume.cells[offset])]
    });
    loaded.map(|()| terrain).map_err(|error| error.to_string().into())
}

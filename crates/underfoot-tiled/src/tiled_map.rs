//! A map with its manifest, ready to become a world.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use underfoot_core::kind::{Entry, Source};
use underfoot_core::manifest::{Manifest, parse_toml};
use underfoot_core::{Diagnostic, Files, LoadError, Location};

use crate::annotate::named_points;
use crate::model::Map;
use crate::paint::Painting;
use crate::paint::marks::{self, Marks};
use crate::read::read;

/// A Tiled map, read with its tilesets and templates, and with its manifest if it has one.
///
/// A cell is the column and the row that the editor shows.
#[derive(Debug)]
pub struct TiledMap {
    pub(crate) map: Arc<Map>,
    pub(crate) painting: Painting,
    /// The names of the manifest's terrains, in order.
    pub(crate) terrains: Vec<String>,
    /// Without its marks.
    pub(crate) manifest: Option<Manifest>,
    pub(crate) places: BTreeMap<String, [i32; 2]>,
}

impl TiledMap {
    /// Reads a map, a `world.toml` whose `map` is one, or the folder of such a manifest.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::open_among(&Files::disk(), path)
    }

    /// As [`open`](Self::open), among files that may be in memory.
    pub fn open_among(files: &Files, path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let source = Source::locate(files, path.as_ref())?;
        let map = map_path(&source).ok_or_else(|| {
            LoadError::in_file(path, "this is neither a Tiled map nor a manifest that names one")
        })?;
        Self::read(&source, &map)
    }

    pub(crate) fn read(source: &Source, path: &Path) -> Result<Self, LoadError> {
        let map = read(&source.files, path)?;
        let manifest = if let Entry::Manifest(manifest) = &source.entry { Some(manifest) } else { None };
        let marks = manifest.map(|it| Marks::read(it, &map)).transpose()?.unwrap_or_default();
        let mut places = BTreeMap::new();
        named_points(&map).for_each(|(name, at)| _ = places.entry(name.to_owned()).or_insert(at));
        Ok(Self {
            painting: Painting::new(&map, &marks)?,
            map: Arc::new(map),
            terrains: marks.names,
            manifest: manifest.map(|manifest| manifest.clone().without_marks(marks::KEYS)),
            places,
        })
    }

    /// The cell of the first point object with this name.
    pub fn place(&self, name: &str) -> Option<[i32; 2]> {
        self.places.get(name).copied()
    }

    /// The global ids of a cell's tiles without their flips, from the bottom layer up.
    pub fn tiles(&self, cell: [i32; 2]) -> Vec<u32> {
        self.map.tiles_at(cell)
    }

    /// A fault in the map as a whole.
    pub(crate) fn fault(&self, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error("tiled", message.to_string()).located(Location::file(&self.map.path))
    }
}

/// The file that a source is, or that its manifest's `map` names.
pub(crate) fn map_path(source: &Source) -> Option<PathBuf> {
    #[derive(Deserialize)]
    struct Keys {
        map: PathBuf,
    }
    match &source.entry {
        Entry::File { path, .. } => Some(path.clone()),
        Entry::Manifest(manifest) => Some(manifest.resolve(parse_toml::<Keys>(manifest.file()).ok()?.map)),
        Entry::Demo(_) | Entry::Folder(_) => None,
    }
}

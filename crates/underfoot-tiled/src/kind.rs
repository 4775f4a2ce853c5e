//! How Tiled maps plug into the engine and the command. Outside the stable API.

use std::path::Path;

use underfoot_core::kind::{Demo, Entry, Flag, Kind, Options, Query, Source};
use underfoot_core::{Clock, Diagnostic, Files, Host, LoadError};

use crate::geometry::Cells;
use crate::init::{self, Dialect};
use crate::read::{read, recognise};
use crate::tiled_map::{TiledMap, map_path};
use crate::worlds;

/// How much of a file is read to tell whether it is a map.
const HEAD_BYTES: u64 = 64 << 10;

/// The kind that opens a source, if that is a Tiled map or a manifest that names one.
pub fn kind_of(source: &Source) -> Option<&'static dyn Kind> {
    let path = map_path(source).filter(|path| source.files.is_file(path))?;
    let cells = recognise(&source.files, &path, &source.files.read_head(&path, HEAD_BYTES).ok()?)?;
    let is_meant = |kind: &&TiledKind| match &source.entry {
        // A manifest of the wrong kind is told so when it is opened.
        Entry::Manifest(manifest) => manifest.kind() == kind.name(),
        _ => cells == kind.cells,
    };
    worlds::ALL.iter().find(is_meant).map(|kind| kind as _)
}

/// The text of a first manifest for a map. `folder` is where it will be, and must exist.
pub fn manifest_for(files: &Files, map: &Path, folder: &Path) -> Result<String, LoadError> {
    let read = read(files, map)?;
    let kind = worlds::ALL.iter().find(|kind| kind.cells == read.geometry.cells());
    let kind = kind.ok_or_else(|| LoadError::in_file(map, "this build has no world for such a map"))?;
    let canonical = |path| files.canonicalise(path).map_err(|error| LoadError::in_file(path, error));
    // A link to a map finds its tilesets from where the link is, so only folders are resolved.
    let beside = map.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let whole = canonical(beside)?.join(map.file_name().unwrap_or_default());
    let path = pathdiff::diff_paths(&whole, canonical(folder)?).unwrap_or(whole);
    init::manifest(&read, &path, kind.name(), &kind.dialect)
}

/// A kind of world, opened from a Tiled map.
pub(crate) struct TiledKind {
    pub(crate) world: &'static dyn Kind,
    pub(crate) cells: Cells,
    pub(crate) host: fn(&TiledMap) -> Result<Box<dyn Host>, LoadError>,
    pub(crate) dialect: Dialect,
}

impl Kind for TiledKind {
    fn name(&self) -> &'static str {
        self.world.name()
    }

    fn recognises(&self, source: &Source) -> bool {
        kind_of(source).is_some_and(|kind| kind.name() == self.name())
    }

    fn formats(&self) -> Vec<&'static str> {
        vec!["a Tiled map"]
    }

    fn open(&self, source: &Source, _: &Options) -> Result<Box<dyn Host>, LoadError> {
        let path = map_path(source).ok_or_else(|| Diagnostic::error("tiled", "no map is named"))?;
        (self.host)(&TiledMap::read(source, &path)?)
    }

    fn template(&self) -> Vec<(&'static str, Vec<u8>)> {
        self.world.template()
    }

    fn demo(&self, clock: Clock<'_>) -> Result<Demo, LoadError> {
        self.world.demo(clock)
    }

    fn flags(&self) -> &'static [Flag] {
        self.world.flags()
    }

    fn complete_query(&self, query: &mut Query, options: &Options) -> Result<(), LoadError> {
        self.world.complete_query(query, options)
    }
}

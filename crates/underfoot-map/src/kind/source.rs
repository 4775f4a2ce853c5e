//! Opens the file, folder or manifest that the user named, as a map or a grid.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;
use underfoot_core::kind::{Entry, Options, Source};
use underfoot_core::manifest::Manifest;
use underfoot_core::sim::StateHash;
use underfoot_core::text::TextFile;
use underfoot_core::{Files, LoadError};
use underfoot_grid::{Grid, moving_ai};

use super::{demo, flags};
use crate::formats::iron::footprints::FootprintOverrides;
use crate::iron::{Edition, MapFile, Settings, SurfaceMode};
use crate::model::rules::Rules;
use crate::world::MapWorld;

/// The map of a manifest that names none.
const EMPTY: &str = r#"{"grid": {"width": 64, "height": 64}}"#;

pub(super) enum Opened {
    Map(Box<MapFile>),
    Grid(Box<Grid>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    map: Option<PathBuf>,
    #[serde(default)]
    edition: Edition,
    #[serde(default)]
    surface: SurfaceMode,
    surface_dump: Option<PathBuf>,
    rules: Option<Spanned<Rules>>,
    #[serde(default)]
    footprints: FootprintOverrides,
}

impl MapWorld {
    /// Opens a `world.toml`, the folder that it is in, or a map of Standard of Iron. A [`MapFile`]
    /// takes settings, and writes a repair back.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let path = path.as_ref();
        match open(&Source::locate(&Files::disk(), path)?, &Options::default())? {
            Opened::Map(file) => Ok(file.into_map()),
            Opened::Grid(_) => {
                Err(LoadError::in_file(path, "this is a grid, which `moving_ai::read_map` reads"))
            }
        }
    }
}

pub(super) fn open(source: &Source, options: &Options) -> Result<Opened, LoadError> {
    let mut settings = Settings::default();
    let file = match &source.entry {
        Entry::Demo(_) => demo::file(),
        Entry::Manifest(manifest) => from_manifest(manifest, &mut settings)?,
        Entry::File { path, .. } | Entry::Folder(path) => TextFile::read_from(&source.files, path)?,
    };
    flags::apply(&source.files, options, &mut settings)?;
    Ok(if moving_ai::is_map(file.text()) {
        Opened::Grid(Box::new(moving_ai::map_of(&file)?))
    } else {
        Opened::Map(Box::new(MapFile::read(&source.files, file, &settings)?))
    })
}

/// A digest of the map's file and of its manifest, as they are now.
pub(super) fn digest(files: &Files, world: &Path) -> Result<String, LoadError> {
    let texts = match Source::locate(files, world)?.entry {
        Entry::Manifest(manifest) => {
            let map = from_manifest(&manifest, &mut Settings::default())?;
            [manifest.file().text(), map.text()].concat()
        }
        _ => TextFile::read_from(files, world)?.text().to_owned(),
    };
    Ok(StateHash::of(texts.as_str()).to_string())
}

/// Takes in a manifest's settings, and gives the map that it names.
fn from_manifest(manifest: &Manifest, settings: &mut Settings) -> Result<TextFile, LoadError> {
    let (keys, file): (Keys, _) = (manifest.parse()?, manifest.file());
    if let Some(rules) = keys.rules {
        let valid = rules.get_ref().validate();
        valid.map_err(|error| file.error("setting", rules.span(), error.to_string()))?;
        settings.rules = rules.into_inner();
    }
    settings.footprints.apply(file, keys.footprints)?;
    (settings.edition, settings.surface) = (keys.edition, keys.surface);
    settings.dump = keys.surface_dump.map(|path| manifest.resolve(path));
    match keys.map {
        Some(path) => TextFile::read_from(manifest.files(), &manifest.resolve(path)),
        None => Ok(TextFile::new(file.path(), EMPTY)),
    }
}

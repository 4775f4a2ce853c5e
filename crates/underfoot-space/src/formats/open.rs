//! Opens a path with the reader for its format.

use std::path::Path;

use underfoot_core::kind::{Entry, Source};
use underfoot_core::{Files, LoadError};

use super::manifest::from_manifest;
use crate::perimeter::Rules;
use crate::settings::Settings;
use crate::world::SpaceWorld;

impl SpaceWorld {
    /// Opens whatever [`Settings::open`] reads.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::new(Settings::open(path)?)
    }
}

impl Settings {
    /// Reads a `world.toml`, an option file of Galactic Empire, or a folder that holds either.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::from_source(&Source::locate(&Files::disk(), path.as_ref())?)
    }

    pub(crate) fn from_source(source: &Source) -> Result<Self, LoadError> {
        match &source.entry {
            Entry::Demo(_) => Ok(crate::demo::settings(Rules::Next)),
            Entry::Manifest(manifest) => from_manifest(manifest),
            #[cfg(feature = "galactic-empire")]
            Entry::File { path, .. } => super::option_file::read(&source.files, path),
            #[cfg(feature = "galactic-empire")]
            Entry::Folder(folder) => super::option_file::read(
                &source.files,
                &super::option_file::path_in(&source.files, folder),
            ),
            #[cfg(not(feature = "galactic-empire"))]
            Entry::File { path, .. } | Entry::Folder(path) => {
                Err(LoadError::in_file(path, "this is no world.toml, nor does it hold one"))
            }
        }
    }
}

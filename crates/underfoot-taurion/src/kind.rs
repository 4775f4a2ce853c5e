//! What Taurion adds to the files that a hex world opens.

use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;
use underfoot_core::manifest::Manifest;
use underfoot_core::{Files, Host, Hosted, LoadError};
use underfoot_hex::Map;
use underfoot_hex::kind::Game;

use crate::formats::obstacle_data;
use crate::world::TaurionWorld;

/// Taurion's map format, and its rules for a manifest that has a `taurion_config`.
#[derive(Debug)]
pub struct Taurion;

#[derive(Deserialize)]
struct Keys {
    taurion_config: Option<IgnoredAny>,
}

impl Game for Taurion {
    fn map_format(&self) -> &'static str {
        "Taurion's obstacledata.dat, plain or .xz"
    }

    fn is_map(&self, files: &Files, path: &Path, head: &[u8]) -> bool {
        obstacle_data::is_obstacle_data(head, files.length(path).unwrap_or(0))
    }

    fn read_map(&self, files: &Files, path: &Path) -> Result<Map, LoadError> {
        obstacle_data::read(files, path)
    }

    fn open(&self, manifest: &Manifest) -> Result<Option<Box<dyn Host>>, LoadError> {
        let config = manifest.parse::<Keys>()?.taurion_config;
        config
            .map(|_| TaurionWorld::from_manifest(manifest, &Self).map(Hosted::running))
            .transpose()
    }
}

impl TaurionWorld {
    /// Opens a `world.toml` that has a `taurion_config`, or the folder that it is in.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::from_manifest(&Manifest::read(&Files::disk(), path.as_ref())?, &Taurion)
    }
}

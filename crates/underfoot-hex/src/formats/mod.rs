//! Users' files. Outside the stable API, but for [`HexWorld::open`] and [`Map::read_png`].

mod manifest;
mod png;

use std::path::Path;

pub(crate) use manifest::rules_in;
pub use manifest::{map_of, world_of};
pub(crate) use png::{encode_png, is_png, read_png};
use underfoot_core::manifest::Manifest;
use underfoot_core::{Files, LoadError};

use crate::{HexWorld, Map};

impl HexWorld {
    /// Opens a `world.toml` that has rules of its own, or the folder that it is in.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let manifest = Manifest::read(&Files::disk(), path.as_ref())?;
        world_of(&manifest, |path, rules| Map::read_png(path, rules))
    }
}

//! Users' files. Outside the stable API, but for [`HexWorld::open`] and [`Map::read_png`].

mod manifest;
mod png;

use std::path::Path;

pub use manifest::{MapReader, map_of, world_of};
pub(crate) use png::encode_png;
pub use png::is_png;
use underfoot_core::LoadError;
use underfoot_core::manifest::Manifest;

use crate::{HexWorld, Map};

impl HexWorld {
    /// Opens a `world.toml` that has rules of its own, or the folder that it is in.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        world_of(&Manifest::read(path.as_ref())?, |path, rules| Map::read_png(path, rules))
    }
}

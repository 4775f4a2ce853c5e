//! How hex worlds plug into the command, with Taurion's formats beside their own.

use serde::Deserialize;
use serde::de::IgnoredAny;
use underfoot_core::kind::{Demo, Kind, Options, Source};
use underfoot_core::{Host, Hosted, LoadError};
use underfoot_hex::KIND as PLAIN;

use crate::obstacle_data::is_obstacle_data;
use crate::world::{TaurionWorld, read_map};

/// The `hex` kind of world.
pub static KIND: &dyn Kind = &TaurionKind;

struct TaurionKind;

#[derive(Deserialize)]
struct Whose {
    taurion_config: Option<IgnoredAny>,
}

impl Kind for TaurionKind {
    fn name(&self) -> &'static str {
        PLAIN.name()
    }

    fn recognises(&self, source: &Source) -> bool {
        PLAIN.recognises(source)
            || matches!(source, Source::File { path, head } if is_obstacle_data(path, head))
    }

    fn formats(&self) -> &'static [&'static str] {
        &["a PNG map", "Taurion's obstacledata.dat, plain or .xz"]
    }

    fn open(&self, source: &Source, _: &Options) -> Result<Box<dyn Host>, LoadError> {
        match source {
            Source::Manifest(manifest) if manifest.parse::<Whose>()?.taurion_config.is_some() => {
                TaurionWorld::from_manifest(manifest).map(Hosted::running)
            }
            _ => underfoot_hex::open_with(source, read_map),
        }
    }

    fn template(&self) -> Vec<(&'static str, Vec<u8>)> {
        PLAIN.template()
    }

    fn demo(&self) -> Result<Demo, LoadError> {
        PLAIN.demo()
    }
}

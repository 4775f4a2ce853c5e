//! How a hex world plugs into the command.

use underfoot_core::kind::{Demo, Kind, Options, Source};
use underfoot_core::{Host, Hosted, LoadError, World, manifest};

use crate::formats::{self, MapReader};
use crate::{HexWorld, Map, Rules, demo};

/// The `hex` kind of world, with PNG maps and rules of its own.
pub static KIND: &dyn Kind = &HexKind;

struct HexKind;

/// Opens a world whose map may be in other formats too.
pub fn open_with(source: &Source, read_map: MapReader) -> Result<Box<dyn Host>, LoadError> {
    Ok(Hosted::running(match source {
        Source::Demo(_) => demo::world()?,
        Source::Manifest(manifest) => formats::world_of(manifest, read_map)?,
        Source::File { path, .. } | Source::Folder(path) => {
            let rules = Rules::default();
            HexWorld::new(&read_map(path, &rules)?, rules)?
        }
    }))
}

impl Kind for HexKind {
    fn name(&self) -> &'static str {
        HexWorld::KIND
    }

    fn recognises(&self, source: &Source) -> bool {
        matches!(source, Source::File { head, .. } if formats::is_png(head))
    }

    fn formats(&self) -> &'static [&'static str] {
        &["a PNG map"]
    }

    fn open(&self, source: &Source, _: &Options) -> Result<Box<dyn Host>, LoadError> {
        open_with(source, |path, rules| Map::read_png(path, rules))
    }

    fn template(&self) -> Vec<(&'static str, Vec<u8>)> {
        vec![
            (manifest::FILE_NAME, include_bytes!("demo/template.toml").to_vec()),
            ("map.png", demo::template_map()),
        ]
    }

    fn demo(&self) -> Result<Demo, LoadError> {
        demo::run()
    }
}

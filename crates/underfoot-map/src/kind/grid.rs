//! The `map` kind of world for bare grids, which needs no cargo feature.

use std::path::PathBuf;

use serde::Deserialize;
use underfoot_core::kind::{Demo, Entry, Kind, Options, Queries, Source};
use underfoot_core::manifest::{self, Manifest};
use underfoot_core::text::{self, TextFile};
use underfoot_core::{Clock, Diagnostic, Host, Hosted, LoadError, TerrainArray, World};
use underfoot_grid::{Grid, moving_ai, scenarios};

use crate::api::arrays;
use crate::grid_world::GridWorld;

const TEMPLATE_MANIFEST: &str = "kind = \"map\"\n\n# A Moving AI .map file.\nmap = \"yard.map\"\n";
const TEMPLATE_MAP: &str = "type octile\nheight 3\nwidth 5\nmap\n..@..\n..@..\n.....\n";

pub(super) struct GridKind;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    map: PathBuf,
}

impl Kind for GridKind {
    fn name(&self) -> &'static str {
        Grid::KIND
    }

    fn recognises(&self, source: &Source) -> bool {
        matches!(&source.entry, Entry::File { head, .. } if moving_ai::is_map(&text::decode(head)))
    }

    fn formats(&self) -> Vec<&'static str> {
        vec!["a Moving AI .map"]
    }

    fn open(&self, source: &Source, _: &Options) -> Result<Box<dyn Host>, LoadError> {
        let path = match &source.entry {
            Entry::Demo(_) => return Err(no_demo()),
            Entry::Manifest(manifest) => manifest.resolve(manifest.parse::<Keys>()?.map),
            Entry::File { path, .. } | Entry::Folder(path) => path.clone(),
        };
        moving_ai::map_of(&TextFile::read_from(&source.files, &path)?)
            .map(GridWorld::new)
            .map(Hosted::boxed)
    }

    fn open_array(
        &self,
        _: &Manifest,
        _: &Options,
        terrain: &TerrainArray<'_>,
    ) -> Result<Box<dyn Host>, LoadError> {
        arrays::grid_of(terrain).map(GridWorld::new).map(Hosted::boxed)
    }

    fn template(&self) -> Vec<(&'static str, Vec<u8>)> {
        vec![(manifest::FILE_NAME, TEMPLATE_MANIFEST.into()), ("yard.map", TEMPLATE_MAP.into())]
    }

    fn demo(&self, _: Clock<'_>) -> Result<Demo, LoadError> {
        Err(no_demo())
    }

    fn read_queries<'a>(
        &self,
        file: &'a TextFile,
        source: &Source,
        world: &dyn Host,
    ) -> Option<Result<Queries<'a>, LoadError>> {
        moving_ai::is_scenarios(file.text()).then(|| scenarios::read(file, source, world))
    }
}

fn no_demo() -> LoadError {
    Diagnostic::error("kind", "the built-in map needs the feature `standard-of-iron`").into()
}

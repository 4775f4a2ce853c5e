//! How a grid world plugs into the engine. Outside the stable API.

use std::path::Path;

use underfoot_core::kind::{Demo, Editor, Entry, Flag, Kind, Options, Queries, Query, Source};
use underfoot_core::manifest::{self, Manifest};
use underfoot_core::text::{self, TextFile};
use underfoot_core::{Clock, Files, Host, Hosted, LoadError, TerrainArray, World};

use crate::demo;
use crate::formats::manifest::{Cells, world_of};
use crate::formats::{self, moving_ai, scenarios};
use crate::map::Map;
use crate::rules::Rules;
use crate::world::GridWorld;

/// The `grid` kind of world.
#[derive(Debug)]
pub struct GridKind {
    /// An editor whose files it opens too.
    pub editor: Option<&'static dyn Editor<Map, Rules>>,
}

impl GridKind {
    /// The world that a source names.
    pub fn world(&self, source: &Source) -> Result<GridWorld, LoadError> {
        match &source.entry {
            Entry::Demo(_) => demo::world(),
            Entry::Manifest(manifest) => {
                let read = |path: &Path, rules: &mut Rules| {
                    self.read_map(manifest.files(), path, Some(manifest), rules)
                };
                world_of(&self.unmarked(manifest), &Cells::Named(&read))
            }
            Entry::File { path, .. } | Entry::Folder(path) => {
                let mut rules = Rules::default();
                GridWorld::new(self.read_map(&source.files, path, None, &mut rules)?, rules)
            }
        }
    }

    fn unmarked(&self, manifest: &Manifest) -> Manifest {
        manifest.clone().without_marks(self.editor.map_or(&[], Editor::marks))
    }

    fn read_map(
        &self,
        files: &Files,
        path: &Path,
        manifest: Option<&Manifest>,
        rules: &mut Rules,
    ) -> Result<Map, LoadError> {
        match self.editor {
            Some(editor) if editor.kind_of(files, path).is_some() => {
                editor.read_map(files, path, manifest, rules)
            }
            _ => formats::read_map(files, path, rules),
        }
    }
}

impl Kind for GridKind {
    fn name(&self) -> &'static str {
        GridWorld::KIND
    }

    fn recognises(&self, source: &Source) -> bool {
        let Entry::File { path, head } = &source.entry else { return false };
        moving_ai::is_map(&text::decode(head))
            || self.editor.and_then(|it| it.kind_of(&source.files, path)) == Some(self.name())
    }

    fn formats(&self) -> Vec<&'static str> {
        ["a Moving AI .map"].into_iter().chain(self.editor.map(Editor::map_format)).collect()
    }

    fn open(&self, source: &Source, _: &Options) -> Result<Box<dyn Host>, LoadError> {
        self.world(source).map(Hosted::running)
    }

    fn open_array(
        &self,
        manifest: &Manifest,
        _: &Options,
        array: &TerrainArray<'_>,
    ) -> Result<Box<dyn Host>, LoadError> {
        let make = |rules: &Rules| crate::arrays::map_of(array, rules);
        world_of(&self.unmarked(manifest), &Cells::Given(&make)).map(Hosted::running)
    }

    fn template(&self) -> Vec<(&'static str, Vec<u8>)> {
        vec![(manifest::FILE_NAME, include_bytes!("demo/template.toml").to_vec())]
    }

    fn demo(&self, clock: Clock<'_>) -> Result<Demo, LoadError> {
        demo::run(clock)
    }

    fn flags(&self) -> &'static [Flag] {
        const HELP: &str = "Find a route of straight legs at any angle";
        &[Flag { name: "any-angle", value: None, help: HELP, commands: &["route"] }]
    }

    fn complete_query(&self, query: &mut Query, options: &Options) -> Result<(), LoadError> {
        if options.has("any-angle") {
            query.entry("any_angle").or_insert(true.into());
        }
        Ok(())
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

impl GridWorld {
    /// Opens a `world.toml`, the folder that it is in, or a Moving AI map.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        GridKind { editor: None }.world(&Source::locate(&Files::disk(), path.as_ref())?)
    }
}

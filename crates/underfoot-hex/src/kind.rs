//! How a hex world plugs into the engine. Outside the stable API.

use std::fmt::Debug;
use std::path::Path;

use underfoot_core::kind::{Demo, Editor, Entry, Kind, Options, Source};
use underfoot_core::manifest::{self, Manifest};
use underfoot_core::{Clock, Diagnostic, Files, Host, Hosted, LoadError, TerrainArray, World};

use crate::check::layout_note;
use crate::map::Map;
use crate::rules::Rules;
use crate::world::HexWorld;
use crate::{demo, formats};

/// What a game that is built on the hex world adds to the files that it opens.
pub trait Game: Debug + Sync {
    /// Its format of map, in words.
    fn map_format(&self) -> &'static str;

    /// Whether a file that starts with `head` is such a map.
    fn is_map(&self, files: &Files, path: &Path, head: &[u8]) -> bool;

    /// Reads a map that is no PNG.
    fn read_map(&self, files: &Files, path: &Path) -> Result<Map, LoadError>;

    /// Opens a manifest under the game's own rules, if it asks for them.
    fn open(&self, manifest: &Manifest) -> Result<Option<Box<dyn Host>>, LoadError>;
}

/// The `hex` kind of world, with PNG maps and rules of its own.
#[derive(Debug)]
pub struct HexKind {
    /// A game whose files it opens too.
    pub game: Option<&'static dyn Game>,
    /// An editor whose files it opens too.
    pub editor: Option<&'static dyn Editor<Map, Rules>>,
}

impl HexKind {
    /// Reads a map in whichever format its content shows.
    pub fn read_map(&self, files: &Files, path: &Path, rules: &Rules) -> Result<Map, LoadError> {
        match self.game {
            Some(game) if !formats::is_png(&files.read_head(path, 8)?) => {
                game.read_map(files, path)
            }
            _ => formats::read_png(files, path, rules),
        }
    }

    /// The world that a source names, under rules of its own.
    pub fn world(&self, source: &Source) -> Result<HexWorld, LoadError> {
        let files = &source.files;
        let read_map = |path: &Path, manifest, rules: &mut Rules| match self.editor {
            Some(editor) if editor.kind_of(files, path).is_some() => {
                editor.read_map(files, path, manifest, rules)
            }
            _ => self.read_map(files, path, rules),
        };
        match &source.entry {
            Entry::Demo(_) => demo::world(),
            Entry::Manifest(manifest) => {
                formats::world_with(&self.unmarked(manifest), |path, rules| {
                    read_map(path, Some(manifest), rules)
                })
            }
            Entry::File { path, .. } | Entry::Folder(path) => {
                let mut rules = Rules::default();
                HexWorld::new(&read_map(path, None, &mut rules)?, rules)
            }
        }
    }

    /// Opens a manifest under the game's own rules, if it asks for them.
    fn open_for_game(&self, source: &Source) -> Result<Option<Box<dyn Host>>, LoadError> {
        match (self.game, &source.entry) {
            (Some(game), Entry::Manifest(manifest)) => game.open(manifest),
            _ => Ok(None),
        }
    }

    fn unmarked(&self, manifest: &Manifest) -> Manifest {
        manifest.clone().without_marks(self.editor.map_or(&[], Editor::marks))
    }
}

impl Kind for HexKind {
    fn name(&self) -> &'static str {
        HexWorld::KIND
    }

    fn recognises(&self, source: &Source) -> bool {
        let Entry::File { path, head } = &source.entry else { return false };
        let by_editor = || self.editor.and_then(|it| it.kind_of(&source.files, path));
        formats::is_png(head)
            || by_editor() == Some(self.name())
            || self.game.is_some_and(|it| it.is_map(&source.files, path, head))
    }

    fn formats(&self) -> Vec<&'static str> {
        ["a PNG map"]
            .into_iter()
            .chain(self.editor.map(Editor::map_format))
            .chain(self.game.map(Game::map_format))
            .collect()
    }

    fn open(&self, source: &Source, _: &Options) -> Result<Box<dyn Host>, LoadError> {
        self.open_for_game(source)?.map_or_else(|| self.world(source).map(Hosted::running), Ok)
    }

    fn check(&self, source: &Source, _: &Options) -> Result<Vec<Diagnostic>, LoadError> {
        if let Some(host) = self.open_for_game(source)? {
            return Ok(host.check());
        }
        let world = self.world(source)?;
        Ok(world.check().into_iter().chain([layout_note(&world)]).collect())
    }

    fn open_array(
        &self,
        manifest: &Manifest,
        _: &Options,
        terrain: &TerrainArray<'_>,
    ) -> Result<Box<dyn Host>, LoadError> {
        let rules = formats::rules_in(&self.unmarked(manifest))?;
        HexWorld::new(&formats::map_of_array(terrain, &rules)?, rules).map(Hosted::running)
    }

    fn template(&self) -> Vec<(&'static str, Vec<u8>)> {
        vec![
            (manifest::FILE_NAME, include_bytes!("demo/template.toml").to_vec()),
            ("map.png", demo::template_map()),
        ]
    }

    fn demo(&self, clock: Clock<'_>) -> Result<Demo, LoadError> {
        demo::run(clock)
    }
}

//! How a voxel world plugs into the engine. Outside the stable API.

mod game;
mod parts;

use underfoot_core::kind::{Demo, Entry, Flag, Kind, Options, Query, Reload, Source};
use underfoot_core::manifest::Manifest;
use underfoot_core::{Clock, Diagnostic, Files, Host, Hosted, LoadError, TerrainArray, World};

use crate::formats::profiles::mods::Mod;
use crate::world::VoxelWorld;
pub use game::Game;
use parts::{Parts, is_ron};

const FLAGS: &[Flag] = &[
    Flag {
        name: "mods",
        value: Some("DIR"),
        help: "Add a mod, or a folder of mods; may be repeated",
        commands: &[],
    },
    Flag {
        name: "blocks",
        value: Some("FILE"),
        help: "Add a file that describes blocks; may be repeated",
        commands: &[],
    },
    Flag {
        name: "area",
        value: Some("X,Z,X,Z"),
        help: "Of a saved game, load only the chunks between these two corners",
        commands: &[],
    },
    Flag {
        name: "chunk-memory",
        value: Some("MIB"),
        help: "Of a large saved game, keep this many MiB of chunks in memory; 256 by default",
        commands: &[],
    },
    Flag {
        name: "height",
        value: Some("Y"),
        help: "In the picture, cut away everything above this layer",
        commands: &["draw", "route"],
    },
    Flag {
        name: "unlimited",
        value: None,
        help: "Search past the profile's follow_range and max_nodes",
        commands: &["route"],
    },
];

/// The `voxel` kind of world: manifests, mods, blocks files and profiles.
#[derive(Debug)]
pub struct VoxelKind {
    /// The game whose blocks and terrain files it has.
    pub game: &'static dyn Game,
}

impl VoxelKind {
    /// Opens a world as its own type.
    pub fn world(&self, source: &Source) -> Result<VoxelWorld, LoadError> {
        Parts::of(self.game, source)?.assemble()
    }

    fn parts(&self, source: &Source, options: &Options) -> Result<Parts, LoadError> {
        Parts::of(self.game, source)?.with_options(options)
    }
}

impl Kind for VoxelKind {
    fn name(&self) -> &'static str {
        VoxelWorld::KIND
    }

    fn recognises(&self, source: &Source) -> bool {
        match &source.entry {
            Entry::File { path, head } => self.game.is_terrain(path, head) || is_ron(path),
            Entry::Folder(_) => Parts::of(self.game, source).is_ok_and(|parts| !parts.is_empty()),
            Entry::Demo(_) | Entry::Manifest(_) => false,
        }
    }

    fn formats(&self) -> Vec<&'static str> {
        [self.game.terrain_formats(), &["a mod or its .ron"]].concat()
    }

    fn open(&self, source: &Source, options: &Options) -> Result<Box<dyn Host>, LoadError> {
        Ok(self.open_salvaging(source, options)?.0)
    }

    fn open_salvaging(
        &self,
        source: &Source,
        options: &Options,
    ) -> Result<(Box<dyn Host>, Vec<Diagnostic>), LoadError> {
        options.parse::<i32>("height")?;
        let mut world = self.parts(source, options)?.assemble()?;
        if matches!(source.entry, Entry::Demo(_)) {
            self.game.populate_demo(&mut world)?;
        }
        let left_out = world.findings().iter().filter(|it| it.is_error()).cloned().collect();
        Ok((Hosted::running(world), left_out))
    }

    fn open_array(
        &self,
        manifest: &Manifest,
        options: &Options,
        terrain: &TerrainArray<'_>,
    ) -> Result<Box<dyn Host>, LoadError> {
        let source =
            Source { files: manifest.files().clone(), entry: Entry::Manifest(manifest.clone()) };
        self.parts(&source, options)?.assemble_on(terrain).map(Hosted::running)
    }

    fn check(&self, source: &Source, options: &Options) -> Result<Vec<Diagnostic>, LoadError> {
        Ok(self.parts(source, options)?.read()?.0.check())
    }

    fn reload(&self, source: &Source, options: &Options) -> Option<Reload> {
        let parts = self.parts(source, options).ok()?;
        let is_watched = parts.has_mod_folders();
        let read = Box::new(move || {
            let mods: Result<Vec<_>, _> = parts.read_mods()?.iter().map(Mod::to_params).collect();
            Ok(serde_json::json!({"mods": mods?}))
        });
        is_watched.then_some(Reload { method: "loadprofiles", read })
    }

    fn template(&self) -> Vec<(&'static str, Vec<u8>)> {
        self.game.template().iter().map(|&(name, text)| (name, text.into())).collect()
    }

    fn demo(&self, clock: Clock<'_>) -> Result<Demo, LoadError> {
        let source = Source { files: Files::disk(), entry: Entry::Demo(self.name().to_owned()) };
        self.game.run_demo(self.world(&source)?, clock)
    }

    fn flags(&self) -> &'static [Flag] {
        FLAGS
    }

    fn complete_query(&self, query: &mut Query, options: &Options) -> Result<(), LoadError> {
        query.entry("explain").or_insert(true.into());
        query.entry("unlimited").or_insert(options.has("unlimited").into());
        Ok(())
    }
}

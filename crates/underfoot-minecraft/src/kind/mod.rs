//! How the command knows, opens and shows off voxel worlds.

mod demo;
mod parts;

use std::path::Path;

use underfoot_core::kind::{Demo, Flag, Kind, Options, Query, Reload, Source};
use underfoot_core::{Diagnostic, Host, Hosted, LoadError, World};
use underfoot_voxel::{Class, Mod, VoxelWorld};

use crate::formats::Format;
use parts::Parts;

/// The files of the world that `init` writes, which is the demo's too.
macro_rules! template {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../data/template/", $name)))),*]
    };
}
const TEMPLATE: &[(&str, &str)] = template![
    "world.toml",
    "meadow.scene",
    "meadow/data/archetypes/wild_boar.ron",
    "meadow/data/locomotion/boar.ron",
    "meadow/data/locomotion/owl.ron",
    "meadow/data/locomotion/ranger.ron",
    "meadow/data/locomotion/sheep.ron",
    "meadow/data/locomotion/trout.ron"
];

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

/// The `voxel` kind of world, with Minecraft's blocks and files.
pub static KIND: &dyn Kind = &VoxelKind;

/// Opens a `world.toml`, the folder that it is in, a mod, or any file that [`read`](crate::read)
/// takes. A damaged chunk is left out, and [`World::check`] reports it.
pub fn open(path: impl AsRef<Path>) -> Result<VoxelWorld, LoadError> {
    Parts::of(&Source::locate(path.as_ref())?)?.assemble()
}

struct VoxelKind;

impl Kind for VoxelKind {
    fn name(&self) -> &'static str {
        VoxelWorld::KIND
    }

    fn recognises(&self, source: &Source) -> bool {
        match source {
            Source::File { path, head } => Format::of(path, head).is_some() || is_ron(path),
            Source::Folder(folder) => !Parts::in_folder(folder).is_empty(),
            Source::Demo(_) | Source::Manifest(_) => false,
        }
    }

    fn formats(&self) -> &'static [&'static str] {
        &[
            "a saved game",
            "an Anvil region",
            ".schem",
            ".schematic",
            ".litematic",
            "a structure .nbt",
            ".vox",
            "a text scene",
            "a mod or its .ron",
        ]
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
        let mut world = Parts::of(source)?.with_options(options)?.assemble()?;
        if matches!(source, Source::Demo(_)) {
            demo::populate(&mut world)?;
        }
        let left_out = world.findings().iter().filter(|it| it.is_error()).cloned().collect();
        Ok((Hosted::running(world), left_out))
    }

    fn check(&self, source: &Source, options: &Options) -> Result<Vec<Diagnostic>, LoadError> {
        Ok(Parts::of(source)?.with_options(options)?.read()?.0.check())
    }

    fn reload(&self, source: &Source, options: &Options) -> Option<Reload> {
        let parts = Parts::of(source).and_then(|parts| parts.with_options(options)).ok()?;
        let is_watched = parts.has_mod_folders();
        let read = Box::new(move || {
            let mods: Result<Vec<_>, _> = parts.read_mods()?.iter().map(Mod::to_params).collect();
            Ok(serde_json::json!({"mods": mods?}))
        });
        is_watched.then_some(Reload { method: "loadprofiles", read })
    }

    fn template(&self) -> Vec<(&'static str, Vec<u8>)> {
        TEMPLATE.iter().map(|&(name, text)| (name, text.into())).collect()
    }

    fn demo(&self) -> Result<Demo, LoadError> {
        demo::run(Parts::demo().assemble()?)
    }

    fn flags(&self) -> &'static [Flag] {
        FLAGS
    }

    fn complete_query(&self, query: &mut Query, options: &Options) -> Result<(), LoadError> {
        if !query.contains_key("id") {
            query.entry("profile").or_insert_with(|| Class::Walker.name().into());
        }
        query.entry("explain").or_insert(true.into());
        query.entry("unlimited").or_insert(options.has("unlimited").into());
        Ok(())
    }
}

fn is_ron(path: &Path) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case("ron"))
}

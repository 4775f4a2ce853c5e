//! How maps and grids plug into the command.

mod demo;
mod flags;
mod scenarios;
mod source;

use serde_json::json;
use source::{Opened, open};
use underfoot_core::kind::{Demo, Flag, Kind, Mending, Options, Queries, Source};
use underfoot_core::text::{self, TextFile};
use underfoot_core::{Host, Hosted, LoadError, World, manifest};

use crate::api::Preview;
use crate::grid_world::GridWorld;
use crate::{MapWorld, moving_ai};

/// The `map` kind of world.
pub static KIND: &dyn Kind = &MapKind;

struct MapKind;

impl Kind for MapKind {
    fn name(&self) -> &'static str {
        MapWorld::KIND
    }

    /// Any JSON is taken, since `grid` may come late in it, or after the place where it is broken.
    fn recognises(&self, source: &Source) -> bool {
        let Source::File { path, head } = source else { return false };
        let head = text::decode(head);
        let is_json = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
        is_json || head.trim_start().starts_with('{') || moving_ai::is_map(&head)
    }

    fn formats(&self) -> &'static [&'static str] {
        &["a JSON map of Standard of Iron", "a Moving AI .map"]
    }

    fn open(&self, source: &Source, options: &Options) -> Result<Box<dyn Host>, LoadError> {
        Ok(match open(source, options)? {
            Opened::Map(file) => Hosted::boxed(file.into_map()),
            Opened::Grid(grid) => Hosted::boxed(GridWorld::new(*grid)),
        })
    }

    fn template(&self) -> Vec<(&'static str, Vec<u8>)> {
        vec![
            (manifest::FILE_NAME, include_bytes!("template.toml").to_vec()),
            ("map.json", demo::sound_text().into_bytes()),
        ]
    }

    fn demo(&self) -> Result<Demo, LoadError> {
        demo::run()
    }

    fn flags(&self) -> &'static [Flag] {
        flags::ALL
    }

    fn read_queries<'a>(
        &self,
        file: &'a TextFile,
        source: &Source,
        world: &dyn Host,
    ) -> Option<Result<Queries<'a>, LoadError>> {
        moving_ai::is_scenarios(file.text()).then(|| scenarios::read(file, source, world))
    }

    fn usual_files(&self) -> Option<(&'static str, &'static str)> {
        Some(("assets/maps", "json"))
    }

    fn repair(&self, source: &Source, options: &Options) -> Result<Option<Mending>, LoadError> {
        let Opened::Map(file) = open(source, options)? else { return Ok(None) };
        let (map, repair) = (file.map(), file.map().repair());
        let mut counts =
            vec![(repair.moves.len(), "object(s) nudged"), (repair.trims.len(), "road(s) trimmed")];
        counts.extend(
            map.rules.drop_unplaceable.then_some((repair.drops.len(), "object(s) dropped")),
        );
        Ok(Some(Mending {
            path: file.path().to_owned(),
            before: file.text().to_owned(),
            after: file.repaired_text()?,
            defects: map.findings().len(),
            left: repair.left.len(),
            counts,
            held: map.held_diagnostics(),
            warnings: map.notes.clone(),
            changes: json!(Preview::of(map).changes),
        }))
    }
}

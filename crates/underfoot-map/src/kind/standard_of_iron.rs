//! The `map` kind of world with Standard of Iron's maps beside plain grids.

use serde_json::json;
use underfoot_core::kind::{Demo, Entry, Flag, Kind, Options, Queries, Reload, RepairPlan, Source};
use underfoot_core::manifest::{self, Manifest};
use underfoot_core::text::{self, TextFile};
use underfoot_core::{Clock, Diagnostic, Host, Hosted, Interrupt, LoadError, TerrainArray, World};

use super::grid::GridKind;
use super::source::{Opened, digest, open};
use super::{demo, flags};
use crate::api::methods::Preview;
use crate::grid_world::GridWorld;
use crate::world::MapWorld;

pub(super) struct MapKind;

impl Kind for MapKind {
    fn name(&self) -> &'static str {
        MapWorld::KIND
    }

    /// Any JSON is taken, since `grid` may come late in it, or after the place where it is broken.
    fn recognises(&self, source: &Source) -> bool {
        let Entry::File { path, head } = &source.entry else { return false };
        let head = text::decode(head);
        let is_json = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
        is_json || head.trim_start().starts_with('{') || GridKind.recognises(source)
    }

    fn formats(&self) -> Vec<&'static str> {
        [vec!["a JSON map of Standard of Iron"], GridKind.formats()].concat()
    }

    fn open(&self, source: &Source, options: &Options) -> Result<Box<dyn Host>, LoadError> {
        Ok(self.open_salvaging(source, options)?.0)
    }

    /// A route or a picture may be wrong for a key that was not understood, so they warn of it too.
    fn open_salvaging(
        &self,
        source: &Source,
        options: &Options,
    ) -> Result<(Box<dyn Host>, Vec<Diagnostic>), LoadError> {
        Ok(match open(source, options)? {
            Opened::Map(file) => {
                let notes = file.map().notes.iter().filter(|it| it.class.starts_with("unknown-"));
                let unknown = notes.cloned().collect();
                (Hosted::boxed(file.into_map()), unknown)
            }
            Opened::Grid(grid) => (Hosted::boxed(GridWorld::new(*grid)), Vec::new()),
        })
    }

    fn open_array(
        &self,
        manifest: &Manifest,
        options: &Options,
        terrain: &TerrainArray<'_>,
    ) -> Result<Box<dyn Host>, LoadError> {
        GridKind.open_array(manifest, options, terrain)
    }

    fn template(&self) -> Vec<(&'static str, Vec<u8>)> {
        vec![
            (manifest::FILE_NAME, include_bytes!("template.toml").to_vec()),
            ("map.json", demo::repaired_text().into_bytes()),
        ]
    }

    fn demo(&self, clock: Clock<'_>) -> Result<Demo, LoadError> {
        demo::run(clock)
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
        GridKind.read_queries(file, source, world)
    }

    fn usual_files(&self) -> Option<(&'static str, &'static str)> {
        Some(("assets/maps", "json"))
    }

    fn reload(&self, source: &Source, _: &Options) -> Option<Reload> {
        let world = match &source.entry {
            Entry::Manifest(manifest) => manifest.file().path().to_owned(),
            Entry::File { path, .. } => path.clone(),
            Entry::Demo(_) | Entry::Folder(_) => return None,
        };
        let files = source.files.clone();
        let read = Box::new(move || Ok(json!({"digest": digest(&files, &world)?})));
        Some(Reload { method: Reload::REOPEN, read })
    }

    fn repair(&self, source: &Source, options: &Options) -> Result<Option<RepairPlan>, LoadError> {
        let Opened::Map(file) = open(source, options)? else { return Ok(None) };
        let (map, repair) = (file.map(), file.map().repair());
        let mut counts =
            vec![(repair.moves.len(), "object(s) nudged"), (repair.trims.len(), "road(s) trimmed")];
        counts.extend(
            map.rules.drop_unplaceable.then_some((repair.drops.len(), "object(s) dropped")),
        );
        Ok(Some(RepairPlan {
            path: file.path().to_owned(),
            before: file.text().to_owned(),
            after: file.repaired_text()?,
            defects: map.findings().len(),
            left: repair.left.len(),
            counts,
            held: map.unrepaired_diagnostics(&Interrupt::default()),
            warnings: map.notes.clone(),
            changes: json!(Preview::of(map, repair, &Interrupt::default()).changes),
        }))
    }
}

//! A map's file: read whole, and written back with a repair.

use std::path::Path;
use std::sync::Arc;

use underfoot_core::kind::NOT_A_WORLD;
use underfoot_core::text::TextFile;
use underfoot_core::{Diagnostic, Files, LoadError, Location};

use super::json::{Object, Value};
use super::settings::Settings;
use super::{bodies, edit, features, ground};
use crate::model::coordinates::Frame;
use crate::world::MapWorld;

/// A map, with the text that it was read from.
#[derive(Clone, Debug)]
pub struct MapFile {
    file: Arc<TextFile>,
    map: MapWorld,
}

impl MapFile {
    /// Reads a map's file.
    pub fn open(path: impl AsRef<Path>, settings: &Settings) -> Result<Self, LoadError> {
        Self::read(&Files::disk(), TextFile::read(path.as_ref())?, settings)
    }

    /// Reads a map's text. `name` stands for it in reports.
    pub fn parse(name: &str, text: &str, settings: &Settings) -> Result<Self, LoadError> {
        Self::read(&Files::disk(), TextFile::new(name, text), settings)
    }

    /// `files` holds the dump that the settings may name.
    pub(crate) fn read(
        files: &Files,
        file: TextFile,
        settings: &Settings,
    ) -> Result<Self, LoadError> {
        settings.rules.validate()?;
        let file = Arc::new(file);
        let root = Value::root(&file)?.object().ok().filter(|root| root.get("grid").is_some());
        let root = root.ok_or_else(|| {
            let message = "this JSON has no `grid`, so it is not a map";
            Diagnostic::error(NOT_A_WORLD, message).located(Location::file(file.path()))
        })?;
        let frame = frame(&root)?;
        let features = features::read(&root, &frame)?;
        let mut map = ground::bare_map(files, &file, &root, frame, features, settings)?;
        bodies::read(&root, &settings.footprints.in_edition(settings.edition), &mut map)?;
        map.source = Some(Arc::clone(&file));
        Ok(Self { file, map })
    }

    /// The map. Its bodies are the `world_props`, `firecamps`, `structures` and `spawns`, and its
    /// features the `roads`, `rivers`, `bridges` and lakes, each in that order.
    pub fn map(&self) -> &MapWorld {
        &self.map
    }

    /// The map, to build on.
    pub fn into_map(self) -> MapWorld {
        self.map
    }

    /// The text as it was read.
    pub fn text(&self) -> &str {
        self.file.text()
    }

    /// The text with the map's [repair](MapWorld::repair) written in, and every other byte as it was.
    pub fn repaired_text(&self) -> Result<String, LoadError> {
        edit::rewrite(&self.file, self.map.frame(), self.map.repair())
    }

    pub(crate) fn path(&self) -> &Path {
        self.file.path()
    }
}

fn frame(root: &Object) -> Result<Frame, LoadError> {
    let grid = root.object("grid")?;
    let side = |field| {
        let value =
            grid.get(field).ok_or_else(|| grid.value.refuse("given a `width` and a `height`"))?;
        let cells =
            value.text().parse::<f64>().ok().filter(|cells| cells.fract() == 0.0 && *cells >= 0.0);
        cells.map(|cells| cells as usize).ok_or_else(|| value.refuse("a whole number of cells"))
    };
    let frame = Frame::new(
        side("width")?,
        side("height")?,
        grid.within("tile_size", Frame::TILE_SIZES)?.unwrap_or(1.0),
    );
    let frame = frame.map_err(|error| grid.value.fault("grid", error.to_string()))?;
    Ok(if root.word("coord_system")? == "world" { frame.authored_in_metres() } else { frame })
}

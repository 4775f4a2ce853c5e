//! Chooses where a map's ground comes from, and warns when it cannot be trusted.

use std::path::{Path, PathBuf};

use underfoot_core::text::TextFile;
use underfoot_core::{Diagnostic, Files, LoadError, Location};

use super::dump;
use super::json::Object;
use super::settings::{Settings, SurfaceMode};
use super::terrain_plan::Plan;
use crate::iron::terrain;
use crate::model::coordinates::Frame;
use crate::model::surface::{Ground, Surface};
use crate::world::MapWorld;

/// A map that has its ground and its hill crowns, but no bodies or features yet.
pub(super) fn empty_map(
    files: &Files,
    file: &TextFile,
    root: &Object,
    frame: Frame,
    settings: &Settings,
) -> Result<MapWorld, LoadError> {
    let (mut plan, whole_file) = (Plan::read(root, &frame)?, Location::file(file.path()));
    let mut notes = Vec::new();
    let (surface, unchecked) = if settings.surface == SurfaceMode::Off {
        let unchecked = Diagnostic::error("unchecked", "the surface is off").located(whole_file);
        (Surface::from_fn(frame, |_| Ground::at(0.0)), Some(unchecked))
    } else if let Some(surface) = from_the_game(files, file, root, &frame, settings, &mut notes)? {
        (surface, None)
    } else {
        let surface =
            terrain::build(frame, &plan).map_err(|error| LoadError::in_file(file.path(), error))?;
        let remedy = "give the game's own ground with --terrain-probe or --surface-dump";
        (surface, plan.unbuilt.take().map(|unchecked| unchecked.remedy(remedy.to_owned())))
    };
    let mut map = MapWorld::new(surface, settings.rules)?;
    map.crowns = terrain::crowns(frame, &plan);
    if let Some(mut unchecked) = unchecked {
        unchecked.message += ", so slope and ramp are unchecked";
        if settings.surface == SurfaceMode::Require {
            return Err(unchecked.into());
        }
        map.trusts_surface = false;
        notes.push(unchecked.allowed());
    }
    map.notes = notes;
    Ok(map)
}

fn from_the_game(
    files: &Files,
    file: &TextFile,
    root: &Object,
    frame: &Frame,
    settings: &Settings,
    notes: &mut Vec<Diagnostic>,
) -> Result<Option<Surface>, LoadError> {
    let answer = match (&settings.dump, &settings.probe) {
        (Some(folder), _) if files.is_folder(folder) => match dump_in(files, folder, file.path()) {
            Some(path) => Ok(dump::read(files, &path, frame)?),
            None => Err(format!("`{}` holds no dump named after this map", folder.display())),
        },
        (Some(path), _) => Ok(dump::read(files, path, frame)?),
        (None, Some(probe)) => probe.surface(file, root, frame),
        (None, None) => return Ok(None),
    };
    let fault = |cause| Diagnostic::error("surface", cause).located(Location::file(file.path()));
    match answer {
        Ok(surface) => Ok(Some(surface)),
        Err(cause) if settings.surface == SurfaceMode::Require => Err(fault(cause).into()),
        Err(cause) => {
            notes.push(fault(format!("{cause}; Underfoot builds the ground instead")).allowed());
            Ok(None)
        }
    }
}

/// The dump of `NAME.json` is `NAME.terrain` or `NAME.terrain.gz`.
fn dump_in(files: &Files, folder: &Path, map: &Path) -> Option<PathBuf> {
    let named = folder.join(map.file_name()?);
    ["terrain", "terrain.gz"]
        .map(|ending| named.with_extension(ending))
        .into_iter()
        .find(|path| files.is_file(path))
}

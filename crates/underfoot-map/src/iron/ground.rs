//! Choosing where a map's ground comes from, and saying so when it cannot be trusted.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use underfoot_core::text::TextFile;
use underfoot_core::{Diagnostic, Files, LoadError, Location};

use super::json::Object;
use super::terrain::{self, Plan};
use super::{Settings, dump};
use crate::{Frame, Ground, MapWorld, Surface};

/// What to do about slopes and ramps, which can be judged only on the ground that the game builds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum SurfaceMode {
    /// Judge them if the ground is known, and otherwise warn.
    #[default]
    Auto,
    /// Judge them, or refuse the map.
    Require,
    /// Take the ground as level, and warn that they are unchecked.
    Off,
}

/// A map that has its ground and its hill crowns, and nothing on it.
pub(super) fn lay(
    files: &Files,
    file: &TextFile,
    root: &Object,
    frame: Frame,
    settings: &Settings,
) -> Result<MapWorld, LoadError> {
    let (mut plan, whole_file) = (Plan::read(root, &frame)?, Location::file(file.path()));
    let mut notes = Vec::new();
    let (surface, doubt) = if settings.surface == SurfaceMode::Off {
        let doubt = Diagnostic::error("unchecked", "the surface is off").located(whole_file);
        (Surface::from_fn(frame, |_| Ground::at(0.0)), Some(doubt))
    } else if let Some(surface) = from_the_game(files, file, root, &frame, settings, &mut notes)? {
        (surface, None)
    } else {
        let surface =
            terrain::build(frame, &plan).map_err(|error| LoadError::in_file(file.path(), error))?;
        let remedy = "give the game's own ground with --terrain-probe or --surface-dump";
        (surface, plan.unbuilt.take().map(|doubt| doubt.remedy(remedy.to_owned())))
    };
    let mut map = MapWorld::new(surface, settings.rules)?;
    map.crowns = terrain::crowns(frame, &plan);
    if let Some(mut doubt) = doubt {
        doubt.message += ", so slope and ramp are unchecked";
        if settings.surface == SurfaceMode::Require {
            return Err(doubt.into());
        }
        map.trusts_surface = false;
        notes.push(doubt.allowed());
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

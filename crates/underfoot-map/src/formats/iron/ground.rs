//! Chooses where a map's ground comes from, and warns when it cannot be trusted.

use std::path::{Path, PathBuf};

use underfoot_core::text::TextFile;
use underfoot_core::{Diagnostic, Files, LoadError, Location};

use super::dump;
use super::json::Object;
use super::settings::{Edition, Settings, SurfaceMode};
use super::terrain_plan::Plan;
use super::vocabulary::{Strangers, UNKNOWN_KEY};
use super::water_plan::Ford;
use crate::iron::terrain::{self, Terrain};
use crate::model::coordinates::Frame;
use crate::model::feature::{Feature, FeatureShape, StripKind};
use crate::model::surface::Surface;
use crate::world::MapWorld;

/// A map that has its ground and its features, but no bodies yet.
pub(super) fn bare_map(
    files: &Files,
    file: &TextFile,
    root: &Object,
    frame: Frame,
    mut features: Vec<Feature>,
    settings: &Settings,
) -> Result<MapWorld, LoadError> {
    let mut strangers = Strangers::default();
    let plan = Plan::read(root, &frame, settings.edition, &mut strangers)?;
    let Strangers { warnings: mut notes, first_later, .. } = strangers;
    let is_off = settings.surface == SurfaceMode::Off;
    let brought =
        if is_off { None } else { from_the_game(files, file, root, &frame, settings, &mut notes)? };
    if brought.is_none() {
        vouch_for_ground(first_later, &notes, settings)?;
    }
    let terrain = match brought {
        Some(surface) => terrain::over(surface, &plan),
        None if is_off => terrain::level(frame, &plan),
        None => terrain::build(frame, &plan),
    };
    let Terrain { surface, crowns, crossings } =
        terrain.map_err(|error| LoadError::in_file(file.path(), error))?;

    if is_off {
        let message = "the surface is off, so slope and ramp are unchecked";
        notes.push(Diagnostic::warning("unchecked", message).located(Location::file(file.path())));
    }
    notes.extend(crossings.dry_fords.iter().map(|&index| dry_ford(file, &plan.fords[index])));
    let bridges = features.iter_mut().filter_map(|feature| match &mut feature.form {
        FeatureShape::Strip(strip) if strip.way == StripKind::Bridge => Some(strip),
        _ => None,
    });
    bridges.zip(crossings.decks).for_each(|(bridge, deck)| bridge.deck = deck);

    let map = MapWorld::new(surface, settings.rules)?;
    let mut map =
        MapWorld { trusts_surface: !is_off, crowns, crossings: crossings.all, notes, ..map };
    map.replace_features(features);
    Ok(map)
}

/// Refuses a map whose ground, were it built here, could not be taken for the game's.
fn vouch_for_ground(
    first_later: Option<Diagnostic>,
    notes: &[Diagnostic],
    settings: &Settings,
) -> Result<(), LoadError> {
    if let Some(later) = first_later.filter(|_| settings.edition != Edition::Current) {
        let remedy = "use the current edition, or bring the game's own ground with --surface-dump \
                      or --terrain-probe";
        return Err(later.remedy(remedy.to_owned()).into());
    }
    match notes.iter().find(|note| note.class == UNKNOWN_KEY) {
        Some(Diagnostic { message, remedy, location, .. })
            if settings.surface == SurfaceMode::Require =>
        {
            let error = Diagnostic::error(UNKNOWN_KEY, message.clone());
            Err(error.remedy(remedy.clone()).located(location.clone()).into())
        }
        _ => Ok(()),
    }
}

fn dry_ford(file: &TextFile, ford: &Ford) -> Diagnostic {
    let message = format!("the game skips `{}`, which is in no river", ford.name);
    let remedy = "move it onto the water".to_owned();
    file.error("skipped", ford.span.clone(), message).remedy(remedy).allowed()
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

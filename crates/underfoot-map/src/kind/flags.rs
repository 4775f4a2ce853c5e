//! The flags of the command that say how a map is judged.

use serde::Deserialize;
use serde_json::Value;
use underfoot_core::kind::{Flag, Options};
use underfoot_core::{Diagnostic, Files, LoadError};

use crate::draw::REPAIRED;
use crate::iron::{Edition, Probe, Settings, SurfaceMode};

/// The subcommands that audit or repair.
const JUDGING: &[&str] = &["check", "repair", "draw", "serve"];

const fn judging(name: &'static str, value: &'static str, help: &'static str) -> Flag {
    Flag { name, value: Some(value), help, commands: JUDGING }
}

const fn loading(name: &'static str, value: &'static str, help: &'static str) -> Flag {
    Flag { name, value: Some(value), help, commands: &[] }
}

pub(super) const ALL: &[Flag] = &[
    loading(
        "edition",
        "NAME",
        "The version of Standard of Iron that a map is for: `current` or `4c0caf7` [default: current]",
    ),
    loading(
        "surface",
        "MODE",
        "When the ground is in doubt: `auto` warns, `require` fails; `off` skips slope and ramp [default: auto]",
    ),
    loading("terrain-probe", "PATH", "Take the ground from this program, run as `PATH MAP OUT`"),
    loading("surface-cache", "DIR", "Keep the probe's dumps in this folder"),
    loading(
        "surface-dump",
        "PATH",
        "Take the ground from this dump, or from NAME.terrain[.gz] in this folder",
    ),
    loading("footprints", "FILE", "Override footprints and priorities from this TOML file"),
    judging("clearance", "METRES", "The gap between two bodies [default: 0.15]"),
    judging("road-margin", "METRES", "The gap between a body and a road [default: 0.2]"),
    judging(
        "canopy-overhang",
        "SHARE",
        "How much of a crown may hang over something built [default: 0.35]",
    ),
    judging("ground-relief", "METRES", "How much the ground may rise under a body [default: 0.35]"),
    judging(
        "ramp-coverage",
        "SHARE",
        "How much of a body may stand on a hill entrance [default: 0.15]",
    ),
    judging("max-travel", "METRES", "How far a prop may be moved [default: 10]"),
    judging("max-travel-structure", "METRES", "How far a minor building may be moved [default: 3]"),
    judging("max-travel-spawn", "METRES", "How far a spawn may be moved [default: 4]"),
    judging("max-travel-anchor", "METRES", "How far a major building may be moved [default: 6]"),
    judging("max-passes", "COUNT", "How often a repair may go over the defects [default: 12]"),
    judging("rim-margin", "METRES", "Accepted for old scripts, and ignored"),
    Flag {
        name: "drop-unplaceable",
        value: None,
        help: "Let a repair delete the props and firecamps that it cannot place",
        commands: JUDGING,
    },
    Flag {
        name: REPAIRED,
        value: None,
        help: "Draw the map as a repair would leave it, with arrows from where things were",
        commands: &["draw"],
    },
];

/// Overrides the settings with whichever flags were given.
pub(super) fn apply(
    files: &Files,
    options: &Options,
    settings: &mut Settings,
) -> Result<(), LoadError> {
    let rules = &mut settings.rules;
    for (name, value, limits) in rules.measures() {
        let flag = name.replace('_', "-");
        *value = options.parse(&flag)?.unwrap_or(*value);
        if options.has(&flag) && !limits.contains(value) {
            return Err(usage(format!(
                "--{flag} must be from {} to {}",
                limits.start(),
                limits.end()
            )));
        }
    }
    rules.max_passes = options.parse("max-passes")?.unwrap_or(rules.max_passes);
    rules.drop_unplaceable |= options.has("drop-unplaceable");
    options.parse::<f64>("rim-margin")?;

    if let Some(name) = options.get("edition") {
        let refuse = |_| usage(format!("--edition {name}: this must be `current` or `4c0caf7`"));
        settings.edition = Edition::deserialize(Value::from(name)).map_err(refuse)?;
    }
    if let Some(mode) = options.get("surface") {
        let refuse =
            |_| usage(format!("--surface {mode}: this must be `auto`, `require` or `off`"));
        settings.surface = SurfaceMode::deserialize(Value::from(mode)).map_err(refuse)?;
    }
    if let Some(probe) = options.get("terrain-probe").map(Probe::new) {
        if !files.is_disk() {
            return Err(usage("--terrain-probe runs a program, so the map must be on disk".into()));
        }
        settings.probe =
            Some(options.get("surface-cache").into_iter().fold(probe, Probe::cached_in));
        settings.dump = None;
    }
    if let Some(dump) = options.get("surface-dump") {
        settings.dump = Some(dump.into());
    }
    let amend = |path: &String| settings.footprints.amend_from(files, path.as_ref());
    options.all("footprints").iter().try_for_each(amend)
}

fn usage(message: String) -> LoadError {
    Diagnostic::error("usage", message).into()
}

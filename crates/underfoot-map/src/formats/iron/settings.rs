//! The settings with which a map is read.

use std::path::PathBuf;

use serde::Deserialize;

use super::footprints::Footprints;
use super::probe::Probe;
use crate::model::rules::Rules;

/// How a map's file is read and judged.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The thresholds of the audit and the limits of a repair.
    pub rules: Rules,
    /// The size and the priority of each type of body.
    pub footprints: Footprints,
    /// Whether slopes and ramps are judged.
    pub surface: SurfaceMode,
    /// A dump to take the ground from, or a folder of dumps that are named after their maps.
    pub dump: Option<PathBuf>,
    /// A program to take the ground from, unless there is a dump.
    pub probe: Option<Probe>,
}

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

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
    /// Which version of the game the map is for.
    pub edition: Edition,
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

/// A version of the game. Its ramps and rivers changed for every map, and no map says which it is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub enum Edition {
    /// The game as it is today, with shaped hills and fords.
    #[default]
    #[serde(rename = "current")]
    Current,
    /// The game at its commit 4c0caf7, of August 2026. A map that needs the later game is refused,
    /// unless its ground comes from a dump or a probe.
    #[serde(rename = "4c0caf7")]
    Commit4c0caf7,
}

/// What to do about slopes and ramps, which can be judged only on the ground that the game builds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum SurfaceMode {
    /// Judge them, and warn of an unknown key or a probe that fails.
    #[default]
    Auto,
    /// Judge them, and refuse a map that would get one of those warnings.
    Require,
    /// Take the ground as level, and warn that they are unchecked.
    Off,
}

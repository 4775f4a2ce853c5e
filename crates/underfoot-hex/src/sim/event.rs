//! What a tick reports.

use serde::Serialize;

use crate::coord::Hex;
use crate::rules::VehicleId;

/// What can happen to a vehicle in a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EventKind {
    /// It reached its last waypoint.
    Arrived,
    /// Its next step became blocked. It will try again.
    Blocked,
    /// It stopped, having been blocked for too long.
    GaveUp,
    /// It stopped, as its next waypoint is not on a straight line.
    Astray,
    /// It went into a building.
    Entered,
}

/// Something that happened to a vehicle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    #[serde(rename = "type")]
    pub kind: EventKind,
    /// To which vehicle.
    pub id: VehicleId,
    /// In which tick.
    pub tick: u64,
    /// On which tile.
    pub at: Hex,
}

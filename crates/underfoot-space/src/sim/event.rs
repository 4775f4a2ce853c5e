//! What a tick reports.

use serde::Serialize;

use crate::geometry::Sector;

/// What can happen to a ship, in the order in which it does within a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum EventKind {
    /// It hit the perimeter.
    Impact,
    /// It crossed to the opposite side.
    Wrapped,
    /// It moved into another sector.
    Entered,
    /// It fell through a wormhole.
    Wormhole,
    /// The autopilot stopped it in its target sector.
    Arrived,
}

/// Something that happened to a ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    #[serde(rename = "type")]
    pub kind: EventKind,
    /// To which ship.
    pub id: u64,
    /// In which tick.
    pub tick: u64,
    /// The sector that it left the ship in.
    pub sector: Sector,
}

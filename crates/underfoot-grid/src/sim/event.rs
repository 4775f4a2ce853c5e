//! What a tick reports.

use serde::Serialize;

use crate::cell::Cell;

/// What can happen to a unit in a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EventKind {
    /// It reached the end of its route, or its place in its group.
    Arrived,
    /// An edit or other units leave it no route. It keeps its order, and goes on when it can.
    Blocked,
    /// It stopped, since the building or the unit that its order names is gone.
    GaveUp,
    /// It can no longer keep to its booked route. It keeps its order, and has planned again.
    BookingBroken,
}

/// Something that happened to a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    #[serde(rename = "type")]
    pub kind: EventKind,
    /// To which unit.
    pub id: u64,
    /// In which tick.
    pub tick: u64,
    /// On which cell.
    pub at: Cell,
    /// The tick in which it will arrive, if a broken booking was made anew.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arrival: Option<u64>,
}

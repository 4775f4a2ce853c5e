//! Orders, and one tick.
//!
//! - `state` and `vehicle` are the data. `snapshot` and `adopt` store it and load it again.
//! - `orders`, `journey`, `group`, `moves`, `exit`, `edits`, `edges`, `zones` and `overlays` change
//!   it between ticks. A new order is a method in
//!   one of them, and a variant in `command`.
//! - `tick` moves every vehicle, and `drive` moves one. `arrival` foresees that.
//! - `event` and `report` are what callers see.

mod adopt;
mod arrival;
mod command;
mod drive;
mod edges;
mod edits;
mod event;
mod exit;
mod group;
mod journey;
mod modifier;
mod moves;
mod orders;
mod overlays;
mod prefetch;
mod report;
mod simulation;
mod snapshot;
mod state;
mod tick;
mod vehicle;
mod zones;

pub use command::{Command, Reply};
pub(crate) use edges::side_between;
pub use event::{Event, EventKind};
pub use journey::{Goal, Journey, RouteOptions};
pub use modifier::Modifier;
pub use report::{VehicleReport, VehicleState};
pub use snapshot::{SavedVehicle, Snapshot};
pub(crate) use state::State;
pub use vehicle::{Place, Trip};

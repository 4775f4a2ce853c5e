//! Orders, and one tick.
//!
//! - `state` and `vehicle` are the data. `snapshot` and `adopt` store it and load it again.
//! - `orders`, `journey`, `exit` and `edits` change it between ticks. A new order is a method in
//!   one of them, and a variant in `command`.
//! - `tick` moves every vehicle, and `drive` moves one. `event` and `report` are what callers see.

mod adopt;
mod command;
mod drive;
mod edits;
mod event;
mod exit;
mod journey;
mod modifier;
mod orders;
mod prefetch;
mod report;
mod simulation;
mod snapshot;
mod state;
mod tick;
mod vehicle;

pub use command::{Command, Reply};
pub use event::{Event, EventKind};
pub use journey::{Goal, Journey};
pub use modifier::Modifier;
pub use report::{VehicleReport, VehicleState};
pub use snapshot::{SavedVehicle, Snapshot};
pub(crate) use state::State;
pub use vehicle::{Place, Trip};

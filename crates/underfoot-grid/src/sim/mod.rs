//! Units: their state, their orders, and one tick.
//!
//! A unit holds one place. It gathers its speed each tick, and steps once that pays for the step. A
//! tick has two parts. [`replan`] does all the searching, within a budget. [`traffic`] then moves the
//! units, and has friends give way. [`booking`] keeps timetables, and the places that they reserve.

mod booking;
mod command;
mod edits;
mod event;
mod forecast;
mod groups;
mod occupancy;
mod orders;
mod pace;
mod path;
mod remedies;
mod replan;
mod report;
mod simulation;
mod snapshot;
mod state;
mod traffic;
mod unit;

pub use command::{Command, Reply};
pub use event::{Event, EventKind};
pub(crate) use pace::Pace;
pub use report::{UnitReport, UnitState};
pub use snapshot::Snapshot;
pub(crate) use state::State;

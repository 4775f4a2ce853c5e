//! Orders, and one tick.
//!
//! A new order is a method in `orders`, a variant in `command`, and a case in `simulation`. How a
//! ship moves is in `tick`, and how it steers itself in `autopilot`.

mod autopilot;
mod command;
mod event;
mod orders;
mod simulation;
mod tick;

pub use command::{Command, Reply};
pub use event::{Event, EventKind};

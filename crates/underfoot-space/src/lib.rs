//! Ships in a square galaxy of unit sectors, whose edge wraps or repels.
//!
//! ```
//! use underfoot_space::{
//!     EventKind, Position, Scratch, Sector, Settings, Simulation, SpaceWorld, Spawn,
//! };
//!
//! let (mut world, mut scratch) = (SpaceWorld::new(Settings::default())?, Scratch::default());
//! world.spawn(1, &Spawn::at(Position::new(295.5, 0.5)))?;
//! let route = world.goto(1, Sector::new(300, 0), 10_000.0)?.found().expect("the sector is whole");
//!
//! let mut events = Vec::new();
//! for _ in 0..route.ticks {
//!     world.step(&mut scratch, &mut events);
//! }
//! assert_eq!(events.last().map(|event| event.kind), Some(EventKind::Arrived));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A game that has ships of its own can take the [`Perimeter`] alone.

mod api;
mod arrays;
mod bodies;
mod check;
mod demo;
mod draw;
mod fleet;
mod formats;
mod geometry;
mod kind;
mod perimeter;
mod refusal;
mod route;
mod settings;
mod ship;
mod sim;
mod visited;
mod world;

pub use bodies::Body;
pub use geometry::{Position, Sector};
#[doc(hidden)]
pub use kind::KIND;
pub use perimeter::{Crossing, Edge, Perimeter, Rules};
pub use refusal::Refusal;
pub use route::{Mover, NoRoute, Route};
pub use settings::Settings;
pub use ship::{ShipReport, ShipState, Spawn};
pub use sim::{Command, Event, EventKind, Reply};
#[doc(no_inline)]
pub use underfoot_core::{
    self as common, AgentError, Cause, Diagnostic, LoadError, Outcome, Simulation, Timeline, World,
};
pub use world::{Scratch, Snapshot, SpaceWorld};

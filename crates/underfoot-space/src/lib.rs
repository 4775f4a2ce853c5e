//! Ships in a square galaxy of unit sectors, whose edge wraps or repels.
//!
//! ```
//! use underfoot_core::Simulation;
//! use underfoot_space::{EventKind, SpaceWorld, Spawn, Position, Sector, Settings};
//!
//! let mut galaxy = SpaceWorld::new(Settings::default())?;
//! galaxy.spawn(1, Spawn::at(Position::new(295.5, 0.5)))?;
//! let plan = galaxy.goto(1, Sector::new(300, 0), 10_000.0)?;
//! let flight = plan.outcome.found().expect("the last sector is a whole one");
//!
//! let mut events = Vec::new();
//! for _ in 0..flight.ticks {
//!     galaxy.step(&mut (), &mut events);
//! }
//! assert_eq!(events.last().map(|event| event.kind), Some(EventKind::Arrived));
//! # Ok::<(), underfoot_space::Refusal>(())
//! ```
//!
//! A game that has ships of its own can take the [`Perimeter`] alone.

mod api;
mod bodies;
mod check;
mod demo;
mod draw;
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
pub use route::{NoRoute, Plan, Route};
pub use settings::Settings;
pub use ship::{ShipReport, ShipState, Spawn};
pub use sim::{Command, Event, EventKind, Reply};
pub use world::SpaceWorld;

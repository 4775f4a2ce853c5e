//! Exact routes, flow fields and units that give way, on square tiles.
//!
//! A [`GridWorld`] is a [`Map`] and its [`Rules`]. It finds cheapest routes, says what blocks them,
//! and moves units along them. It can be edited at any time.
//!
//! ```
//! use underfoot_grid::{Cell, EventKind, GridWorld, Map, Mover, Rules, Scratch, Simulation, Terrain};
//!
//! let mut rules = Rules::default();
//! rules.add_terrain(Terrain::new("road", 0.5).symbols("="));
//! let map = Map::from_text(
//!     "..#...
//!      ..#...
//!      ======",
//!     &rules,
//! )?;
//! let mut world = GridWorld::new(map, rules)?;
//! let (mut scratch, mut events) = (Scratch::default(), Vec::new());
//!
//! world.spawn(1, Cell::new(0, 0), &Mover::default())?;
//! let plan = world.goto(1, Cell::new(5, 0), &mut scratch)?;
//! let promised = plan.found().map(|journey| journey.ticks);
//!
//! while events.is_empty() {
//!     world.step(&mut scratch, &mut events);
//! }
//! assert_eq!((events[0].kind, Some(events[0].tick)), (EventKind::Arrived, promised));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A game that needs only shortest routes over open and blocked cells that never change can take
//! [`Grid`] alone. [`moving_ai`] reads the files of the Moving AI benchmarks.

mod api;
mod arrays;
mod board;
mod cell;
mod check;
mod demo;
mod draw;
mod formats;
mod grid;
#[doc(hidden)]
pub mod kind;
mod map;
mod mover;
mod order;
mod refusal;
mod route;
mod rules;
mod sim;
mod tiles;
mod world;

pub use board::{Frame, Obstacle, Stagger};
pub use cell::Cell;
pub use formats::moving_ai;
#[doc(hidden)]
pub use formats::scenarios;
pub use grid::Grid;
pub use map::Map;
pub use mover::Mover;
pub use order::{Goal, Order};
pub use refusal::Refusal;
pub use route::answer::{NoRoute, Route};
#[doc(hidden)]
pub use route::regions::{Region, Regions};
pub use route::{AnyAnglePlan, AnyAngleRoute, FlowField, Journey, Obstruction, Plan, Scratch};
pub use rules::{Building, Portal, Profile, Rules, Steps, Team, Terrain, TerrainId};
pub use sim::{Command, Event, EventKind, Reply, Snapshot, UnitReport, UnitState};
#[doc(hidden)]
pub use tiles::Tiles;
pub use underfoot_core::api::{GroupMember, Status};
#[doc(no_inline)]
pub use underfoot_core::{
    self as common, AgentError, Cause, Diagnostic, LoadError, Outcome, Simulation, SizeError,
    Timeline, World,
};
pub use world::GridWorld;

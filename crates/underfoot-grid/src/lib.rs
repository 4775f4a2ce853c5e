//! Exact routes, flow fields and units that give way, on square tiles.

#![allow(dead_code, unused_imports, reason = "the units, which use the rest, land next")]

mod api;
mod arrays;
mod board;
mod cell;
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
pub use route::{AnyAnglePlan, AnyAngleRoute, Journey, Obstruction, Plan, Scratch};
pub use rules::{Building, Portal, Profile, Rules, Steps, Team, Terrain, TerrainId};
#[doc(hidden)]
pub use tiles::Tiles;
#[doc(no_inline)]
pub use underfoot_core::{
    self as common, AgentError, Cause, Diagnostic, LoadError, Outcome, Simulation, SizeError,
    Timeline, World,
};
pub use world::GridWorld;

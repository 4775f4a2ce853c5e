//! Audit, repair and routes for authored strategy maps.
//!
//! A [`MapWorld`] is a [`Surface`], the [`Feature`]s laid on it and the [`Body`]s that stand on it.
//! It lists its [`Defect`]s, plans a [`Repair`], says where a new body may stand, and finds routes.
//!
//! ```
//! use underfoot_map::{
//!     Body, Class, Feature, Frame, Ground, MapWorld, Role, Rules, Surface, WorldPoint,
//! };
//!
//! let meadow = Surface::from_fn(Frame::new(60, 60, 1.0)?, |_| Ground::at(0.0));
//! let mut map = MapWorld::new(meadow, Rules::default())?;
//! let (west, east) = (WorldPoint::new(-25.0, 0.0), WorldPoint::new(25.0, 0.0));
//! map.add_feature(Feature::road("high street", &[west, east], 3.0));
//! map.add_body(Body::new("tent", Role::Prop, WorldPoint::new(4.0, 2.0), 4.0, 5.0));
//!
//! assert_eq!(map.defects()[0].class, Class::Road);
//! assert!(map.repair().moves[0].to.z > 4.2);
//! assert_eq!(map.repaired().defects(), []);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A game that only needs shortest routes over open and blocked cells can take [`Grid`] alone.

// File spans and yards are set only by the reader of that game's maps.
#![cfg_attr(not(feature = "standard-of-iron"), allow(dead_code))]

mod api;
mod cache;
mod check;
mod draw;
mod formats;
mod grid_world;
#[cfg(feature = "standard-of-iron")]
pub mod iron;
mod kind;
mod model;
mod repair;
mod route;
#[cfg(test)]
mod testing;
mod world;

pub use check::defect::{Defect, Item};
#[doc(hidden)]
pub use kind::KIND;
pub use model::body::{Body, Role};
pub use model::class::Class;
pub use model::coordinates::{Frame, GridPoint, WorldPoint};
pub use model::feature::Feature;
pub use model::rules::{RuleError, Rules};
pub use model::surface::{Cover, Ground, Surface};
pub use repair::outcome::{Blocker, Move, Repair, Trim, Unrepaired};
#[doc(no_inline)]
pub use underfoot_core::{self as common, Cause, Diagnostic, LoadError, Outcome, SizeError, World};
pub use underfoot_grid::{Cell, Grid, Mover, NoRoute, Route, Scratch, moving_ai};
pub use world::MapWorld;

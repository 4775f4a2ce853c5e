//! How maps and grids plug into the engine.

#[cfg(feature = "standard-of-iron")]
mod demo;
#[cfg(feature = "standard-of-iron")]
mod flags;
mod grid;
mod scenarios;
#[cfg(feature = "standard-of-iron")]
mod source;
#[cfg(feature = "standard-of-iron")]
mod standard_of_iron;

use underfoot_core::kind::Kind;

/// The `map` kind of world.
#[cfg(feature = "standard-of-iron")]
pub static KIND: &dyn Kind = &standard_of_iron::MapKind;

/// The `map` kind of world.
#[cfg(not(feature = "standard-of-iron"))]
pub static KIND: &dyn Kind = &grid::GridKind;

//! How the engine opens maps and grids: recognising a source, flags, the template and the demo.
//!
//! A new file format is parsed in `formats/`, and recognised and opened here.

#[cfg(feature = "standard-of-iron")]
mod demo;
#[cfg(feature = "standard-of-iron")]
mod flags;
mod grid;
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

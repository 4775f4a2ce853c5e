//! Shortest routes over a grid of open and blocked squares.
//!
//! A step goes to any of eight neighbours, and cuts no corner. [`moving_ai`] reads the files of the
//! Moving AI benchmarks.
//!
//! ```
//! use underfoot_grid::{Cell, Grid, Mover, Scratch, World};
//!
//! // A wall down the middle, with a gap in the last row.
//! let grid = Grid::from_fn(5, 5, |cell| cell.x != 2 || cell.z == 4)?;
//! let (from, to) = (Cell::new(0, 4), Cell::new(4, 4));
//! let route = grid.route(from, to, &Mover::default(), &mut Scratch::default());
//! assert_eq!(route.found().map(|route| route.length()), Some(4.0));
//! # Ok::<(), underfoot_grid::SizeError>(())
//! ```

mod answer;
mod cell;
mod grid;
pub mod moving_ai;
mod regions;
mod route;
mod tiles;

pub use answer::{NoRoute, Route};
pub use cell::Cell;
pub use grid::{Grid, Mover};
#[doc(hidden)]
pub use regions::{Region, Regions};
pub use route::Scratch;
#[doc(hidden)]
pub use tiles::Tiles;
#[doc(no_inline)]
pub use underfoot_core::{self as common, Cause, LoadError, Outcome, SizeError, World};

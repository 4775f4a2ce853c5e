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

mod cell;
mod formats;
mod grid;
mod route;
mod tiles;

pub use cell::Cell;
pub use formats::moving_ai;
pub use grid::{Grid, Mover};
pub use route::Scratch;
pub use route::answer::{NoRoute, Route};
#[doc(hidden)]
pub use route::regions::{Region, Regions};
#[doc(hidden)]
pub use tiles::Tiles;
#[doc(no_inline)]
pub use underfoot_core::{self as common, Cause, LoadError, Outcome, SizeError, World};

//! Least costs across one chunk, worked out a whole row at a time.
//!
//! The kernels are written once, over [`Row`]. That gives them for each instruction set and for
//! lanes of 16, 32 and 64 bits.

#![allow(clippy::inline_always, reason = "vector code gets its instruction set by being inlined")]

mod field;
mod portable;
mod row;
mod uniform;
mod vector;

pub(super) use field::Field;
pub(super) use portable::Portable;
pub(super) use row::{Isa, Lane, Line, Row};
pub(super) use uniform::cross_uniform;

use crate::board::SIDE;

/// The index of a row's last lane.
pub(super) const LAST: usize = SIDE - 1;

/// The sides of a chunk, as indices. Top and bottom run along x, left and right along y.
pub(super) const TOP: usize = 0;
pub(super) const LEFT: usize = 1;
pub(super) const BOTTOM: usize = 2;
pub(super) const RIGHT: usize = 3;

/// A value for each tile of each side.
pub(super) type Sides<L> = [Line<L>; 4];

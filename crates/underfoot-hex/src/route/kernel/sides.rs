//! The four sides of a chunk, which is where a search keeps its costs.

use super::row::Line;
use crate::board::SIDE;

/// The index of a row's last lane.
pub(crate) const LAST: usize = SIDE - 1;

/// The sides of a chunk, as indices. Top and bottom run along x, left and right along y.
pub(crate) const TOP: usize = 0;
pub(crate) const LEFT: usize = 1;
pub(crate) const BOTTOM: usize = 2;
pub(crate) const RIGHT: usize = 3;

/// A value for each tile of each side.
pub(crate) type Sides<L> = [Line<L>; 4];

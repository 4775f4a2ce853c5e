//! Numbers a map's tiles, so that a step in a direction always adds the same to a tile's number.
//!
//! Tiles lie in *lines*: rows, or columns if they have flat tops. A number grows by 1 along a line,
//! and by `stride` along the other axial axis. Each line thus starts half a number earlier than a
//! plain array's would, which is the stagger. A margin of unused numbers lies round the map.

use std::ops::RangeInclusive;

use crate::coord::{Direction, Hex};
use crate::geometry::{Geometry, Layout};
use crate::map::Map;

/// A tile's number.
pub(crate) type Cell = u32;

/// The numbering of one map.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub(crate) geometry: Geometry,
    first_line: i32,
    lines: u32,
    /// Where along a line the map starts, and how long a line is.
    first_along: i32,
    length: u32,
    pub(crate) stride: i32,
    /// The number that the axial tile 0,0 would have.
    origin: i64,
    /// What a step adds, by direction.
    steps: [i32; 6],
}

/// How far along its line a tile is, and which line that is.
#[inline]
fn along_and_line(layout: Layout, tile: Hex) -> [i32; 2] {
    if layout.has_flat_tops() {
        [tile.y.into(), tile.x.into()]
    } else {
        [layout.column(tile), tile.y.into()]
    }
}

impl Frame {
    /// No tile within this many steps of the map shares its number with another.
    pub(crate) const MARGIN: u32 = 16;

    pub(crate) fn new(map: &Map, geometry: Geometry) -> Self {
        let layout = geometry.layout();
        let [along, lines] = [0, 1].map(|axis| map.range_of(|it| along_and_line(layout, it)[axis]));
        let count = |range: &RangeInclusive<i32>| range.end().abs_diff(*range.start()) + 1;
        let stride = (count(&along) + Self::MARGIN + 1) as i32;
        let steps = Direction::ALL.map(|direction| {
            let [x, y] = [direction.offset().x, direction.offset().y].map(i32::from);
            if layout.has_flat_tops() { y + x * stride } else { x + y * stride }
        });
        let (first_line, first_along) = (*lines.start(), *along.start());
        let (lines, length) = (count(&lines), count(&along));
        let frame =
            Self { geometry, first_line, lines, first_along, length, stride, origin: 0, steps };
        let first = i64::from(Self::MARGIN + 2) * i64::from(stride);
        Self { origin: first - frame.number(first_along, first_line), ..frame }
    }

    /// The tiles in the rectangle round the map.
    pub(crate) fn tiles(&self) -> u64 {
        u64::from(self.lines) * u64::from(self.length)
    }

    /// One more than the highest number, with the margin.
    pub(crate) fn len(&self) -> usize {
        (self.lines + 2 * (Self::MARGIN + 2)) as usize * self.stride as usize
    }

    #[inline]
    fn number(&self, along: i32, line: i32) -> i64 {
        let axial = along - self.geometry.layout().shear(line);
        self.origin + i64::from(line) * i64::from(self.stride) + i64::from(axial)
    }

    /// `None` outside the rectangle round the map.
    #[inline]
    pub(crate) fn cell(&self, tile: Hex) -> Option<Cell> {
        let [along, line] = along_and_line(self.geometry.layout(), tile);
        let is_inside = ((along - self.first_along) as u32) < self.length
            && ((line - self.first_line) as u32) < self.lines;
        is_inside.then(|| self.number(along, line) as Cell)
    }

    /// The tile of a number that is inside that rectangle.
    #[inline]
    pub(crate) fn tile(&self, cell: Cell) -> Hex {
        // Two lines take twice the stride less one. Lines start up to half a number off that rate,
        // which the margin absorbs.
        let from_first = cell - self.number(self.first_along, self.first_line) as Cell;
        let line = self.first_line + ((2 * from_first + 2) / (2 * self.stride as u32 - 1)) as i32;
        let along = i64::from(cell) - self.origin - i64::from(line) * i64::from(self.stride);
        self.geometry.layout().tile(self.transposed([along as i32, line]))
    }

    /// Turns an axial position or offset into one along and across the lines, or back.
    #[inline]
    pub(crate) fn transposed(&self, [x, y]: [i32; 2]) -> [i32; 2] {
        if self.geometry.layout().has_flat_tops() { [y, x] } else { [x, y] }
    }

    /// The next number in a direction. At the seam of a map that wraps, it is in the margin.
    #[inline]
    pub(crate) fn beside(&self, cell: Cell, direction: Direction) -> Cell {
        cell.wrapping_add_signed(self.steps[direction as usize])
    }
}

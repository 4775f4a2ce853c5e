//! How a map is cut into blocks that share their sides.

use crate::board::{Area, Frame, Square, WALL};

/// The squares along a block.
pub(super) const SIDE: usize = 16;
/// From one block to the next. Every step then lies within one block, with the corners that it passes.
pub(super) const STRIDE: usize = SIDE - 1;

/// The sides of a block. Flipping the lowest bit gives the opposite one.
pub(super) const TOP: usize = 0;
pub(super) const BOTTOM: usize = 1;
pub(super) const LEFT: usize = 2;
pub(super) const RIGHT: usize = 3;

/// A number for each square of a row or a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Line(pub(super) [u32; SIDE]);

impl Line {
    pub(super) const FAR: Self = Self([WALL; SIDE]);

    pub(super) fn lower(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own = other.min(*own));
    }
}

/// A number for each square of a block, row by row.
pub(super) type Block = [Line; SIDE];

/// The blocks of a map, numbered row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Layout {
    columns: u32,
    rows: u32,
}

impl Layout {
    const STRIDE: u32 = STRIDE as u32;

    pub(super) fn of(frame: &Frame) -> Self {
        Self {
            columns: frame.width.div_ceil(Self::STRIDE),
            rows: frame.height.div_ceil(Self::STRIDE),
        }
    }

    pub(super) fn count(self) -> usize {
        (self.columns * self.rows) as usize
    }

    /// The block that a square belongs to, and its row and column there. Each block owns its top
    /// and left sides.
    #[inline]
    pub(super) fn locate(self, square: Square) -> Option<(usize, usize, usize)> {
        let (x, y) = (square.x as u32, square.y as u32);
        let (column, row) = (x / Self::STRIDE, y / Self::STRIDE);
        (column < self.columns && row < self.rows).then(|| {
            let block = (row * self.columns + column) as usize;
            (block, (y % Self::STRIDE) as usize, (x % Self::STRIDE) as usize)
        })
    }

    #[inline]
    fn position(self, block: usize) -> (u32, u32) {
        (block as u32 % self.columns, block as u32 / self.columns)
    }

    /// The top-left square of a block.
    #[inline]
    pub(super) fn corner(self, block: usize) -> Square {
        let (column, row) = self.position(block);
        Square::new((column * Self::STRIDE) as i32, (row * Self::STRIDE) as i32)
    }

    /// The block beyond each side.
    #[inline]
    pub(super) fn neighbours(self, block: usize) -> [Option<usize>; 4] {
        let ((column, row), columns) = (self.position(block), self.columns as usize);
        [
            block.checked_sub(columns),
            (row + 1 < self.rows).then_some(block + columns),
            (column > 0).then(|| block - 1),
            (column + 1 < self.columns).then_some(block + 1),
        ]
    }

    /// Every block that holds a square of an area.
    pub(super) fn blocks_in(self, area: Area) -> impl Iterator<Item = usize> {
        let block = |at: i32| at.max(0) / STRIDE as i32;
        let min = Square::new(block(area.min.x - 1), block(area.min.y - 1));
        let max = Square::new(block(area.max.x), block(area.max.y));
        let last = Square::new(self.columns as i32 - 1, self.rows as i32 - 1);
        let blocks = Area { min, max }.clipped(Area { min: Square::default(), max: last });
        blocks.squares().map(move |at| (at.y * self.columns as i32 + at.x) as usize)
    }

    /// More than the number of any side.
    pub(super) fn side_count(self) -> usize {
        (2 * (self.columns + 1) * (self.rows + 1)) as usize
    }

    /// A number for each side of a block, which the block beyond it has for that side too.
    #[inline]
    pub(super) fn sides(self, block: usize) -> [usize; 4] {
        let ((column, row), across) = (self.position(block), 2 * (self.columns as usize + 1));
        let top = row as usize * across + 2 * column as usize;
        [top, top + across, top + 1, top + 3]
    }

    /// The square at an index along a numbered side.
    pub(super) fn square_on(self, side: usize, index: usize) -> Square {
        let (block, across) = (side / 2, self.columns as usize + 1);
        let corner =
            Square::new((block % across * STRIDE) as i32, (block / across * STRIDE) as i32);
        corner.plus(if side.is_multiple_of(2) { [index as i32, 0] } else { [0, index as i32] })
    }
}

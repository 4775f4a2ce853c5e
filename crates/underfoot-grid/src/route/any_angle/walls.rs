//! Which cells are open, and the corners that a shortest route can bend round.

use super::bitmap::Bitmap;
use super::point::Point;

/// A rectangle of cells or vertices, with both its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Extent {
    min: [i16; 2],
    max: [i16; 2],
}

impl Extent {
    pub(super) const EMPTY: Self = Self { min: [i16::MAX; 2], max: [i16::MIN; 2] };

    /// Grows to hold the columns from `first` to `last` of a row.
    #[inline]
    pub(super) fn add(&mut self, first: i32, last: i32, y: i32) {
        self.min = [self.min[0].min(first as i16), self.min[1].min(y as i16)];
        self.max = [self.max[0].max(last as i16), self.max[1].max(y as i16)];
    }

    /// Whether the two overlap or are next to each other.
    #[inline]
    pub(super) fn touches(self, other: Self) -> bool {
        let reaches = |one: Self, other: Self, axis: usize| {
            i32::from(one.max[axis]) + 1 >= i32::from(other.min[axis])
        };
        (0..2).all(|axis| reaches(self, other, axis) && reaches(other, self, axis))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Walls {
    pub(super) open: Bitmap,
    /// The vertices with exactly one blocked cell among their four.
    pub(super) corners: Bitmap,
}

impl Walls {
    /// All blocked.
    pub(super) fn new(width: usize, height: usize) -> Self {
        Self { open: Bitmap::new(width, height), corners: Bitmap::new(width, height) }
    }

    /// Replaces the `mask`ed cells of the word that starts at `x`, and adds those that change to
    /// `changed`.
    pub(super) fn set(&mut self, x: i32, y: i32, mask: u64, open: u64, changed: &mut Extent) {
        let word = self.open.word_mut(x, y);
        let flipped = (*word ^ open) & mask;
        if flipped == 0 {
            return;
        }
        *word ^= flipped;
        changed.add(x + flipped.trailing_zeros() as i32, x + flipped.ilog2() as i32, y);
        for (x, y) in [(x, y), (x + 64, y), (x, y + 1), (x + 64, y + 1)] {
            let [[above_left, above], [left, own]] = [y - 1, y].map(|y| {
                let row = self.open.word(x, y);
                [row << 1 | self.open.word(x - 1, y) >> 63, row]
            });
            *self.corners.word_mut(x, y) =
                (above_left & above & (left ^ own)) | (left & own & (above_left ^ above));
        }
    }

    /// Whether open cells that share sides lead from one point to another.
    pub(super) fn joins(&self, from: Point, to: Point) -> bool {
        let (mut unseen, mut cells) = (self.open.clone(), Vec::from(from.cells()));
        while let Some([x, y]) = cells.pop() {
            if !unseen.get(x, y) {
                continue;
            }
            let (start, end) = (unseen.run_start(x, y), unseen.run_end(x, y));
            unseen.clear(start, end, y);
            for row in [y - 1, y + 1] {
                let mut column = start;
                while let Some(open) = unseen.next_set(column, end, row) {
                    cells.push([open, row]);
                    column = unseen.run_end(open, row);
                }
            }
        }
        to.cells().into_iter().any(|[x, y]| self.open.get(x, y) && !unseen.get(x, y))
    }

    /// The diagonal from a corner into its blocked cell, as two signs.
    #[inline]
    pub(super) fn inward(&self, [x, y]: [i32; 2]) -> [i32; 2] {
        let sign = |is_open_before| if is_open_before { 1 } else { -1 };
        let above_left = self.open.get(x - 1, y - 1);
        [sign(above_left && self.open.get(x - 1, y)), sign(above_left && self.open.get(x, y - 1))]
    }
}

//! Sets of the 32 × 32 samples of one column.

use std::ops::{BitAnd, Range, Sub};

use crate::cell::{Side, UNITS};

const ROWS: usize = UNITS as usize;

/// A position in a column, as x and z from its north-west corner.
pub(crate) type Sample = [i32; 2];

/// A rectangle of samples.
#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    bits: u32,
    rows: [u8; 2],
}

impl Area {
    /// The samples at which a body of this reach overlaps a footprint. `None` if there are none.
    pub(super) fn covered(low: Sample, high: Sample, reach: i32) -> Option<Self> {
        let along = |axis: usize| (low[axis] - reach + 1).max(0)..(high[axis] + reach).min(UNITS);
        let (across, rows) = (along(0), along(1));
        (!across.is_empty() && !rows.is_empty()).then(|| Self {
            bits: u32::MAX >> (ROWS - across.len()) << across.start,
            rows: [rows.start as u8, rows.end as u8],
        })
    }

    fn rows(self) -> Range<usize> {
        self.rows[0].into()..self.rows[1].into()
    }
}

/// A row for each z, with a bit for each x.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mask([u32; ROWS]);

impl Mask {
    pub(crate) const MIDDLE: Sample = [UNITS / 2; 2];

    pub(super) const EMPTY: Self = Self([0; ROWS]);
    pub(super) const FULL: Self = Self([u32::MAX; ROWS]);

    pub(super) fn of(areas: impl IntoIterator<Item = Area>) -> Self {
        let mut mask = Self::EMPTY;
        for area in areas {
            mask.0[area.rows()].iter_mut().for_each(|row| *row |= area.bits);
        }
        mask
    }

    pub(super) fn remove(&mut self, area: Area) {
        self.0[area.rows()].iter_mut().for_each(|row| *row &= !area.bits);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, row| all | row) == 0
    }

    /// False for a sample outside the column.
    pub(crate) fn has(&self, [x, z]: Sample) -> bool {
        (0..UNITS).contains(&x) && self.0.get(z as usize).is_some_and(|row| row >> x & 1 != 0)
    }

    pub(crate) fn samples(&self) -> impl Iterator<Item = Sample> {
        let rows = (0..).zip(self.0).filter(|&(_, row)| row != 0);
        rows.flat_map(|(z, row)| (0..UNITS).filter(move |x| row >> x & 1 != 0).map(move |x| [x, z]))
    }

    /// Each sample moved one toward a side: those that stay in the column, or else those that
    /// `cross` into the next.
    pub(super) fn moved(&self, side: Side, cross: bool) -> Self {
        let (rows, mut moved) = (&self.0, [0; ROWS]);
        match (side, cross) {
            (Side::East, false) => moved = rows.map(|row| row << 1),
            (Side::West, false) => moved = rows.map(|row| row >> 1),
            (Side::East, true) => moved = rows.map(|row| row >> (ROWS - 1)),
            (Side::West, true) => moved = rows.map(|row| row << (ROWS - 1)),
            (Side::South, false) => moved[1..].copy_from_slice(&rows[..ROWS - 1]),
            (Side::North, false) => moved[..ROWS - 1].copy_from_slice(&rows[1..]),
            (Side::South, true) => moved[0] = rows[ROWS - 1],
            (Side::North, true) => moved[ROWS - 1] = rows[0],
        }
        Self(moved)
    }

    /// Its connected pieces, in the order of their first samples.
    pub(super) fn pieces(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let piece = self.first_piece()?;
            self = self - piece;
            Some(piece)
        })
    }

    fn first_piece(&self) -> Option<Self> {
        let first = self.0.iter().position(|&row| row != 0)?;
        let mut piece = [0; ROWS];
        piece[first] = runs(self.0[first], self.0[first] & self.0[first].wrapping_neg());
        let mut spread = |from: usize, to: usize| {
            let seeds = piece[from] & self.0[to] & !piece[to];
            if seeds != 0 {
                piece[to] |= runs(self.0[to], seeds);
            }
            seeds != 0
        };
        loop {
            (first + 1..ROWS).for_each(|row| _ = spread(row - 1, row));
            if !(first + 1..ROWS).rev().fold(false, |grew, row| grew | spread(row, row - 1)) {
                return Some(Self(piece));
            }
        }
    }
}

/// The runs of bits in a row that hold any of the seeds.
fn runs(row: u32, seeds: u32) -> u32 {
    // Adding a seed carries to the end of its run.
    let upward = |row: u32, seeds: u32| (row.wrapping_add(seeds) ^ row) & row | seeds;
    if seeds == row {
        return row;
    }
    upward(row, seeds) | upward(row.reverse_bits(), seeds.reverse_bits()).reverse_bits()
}

impl BitAnd for Mask {
    type Output = Self;

    fn bitand(mut self, other: Self) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(row, other)| *row &= other);
        self
    }
}

impl Sub for Mask {
    type Output = Self;

    fn sub(mut self, other: Self) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(row, other)| *row &= !other);
        self
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use underfoot_core::sim::Random;

    use super::*;

    #[test]
    fn pieces_are_those_of_a_plain_flood_fill() {
        let mut random = Random::new(1);
        for _ in 0..30 {
            let mut row = |_| (random.below(1 << 32) | random.below(1 << 32) << 16) as u32;
            let mask = Mask(std::array::from_fn(&mut row));
            let mut left: BTreeSet<_> = mask.samples().collect();
            for piece in mask.pieces() {
                let (mut pending, mut found) = (Vec::from_iter(piece.samples().next()), 0);
                while let Some([x, z]) = pending.pop() {
                    if left.remove(&[x, z]) {
                        assert!(piece.has([x, z]));
                        found += 1;
                        pending.extend([[x + 1, z], [x - 1, z], [x, z + 1], [x, z - 1]]);
                    }
                }
                assert_eq!(found, piece.samples().count());
            }
            assert!(left.is_empty());
        }
    }
}

//! Which cells can be walked on, and the one rule for what a move costs.

use underfoot_core::Interrupt;

use crate::cell::Cell;

/// The length of a route, in units of which a straight step has [`STRAIGHT`].
pub(crate) type Cost = u64;

/// With [`DIAGONAL`], a fraction so near √2 that no two routes rank wrongly unless one has 5,741
/// more diagonals than the other, and then by under a ten-thousandth of a cell.
pub(crate) const STRAIGHT: Cost = 5741;
pub(crate) const DIAGONAL: Cost = 8119;

/// How many straight and how many diagonal steps join two cells on open ground.
#[inline]
pub(crate) fn steps(from: Cell, to: Cell) -> (u32, u32) {
    let (across, down) = (from.x.abs_diff(to.x), from.z.abs_diff(to.z));
    (across.abs_diff(down), across.min(down))
}

pub(crate) fn open_cost(from: Cell, to: Cell) -> Cost {
    let (straight, diagonal) = steps(from, to);
    Cost::from(straight) * STRAIGHT + Cost::from(diagonal) * DIAGONAL
}

/// One bit for each cell, with a border of one cell all round so that scans need no bounds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiles {
    pub(crate) width: usize,
    pub(crate) height: usize,
    words_per_row: usize,
    words: Vec<u64>,
}

impl Tiles {
    /// Asks whether each cell is open.
    pub fn from_fn(width: usize, height: usize, is_open: impl FnMut(Cell) -> bool) -> Self {
        Self::from_fn_until(width, height, &Interrupt::default(), is_open)
    }

    /// As [`Self::from_fn`], but leaves the remaining rows blocked once `interrupt` is raised.
    pub fn from_fn_until(
        width: usize,
        height: usize,
        interrupt: &Interrupt,
        mut is_open: impl FnMut(Cell) -> bool,
    ) -> Self {
        let mut tiles = Self::closed(width, height);
        for z in (0..height as i32).take_while(|_| !interrupt.is_raised()) {
            for x in 0..width as i32 {
                let (word, bit) = tiles.locate(Cell::new(x, z));
                tiles.words[word] |= u64::from(is_open(Cell::new(x, z))) << bit;
            }
        }
        tiles
    }

    pub(crate) fn closed(width: usize, height: usize) -> Self {
        let words_per_row = (width + 2).div_ceil(64);
        Self { width, height, words_per_row, words: vec![0; words_per_row * (height + 2)] }
    }

    /// Opens or blocks a cell on the map.
    #[inline]
    pub fn set(&mut self, cell: Cell, is_open: bool) {
        let (word, bit) = self.locate(cell);
        self.words[word] = self.words[word] & !(1 << bit) | u64::from(is_open) << bit;
    }

    /// For a cell on the map or on its border.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        let (word, bit) = self.locate(cell);
        self.words[word] >> bit & 1 == 1
    }

    /// Whether one step can be taken. A diagonal cuts no corner: both cells beside it must be open.
    pub(crate) fn allows(&self, from: Cell, x: i32, z: i32) -> bool {
        self.is_open(from.step(x, z))
            && self.is_open(from.step(x, 0))
            && self.is_open(from.step(0, z))
    }

    /// How many open cells follow one in its row: to the east if `direction` is 1, or else west.
    pub(crate) fn run(&self, from: Cell, direction: i32) -> i32 {
        let (mut word, bit) = self.locate(from.step(direction, 0));
        let (mut count, mut available) = if direction > 0 {
            ((self.words[word] >> bit).trailing_ones(), 64 - bit)
        } else {
            ((self.words[word] << (63 - bit)).leading_ones(), bit + 1)
        };
        while count == available {
            word = word.wrapping_add_signed(direction as isize);
            let bits = self.words[word];
            count += if direction > 0 { bits.trailing_ones() } else { bits.leading_ones() };
            available += 64;
        }
        count as i32
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        self.words.iter().flat_map(|word| word.to_le_bytes()).collect()
    }

    #[inline]
    fn locate(&self, cell: Cell) -> (usize, u32) {
        let column = (cell.x + 1) as usize;
        ((cell.z + 1) as usize * self.words_per_row + column / 64, column as u32 % 64)
    }
}

//! A bit for each cell, in rows, with the scans that a sweep needs.

const WORD: i32 = 64;

/// It has a border of clear bits, a word wide and a row high, so that every scan ends.
#[derive(Clone, Debug, Default)]
pub(super) struct Bitmap {
    words_per_row: usize,
    words: Vec<u64>,
}

impl Bitmap {
    /// All clear. Columns from -64 to `width + 64`, and rows from -1 to `height`, may be read.
    pub(super) fn new(width: usize, height: usize) -> Self {
        let words_per_row = width / WORD as usize + 3;
        Self { words_per_row, words: vec![0; words_per_row * (height + 2)] }
    }

    #[inline]
    fn index(&self, x: i32, y: i32) -> usize {
        (y + 1) as usize * self.words_per_row + (x + WORD) as usize / WORD as usize
    }

    /// The word that holds a cell.
    #[inline]
    pub(super) fn word(&self, x: i32, y: i32) -> u64 {
        self.words[self.index(x, y)]
    }

    pub(super) fn word_mut(&mut self, x: i32, y: i32) -> &mut u64 {
        let index = self.index(x, y);
        &mut self.words[index]
    }

    #[inline]
    pub(super) fn get(&self, x: i32, y: i32) -> bool {
        self.word(x, y) >> (x & (WORD - 1)) & 1 == 1
    }

    pub(super) fn word_count(&self) -> usize {
        self.words.len()
    }

    /// Clears the bits of a row from `x` up to `end`.
    pub(super) fn clear(&mut self, mut x: i32, end: i32, y: i32) {
        while x < end {
            let next = ((x | (WORD - 1)) + 1).min(end);
            *self.word_mut(x, y) &= !(u64::MAX >> (WORD - (next - x)) << (x & (WORD - 1)));
            x = next;
        }
    }

    /// The first set bit of a row from `x` on, if there is one before `end`.
    #[inline]
    pub(super) fn next_set(&self, mut x: i32, end: i32, y: i32) -> Option<i32> {
        while x < end {
            let rest = self.word(x, y) >> (x & (WORD - 1));
            if rest != 0 {
                return Some(x + rest.trailing_zeros() as i32).filter(|&found| found < end);
            }
            x = (x | (WORD - 1)) + 1;
        }
        None
    }

    /// The first clear bit of a row from `x` on.
    #[inline]
    pub(super) fn run_end(&self, mut x: i32, y: i32) -> i32 {
        loop {
            let rest = !self.word(x, y) >> (x & (WORD - 1));
            if rest != 0 {
                return x + rest.trailing_zeros() as i32;
            }
            x = (x | (WORD - 1)) + 1;
        }
    }

    /// The first of the set bits that run up to `x`.
    #[inline]
    pub(super) fn run_start(&self, mut x: i32, y: i32) -> i32 {
        loop {
            let rest = !self.word(x, y) << (!x & (WORD - 1));
            if rest != 0 {
                return x + 1 - rest.leading_zeros() as i32;
            }
            x = (x & !(WORD - 1)) - 1;
        }
    }
}

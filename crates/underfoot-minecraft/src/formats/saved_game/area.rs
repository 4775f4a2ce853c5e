//! The part of a saved game that is wanted.

/// A rectangle of a saved game, in blocks along x and z.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    low: [i32; 2],
    high: [i32; 2],
}

impl Area {
    pub(crate) const EVERYWHERE: Self = Self { low: [i32::MIN; 2], high: [i32::MAX; 2] };

    /// The rectangle with these opposite corners, which it includes.
    pub fn between(a: [i32; 2], b: [i32; 2]) -> Self {
        Self { low: [a[0].min(b[0]), a[1].min(b[1])], high: [a[0].max(b[0]), a[1].max(b[1])] }
    }

    /// Whether it meets a square of a grid whose side is `1 << shift` blocks.
    pub(super) fn meets(self, square: [i32; 2], shift: u32) -> bool {
        (0..2).all(|i| (self.low[i] >> shift..=self.high[i] >> shift).contains(&square[i]))
    }

    /// The least x and z of the chunks that it meets, and the greatest.
    pub(super) fn chunks(self) -> [i32; 4] {
        [self.low[0], self.low[1], self.high[0], self.high[1]].map(|along| along >> 4)
    }
}

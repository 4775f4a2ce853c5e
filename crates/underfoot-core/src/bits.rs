//! Words as sets of bits.
//!
//! Outside the stable API.

/// An unsigned integer. Each width has its own code, so that the compiler knows the range of a bit
/// index, and drops the bounds checks on arrays indexed by it.
pub trait Word {
    /// Clears the lowest set bit, and returns its index.
    fn pop_lowest(&mut self) -> Option<usize>;
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            #[inline]
            fn pop_lowest(&mut self) -> Option<usize> {
                let lowest = (*self != 0).then(|| self.trailing_zeros() % Self::BITS)?;
                *self &= *self - 1;
                Some(lowest as usize)
            }
        }
    )*};
}
words!(u32, u64);

/// The indices of a word's set bits, from the lowest.
#[inline]
pub fn ones(mut word: impl Word) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || word.pop_lowest())
}

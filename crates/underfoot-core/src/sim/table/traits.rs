//! What a table needs of its keys and rows.

/// What a [`Table`](super::Table) is ordered by: an id, or packed coordinates.
pub trait Key: Copy {
    /// A number that no other key has. Keys that are used together should have close ones.
    fn bits(self) -> u64;
}

macro_rules! keys {
    ($($number:ty),*) => {$(
        impl Key for $number {
            #[inline]
            fn bits(self) -> u64 {
                self.abs_diff(<$number>::MIN) as u64
            }
        }
    )*};
}

keys!(u8, u16, u32, u64, i16, i32, i64);

/// A row that may be at rest, so that a tick can pass it by.
pub trait Row: Clone {
    /// Whether a tick has anything to do for it. This must depend on the row alone.
    fn is_active(&self) -> bool;
}

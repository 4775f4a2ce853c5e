//! Rows in vector registers.

use fearless_simd::prelude::*;
use fearless_simd::{u16x16, u32x8};

use super::{Isa, Line, Row};
use crate::board::SIDE;

/// An array of an expression's value for each index. It is a loop because a closure would be
/// compiled without the caller's instruction set.
macro_rules! each {
    ($parts:expr, $index:ident => $value:expr) => {{
        let mut parts = $parts;
        for ($index, part) in parts.iter_mut().enumerate() {
            *part = $value;
        }
        Self(parts)
    }};
}

/// Defines a row of `$lane`s as several vectors of `$width` lanes each.
macro_rules! row {
    ($name:ident, $lane:ty, $vector:ident, $width:expr) => {
        #[derive(Clone, Copy)]
        pub(crate) struct $name<S: Simd>([$vector<S>; SIDE / $width]);

        impl<S: Simd> Isa<$lane> for S {
            type Row = $name<S>;

            #[inline(always)]
            fn enable<T>(self, work: impl FnOnce() -> T) -> T {
                self.vectorize(work)
            }
        }

        impl<S: Simd> $name<S> {
            /// The vector at an index, or "no way" past either end.
            #[inline(always)]
            fn part(self, index: usize) -> $vector<S> {
                match self.0.get(index) {
                    Some(part) => *part,
                    None => $vector::splat(self.0[0].simd, <$lane>::MAX),
                }
            }
        }

        impl<S: Simd> Row for $name<S> {
            type Simd = S;
            type Lane = $lane;

            #[inline(always)]
            fn splat(simd: S, value: $lane) -> Self {
                Self([$vector::splat(simd, value); SIDE / $width])
            }

            #[inline(always)]
            fn load(simd: S, line: &Line<$lane>) -> Self {
                let (parts, _) = line.0.as_chunks::<$width>();
                each!(Self::splat(simd, 0).0, i => $vector::load_array(simd, parts[i]))
            }

            #[inline(always)]
            fn store(self, line: &mut Line<$lane>) {
                for (slot, part) in line.0.as_chunks_mut::<$width>().0.iter_mut().zip(&self.0) {
                    part.store_array(slot);
                }
            }

            #[inline(always)]
            fn min(self, other: Self) -> Self {
                each!(self.0, i => self.0[i].min(other.0[i]))
            }

            #[inline(always)]
            fn max(self, other: Self) -> Self {
                each!(self.0, i => self.0[i].max(other.0[i]))
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                each!(self.0, i => self.0[i].saturating_add(other.0[i]))
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                each!(self.0, i => self.0[i].saturating_sub(other.0[i]))
            }

            #[inline(always)]
            fn times(self, other: Self) -> Self {
                each!(self.0, i => self.0[i] * other.0[i])
            }

            #[inline(always)]
            fn ahead<const K: usize>(self) -> Self {
                each!(self.0, i => {
                    let (low, high) = (self.part(i + K / $width), self.part(i + K / $width + 1));
                    match const { K % $width } {
                        0 => low,
                        1 => low.slide::<1>(high),
                        2 => low.slide::<2>(high),
                        4 => low.slide::<4>(high),
                        _ => low.slide::<8>(high),
                    }
                })
            }

            #[inline(always)]
            fn behind<const K: usize>(self) -> Self {
                each!(self.0, i => {
                    let source = i.wrapping_sub(K / $width);
                    let (low, high) = (self.part(source.wrapping_sub(1)), self.part(source));
                    match const { K % $width } {
                        0 => high,
                        1 => low.slide::<{ $width - 1 }>(high),
                        2 => low.slide::<{ $width - 2 }>(high),
                        4 => low.slide::<{ $width - 4 }>(high),
                        _ => low.slide::<{ $width - 8 }>(high),
                    }
                })
            }

            #[inline(always)]
            fn set(self, lanes: u32, value: Self) -> Self {
                type Mask<S> = <$vector<S> as SimdBase<S>>::Mask;
                each!(self.0, i => {
                    let chosen = Mask::from_bitmask(self.0[i].simd, (lanes >> (i * $width)).into());
                    chosen.select(value.0[i], self.0[i])
                })
            }

            #[inline(always)]
            fn unless_equal(self, other: Self) -> Self {
                let never = self.part(usize::MAX);
                each!(self.0, i => self.0[i].simd_eq(other.0[i]).select(never, self.0[i]))
            }

            #[inline(always)]
            fn equals(self, other: Self) -> bool {
                let mut equal = self.0[0].simd_eq(other.0[0]);
                for (part, other) in self.0.iter().zip(&other.0).skip(1) {
                    equal &= part.simd_eq(*other);
                }
                equal.all_true()
            }

            #[inline(always)]
            fn least(self) -> $lane {
                let mut least = self.0[0];
                for part in &self.0[1..] {
                    least = least.min(*part);
                }
                least.reduce_min()
            }
        }
    };
}

row!(Row16, u16, u16x16, 16);
row!(Row32, u32, u32x8, 8);

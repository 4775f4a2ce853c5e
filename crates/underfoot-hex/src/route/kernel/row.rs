//! Thirty-two costs, one for each tile of a row, in vector registers.

use fearless_simd::prelude::*;
use fearless_simd::{u16x16, u32x8, u64x4};

use crate::board::SIDE;

/// A cost as the kernels hold it. Sums saturate, and the greatest value means "no way".
pub(crate) trait Lane: Copy + Ord + Default + Into<u64> + std::fmt::Debug + 'static {
    const NEVER: Self;
    /// 0, 1, 2 and so on.
    const COLUMNS: Line<Self>;

    type Row<S: Simd>: Row<Simd = S, Lane = Self>;

    fn saturating_from(value: u64) -> Self;
}

/// A row in memory.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Line<L>(pub(crate) [L; SIDE]);

impl<L: Lane> Line<L> {
    pub(crate) const NEVER: Self = Self([L::NEVER; SIDE]);
}

/// A row in registers. Every operation is lane by lane unless it says otherwise.
pub(crate) trait Row: Copy {
    type Simd: Simd;
    type Lane: Lane;

    fn splat(simd: Self::Simd, value: Self::Lane) -> Self;
    fn load(simd: Self::Simd, line: &Line<Self::Lane>) -> Self;
    fn store(self, line: &mut Line<Self::Lane>);
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// Saturates.
    fn plus(self, other: Self) -> Self;
    /// Saturates.
    fn minus(self, other: Self) -> Self;
    /// Wraps.
    fn times(self, other: Self) -> Self;
    /// Lane x gets lane x + `K`, for `K` a power of two. Past the end there is no way.
    fn ahead<const K: usize>(self) -> Self;
    /// Lane x gets lane x - `K`, likewise.
    fn behind<const K: usize>(self) -> Self;
    /// Puts `value` in the lanes whose bits are set.
    fn set(self, lanes: u32, value: Self) -> Self;
    /// "No way" in the lanes that equal `other`'s.
    fn unless_equal(self, other: Self) -> Self;
    /// Whether all lanes are equal.
    fn equals(self, other: Self) -> bool;
    /// The least of all lanes.
    fn least(self) -> Self::Lane;

    /// 0, 1, 2 and so on.
    #[inline(always)]
    fn columns(simd: Self::Simd) -> Self {
        Self::load(simd, &Self::Lane::COLUMNS)
    }

    /// The cost of walking over open ground from the first lane to each, and from the last.
    /// `step` times 31 must fit a lane.
    #[inline(always)]
    fn ramps(simd: Self::Simd, step: Self) -> (Self, Self) {
        let last = Self::splat(simd, Self::Lane::saturating_from(SIDE as u64 - 1));
        let columns = Self::columns(simd);
        (columns.times(step), last.minus(columns).times(step))
    }

    /// Lowers each lane to the least cost of reaching it along the row, where `costs` is what
    /// entering each lane costs. `None` if nothing is lowered, which is usual.
    #[inline(always)]
    fn relaxed_sideways(self, costs: Self) -> Option<Self> {
        let mut reach = Sideways { values: self, eastward: costs, westward: costs };
        // Each round doubles the distance covered, and one that changes nothing is the last.
        if !reach.double::<1>() {
            return None;
        }
        reach.double::<2>();
        if reach.double::<4>() {
            reach.double::<8>();
            reach.double::<16>();
        }
        Some(reach.values)
    }

    /// Each lane gets the least of itself and all lanes before it.
    #[inline(always)]
    fn least_behind(self) -> Self {
        let row = self.min(self.behind::<1>());
        let row = row.min(row.behind::<2>());
        let row = row.min(row.behind::<4>());
        let row = row.min(row.behind::<8>());
        row.min(row.behind::<16>())
    }

    /// Each lane gets the least of itself and all lanes after it.
    #[inline(always)]
    fn least_ahead(self) -> Self {
        let row = self.min(self.ahead::<1>());
        let row = row.min(row.ahead::<2>());
        let row = row.min(row.ahead::<4>());
        let row = row.min(row.ahead::<8>());
        row.min(row.ahead::<16>())
    }
}

/// A row part way through [`Row::relaxed_sideways`], with the costs of the next jump into each lane.
struct Sideways<R> {
    values: R,
    eastward: R,
    westward: R,
}

impl<R: Row> Sideways<R> {
    /// Tries jumps of `K` lanes both ways, and says whether any helped.
    #[inline(always)]
    fn double<const K: usize>(&mut self) -> bool {
        let Self { values, eastward, westward } = *self;
        let jumped = values.behind::<K>().plus(eastward).min(values.ahead::<K>().plus(westward));
        self.values = values.min(jumped);
        self.eastward = eastward.plus(eastward.behind::<K>());
        self.westward = westward.plus(westward.ahead::<K>());
        !self.values.equals(values)
    }
}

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

        impl Lane for $lane {
            const NEVER: Self = Self::MAX;
            const COLUMNS: Line<Self> = {
                let (mut lanes, mut column) = ([0; SIDE], 0);
                while column < SIDE {
                    lanes[column] = column as Self;
                    column += 1;
                }
                Line(lanes)
            };

            type Row<S: Simd> = $name<S>;

            #[inline(always)]
            fn saturating_from(value: u64) -> Self {
                value.min(Self::MAX.into()) as Self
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
                        4 => low.slide::<{ usize::saturating_sub($width, 4) }>(high),
                        _ => low.slide::<{ usize::saturating_sub($width, 8) }>(high),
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
row!(Row64, u64, u64x4, 4);

//! Thirty-two costs, one for each tile of a row, and what the kernels do with them.

use crate::board::SIDE;

/// A cost as the kernels hold it. Sums saturate, and the greatest value means unreachable.
pub(crate) trait Lane: Copy + Ord + Default + Into<u64> + std::fmt::Debug + 'static {
    const INFINITE: Self;
    /// 0, 1, 2 and so on.
    const COLUMNS: Line<Self>;

    fn saturating_from(value: u64) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
}

macro_rules! lanes {
    ($($lane:ty),*) => {$(
        impl Lane for $lane {
            const INFINITE: Self = Self::MAX;
            const COLUMNS: Line<Self> = {
                let (mut lanes, mut column) = ([0; SIDE], 0);
                while column < SIDE {
                    lanes[column] = column as Self;
                    column += 1;
                }
                Line(lanes)
            };

            #[inline(always)]
            fn saturating_from(value: u64) -> Self {
                value.min(Self::MAX.into()) as Self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.saturating_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.saturating_sub(other)
            }

            #[inline(always)]
            fn times(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }
        }
    )*};
}
lanes!(u16, u32, u64);

/// An instruction set that has rows of `L`. A value of it is the proof that this CPU has the set.
pub(crate) trait Isa<L: Lane>: Copy {
    type Row: Row<Simd = Self, Lane = L>;

    /// Runs `work`, and whatever is inlined into it, with the set's instructions.
    fn enable<T>(self, work: impl FnOnce() -> T) -> T;
}

/// A row in memory.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Line<L>(pub(crate) [L; SIDE]);

impl<L: Lane> Line<L> {
    pub(crate) const INFINITE: Self = Self([L::INFINITE; SIDE]);
}

/// A row in registers. Every operation is lane by lane unless it says otherwise.
pub(crate) trait Row: Copy {
    type Simd: Copy;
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
    /// Lane x gets lane x + `K`, for `K` a power of two. Lanes past the end are infinite.
    fn ahead<const K: usize>(self) -> Self;
    /// Lane x gets lane x - `K`, likewise.
    fn behind<const K: usize>(self) -> Self;
    /// Puts `value` in the lanes whose bits are set.
    fn set(self, lanes: u32, value: Self) -> Self;
    /// Infinity in the lanes that equal `other`'s.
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

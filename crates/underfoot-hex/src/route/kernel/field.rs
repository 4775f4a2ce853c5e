//! Any chunk, swept row by row until no tile gets cheaper.

use super::row::{Isa, Lane, Line, Row};
use super::sides::{BOTTOM, LAST, LEFT, RIGHT, Sides, TOP};
use crate::board::{Bitboard, ChunkView, SIDE, ones};

/// The cost of entering each tile of one chunk, and the least total cost with which it is entered.
#[derive(Debug)]
pub(crate) struct CostField<L> {
    costs: [Line<L>; SIDE],
    /// A bit for each row that is not all of the usual cost.
    irregular: u32,
    usual: L,
    /// The costs down the left and right sides.
    column_costs: [Line<L>; 2],
    totals: [Line<L>; SIDE],
}

impl<L: Lane> Default for CostField<L> {
    fn default() -> Self {
        Self {
            costs: [Line::INFINITE; SIDE],
            irregular: u32::MAX,
            usual: L::INFINITE,
            column_costs: [Line::INFINITE; 2],
            totals: [Line::INFINITE; SIDE],
        }
    }
}

impl<L: Lane> CostField<L> {
    #[inline(always)]
    pub(crate) fn cost(&self, column: usize, row: usize) -> L {
        self.costs[row % SIDE].0[column % SIDE]
    }

    #[inline(always)]
    pub(crate) fn total(&self, column: usize, row: usize) -> L {
        self.totals[row % SIDE].0[column % SIDE]
    }

    /// Loads a chunk's step costs. `scale` converts each to the lanes' unit.
    #[inline(always)]
    pub(crate) fn load_costs<S: Isa<L>>(
        &mut self,
        simd: S,
        view: &ChunkView,
        scale: impl Fn(u32) -> L,
    ) {
        let usual = view.usual_cost().map_or(L::INFINITE, &scale);
        let plain = S::Row::splat(simd, usual);
        // Most rows are still right from the last chunk.
        let outdated = if usual == self.usual { self.irregular } else { u32::MAX };
        for row in ones(outdated) {
            plain.store(&mut self.costs[row]);
        }
        self.usual = usual;
        self.irregular = if usual.into() > L::INFINITE.into() / SIDE as u64 { u32::MAX } else { 0 };
        if view.has_exceptions() {
            view.exceptions(|tiles, cost| {
                simd.enable(
                    #[inline(always)]
                    || self.set_costs(simd, tiles, scale(cost)),
                );
            });
        }
        self.set_costs(simd, &view.closed(), L::INFINITE);

        let [left, right] = &mut self.column_costs;
        plain.store(left);
        plain.store(right);
        for row in ones(self.irregular) {
            (left.0[row], right.0[row]) = (self.costs[row].0[0], self.costs[row].0[LAST]);
        }
    }

    #[inline(always)]
    fn set_costs<S: Isa<L>>(&mut self, simd: S, tiles: &Bitboard, cost: L) {
        let (rows, cost) = (tiles.rows(), S::Row::splat(simd, cost));
        for row in ones(rows) {
            let line = &mut self.costs[row];
            S::Row::load(simd, line).set(tiles.0[row], cost).store(line);
        }
        self.irregular |= rows;
    }

    /// What entering each tile of a side costs.
    #[inline(always)]
    pub(crate) fn side_costs<S: Isa<L>>(&self, simd: S, side: usize) -> S::Row {
        let [left, right] = &self.column_costs;
        S::Row::load(simd, [&self.costs[0], left, &self.costs[LAST], right][side])
    }

    /// The totals along each side.
    #[inline(always)]
    pub(crate) fn side_totals(&self) -> Sides<L> {
        let (mut left, mut right) = (Line::INFINITE, Line::INFINITE);
        for (row, totals) in self.totals.iter().enumerate() {
            (left.0[row], right.0[row]) = (totals.0[0], totals.0[LAST]);
        }
        [self.totals[0], left, self.totals[LAST], right]
    }

    /// Works out every total, from the costs of arriving at the `seeded` sides, and from `origins`,
    /// where arriving costs nothing.
    #[inline(always)]
    pub(crate) fn propagate<S: Isa<L>>(
        &mut self,
        simd: S,
        sides: &Sides<L>,
        seeded: u8,
        origins: Option<&Bitboard>,
    ) {
        let mut entries = [Line::INFINITE; 4];
        for side in [TOP, LEFT, BOTTOM, RIGHT] {
            if seeded >> side & 1 != 0 {
                let arrivals = S::Row::load(simd, &sides[side]);
                arrivals.plus(self.side_costs(simd, side)).store(&mut entries[side]);
            }
        }
        let (mut down, mut up) = (0, 0);
        if runs_downward(sides, seeded) {
            up = self.first_sweep::<S, true>(simd, &entries, origins);
        } else {
            down = self.first_sweep::<S, false>(simd, &entries, origins);
        }
        while down | up != 0 {
            up |= self.sweep::<S, true>(simd, down);
            down = self.sweep::<S, false>(simd, std::mem::take(&mut up));
        }
    }

    /// Fills every row from its seeds and the previous row. Returns the rows that may in turn lower
    /// the previous one. A row whose totals all came from there cannot, since two steps never beat
    /// one.
    #[inline(always)]
    fn first_sweep<S: Isa<L>, const DOWN: bool>(
        &mut self,
        simd: S,
        entries: &Sides<L>,
        origins: Option<&Bitboard>,
    ) -> u32 {
        let infinite = S::Row::splat(simd, L::INFINITE);
        let zero = S::Row::splat(simd, L::default());
        let open_ramps = S::Row::ramps(simd, S::Row::splat(simd, self.usual));
        let ends_only = (infinite.set(1, zero), infinite.set(1 << LAST, zero));
        let origin_rows = origins.map_or(0, Bitboard::rows);
        let seeded_rows = origin_rows | 1 | 1 << LAST;
        let rough = self.rough_rows::<DOWN>() | seeded_rows;

        let (mut previous, mut turned) = (infinite, 0);
        for count in 0..SIDE {
            let row = if DOWN { count } else { LAST - count };
            let costs = S::Row::load(simd, &self.costs[row]);
            let (rising, falling) =
                if self.irregular >> row & 1 == 0 { open_ramps } else { ends_only };
            let from_left = S::Row::splat(simd, entries[LEFT].0[row]).plus(rising);
            let from_right = S::Row::splat(simd, entries[RIGHT].0[row]).plus(falling);
            let inherited = next_row::<_, DOWN>(previous).plus(costs);
            let mut totals = inherited.min(from_left.min(from_right));
            if rough >> row & 1 != 0 {
                if row == 0 || row == LAST {
                    totals = totals
                        .min(S::Row::load(simd, &entries[if row == 0 { TOP } else { BOTTOM }]));
                }
                if let Some(origins) = origins {
                    totals = totals.set(origins.0[row], costs);
                }
                totals = totals.relaxed_sideways(costs).unwrap_or(totals);
            }
            turned |= u32::from(!totals.equals(inherited)) << row;
            totals.store(&mut self.totals[row]);
            previous = totals;
        }
        turned
    }

    /// Passes the `pending` rows' totals on, for as far as they lower anything. Returns the rows
    /// that may in turn lower the row before.
    #[inline(always)]
    fn sweep<S: Isa<L>, const DOWN: bool>(&mut self, simd: S, pending: u32) -> u32 {
        let rough = self.rough_rows::<DOWN>();
        let mut waiting = if DOWN { pending << 1 } else { pending >> 1 };
        let mut turned = 0;
        while waiting != 0 {
            let row = if DOWN { waiting.trailing_zeros() } else { waiting.ilog2() } as usize;
            waiting ^= 1 << row;
            let previous = if DOWN { row.wrapping_sub(1) } else { row + 1 } % SIDE;
            let costs = S::Row::load(simd, &self.costs[row]);
            let old = S::Row::load(simd, &self.totals[row]);
            let inherited = next_row::<_, DOWN>(S::Row::load(simd, &self.totals[previous]));
            let mut totals = old.min(inherited.plus(costs));
            if totals.equals(old) {
                continue;
            }
            if rough >> row & 1 != 0
                && let Some(lowered) = totals.relaxed_sideways(costs)
            {
                totals = lowered;
                turned |= 1 << row;
            }
            totals.store(&mut self.totals[row]);
            waiting |= if DOWN { 1 << row << 1 } else { 1 << row >> 1 };
        }
        turned
    }

    /// The rows where a step sideways may beat the steps from the row before.
    #[inline(always)]
    fn rough_rows<const DOWN: bool>(&self) -> u32 {
        self.irregular | if DOWN { self.irregular << 1 } else { self.irregular >> 1 }
    }
}

/// For each tile of the next row, the lesser total of its two neighbours in this one.
#[inline(always)]
fn next_row<R: Row, const DOWN: bool>(totals: R) -> R {
    totals.min(if DOWN { totals.ahead::<1>() } else { totals.behind::<1>() })
}

/// A guess at which way costs spread. Sweeping that way first leaves the least to redo.
#[inline(always)]
fn runs_downward<L: Lane>(sides: &Sides<L>, seeded: u8) -> bool {
    let is_seeded = |side: usize| seeded >> side & 1 != 0;
    if is_seeded(TOP) != is_seeded(BOTTOM) {
        is_seeded(TOP)
    } else if is_seeded(LEFT) {
        sides[LEFT].0[0] < sides[LEFT].0[LAST]
    } else {
        sides[RIGHT].0[0] <= sides[RIGHT].0[LAST]
    }
}

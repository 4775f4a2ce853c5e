//! A* over blocks. A block's key is the least cost plus estimate among the squares that have fallen on
//! its sides since it was last swept, so nothing that it has yet to pass on can be cheaper.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fearless_simd::Level;
use underfoot_core::Interrupt;

use super::field::Field;
use super::kernel::{Kernel, SideEstimate};
use super::landmarks::Landmarks;
use super::layout::{BOTTOM, LEFT, Line, RIGHT, STRIDE};
use super::weights::Weights;
use crate::board::{Board, Square, WALL, diagonal};
use crate::rules::Steps;

/// An estimate takes no square to weigh more than this, so that its sums stay within 31 bits.
const MAX_ESTIMATED_WEIGHT: u32 = 1 << 16;

/// How far a flood goes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Until<'a> {
    Exhausted,
    /// Until every place of this cost or less has it.
    Cost(u64),
    /// Until each of these places has its cost.
    Reached(&'a [Square]),
}

impl Until<'_> {
    /// Whether it is far enough that every cost up to `exact_to` is known. `reached` counts the
    /// places that are done with.
    #[inline]
    pub(super) fn is_met(
        self,
        exact_to: u64,
        reached: &mut usize,
        cost_at: impl Fn(Square) -> u64,
    ) -> bool {
        match self {
            Self::Exhausted => false,
            Self::Cost(most) => exact_to > most,
            Self::Reached(places) => {
                let done = places[*reached..].iter().take_while(|&&it| cost_at(it) < exact_to);
                *reached += done.count();
                *reached == places.len()
            }
        }
    }
}

/// What steers a wave. The default spreads evenly from nothing.
#[derive(Default)]
pub(super) struct Guide<'a> {
    /// Where it is heading, if anywhere.
    pub(super) end: Option<Square>,
    straight: u32,
    diagonal_extra: u32,
    by_portal: u32,
    pub(super) landmarks: Option<(&'a Landmarks, &'a [[i32; 2]])>,
    /// A landmark whose costs it starts with, and only lowers.
    pub(super) lowering: Option<(&'a Landmarks, usize)>,
}

impl Guide<'_> {
    pub(super) fn toward(end: Square, weights: &Weights, least_weight: u32) -> Self {
        let weight = least_weight.min(MAX_ESTIMATED_WEIGHT);
        let half_diagonal =
            if weights.board.steps == Steps::Four { 2 * weight } else { diagonal(weight) };
        let (straight, diagonal_extra) = (2 * weight, 2 * (half_diagonal - weight));
        let guide =
            Self { end: Some(end), straight, diagonal_extra, by_portal: WALL, ..Self::default() };
        let by_portals = weights.links().map(|it| Board::link_units(it) + guide.estimate(it.to));
        Self { by_portal: by_portals.fold(WALL, u32::min), ..guide }
    }

    /// The estimate at one square, without the landmarks.
    fn estimate(&self, from: Square) -> u32 {
        let [x, y] = from.to(self.end.unwrap_or(from)).map(i32::unsigned_abs);
        (x.max(y) * self.straight + x.min(y) * self.diagonal_extra).min(self.by_portal)
    }

    fn on_side(&self, corner: Square, side: usize, number: usize) -> SideEstimate<'_> {
        let [x, y] = corner.to(self.end.unwrap_or(corner));
        let (along, across) = if side < LEFT { (x, y) } else { (y, x) };
        let inset = if side == BOTTOM || side == RIGHT { STRIDE as i32 } else { 0 };
        let (landmarks, bounds) =
            self.landmarks.map_or_else(Default::default, |(all, bounds)| (all.on(number), bounds));
        let Self { straight, diagonal_extra, by_portal, .. } = *self;
        let across = across.abs_diff(inset);
        SideEstimate { along, across, straight, diagonal_extra, by_portal, landmarks, bounds }
    }
}

/// One search at a time.
#[derive(Clone, Debug)]
pub(super) struct Wave {
    pub(super) kernel: Kernel,
    pub(super) field: Field,
    /// Each entry is a key above the index of a page.
    queue: BinaryHeap<Reverse<u64>>,
    /// How many blocks all its searches have swept.
    pub(super) sweeps: u64,
}

impl Wave {
    pub(super) fn new(level: Level) -> Self {
        let (field, queue) = Default::default();
        Self { kernel: Kernel::new(level), field, queue, sweeps: 0 }
    }

    pub(super) fn start(&mut self, weights: &Weights, seeds: &[Square], guide: &Guide<'_>) {
        self.field.reset(weights.layout);
        self.queue.clear();
        for &seed in seeds {
            self.offer(seed, 0, guide);
        }
    }

    /// Lowers the cost at one square, and queues its block.
    fn offer(&mut self, square: Square, cost: u32, guide: &Guide<'_>) {
        let Some((block, row, column)) = self.field.layout.locate(square) else { return };
        if cost < self.field.known(square) {
            let slot = self.enqueue(block, cost + guide.estimate(square), false, guide);
            self.field.pages[slot].costs[row].0[column] = cost;
        }
    }

    /// Gives the index of the block's page.
    #[inline]
    pub(super) fn enqueue(
        &mut self,
        block: usize,
        key: u32,
        sideways: bool,
        guide: &Guide<'_>,
    ) -> usize {
        let layout = self.field.layout;
        let slot = self.field.slot(block, || match guide.lowering {
            None => [Line::FAR; 4],
            Some((all, landmark)) => layout.sides(block).map(|side| all.on(side)[landmark]),
        });
        let page = &mut self.field.pages[slot];
        if key < page.key {
            (page.key, page.sideways) = (key, sideways);
            self.queue.push(Reverse(u64::from(key) << 32 | slot as u64));
        }
        slot
    }

    /// Sweeps blocks until it is far enough, or has made `most` sweeps. Says whether it finished.
    pub(super) fn run(
        &mut self,
        weights: &mut Weights,
        guide: &Guide<'_>,
        until: Until<'_>,
        most: u64,
        interrupt: &Interrupt,
    ) -> bool {
        let (last, mut reached) = (self.sweeps.saturating_add(most), 0);
        while let Some(Reverse(entry)) = self.queue.pop() {
            let (key, slot) = ((entry >> 32) as u32, entry as u32 as usize);
            if key != self.field.pages[slot].key {
                continue;
            }
            let cost_at = |square| match self.field.known(square) {
                WALL => u64::MAX,
                cost => cost.into(),
            };
            let is_met = until.is_met(key.into(), &mut reached, cost_at);
            if is_met || self.sweeps == last || interrupt.is_raised() {
                self.field.exact_to = key.saturating_sub(1).into();
                return is_met;
            }
            self.sweep(slot, weights, guide);
        }
        true
    }

    fn sweep(&mut self, slot: usize, weights: &mut Weights, guide: &Guide<'_>) {
        self.sweeps += 1;
        let (layout, steps) = (weights.layout, weights.board.steps);
        let page = &mut self.field.pages[slot];
        let block = page.block;
        page.key = u32::MAX;
        let (costs, sides) = (&mut page.costs, &mut page.sides);
        let fallen = self.kernel.relax(weights.block(block), steps, costs, sides, page.sideways);

        let (corner, numbers) = (layout.corner(block), layout.sides(block));
        for (side, beyond) in layout.neighbours(block).into_iter().enumerate() {
            let Some(beyond) = beyond.filter(|_| fallen[side] != 0) else { continue };
            let costs = self.field.pages[slot].sides[side];
            let estimate = guide.on_side(corner, side, numbers[side]);
            let key = self.kernel.least(&costs, fallen[side], &estimate);
            let slot = self.enqueue(beyond, key, side >= LEFT, guide);
            self.field.pages[slot].sides[side ^ 1].lower(&costs);
        }
        for link in weights.links_from(block) {
            self.offer(link.to, self.field.known(link.from) + Board::link_units(link), guide);
        }
    }
}

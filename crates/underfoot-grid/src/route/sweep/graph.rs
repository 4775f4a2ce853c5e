//! What a scratch knows of one board, and when it spends time to know more.
//!
//! A landmark costs a flood of the map. It is placed only once searches have made as many sweeps as
//! that takes, so a world that seldom searches never pays, and none pays more than twice.

use underfoot_core::Interrupt;

use super::landmarks::{Landmarks, MAX_LANDMARKS};
use super::layout::{Line, SIDE};
use super::wave::{Guide, Until, Wave};
use super::weights::Weights;
use crate::board::{Board, Square, WALL};

/// About how many times a flood sweeps each block.
const SWEEPS_A_BLOCK: u64 = 2;
/// A search of so few sweeps has little to gain from landmarks, and earns none.
const SHORT_SEARCH: u64 = 12;
/// Edits blunt the landmarks. One is renewed for so many floods' worth of searching.
const FLOODS_A_RENEWAL: u64 = 32;
/// The bounds of a landmark that says nothing.
const NO_BOUNDS: [i32; 2] = [0, WALL as i32];

#[derive(Clone, Debug)]
pub(super) struct Graph {
    weights: Weights,
    least_weight: u32,
    landmarks: Landmarks,
    /// The sweeps that searches have made since the last landmark was placed.
    earned: u64,
    /// How many landmarks are older than the last edit, and which to renew next.
    stale: usize,
    next_renewal: usize,
}

impl Graph {
    pub(super) fn new(board: &Board) -> Self {
        let weights = Weights::new(board);
        let (landmarks, least_weight) = (Landmarks::new(weights.layout), board.least_weight);
        Self { weights, least_weight, landmarks, earned: 0, stale: 0, next_renewal: 0 }
    }

    pub(super) fn board(&self) -> &Board {
        &self.weights.board
    }

    fn sweeps_a_flood(&self) -> u64 {
        self.weights.layout.count() as u64 * SWEEPS_A_BLOCK
    }

    /// Changes over to the same board at another moment.
    pub(super) fn update(&mut self, board: &Board, wave: &mut Wave, interrupt: &Interrupt) {
        self.least_weight = board.least_weight;
        let changes = self.weights.update(board);
        if changes.any {
            self.stale = self.landmarks.places.len();
        }
        // A landmark has no cost at a portal's end to lower from.
        let has_portals = self.weights.links().next().is_some();
        if changes.portals || (has_portals && !changes.lowered.is_empty()) {
            self.landmarks.places.fill(None);
        } else if !changes.lowered.is_empty() {
            self.lower_landmarks(&changes.lowered, wave, interrupt);
        }
    }

    /// Takes at most about one flood for all of them, and drops those that it has no time for.
    fn lower_landmarks(&mut self, blocks: &[usize], wave: &mut Wave, interrupt: &Interrupt) {
        let last = wave.sweeps + self.sweeps_a_flood();
        for index in self.landmarks.placed().collect::<Vec<_>>() {
            let mut guide = Guide::default();
            guide.lowering = Some((&self.landmarks, index));
            wave.start(&self.weights, &[], &guide);
            for &block in blocks {
                wave.enqueue(block, 0, false, &guide);
            }
            let most = last.saturating_sub(wave.sweeps).max(SHORT_SEARCH);
            if wave.run(&mut self.weights, &guide, Until::Exhausted, most, interrupt) {
                self.landmarks.lower(index, &wave.field);
            } else {
                self.landmarks.places[index] = None;
            }
        }
    }

    pub(super) fn flood(
        &mut self,
        seeds: &[Square],
        until: Until<'_>,
        wave: &mut Wave,
        interrupt: &Interrupt,
    ) -> bool {
        wave.start(&self.weights, seeds, &Guide::default());
        wave.run(&mut self.weights, &Guide::default(), until, u64::MAX, interrupt)
    }

    pub(super) fn search(
        &mut self,
        seeds: &[Square],
        end: Square,
        wave: &mut Wave,
        interrupt: &Interrupt,
    ) {
        self.spend_earnings(end, wave, interrupt);
        let (bounds, before) = (self.bounds(end, wave), wave.sweeps);
        let mut guide = Guide::toward(end, &self.weights, self.least_weight);
        guide.landmarks = bounds.as_ref().map(|bounds| (&self.landmarks, &bounds[..]));
        wave.start(&self.weights, seeds, &guide);
        wave.run(&mut self.weights, &guide, Until::Reached(&[end]), u64::MAX, interrupt);
        self.earned += (wave.sweeps - before).saturating_sub(SHORT_SEARCH);
    }

    /// What each landmark's cost at a square can be, if a route has to come to it across a side.
    fn bounds(&mut self, square: Square, wave: &mut Wave) -> Option<[[i32; 2]; MAX_LANDMARKS]> {
        let (layout, steps) = (self.weights.layout, self.weights.board.steps);
        let (block, row, column) = layout.locate(square)?;
        if self.landmarks.placed().next().is_none()
            || self.weights.links_from(block).next().is_some()
        {
            return None;
        }
        let (mut costs, mut sides) = ([Line::FAR; SIDE], [Line::FAR; 4]);
        costs[row].0[column] = 0;
        wave.kernel.relax(self.weights.block(block), steps, &mut costs, &mut sides, false);
        let (mut bounds, lines) =
            ([NO_BOUNDS; MAX_LANDMARKS], layout.sides(block).map(|it| self.landmarks.on(it)));
        for index in self.landmarks.placed() {
            bounds[index] = wave.kernel.bounds(&sides, lines.map(|side| &side[index]));
        }
        Some(bounds)
    }

    fn spend_earnings(&mut self, near: Square, wave: &mut Wave, interrupt: &Interrupt) {
        if self.earned < self.sweeps_a_flood() {
            return;
        }
        if let Some(index) = self.landmarks.places.iter().position(Option::is_none) {
            self.place(index, near, wave, interrupt);
        } else if self.stale > 0 && self.earned >= self.sweeps_a_flood() * FLOODS_A_RENEWAL {
            self.next_renewal = (self.next_renewal + 1) % self.landmarks.places.len();
            self.stale -= 1;
            self.place(self.next_renewal, near, wave, interrupt);
        }
    }

    pub(super) fn prepare(&mut self, near: Square, wave: &mut Wave, interrupt: &Interrupt) {
        // The first has nothing to be far from, so it is placed again at the end.
        for index in (0..self.landmarks.places.len()).chain([0]) {
            self.place(index, near, wave, interrupt);
        }
    }

    /// Puts a landmark as far as can be from the others, or at `near` if none of them reaches there.
    fn place(&mut self, index: usize, near: Square, wave: &mut Wave, interrupt: &Interrupt) {
        (self.landmarks.places[index], self.earned) = (None, 0);
        let is_unreached = |[most, _]: [i32; 2]| most == 0 || most == WALL as i32;
        let is_reached = match self.bounds(near, wave) {
            Some(bounds) => !bounds.into_iter().all(is_unreached),
            None => self.landmarks.placed().next().is_some(),
        };
        let is_open = |square| self.weights.board.is_open(square);
        let place = is_reached.then(|| self.landmarks.remotest(is_open)).flatten().unwrap_or(near);
        if self.flood(&[place], Until::Exhausted, wave, interrupt) {
            self.landmarks.place(index, place, &wave.field);
        }
    }
}

//! Costs from a few far places, kept on the sides of the blocks.
//!
//! By the triangle inequality, two squares are at least as far apart as their costs from a landmark
//! differ (Goldberg and Harrelson, 2005). That needs no more than that no way across a block is
//! cheaper than the difference between its ends. So it still holds after a square gets dearer, and
//! holds again after one gets cheaper once the costs beyond it have been lowered.

use super::field::Field;
use super::layout::{Layout, Line};
use crate::board::{Square, WALL};

pub(super) const MAX_LANDMARKS: usize = 16;
/// A large map has fewer landmarks, so that they fit in this.
const MAX_BYTES: usize = 64 << 20;

#[derive(Clone, Debug)]
pub(super) struct Landmarks {
    layout: Layout,
    capacity: usize,
    /// For each side, a line for each landmark. Empty until there is one.
    costs: Vec<Line>,
    /// Where each landmark is, unless it has been dropped or never placed.
    pub(super) places: Vec<Option<Square>>,
}

impl Landmarks {
    pub(super) fn new(layout: Layout) -> Self {
        let capacity = (MAX_BYTES / size_of::<Line>() / layout.side_count()).min(MAX_LANDMARKS);
        Self { layout, capacity, costs: Vec::new(), places: vec![None; capacity] }
    }

    /// The index of each landmark that is in use.
    pub(super) fn placed(&self) -> impl Iterator<Item = usize> {
        (0..self.capacity).filter(|&index| self.places[index].is_some())
    }

    /// Each landmark's costs on a numbered side.
    #[inline]
    pub(super) fn on(&self, side: usize) -> &[Line] {
        &self.costs[side * self.capacity..][..self.capacity]
    }

    /// Puts a landmark where a whole flood started.
    pub(super) fn place(&mut self, index: usize, place: Square, flood: &Field) {
        self.costs.resize(self.layout.side_count() * self.capacity, Line::FAR);
        self.costs[index..].iter_mut().step_by(self.capacity).for_each(|line| *line = Line::FAR);
        self.places[index] = Some(place);
        self.lower(index, flood);
    }

    pub(super) fn lower(&mut self, index: usize, field: &Field) {
        for page in &field.pages {
            for (side, line) in self.layout.sides(page.block).into_iter().zip(&page.sides) {
                self.costs[side * self.capacity + index].lower(line);
            }
        }
    }

    /// The open square on a side that is furthest from the nearest landmark, of those that any reaches.
    pub(super) fn remotest(&self, is_open: impl Fn(Square) -> bool) -> Option<Square> {
        let (placed, mut best): (Vec<_>, _) = (self.placed().collect(), (0, None));
        for (side, lines) in self.costs.chunks_exact(self.capacity).enumerate() {
            let mut nearest = Line::FAR;
            for &index in &placed {
                nearest.lower(&lines[index]);
            }
            for (along, cost) in nearest.0.into_iter().enumerate() {
                if cost > best.0 && cost != WALL && is_open(self.layout.square_on(side, along)) {
                    best = (cost, Some(self.layout.square_on(side, along)));
                }
            }
        }
        best.1
    }
}

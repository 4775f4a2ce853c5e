//! The way to some goals from everywhere.

use super::sweep::{Field, Sweeper, Until};
use crate::board::{Board, Square, UNITS};
use crate::cell::Cell;

/// The cost of the cheapest route from each cell to the nearest of some goals, and its first step.
/// It is of the world as that was when it was made.
#[derive(Clone, Debug)]
pub struct FlowField {
    pub(crate) board: Board,
    pub(crate) field: Field,
}

impl FlowField {
    /// The cost from a cell, if it has a route. It is within a ten-thousandth of that route's, where
    /// no terrain costs less than 1.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        self.field.cost(self.board.frame().square(cell)).map(|units| units as f64 / UNITS)
    }

    /// The cell to step to from a cell, unless it is a goal or has no route.
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        let (frame, here) = (self.board.frame(), self.board.frame().square(cell));
        self.field.next(&self.board, here, here).map(|next| frame.cell(next))
    }
}

/// A field that spreads only as far as it is asked about.
#[derive(Clone, Debug)]
pub(crate) struct Flow {
    board: Board,
    seeds: Vec<Square>,
    field: Option<Field>,
}

impl Flow {
    pub(crate) fn new(seeds: Vec<Square>, board: Board) -> Self {
        Self { board, seeds, field: None }
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    #[inline]
    pub(crate) fn prefetch(&self, place: Square) {
        self.field.as_ref().inspect(|field| field.prefetch(place));
    }

    /// Whether another has the same costs.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        let mut differs = false;
        self.seeds == other.seeds
            && self.board.is_like(&other.board)
            && !self.board.differences(&other.board, &mut |_| differs = true)
            && !differs
    }

    /// The cost at a place, if it has a route.
    #[inline]
    pub(crate) fn cost(&mut self, place: Square, sweeper: &mut Sweeper) -> Option<u64> {
        self.field
            .as_ref()
            .and_then(|field| field.cost(place))
            .or_else(|| self.spread(place, sweeper))
    }

    /// It goes at least twice as far each time, so that all its floods cost little more than the last.
    #[cold]
    fn spread(&mut self, place: Square, sweeper: &mut Sweeper) -> Option<u64> {
        if self.field.as_ref().is_some_and(Field::is_complete) || !self.board.is_open(place) {
            return None;
        }
        let further =
            self.field.as_ref().map(|field| Until::Cost(field.exact_to().saturating_mul(2)));
        let doubled = further.map(|until| sweeper.flood(&self.board, &self.seeds, until));
        let field = match doubled.filter(|it| it.is_complete() || it.cost(place).is_some()) {
            Some(field) => field.clone(),
            None => sweeper.flood(&self.board, &self.seeds, Until::Reached(&[place])).clone(),
        };
        self.field.insert(field).cost(place)
    }

    /// As [`Field::next`], for a place whose [`cost`](Self::cost) has been asked for, or one below it.
    #[inline]
    pub(crate) fn next(&self, behind: Square, here: Square) -> Option<Square> {
        self.field.as_ref()?.next(&self.board, behind, here)
    }
}

//! How a vehicle spends the points of a turn. The planner and the mover both ask here.

use super::steps::{Step, Steps};
use crate::coord::Hex;
use crate::rules::Turns;

/// Why a vehicle goes no further in this tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StopReason {
    OutOfPoints,
    Blocked,
    Arrived,
    /// The next waypoint is not on a straight line.
    Astray,
}

/// One vehicle's turn so far.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    pub(crate) points: u32,
    /// It is 0 until the vehicle moves, and all the points once its turn is over.
    pub(crate) spent: u32,
}

/// How far a vehicle has come along its waypoints.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Position {
    pub(crate) tile: Hex,
    /// The index of the waypoint that it is heading for.
    pub(crate) index: usize,
}

impl Turn {
    #[inline]
    pub(crate) fn new(speed: u32, spent: u32) -> Self {
        let points = speed.min(Turns::MAX_POINTS);
        Self { points, spent: spent.min(points) }
    }

    #[inline]
    pub(crate) fn left(self) -> u32 {
        self.points - self.spent
    }

    #[inline]
    #[must_use]
    pub(crate) fn next(self) -> Self {
        Self { spent: 0, ..self }
    }

    /// A step needs all its points, unless it is the first of the turn.
    #[inline]
    pub(crate) fn affords(self, step: Step) -> bool {
        (self.spent == 0) | (step.cost <= self.left())
    }

    /// The turn after a step that it affords.
    #[inline]
    #[must_use]
    pub(crate) fn after(self, step: Step) -> Self {
        let cost = if step.halts { self.left() } else { step.cost.min(self.left()) };
        Self { spent: self.spent + cost, ..self }
    }

    /// Moves along waypoints to the last tile on which this turn can end.
    pub(crate) fn walk(
        &mut self,
        steps: &Steps,
        position: &mut Position,
        waypoints: &[Hex],
    ) -> StopReason {
        let frame = &steps.cells.frame;
        let (mut turn, mut ahead, mut is_free) = (*self, *position, true);
        let mut leg = None;
        loop {
            while waypoints.get(ahead.index) == Some(&ahead.tile) {
                (ahead.index, leg) = (ahead.index + 1, None);
            }
            if is_free {
                (*self, *position) = (turn, ahead);
            }
            let unless_taken = |reason| if is_free { reason } else { StopReason::Blocked };
            let Some(&target) = waypoints.get(ahead.index) else {
                return unless_taken(StopReason::Arrived);
            };
            leg = leg.or_else(|| frame.geometry.line(ahead.tile, target));
            let Some((direction, _)) = leg else { return unless_taken(StopReason::Astray) };
            let Some(step) = steps.open_step(ahead.tile, direction) else {
                return StopReason::Blocked;
            };
            if !turn.affords(step) {
                // A whole turn that gets past no friend will do no better the next time.
                return if self.spent == 0 { StopReason::Blocked } else { StopReason::OutOfPoints };
            }
            (turn, is_free) = (turn.after(step), !step.is_taken);
            ahead.tile = frame.geometry.step(ahead.tile, direction);
        }
    }

    /// The tile on which each turn ends until the last waypoint, if nothing else moves. The flag
    /// says whether the vehicle gets there, within `most` turns.
    pub(crate) fn ends(
        mut self,
        steps: &Steps,
        from: Hex,
        waypoints: &[Hex],
        most: usize,
    ) -> (Vec<Hex>, bool) {
        let (mut position, mut ends) = (Position { tile: from, index: 0 }, Vec::new());
        while ends.len() < most {
            let stop = self.walk(steps, &mut position, waypoints);
            ends.push(position.tile);
            if stop != StopReason::OutOfPoints {
                return (ends, stop == StopReason::Arrived);
            }
            self = self.next();
        }
        (ends, false)
    }
}

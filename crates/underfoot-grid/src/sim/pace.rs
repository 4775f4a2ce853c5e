//! How long steps take.
//!
//! *Effort* is cost in billionths, so that sums are exact. A unit gains its speed in effort each tick,
//! and what a step leaves over counts toward the next.

use std::f64::consts::SQRT_2;

use crate::board::{Board, Class, Ground, Square};
use crate::rules::Steps;

/// The effort of a cost of 1.
pub(super) const EFFORT: f64 = 1e9;

pub(super) fn effort_of(cost: f64) -> i64 {
    (cost * EFFORT + 0.5) as i64
}

/// The ground as one class of unit walks it. An overlay slows nobody, so there is none on it.
#[derive(Debug)]
pub(crate) struct Pace {
    pub(super) board: Board,
    /// In effort a tick.
    pub(super) speed: i64,
    pub(super) is_solid: bool,
}

impl Pace {
    pub(crate) fn new(ground: &Ground, class: Class) -> Self {
        let profile = ground.base.profile(class);
        // Rounded up, so that a speed of a third crosses a cell in three ticks.
        let speed = (profile.speed * EFFORT).ceil() as i64;
        Self { board: Board::new(ground, class), speed, is_solid: profile.solid }
    }

    /// The effort of a step, if it is allowed.
    #[inline]
    pub(super) fn effort(&self, from: Square, to: Square) -> Option<i64> {
        let allowed = self.board.step(from, to).map(|_| self.board.step_cost(from, to));
        allowed.or_else(|| self.cost_out(from, to)).map(effort_of)
    }

    /// The cost of a step off a place that an edit has closed under a unit.
    #[cold]
    pub(super) fn cost_out(&self, from: Square, to: Square) -> Option<f64> {
        let length = match from.distance_squared(to) {
            1 => 1.0,
            2 if self.board.steps != Steps::Four => SQRT_2,
            _ => return None,
        };
        (!self.board.is_open(from) && self.board.is_open(to)).then(|| length * self.board.cost(to))
    }

    /// How many ticks it takes to gain some effort. Even none takes one.
    pub(super) fn ticks_for(&self, effort: i64) -> u64 {
        (effort.max(1) as u64).div_ceil(self.speed as u64)
    }

    /// The ticks that an undisturbed unit takes through some places, if it has some effort in hand.
    pub(crate) fn ticks(&self, places: impl IntoIterator<Item = Square>, progress: i64) -> u64 {
        let (mut total, mut here) = (-progress, None);
        for next in places {
            let effort = here.replace(next).and_then(|here| self.effort(here, next));
            total = total.saturating_add(effort.unwrap_or(0));
        }
        self.ticks_for(total)
    }

    /// The effort gained by the time that a step is made, if it waits for a tick to begin. `clock`
    /// is that by the time that the step is paid for.
    pub(super) fn not_before(&self, clock: i64, tick: u64) -> i64 {
        let earlier_ticks = i64::try_from(tick.saturating_sub(1)).unwrap_or(i64::MAX);
        clock.max(earlier_ticks.saturating_mul(self.speed).saturating_add(1))
    }

    /// Whether three or four sides of a place are open, so that two units can pass each other there.
    pub(super) fn is_junction(&self, place: Square) -> bool {
        place.neighbours()[4..].iter().filter(|&&side| self.board.is_open(side)).count() >= 3
    }
}

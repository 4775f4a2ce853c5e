//! The result of a search: a route, or the reason that there is none.

use std::f64::consts::SQRT_2;

use underfoot_core::Cause;

use crate::cell::Cell;
use crate::tiles;

/// A shortest route.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub(crate) waypoints: Vec<Cell>,
}

impl Route {
    /// The start, the goal, and cells between, each joined to the next by a straight or a diagonal
    /// line.
    pub fn waypoints(&self) -> &[Cell] {
        &self.waypoints
    }

    /// Every cell, from the start to the goal.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let steps = self.waypoints.windows(2).flat_map(|line| {
            let (x, z) = (line[1].x - line[0].x, line[1].z - line[0].z);
            let count = x.abs().max(z.abs());
            (1..=count).map(move |step| line[0].step(x.signum() * step, z.signum() * step))
        });
        self.waypoints.first().copied().into_iter().chain(steps)
    }

    /// In cells: a straight step is 1 and a diagonal √2.
    pub fn length(&self) -> f64 {
        let (straight, diagonal) = self.steps();
        f64::from(straight) + f64::from(diagonal) * SQRT_2
    }

    fn steps(&self) -> (u32, u32) {
        let lines = self.waypoints.windows(2).map(|line| tiles::steps(line[0], line[1]));
        lines.fold((0, 0), |sum, line| (sum.0 + line.0, sum.1 + line.1))
    }
}

/// Why there is no route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoRoute {
    /// The start is this cell, which is not on the map.
    #[error("cell {0} is off the map")]
    StartOffMap(Cell),
    /// The goal is this cell, which is not on the map.
    #[error("cell {0} is off the map")]
    GoalOffMap(Cell),
    /// The start cannot be walked on.
    #[error("the start cannot be walked on")]
    StartBlocked,
    /// The goal cannot be walked on.
    #[error("the goal cannot be walked on")]
    GoalBlocked,
    /// Both can be walked on, but nothing joins them.
    #[error("no open ground joins the start to the goal")]
    Separated,
}

impl NoRoute {
    /// What is at fault, in the word that every world uses.
    pub fn cause(&self) -> Cause {
        match self {
            Self::StartOffMap(_) | Self::StartBlocked => Cause::Start,
            Self::GoalOffMap(_) | Self::GoalBlocked => Cause::Goal,
            Self::Separated => Cause::CutOff,
        }
    }

    /// The reason as one stable word, for programs.
    pub fn word(&self) -> &'static str {
        match self {
            Self::StartOffMap(_) | Self::GoalOffMap(_) => "off_map",
            Self::StartBlocked => "start_blocked",
            Self::GoalBlocked => "goal_blocked",
            Self::Separated => "separated",
        }
    }
}

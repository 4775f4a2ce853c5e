//! What a best-first search looks for, when that is not one cell.

use rustc_hash::FxHashSet;

use super::heuristic::Heuristic;
use crate::cell::Cell;
use crate::rule::MoveAbilities;
use crate::rule::moves::{AXIS_COSTS, Move, Step};

/// With more goals than this, estimating the cost to each takes longer than it saves.
const MOST_ESTIMATED_GOALS: usize = 64;

pub(crate) enum Objective {
    /// Any cell within a distance of a goal. `slack` is the most that the heuristic gives there.
    Near { goal: Cell, radius_squared: u64, heuristic: Heuristic, slack: u64 },
    /// Any of some cells.
    AnyOf { goals: FxHashSet<Cell>, heuristics: Vec<Heuristic> },
    /// Any cell at least a distance from a threat. It pays for coming nearer than `start_distance`.
    Away { threat: Cell, distance_squared: u64, start_distance: u64 },
    /// Every cell that costs at most so much.
    Budget(u64),
    /// Every cell within a distance of a centre that a body gets to with no deep drop and no digging.
    Stroll { centre: Cell, radius_squared: u64 },
}

impl Objective {
    pub(crate) fn near(abilities: &MoveAbilities, goal: Cell, radius_squared: u64) -> Self {
        let heuristic = Heuristic::new(abilities, goal);
        Self::Near { goal, radius_squared, heuristic, slack: heuristic.most_within(radius_squared) }
    }

    pub(crate) fn any_of(abilities: &MoveAbilities, goals: &[Cell]) -> Self {
        let estimated = if goals.len() <= MOST_ESTIMATED_GOALS { goals } else { &[] };
        let heuristics = estimated.iter().map(|&goal| Heuristic::new(abilities, goal)).collect();
        Self::AnyOf { goals: goals.iter().copied().collect(), heuristics }
    }

    pub(crate) fn away(start: Cell, threat: Cell, distance_squared: u64) -> Self {
        Self::Away {
            threat,
            distance_squared,
            start_distance: walk_cost(start.distance_squared(threat)),
        }
    }

    #[inline]
    pub(super) fn is_met(&self, cell: Cell) -> bool {
        match self {
            Self::Near { goal, radius_squared, .. } => {
                cell.distance_squared(*goal) <= *radius_squared
            }
            Self::AnyOf { goals, .. } => goals.contains(&cell),
            Self::Away { threat, distance_squared, .. } => {
                cell.distance_squared(*threat) >= *distance_squared
            }
            Self::Budget(_) | Self::Stroll { .. } => false,
        }
    }

    /// What the rest of a route costs at least. For a flight it is a guess.
    #[inline]
    pub(super) fn estimate(&self, cell: Cell) -> u64 {
        match self {
            Self::Near { heuristic, slack, .. } => heuristic.estimate(cell).saturating_sub(*slack),
            Self::AnyOf { heuristics, .. } => {
                heuristics.iter().map(|it| it.estimate(cell)).min().unwrap_or(0)
            }
            // Doubled, since any way out will do: the search runs on and does not spread.
            Self::Away { threat, distance_squared, .. } => {
                2 * walk_cost(*distance_squared)
                    .saturating_sub(walk_cost(cell.distance_squared(*threat)))
            }
            Self::Budget(_) | Self::Stroll { .. } => 0,
        }
    }

    /// What it adds to a move whose route then costs `cost`, unless it forbids the move.
    #[inline]
    pub(super) fn extra_cost(&self, from: Cell, step: Step, cost: u64) -> Option<u64> {
        match *self {
            Self::Near { .. } | Self::AnyOf { .. } => Some(0),
            Self::Away { threat, start_distance, .. } => {
                Some(start_distance.saturating_sub(walk_cost(step.to.distance_squared(threat))))
            }
            Self::Budget(budget) => (cost <= budget).then_some(0),
            Self::Stroll { centre, radius_squared } => {
                let is_easy = step.kind != Move::Dig && from.y - step.to.y <= 1;
                (is_easy && step.to.distance_squared(centre) <= radius_squared).then_some(0)
            }
        }
    }
}

/// What a straight walk costs, from the square of its length.
fn walk_cost(distance_squared: u64) -> u64 {
    distance_squared.saturating_mul(u64::from(AXIS_COSTS[0]).pow(2)).isqrt()
}

//! A lower bound on what the rest of a route costs.

use crate::cell::Cell;
use crate::rule::MoveAbilities;
use crate::rule::moves::{AXIS_COSTS, EFFORT_COST, LEAST_COST};

/// The cost to the goal with no obstacles, on the cheapest surface. It is consistent, so a search
/// expands each node once.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Heuristic {
    goal: Cell,
    /// What a block costs along the longest axis, the next, and the shortest.
    weights: [u64; 3],
    /// A walker falls far and rises for free on a step, so height tells it nothing.
    counts_height: bool,
}

impl Heuristic {
    pub(crate) fn new(abilities: &MoveAbilities, goal: Cell) -> Self {
        let surfaces = abilities.surfaces.iter().filter(|_| !abilities.class.flies());
        let road = surfaces.map(|surface| i32::from(surface.cost)).fold(0, i32::min);
        let cheapest = |base: u32| base.saturating_add_signed(road).max(LEAST_COST);
        let [mut one, mut two, three] = AXIS_COSTS.map(cheapest);
        // A leap from road to road takes the whole discount, and may cross many columns with it.
        for gap in (1..=u32::from(abilities.gap)).take_while(|_| road < 0) {
            one = one.min(cheapest(EFFORT_COST + AXIS_COSTS[0] * gap) / (gap + 1));
            if abilities.parkour {
                two = two.min(cheapest(EFFORT_COST + AXIS_COSTS[1] * gap) / (gap + 1));
            }
        }
        let second = (two - one).min(one);
        let third = (three - two).min(second);
        let weights = [one, second, third].map(u64::from);
        Self { goal, weights, counts_height: !abilities.class.walks() }
    }

    /// No less than the estimate of any cell within a distance of the goal, given as its square.
    pub(crate) fn most_within(&self, distance_squared: u64) -> u64 {
        let counted = &self.weights[..2 + usize::from(self.counts_height)];
        (counted.iter().map(|weight| weight * weight).sum::<u64>() * distance_squared).isqrt()
    }

    #[inline]
    pub(crate) fn estimate(&self, cell: Cell) -> u64 {
        let along = |a: i32, b: i32| u64::from(a.abs_diff(b));
        let (x, z) = (along(cell.x, self.goal.x), along(cell.z, self.goal.z));
        let (long, short) = (x.max(z), x.min(z));
        let [first, second, third] = self.weights;
        if !self.counts_height {
            return first * long + second * short;
        }
        let y = along(cell.y, self.goal.y);
        first * long.max(y) + second * y.clamp(short, long) + third * short.min(y)
    }
}

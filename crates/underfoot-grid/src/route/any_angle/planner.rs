//! From a caller's places and order to an any-angle plan.

use underfoot_core::Outcome;

use super::router::{AnyAngleRoute, End, Router};
use crate::mover::Mover;
use crate::order::{Goal, Order};
use crate::refusal::Refusal;
use crate::route::{Obstruction, Planner, Scratch, Target};
use crate::world::GridWorld;

/// A route to the goal, one to the closest cell if the order allows it, or why there is neither.
pub type AnyAnglePlan = Outcome<AnyAngleRoute, Obstruction>;

impl GridWorld {
    /// A route of straight legs between two places, which may have fractions.
    ///
    /// For a mover of size 1 on ground of one cost, it is the shortest that a point can take.
    /// Otherwise it is clear of walls, and never dearer than the route by cells.
    ///
    /// ```
    /// use underfoot_grid::{GridWorld, Map, Mover, Rules, Scratch};
    ///
    /// let rules = Rules::default();
    /// let world = GridWorld::new(Map::from_text("...\n.#.\n.#.", &rules)?, rules)?;
    /// let (mover, mut scratch) = (Mover::default(), Scratch::default());
    /// let route = world.route_any_angle([0.0, 2.0], [2.0, 2.25], &mover, &mut scratch)?.found();
    /// assert_eq!(route.unwrap().points, [[0.0, 2.0], [0.5, 0.5], [1.5, 0.5], [2.0, 2.25]]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn route_any_angle(
        &self,
        from: [f64; 2],
        to: [f64; 2],
        mover: &Mover,
        scratch: &mut Scratch,
    ) -> Result<AnyAnglePlan, Refusal> {
        self.plan_any_angle(from, Some(to), &Order::new(Goal::Any(Vec::new())), mover, scratch)
    }

    /// As [`Self::route_any_angle`], on the terms of an order. `to` takes the place of its goal.
    ///
    /// A route that has a choice of ends, or is partial, ends where the route by cells does.
    pub(crate) fn plan_any_angle(
        &self,
        from: [f64; 2],
        to: Option<[f64; 2]>,
        order: &Order,
        mover: &Mover,
        scratch: &mut Scratch,
    ) -> Result<AnyAnglePlan, Refusal> {
        self.check_order(order)?;
        let start = End::new(self, "from", from)?;
        let goal = to.map(|to| End::new(self, "to", to)).transpose()?;
        // A start on the edge of a wall is in the open square beside it, which decides its class.
        let planner_on = |square| {
            let class = self.ground.class(mover, square);
            (Planner::new(&self.ground, class).under(order, Some(square)), class)
        };
        let (planner, class) = planner_on(start.nearest);
        let (planner, class) = match start.square(&planner.board) {
            square if square == start.nearest => (planner, class),
            square => planner_on(square),
        };
        let within = order.within.unwrap_or(0.0);
        let target = match goal {
            Some(goal) => Target { within, ..Target::square(goal.square(&planner.board)) },
            None => self.target(order, class)?,
        };
        let goal = goal.filter(|_| within < 1.0);
        let router = Router::new(&planner);
        Ok(match router.plan(start, goal, &target, order.closest, scratch) {
            Ok(route) if route.obstruction.is_some() => Outcome::Partial(route),
            Ok(route) => Outcome::Found(route),
            Err(obstruction) => Outcome::Unreachable(obstruction),
        })
    }
}

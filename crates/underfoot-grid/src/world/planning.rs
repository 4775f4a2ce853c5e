//! From an order to a plan.

use underfoot_core::Outcome;

use super::GridWorld;
use crate::board::{Area, Board, Class, Square};
use crate::cell::Cell;
use crate::mover::Mover;
use crate::order::{Goal, Order};
use crate::refusal::Refusal;
use crate::route::{Journey, Plan, Planner, Scratch, Target};
use crate::rules::Steps;

/// The greatest distance that an order may give.
const MAX_WITHIN: f64 = 1e6;
/// How far a unit flees, unless its order says.
const FLEE_CELLS: f64 = 10.0;

impl GridWorld {
    /// The route that a mover would take from a cell, with its ticks, or the place that blocks it.
    /// It takes no account of units.
    pub fn plan_from(
        &self,
        from: Cell,
        order: impl Into<Order>,
        mover: &Mover,
        scratch: &mut Scratch,
    ) -> Result<Plan, Refusal> {
        let (order, from) = (order.into(), self.frame().square(from));
        let class = self.ground.class(mover, from);
        self.check_order(&order)?;
        let target = self.target(&order, class)?;
        let planner = Planner::new(&self.ground, class).under(&order, Some(from));
        Ok(match planner.route_or_closest(from, &target, order.closest, scratch) {
            Ok((route, obstruction)) => {
                let ticks = (route.cost() / self.ground.base.profile(class).speed).ceil() as u64;
                let journey = Journey { route, ticks, booked: false, obstruction };
                if obstruction.is_some() {
                    Outcome::Partial(journey)
                } else {
                    Outcome::Found(journey)
                }
            }
            Err(obstruction) => Outcome::Unreachable(obstruction),
        })
    }

    /// What one step or portal between two cells costs a mover, if it is allowed.
    pub fn step_cost(&self, from: Cell, to: Cell, mover: &Mover) -> Option<f64> {
        let (from, to) = (self.frame().square(from), self.frame().square(to));
        let board = Board::new(&self.ground, self.ground.class(mover, from));
        board.step(from, to).map(|_| board.step_cost(from, to))
    }

    /// Does now the work that would otherwise be spread over a mover's first few hundred routes in
    /// the part of the map that holds `near`.
    pub fn prepare(&self, near: Cell, mover: &Mover, scratch: &mut Scratch) {
        let near = self.frame().square(near);
        let board = Board::new(&self.ground, self.ground.class(mover, near));
        match board.even_ground() {
            Some((grid, _)) => grid.prepare(),
            None if board.is_open(near) => scratch.sweeper.prepare(&board, near),
            None => {}
        }
    }

    pub(crate) fn check_order(&self, order: &Order) -> Result<(), Refusal> {
        Refusal::unless_within("within", order.within.unwrap_or(0.0), 0.0..=MAX_WITHIN)?;
        match &order.overlay {
            Some(name) if !self.ground.overlays.contains_key(name) => {
                Err(Refusal::unknown_name("overlay", "overlay", name, self.ground.overlays.keys()))
            }
            _ => Ok(()),
        }
    }

    /// The places at which a mover of a class has carried out an order.
    pub(crate) fn target(&self, order: &Order, class: Class) -> Result<Target, Refusal> {
        let size = self.ground.base.profile(class).size.into();
        let square = |&cell: &Cell| self.frame().square(cell).body(1);
        let within = order.within.unwrap_or(0.0);
        let beside = within.max(if self.rules().steps == Steps::Four { 1.0 } else { 1.5 });
        let body_of = |field, id| {
            let body = self.body_of(id).ok_or(Refusal::UnknownId { field, what: "unit", id })?;
            Ok::<_, Refusal>(vec![body.touched_by(size)])
        };
        let (areas, within) = match order.goal {
            Goal::Cell(ref cell) => (vec![square(cell)], within),
            Goal::Any(ref cells) => (cells.iter().map(square).collect(), within),
            Goal::Building(id) => {
                let unknown = Refusal::UnknownId { field: "building", what: "building", id };
                let footprint = self.ground.footprint(self.building(id).ok_or(unknown)?);
                (footprint.into_iter().map(|area| area.touched_by(size)).collect(), beside)
            }
            Goal::Follow(id) => (body_of("follow", id)?, beside),
            Goal::Flee(id) => (body_of("flee", id)?, order.within.unwrap_or(FLEE_CELLS)),
        };
        Ok(Target { areas, within, is_outside: matches!(order.goal, Goal::Flee(_)) })
    }

    fn body_of(&self, _id: u64) -> Option<Area> {
        self.building(0).map(|_| Square::default().body(1))
    }
}

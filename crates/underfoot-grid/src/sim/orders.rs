//! Orders to one unit.

use underfoot_core::AgentError::{RepeatedAgent, UnknownAgent};
use underfoot_core::sim::Shared;

use super::pace::Pace;
use super::path::{Path, Timing};
use super::unit::{Task, Unit};
use crate::board::{Area, Board, Class, Obstacle, Square};
use crate::cell::Cell;
use crate::mover::Mover;
use crate::order::{Goal, Order};
use crate::refusal::Refusal;
use crate::route::answer::{NoRoute, Route};
use crate::route::{Journey, Obstruction, Plan, Planner, Scratch, Target};
use crate::world::GridWorld;

/// A route, and why it falls short if it does; or why there is none.
pub(super) type Way = Result<(Route, Option<Obstruction>), Obstruction>;

impl GridWorld {
    /// Adds a unit where it can stand.
    pub fn spawn(&mut self, id: u64, at: Cell, mover: &Mover) -> Result<(), Refusal> {
        let square = self.ground.locate("at", at)?;
        let class = self.ground.class(mover, square);
        if let Some((square, by)) = Board::new(&self.ground, class).obstacle(&self.ground, square) {
            let cell = self.frame().cell(square);
            return Err(Refusal::Obstructed { cell, by: by.describe(self.rules()) });
        }
        self.add_unit(id, Unit::new(square, class)).map(|()| self.note_if_in_the_way(id))
    }

    /// Adds a unit, whatever the ground under it, unless another is in its way.
    pub(super) fn add_unit(&mut self, id: u64, unit: Unit) -> Result<(), Refusal> {
        Refusal::unless_storable(id)?;
        if self.state.units.contains(id) {
            return Err(RepeatedAgent(id).into());
        }
        if self.is_solid(&unit) {
            let (body, occupancy) = (unit.at.body(self.size_of(&unit)), &self.state.occupancy);
            if let Some((square, other)) =
                body.squares().find_map(|it| Some((it, occupancy.holder(it)?)))
            {
                let by = Obstacle::Unit(other).describe(self.rules());
                return Err(Refusal::Obstructed { cell: self.frame().cell(square), by });
            }
            self.state.occupancy.set(body, Some(id));
        }
        self.state.units.insert(id, unit);
        Ok(())
    }

    /// Takes a unit away.
    pub fn despawn(&mut self, id: u64) -> Result<(), Refusal> {
        let unit = self.take_unit(id)?;
        if self.is_solid(&unit) {
            self.state.occupancy.set(unit.at.body(self.size_of(&unit)), None);
        }
        self.state.units.remove(id);
        Ok(())
    }

    /// Stops a unit on its cell, and drops its order and its booking.
    pub fn stop(&mut self, id: u64) -> Result<(), Refusal> {
        let mut unit = self.take_unit(id)?;
        unit.rest();
        self.put_unit(id, unit);
        Ok(())
    }

    /// Stops some units, or none if any is unknown.
    pub fn stop_group(&mut self, ids: &[u64]) -> Result<(), Refusal> {
        self.check_ids(ids)?;
        ids.iter().try_for_each(|&id| self.stop(id))
    }

    /// Sends a unit by the cheapest route. If there is none, it keeps the order that it had.
    ///
    /// A route that meets others' bookings is planned round them, and is then booked too.
    pub fn goto(
        &mut self,
        id: u64,
        order: impl Into<Order>,
        scratch: &mut Scratch,
    ) -> Result<Plan, Refusal> {
        let order = self.admit(order.into(), &[id])?;
        self.send(id, &order, None, scratch)
    }

    /// What [`Self::goto`] would answer.
    pub fn plan(
        &self,
        id: u64,
        order: impl Into<Order>,
        scratch: &mut Scratch,
    ) -> Result<Plan, Refusal> {
        self.clone().goto(id, order, scratch)
    }

    pub(super) fn check_ids(&self, ids: &[u64]) -> Result<(), Refusal> {
        let unknown = ids.iter().find(|&&id| !self.state.units.contains(id));
        unknown.map_or(Ok(()), |&id| Err(UnknownAgent(id).into()))
    }

    /// An order as units keep it, if it is valid for those in a sorted list.
    pub(super) fn admit(&self, mut order: Order, ids: &[u64]) -> Result<Shared<Order>, Refusal> {
        self.check_ids(ids)?;
        self.check_order(&order)?;
        self.target(&order, Class::default())?;
        if let Some(other) = order.goal.watched() {
            let field = if matches!(order.goal, Goal::Follow(_)) { "follow" } else { "flee" };
            if ids.binary_search(&other).is_ok() {
                return Err(Refusal::Conflict { field, problem: "it is the unit that is sent" });
            }
            if order.book {
                let problem =
                    "a route to or from a unit cannot be booked, since that unit may move";
                return Err(Refusal::Conflict { field: "book", problem });
            }
        }
        order.avoid.sort_unstable();
        order.avoid.dedup();
        Ok(Shared::new(order))
    }

    /// A copy of a unit with no path. Its booking is released, so it must be put back or removed.
    pub(super) fn take_unit(&mut self, id: u64) -> Result<Unit, Refusal> {
        let mut unit = self.state.units.get(id).ok_or(UnknownAgent(id))?.clone();
        if unit.is_booked() {
            self.release(id, &unit);
            unit.progress = unit.progress.min(unit.effort - 1);
        }
        unit.drop_path();
        Ok(unit)
    }

    pub(super) fn put_unit(&mut self, id: u64, unit: Unit) {
        self.state.units.insert(id, unit);
        self.note_if_in_the_way(id);
    }

    /// A unit as it is with a new order, before it has a way.
    pub(super) fn ordered(&self, unit: &Unit, order: &Shared<Order>, post: Option<Square>) -> Unit {
        let mut ordered = unit.clone();
        ordered.rest();
        let (rank, watched) = (self.state.tick.saturating_add(1), order.goal.watched());
        Unit { task: Task::Going, order: Some(order.clone()), post, rank, watched, ..ordered }
    }

    /// Gives a unit an order that has been admitted, unless it has no route.
    pub(super) fn send(
        &mut self,
        id: u64,
        order: &Shared<Order>,
        post: Option<Square>,
        scratch: &mut Scratch,
    ) -> Result<Plan, Refusal> {
        let old = self.state.units.get(id).ok_or(UnknownAgent(id))?;
        let (mut unit, pace) = (self.ordered(old, order, post), Pace::new(&self.ground, old.class));
        let (planner, target) = self.planner_for(&unit, order)?;
        let (route, obstruction) = match Self::find_way(&planner, &pace, &unit, &target, scratch) {
            Ok(way) => way,
            Err(obstruction) => return Ok(Plan::Unreachable(obstruction)),
        };
        let path = self.path_of(&route);
        // Without this, a unit that is given its order anew each tick would never finish a step.
        if path.get(1) == Some(old.next) {
            unit.progress = old.progress.min(old.effort - 1);
        }
        let ticks = pace.ticks(path.places(), unit.progress);
        let journey = Journey { route, ticks, booked: false, obstruction };
        self.note_planned(&mut unit);

        if order.book || (unit.watched.is_none() && self.meets_bookings(id, &path, &pace)) {
            let mut trial = self.clone();
            trial.take_unit(id)?;
            match trial.book(id, &unit, &path, Timing::Promised, scratch) {
                Ok(booked) => {
                    *self = trial;
                    return Ok(Journey { obstruction, ..booked }.into_plan());
                }
                Err(obstruction) if order.book => return Ok(Plan::Unreachable(obstruction)),
                Err(_) => {}
            }
        }
        self.take_unit(id)?;
        unit.take_path(path, &pace);
        self.put_unit(id, unit);
        Ok(journey.into_plan())
    }

    /// Records what a unit's new way has taken account of.
    pub(super) fn note_planned(&self, unit: &mut Unit) {
        unit.planned = self.state.revision;
        let watched = unit.watched.and_then(|id| self.state.units.get(id));
        unit.aim = watched.map_or(unit.aim, |other| other.at);
    }

    pub(super) fn path_of(&self, route: &Route) -> Path {
        Path::new(route.cells().map(|cell| self.frame().square(cell)))
    }

    /// The terms on which a unit carries out an order, and where it is to end.
    pub(super) fn planner_for(
        &self,
        unit: &Unit,
        order: &Order,
    ) -> Result<(Planner<'_>, Target), Refusal> {
        let mut planner = Planner::new(&self.ground, unit.class).under(order, Some(unit.at));
        // A post is no use once the goal that it stands by is gone.
        let goal = self.target(order, unit.class)?;
        let target = unit.post.map_or(goal, Target::square);
        if let Goal::Flee(other) = order.goal {
            planner.board = Self::avoiding(planner.board, unit, self.body_of(other).into_iter());
        }
        Ok((planner, target))
    }

    /// A board with some areas closed, but for the squares that a unit is on.
    pub(super) fn avoiding(board: Board, unit: &Unit, areas: impl Iterator<Item = Area>) -> Board {
        let body = unit.at.body(board.size);
        board.avoiding(areas.flat_map(Area::squares).filter(|&square| !body.contains(square)))
    }

    /// A unit's route. One that an edit has closed in steps out first, to the side that is best.
    pub(super) fn find_way(
        planner: &Planner<'_>,
        pace: &Pace,
        unit: &Unit,
        target: &Target,
        scratch: &mut Scratch,
    ) -> Way {
        // One that cannot get far enough away gets as far as it can.
        let closest = target.is_outside || unit.order.as_ref().is_some_and(|order| order.closest);
        let mut way = planner.route_or_closest(unit.at, target, closest, scratch);
        if !matches!(way, Err(Obstruction { reason: NoRoute::StartBlocked, .. })) {
            return way;
        }
        let rank =
            |way: &Way| way.as_ref().ok().map(|(route, short)| (short.is_some(), route.cost));
        for exit in unit.at.neighbours() {
            let Some(cost) = pace.cost_out(unit.at, exit) else { continue };
            let other = planner.route_or_closest(exit, target, closest, scratch);
            let start = planner.board.frame().cell(unit.at);
            let other = other.map(|(route, short)| (route.after_step(start, cost), short));
            if way.is_err() || (other.is_ok() && rank(&other) < rank(&way)) {
                way = other;
            }
        }
        way
    }
}

//! Booked routes: paths with a timetable that no other unit can upset.
//!
//! A booked unit holds each place from the tick in which it steps on to the tick in which it steps
//! off, and its last place for good. Three rules keep its ticks:
//! - A timetable is planned between the [`holds`] of the others, by [`search`].
//! - It keeps clear of every unit that has none, or else books that unit a way out of its path.
//! - A unit that has none never steps where any hold is still to come.
//!
//! [`upkeep`] deals with what can still break one: an edit, or a unit that is put in its way.

mod holds;
mod search;
mod upkeep;

pub(super) use self::holds::Bookings;
use self::search::{Search, Terms};
use super::pace::Pace;
use super::path::{Path, Timing};
use super::unit::Unit;
use crate::board::{Obstacle, Square};
use crate::cell::Cell;
use crate::route::answer::{NoRoute, Route};
use crate::route::{Journey, Obstruction, Planner, Scratch, Target, Until};
use crate::world::GridWorld;

/// The ways in which a booking treats resting friends, in the order tried: it leaves them time for so
/// many steps to get clear, or else goes round them.
const STEPS_TO_GET_CLEAR: [Option<u32>; 3] = [Some(2), None, Some(32)];

impl GridWorld {
    /// Whether a path enters a place that another unit has booked.
    pub(super) fn meets_bookings(&self, id: u64, path: &Path, pace: &Pace) -> bool {
        let (bookings, size) = (&self.state.bookings, pace.board.size);
        let is_booked = |place: Square| bookings.holds_in(place.body(size)).any(|it| it.id != id);
        pace.is_solid && !bookings.is_empty() && path.places().any(is_booked)
    }

    /// Books a unit that has no booking along `cheapest`, or as near that as others allow, and stores
    /// it. A failure leaves the world as it was.
    pub(super) fn book(
        &mut self,
        id: u64,
        unit: &Unit,
        cheapest: &Path,
        timing: Timing,
        scratch: &mut Scratch,
    ) -> Result<Journey, Obstruction> {
        let (world, pace) = (self.clone(), Pace::new(&self.ground, unit.class));
        let failure = || Obstruction {
            reason: NoRoute::NoBooking,
            blocker: world.first_unit_on(id, cheapest, &pace),
        };
        let terms = unit.order.as_ref().and_then(|order| world.planner_for(unit, order).ok());
        let (planner, target) = terms.ok_or_else(failure)?;
        let search =
            |grace| Search::new(&world, id, unit, &pace, Terms { board: &planner.board, grace });
        let journey = |path: &Path| {
            let ticks = path.ticks.last().map_or(1, |last| (last - world.state.tick).max(1));
            Journey {
                route: Self::route_of(path, &planner, &pace),
                ticks,
                booked: true,
                obstruction: None,
            }
        };
        if let Some(path) = search(None).as_it_is(cheapest) {
            let journey = journey(&path);
            self.adopt_timetable(id, unit.clone(), path, timing, &pace);
            return Ok(journey);
        }
        let end = cheapest.end();
        let target = if target.contains(end) { target } else { Target::square(end) };
        let (seeds, interrupt) = (target.seeds(&planner.board), scratch.interrupt.clone());
        // A unit that an edit has closed in has no cost itself, but the place that it steps out to has.
        let start = if planner.board.is_open(unit.at) { unit.at } else { cheapest.at_most(1) };
        let field = scratch.sweeper.flood(&planner.board, &seeds, Until::Reached(&[start]));
        for grace in STEPS_TO_GET_CLEAR {
            let Some(path) = search(grace).to_goal(field, start, &seeds, &interrupt) else {
                // With time to get clear, friends are no obstacle, so no later try can do better.
                if grace.is_some() {
                    break;
                }
                continue;
            };
            let (displaced, journey) = (world.units_on(id, &path, &pace), journey(&path));
            self.adopt_timetable(id, unit.clone(), path, timing, &pace);
            // The furthest goes first, since those nearer may have to follow it out.
            if displaced.into_iter().rev().all(|other| self.evade(other)) {
                return Ok(journey);
            }
            self.state = world.state.clone();
        }
        Err(failure())
    }

    /// Books a unit that has no booking to the nearest place that nobody else needs.
    fn evade(&mut self, id: u64) -> bool {
        let Some(mut unit) = self.state.units.get(id).cloned() else { return true };
        if unit.is_booked() {
            return true;
        }
        if unit.is_resting() {
            unit.rest();
        }
        unit.progress = unit.progress.min(0);
        let pace = Pace::new(&self.ground, unit.class);
        let terms = Terms { board: &pace.board, grace: None };
        let Some(path) = Search::new(self, id, &unit, &pace, terms).out_of_the_way() else {
            return false;
        };
        self.adopt_timetable(id, unit, path, Timing::Evading, &pace);
        true
    }

    fn adopt_timetable(
        &mut self,
        id: u64,
        mut unit: Unit,
        path: Path,
        timing: Timing,
        pace: &Pace,
    ) {
        (unit.timing, unit.planned, unit.waited) = (timing, self.state.revision, 0);
        unit.take_path(path, pace);
        self.reserve(id, &unit);
        self.state.units.insert(id, unit);
    }

    fn route_of(path: &Path, planner: &Planner<'_>, pace: &Pace) -> Route {
        let start = path.at_most(0);
        match pace.cost_out(start, path.at_most(1)) {
            Some(cost) => planner
                .along(path.places().skip(1))
                .after_step(pace.board.frame().cell(start), cost),
            None => planner.along(path.places()),
        }
    }

    /// The units that have no booking and stand on a path, in its order.
    fn units_on(&self, id: u64, path: &Path, pace: &Pace) -> Vec<u64> {
        let bodies = path.places().map(|place| place.body(pace.board.size));
        let mut holders: Vec<_> =
            bodies.flat_map(|it| self.state.occupancy.others_in(it, id)).collect();
        holders.dedup();
        holders.retain(|&other| self.state.units.get(other).is_some_and(|it| !it.is_booked()));
        holders
    }

    /// The unit to blame for a path that cannot be booked: one that keeps its end, or else the first on it.
    fn first_unit_on(&self, id: u64, path: &Path, pace: &Pace) -> Option<(Cell, Obstacle)> {
        std::iter::once(path.end()).chain(path.places()).find_map(|place| {
            let body = place.body(pace.board.size);
            let keeper =
                self.state.bookings.holds_in(body).find(|it| it.to == u64::MAX).map(|it| it.id);
            let other = keeper.or_else(|| self.state.occupancy.others_in(body, id).next())?;
            Some((self.frame().cell(place), Obstacle::Unit(other)))
        })
    }
}

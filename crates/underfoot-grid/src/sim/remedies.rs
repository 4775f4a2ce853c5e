//! What a unit does about something in its way that will not give way.

use super::event::EventKind;
use super::pace::Pace;
use super::path::{Path, Timing};
use super::replan::{LONG_SEARCH, Replanner};
use super::unit::{Task, Trouble, Unit};
use crate::board::{Area, Square};
use crate::route::Dijkstra;
use crate::world::GridWorld;

/// For how many ticks a unit waits for an enemy to move on.
const TICKS_FOR_AN_ENEMY: u32 = 2;
/// How far off the enemies are that a detour goes round, in steps.
const DETOUR_RANGE: u32 = 128;
/// How many places a cornered unit looks at for one where two can pass.
const MAX_ERRAND_PLACES: usize = 4096;
/// How many steps of another's path a cornered unit keeps clear of, if either is wide.
const STEPS_TO_KEEP_CLEAR: usize = 32;

impl Replanner<'_> {
    pub(super) fn remedy(&mut self, id: u64, mut unit: Unit) {
        let (state, ahead) = (&self.world.state, unit.next.body(self.world.size_of(&unit)));
        if state.bookings.any_in(ahead) {
            return self.cross_bookings(id, unit);
        }
        let is_cornered = unit.trouble == Trouble::Cornered;
        let blocker = state.occupancy.others_in(ahead, id).find_map(|holder| {
            let other = state.units.get(holder)?;
            let is_friend = other.class.team == unit.class.team;
            (!is_friend || is_cornered).then_some((holder, is_friend))
        });
        let Some((holder, is_friend)) = blocker else { return };
        if unit.waited < TICKS_FOR_AN_ENEMY || (is_friend && self.send_out(holder, &unit)) {
            return;
        }
        let pace = Pace::new(&self.world.ground, unit.class);
        self.leave_group(&mut unit);
        let planned = unit.planned;
        self.world.note_planned(&mut unit);
        unit.is_wary = true;
        if unit.post == Some(unit.next) {
            // Any place round a group's goal will do.
            unit.post = Some(unit.at);
            unit.take_path(Path::new([unit.at]), &pace);
        } else if !self.plan_detour(&mut unit, &pace, self.world.body_of(holder)) {
            // It keeps its old path, which takes no account of the edits since.
            unit.planned = planned;
            if unit.waited == TICKS_FOR_AN_ENEMY {
                self.raise(EventKind::Blocked, id, &unit);
            }
        }
        self.world.state.units.insert(id, unit);
    }

    /// A unit with no timetable may not step where another has booked, so it needs one.
    fn cross_bookings(&mut self, id: u64, unit: Unit) {
        self.plan(id, unit);
        if let Some(unit) = self.world.state.units.get(id).filter(|it| !it.is_booked()).cloned() {
            self.try_to_book(id, &unit, Timing::Crossing);
        }
    }

    /// Sends a resting unit out of a dead end, to the nearest place where two can pass.
    ///
    /// A wide body cannot be got past in one step aside, so that place is off the way of `waiting`.
    fn send_out(&mut self, id: u64, waiting: &Unit) -> bool {
        let state = &self.world.state;
        let Some(unit) = state.units.get(id).filter(|it| it.is_resting() && !it.is_booked()) else {
            return false;
        };
        let (pace, mut unit) = (Pace::new(&self.world.ground, unit.class), unit.clone());
        let rests = |other| state.units.get(other).is_some_and(Unit::is_resting);
        let places = Dijkstra::new(&pace.board, &[unit.at]).map(|(place, _)| place);
        let junctions = places.skip(1).take(MAX_ERRAND_PLACES).filter(|&place| {
            let body = place.body(pace.board.size);
            pace.is_junction(place) && !state.occupancy.others_in(body, id).any(rests)
        });
        let size = self.world.size_of(waiting);
        let is_off_the_way = |place: &Square| {
            let overlapping = place.body(pace.board.size).touched_by(size);
            let path = waiting.path.iter().flat_map(|path| path.places());
            let ahead = path.skip(waiting.index as usize).take(STEPS_TO_KEEP_CLEAR);
            let mut way = [waiting.at, waiting.next].into_iter().chain(ahead);
            size.max(pace.board.size) == 1 || !way.any(|it| overlapping.contains(it))
        };
        let post = {
            let mut junctions = junctions.peekable();
            let nearest = junctions.peek().copied();
            junctions.find(is_off_the_way).or(nearest)
        };
        self.budget -= LONG_SEARCH;
        let Some(post) = post else { return false };
        unit.head_for(Task::Leaving, post, Unit::PATIENCE);
        self.plan(id, unit);
        true
    }

    /// Gives a unit a path round the enemies that stand near it, and round one more body, if there is one.
    pub(super) fn plan_detour(
        &mut self,
        unit: &mut Unit,
        pace: &Pace,
        blocker: Option<Area>,
    ) -> bool {
        let world = &*self.world;
        let terms = unit.order.as_ref().map(|order| world.planner_for(unit, order));
        let Some(Ok((mut planner, target))) = terms else { return false };
        let standing = self.standing.get_or_insert_with(|| {
            let units = world.state.units.iter().map(|(_, unit)| unit);
            let still = units.filter(|it| world.is_solid(it) && (!it.has_next() || it.waited > 0));
            still.map(|it| (it.class.team, it.at.body(world.size_of(it)))).collect()
        });
        // An enemy on the goal is no reason not to go up to it.
        let is_on_goal = |body: &Area| {
            target.only().is_some_and(|it| body.touched_by(pace.board.size).contains(it))
        };
        let enemies = standing.iter().filter(|(team, body)| {
            *team != unit.class.team
                && body.min.steps_to(unit.at) <= DETOUR_RANGE
                && !is_on_goal(body)
        });
        planner.board =
            GridWorld::avoiding(planner.board, unit, enemies.map(|it| it.1).chain(blocker));
        self.budget -= standing.len() as i64 / 4;
        let Ok(route) = planner.route(unit.at, &target, self.scratch) else {
            self.budget -= LONG_SEARCH;
            return false;
        };
        unit.task = Task::Going;
        self.follow(unit, &route, pace);
        true
    }
}

//! The first part of a tick: finds a way for each unit that needs one.

use std::collections::BTreeSet;

use super::event::{Event, EventKind};
use super::pace::Pace;
use super::path::Timing;
use super::unit::{Task, Trouble, Unit};
use crate::board::Area;
use crate::route::answer::Route;
use crate::route::{Planner, Scratch, Target};
use crate::rules::Team;
use crate::world::GridWorld;

/// The searching of one tick, in steps of the routes that it finds. Units that it has no time for
/// wait, or keep to their old paths, until a later tick.
const BUDGET: i64 = 1 << 17;
/// What any search costs, and what one costs that may cover the map.
const SEARCH: i64 = 16;
pub(super) const LONG_SEARCH: i64 = 4096;
/// How often a unit tries again when it has no route to a unit.
const RETRY_TICKS: u64 = 16;
/// A path is planned anew once the unit at its end has moved by this share of what is left of it.
const STEPS_A_DRIFT: u32 = 8;

/// What a unit needs, with the most urgent first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    /// It has no way.
    Way,
    /// Something is in its way.
    Remedy,
    /// Its way may no longer be the best.
    Review,
}

pub(super) struct Replanner<'a> {
    pub(super) world: &'a mut GridWorld,
    pub(super) scratch: &'a mut Scratch,
    pub(super) events: &'a mut Vec<Event>,
    pub(super) budget: i64,
    /// The team and the body of each solid unit that stands still, once any unit has asked.
    pub(super) standing: Option<Vec<(Team, Area)>>,
}

impl<'a> Replanner<'a> {
    pub(super) fn run(
        world: &'a mut GridWorld,
        scratch: &'a mut Scratch,
        events: &'a mut Vec<Event>,
    ) {
        world.refresh_flows(scratch);
        let mut replanner = Self { world, scratch, events, budget: BUDGET, standing: None };
        replanner.uphold_bookings();
        for (need, _, id) in replanner.needs() {
            if replanner.budget <= 0 {
                break;
            }
            // Another unit's booking may have taken this one in hand since.
            let unit = replanner.world.state.units.get(id).filter(|unit| !unit.is_booked());
            let Some(unit) = unit.cloned() else { continue };
            match need {
                Need::Way | Need::Review => replanner.plan(id, unit),
                Need::Remedy => replanner.remedy(id, unit),
            }
        }
    }

    pub(super) fn raise(&mut self, kind: EventKind, id: u64, unit: &Unit) {
        let (tick, at) = (self.world.state.tick + 1, self.world.frame().cell(unit.at));
        self.events.push(Event { kind, id, tick, at, arrival: None });
    }

    /// The units that need a search, in the order to serve them. It also drops the groups that are empty.
    fn needs(&mut self) -> Vec<(Need, u64, u64)> {
        let (state, mut needs, mut groups) = (&self.world.state, Vec::new(), BTreeSet::new());
        for (id, unit) in state.units.active() {
            if unit.task == Task::InGroup && groups.last() != Some(&unit.group) {
                groups.insert(unit.group);
            }
            needs.extend(self.need(unit).map(|need| match need {
                Need::Review => (need, unit.planned, id),
                _ if unit.task == Task::Returning => (need, u64::MAX, id),
                _ => (need, unit.rank, id),
            }));
        }
        let empty: Vec<_> =
            state.groups.iter().map(|(id, _)| id).filter(|id| !groups.contains(id)).collect();
        for id in empty {
            self.world.state.groups.remove(id);
        }
        needs.sort_unstable();
        needs
    }

    #[inline]
    fn need(&self, unit: &Unit) -> Option<Need> {
        let state = &self.world.state;
        let is_due =
            unit.waited.is_power_of_two() || (unit.waited > 0 && unit.waited.is_multiple_of(16));
        let remedy = is_due.then_some(Need::Remedy);
        match unit.task {
            _ if unit.is_booked() => None,
            Task::Idle => None,
            Task::Returning | Task::Leaving => unit.path.is_none().then_some(Need::Way),
            Task::InGroup => {
                let is_near =
                    state.groups.get(unit.group).is_none_or(|group| group.is_near(unit.at));
                let has_field = unit.trouble != Trouble::CutOff;
                (unit.trouble == Trouble::EndOfField || (is_near && has_field))
                    .then_some(Need::Way)
                    .or(remedy)
            }
            Task::Going if unit.path.is_none() || self.has_drifted(unit) => Some(Need::Way),
            Task::Going => remedy.or(state.is_stale(unit).then_some(Need::Review)),
            Task::Stuck => {
                let retries = unit.watched.is_some() && state.tick.is_multiple_of(RETRY_TICKS);
                (retries || state.is_stale(unit)).then_some(Need::Review)
            }
            Task::Watching => {
                let target = || self.world.target(unit.order.as_ref()?, unit.class).ok();
                let has_changed = self.has_drifted(unit) || state.is_stale(unit);
                (has_changed && !target().is_some_and(|it| it.contains(unit.at)))
                    .then_some(Need::Way)
            }
        }
    }

    /// Whether the unit that this one follows or flees has gone, or has moved enough to matter.
    #[inline]
    fn has_drifted(&self, unit: &Unit) -> bool {
        unit.watched.is_some_and(|id| {
            let left = unit.path.as_ref().map_or(0, |path| path.len() as u32 - unit.index);
            let other = self.world.state.units.get(id);
            other.is_none_or(|other| other.at.steps_to(unit.aim) > left / STEPS_A_DRIFT)
        })
    }

    /// Gives a unit that has no booking a new way, and stores it.
    pub(super) fn plan(&mut self, id: u64, mut unit: Unit) {
        let pace = Pace::new(&self.world.ground, unit.class);
        self.leave_group(&mut unit);
        self.world.note_planned(&mut unit);
        let was_stuck = unit.task == Task::Stuck;
        unit.drop_path();
        if unit.order.is_none() {
            self.plan_errand(&mut unit, &pace);
        } else if !(unit.is_wary && self.plan_detour(&mut unit, &pace, None)) {
            self.plan_order(id, &mut unit, &pace);
        }
        if unit.task == Task::Stuck && !was_stuck {
            self.raise(EventKind::Blocked, id, &unit);
        }
        let wants_booking = unit.order.as_ref().is_some_and(|order| order.book);
        if !(wants_booking && self.try_to_book(id, &unit, Timing::Promised)) {
            self.world.state.units.insert(id, unit);
        }
    }

    /// Has a unit go on alone, to the next of its group's posts.
    pub(super) fn leave_group(&mut self, unit: &mut Unit) {
        if unit.task != Task::InGroup {
            return;
        }
        let is_solid = self.world.is_solid(unit);
        if let Some(group) = self.world.state.groups.get_mut(unit.group) {
            unit.order = Some(group.order.clone());
            unit.post = if is_solid { group.take_post() } else { None };
        }
        (unit.task, unit.group, unit.trouble) = (Task::Going, 0, Trouble::None);
    }

    fn plan_errand(&mut self, unit: &mut Unit, pace: &Pace) {
        let planner = Planner::new(&self.world.ground, unit.class);
        let route =
            unit.post.map(|post| planner.route(unit.at, &Target::square(post), self.scratch));
        let Some(Ok(route)) = route else {
            self.budget -= LONG_SEARCH;
            return unit.rest();
        };
        self.follow(unit, &route, pace);
    }

    fn plan_order(&mut self, id: u64, unit: &mut Unit, pace: &Pace) {
        let terms = unit.order.as_ref().map(|order| self.world.planner_for(unit, order));
        let Some(Ok((planner, target))) = terms else {
            self.raise(EventKind::GaveUp, id, unit);
            return unit.rest();
        };
        let way = GridWorld::find_way(&planner, pace, unit, &target, self.scratch);
        if !matches!(way, Ok((_, None))) {
            self.budget -= LONG_SEARCH;
            // Its post is cut off, but the goal itself may not be.
            if unit.post.take().is_some() {
                return self.plan_order(id, unit, pace);
            }
        }
        unit.task = if way.is_ok() { Task::Going } else { Task::Stuck };
        if let Ok((route, _)) = way {
            self.follow(unit, &route, pace);
        }
    }

    pub(super) fn follow(&mut self, unit: &mut Unit, route: &Route, pace: &Pace) {
        let path = self.world.path_of(route);
        self.budget -= SEARCH + path.len() as i64;
        unit.take_path(path, pace);
    }

    /// Books the free path that a unit has just been given, or one near it. If so, the unit is stored.
    pub(super) fn try_to_book(&mut self, id: u64, unit: &Unit, timing: Timing) -> bool {
        let Some(path) = unit.path.as_ref().filter(|_| unit.watched.is_none()) else {
            return false;
        };
        self.budget -= LONG_SEARCH;
        let mut trial = self.world.clone();
        trial.book(id, unit, path, timing, self.scratch).map(|_| *self.world = trial).is_ok()
    }
}

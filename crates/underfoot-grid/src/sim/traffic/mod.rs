//! The second part of a tick: moves the units.
//!
//! Booked units keep their timetables. The others take turns, the oldest order first, and one that
//! finds a friend in its way lends it its turn: priority inheritance with backtracking (Okumura,
//! Machida, Défago and Tamura, 2019). Nothing ever pushes the unit with the oldest order back, so a
//! crowd always drains.
//!
//! [`turn`] has one unit's turn, [`push`] the chain of friends that give way to it, and [`steering`]
//! which steps a unit prefers.

mod push;
mod steering;
mod turn;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use underfoot_core::cache::prefetch;

use super::event::{Event, EventKind};
use super::pace::Pace;
use super::state::State;
use super::unit::{Task, Unit};
use crate::board::{Class, Ground, Square};
use crate::route::Scratch;
use crate::world::GridWorld;

/// How many turns ahead a unit's surroundings are asked for.
const PREFETCH_TURNS: usize = 4;

/// A unit that moves, or may be moved, in this tick.
struct Walker {
    id: u64,
    unit: Unit,
    /// An index into [`Traffic::paces`].
    pace: usize,
    /// Where it is in the occupancy while a turn is tried; `None` while it looks for a place.
    placed: Option<Square>,
    /// The last turn that moved it, or that found it could not move.
    decided: u32,
    /// The last turn that found it could not take its own next step.
    stalled: u32,
    /// The last turn in which it stepped.
    moved: u32,
    /// Whether it has stepped or arrived in this tick.
    has_moved: bool,
}

pub(super) struct Traffic<'a> {
    ground: &'a Ground,
    state: &'a mut State,
    scratch: &'a mut Scratch,
    events: Vec<Event>,
    paces: Vec<Pace>,
    pace_of: BTreeMap<Class, usize>,
    /// The active units by id, and then the resting ones that have been met.
    walkers: Vec<Walker>,
    active: usize,
    met: FxHashMap<u64, usize>,
    /// The present turn, and the first of the present round.
    turn: u32,
    round: u32,
    /// What the present turn has done to the occupancy: each walker, and where it was placed before.
    undo: Vec<(usize, Option<Square>)>,
}

impl<'a> Traffic<'a> {
    pub(super) fn run(world: &'a mut GridWorld, scratch: &'a mut Scratch, events: &mut Vec<Event>) {
        let GridWorld { ground, state } = world;
        state.tick += 1;
        let (paces, pace_of, walkers, met, undo) = Default::default();
        let (active, turn, round) = (0, 0, 0);
        let mut traffic = Self {
            ground,
            state,
            scratch,
            events: Vec::new(),
            paces,
            pace_of,
            walkers,
            active,
            met,
            turn,
            round,
            undo,
        };
        let ready = traffic.gather();
        traffic.take_turns(ready);
        traffic.events.sort_by_key(|event| event.id);
        events.append(&mut traffic.events);
        traffic.store();
    }

    /// Takes out the active units, gives each its speed, and moves those that are booked. Lists the
    /// others that can step, with their ranks.
    fn gather(&mut self) -> Vec<(u64, usize)> {
        let (mut units, mut ready) = (std::mem::take(&mut self.state.units), Vec::new());
        units.update_active(|id, unit| {
            // What is left in the table stays active, so that `store` meets the same rows.
            let stand_in = Unit { task: Task::Going, ..Unit::default() };
            let index = self.add_walker(id, std::mem::replace(unit, stand_in));
            let Walker { unit, pace, .. } = &mut self.walkers[index];
            unit.progress = unit.progress.saturating_add(self.paces[*pace].speed);
            if unit.is_booked() {
                return self.keep_timetable(index);
            }
            if unit.planned != self.state.revision || !unit.has_next() {
                self.face_onward(index);
            }
            let unit = &self.walkers[index].unit;
            if self.is_ready(index) {
                ready
                    .push((if unit.task == Task::Returning { u64::MAX } else { unit.rank }, index));
            }
        });
        (self.state.units, self.active) = (units, self.walkers.len());
        ready
    }

    /// A round gives each unit one step. Fast units take more rounds.
    fn take_turns(&mut self, mut ready: Vec<(u64, usize)>) {
        // It is stable, and so quick on the long runs of one rank that groups give.
        ready.sort_by_key(|(rank, _)| *rank);
        while !ready.is_empty() {
            self.round = self.turn + 1;
            for (position, &(_, index)) in ready.iter().enumerate() {
                self.prefetch(&ready[position..]);
                if self.walkers[index].decided < self.round && self.is_ready(index) {
                    self.take_turn(index);
                }
            }
            ready.retain(|&(_, index)| {
                self.walkers[index].moved >= self.round && self.is_ready(index)
            });
        }
    }

    /// In a large crowd, each turn would wait for memory that none near it has touched.
    #[inline]
    fn prefetch(&self, coming: &[(u64, usize)]) {
        let walker = |ahead: usize| coming.get(ahead).map(|&(_, index)| &self.walkers[index]);
        if let Some(path) = walker(2 * PREFETCH_TURNS).and_then(|it| it.unit.path.as_deref()) {
            prefetch(path);
        }
        let Some(Walker { unit, pace, .. }) = walker(PREFETCH_TURNS) else { return };
        let flow = self.scratch.flows.get(&unit.group);
        for square in [unit.next.plus([0, -1]), unit.next, unit.next.plus([0, 1])] {
            self.paces[*pace].board.prefetch(square);
            flow.inspect(|flow| flow.prefetch(square));
        }
        self.state.occupancy.prefetch(unit.at);
        self.state.occupancy.prefetch(unit.next);
        unit.path.as_ref().inspect(|path| path.prefetch(unit.index as usize + 1));
    }

    fn store(mut self) {
        for Walker { unit, pace, has_moved, .. } in &mut self.walkers {
            if !unit.has_next() && !unit.is_booked() {
                (unit.progress, unit.waited) = (unit.progress.min(0), 0);
            } else if unit.progress >= unit.effort && !unit.is_booked() {
                // It saves up no more than makes it ready again in the next tick.
                unit.progress = (unit.effort - self.paces[*pace].speed).max(0);
                unit.waited = unit.waited.saturating_add(u32::from(!*has_moved));
            }
        }
        let mut walkers = self.walkers.into_iter();
        self.state.units.update_active(|_, unit| {
            if let Some(walker) = walkers.next() {
                *unit = walker.unit;
            }
        });
        for walker in walkers.filter(|walker| walker.has_moved) {
            self.state.units.insert(walker.id, walker.unit);
        }
    }

    fn add_walker(&mut self, id: u64, unit: Unit) -> usize {
        let pace = match self.walkers.last() {
            Some(last) if last.unit.class == unit.class => last.pace,
            _ => *self.pace_of.entry(unit.class).or_insert_with(|| {
                self.paces.push(Pace::new(self.ground, unit.class));
                self.paces.len() - 1
            }),
        };
        let placed = Some(unit.at);
        self.walkers.push(Walker {
            id,
            unit,
            pace,
            placed,
            decided: 0,
            stalled: 0,
            moved: 0,
            has_moved: false,
        });
        self.walkers.len() - 1
    }

    /// The index of a unit's walker, if it has one.
    #[inline]
    fn find(&self, id: u64) -> Option<usize> {
        let active = &self.walkers[..self.active];
        // Consecutive ids are found without a search.
        let guess = id.wrapping_sub(active.first()?.id) as usize;
        if active.get(guess).is_some_and(|walker| walker.id == id) {
            return Some(guess);
        }
        active.binary_search_by_key(&id, |it| it.id).ok().or_else(|| self.met.get(&id).copied())
    }

    /// The index of a unit's walker, which is made if the unit was at rest.
    fn meet(&mut self, id: u64) -> Option<usize> {
        self.find(id).or_else(|| {
            let index = self.add_walker(id, self.state.units.get(id)?.clone());
            self.met.insert(id, index);
            Some(index)
        })
    }

    #[inline]
    fn pace(&self, index: usize) -> &Pace {
        &self.paces[self.walkers[index].pace]
    }

    /// Whether a unit has a next step, and has paid for it.
    #[inline]
    fn is_ready(&self, index: usize) -> bool {
        let unit = &self.walkers[index].unit;
        unit.has_next() && unit.progress >= unit.effort
    }

    fn keep_timetable(&mut self, index: usize) {
        let Walker { id, unit, pace, has_moved, placed, .. } = &mut self.walkers[index];
        let (Some(path), pace) = (unit.path.clone(), &self.paces[*pace]) else { return };
        let size = pace.board.size;
        while path.ticks.get(unit.index as usize).is_some_and(|&tick| tick <= self.state.tick) {
            let next = path.at_most(unit.index as usize);
            if pace.is_solid {
                self.state.bookings.remove(*id, &path, unit.index as usize - 1, size);
                self.state.occupancy.set(unit.at.body(size), None);
                self.state.occupancy.set(next.body(size), Some(*id));
            }
            let effort = pace.effort(unit.at, next).unwrap_or(unit.effort);
            unit.progress = (unit.progress - effort).min(pace.speed - 1).max(0);
            (unit.behind, unit.at, *placed, *has_moved) = (unit.at, next, Some(next), true);
            unit.index += 1;
            unit.face_path(pace);
        }
        if unit.is_at_end_of_path() {
            self.state.bookings.remove(*id, &path, path.len() - 1, size);
            self.finish(index);
        }
    }

    fn finish(&mut self, index: usize) {
        // It stays for the rest of the tick, so that it is where its event says.
        self.walkers[index].has_moved = true;
        if self.walkers[index].unit.finish() {
            self.raise(EventKind::Arrived, index);
        }
    }

    fn raise(&mut self, kind: EventKind, index: usize) {
        let Walker { id, unit, .. } = &self.walkers[index];
        let (tick, at) = (self.state.tick, self.ground.frame().cell(unit.at));
        self.events.push(Event { kind, id: *id, tick, at, arrival: None });
    }
}

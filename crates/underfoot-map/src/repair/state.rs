//! A working copy of a map, and the moves that are tried on it.
//!
//! Every change that is kept cures a defect and adds none, so the work always ends, and can stop
//! anywhere.

use std::cmp::Reverse;

use underfoot_core::Interrupt;
use underfoot_grid::Cell;

use super::trim;
use crate::check::defect::{Defect, TOLERANCE};
use crate::model::body::{Body, Role};
use crate::model::buckets::Buckets;
use crate::model::class::Class;
use crate::model::coordinates::WorldPoint;
use crate::model::geometry::Bounds;
use crate::repair::outcome::{Move, Repair, Trim};
use crate::repair::placement::PlacementSearch;
use crate::route::access::{Access, Reachability};
use crate::world::{Caches, MapWorld};

/// How many places a body tries when it pushes neighbours aside, by depth of recursion.
const TRIES: [usize; 2] = [16, 4];

/// After a failed push the overlap allowed with that neighbour is halved, down to this many metres.
const MIN_PUSH_DEPTH: f64 = 0.2;

/// The measurements that a repair may make: a base, and an amount for each body.
const WORK: (usize, usize) = (100_000_000, 100_000);

/// The measurements that one body may spend on making room, so that one cluster cannot use them all.
const PUSH_WORK: usize = 10_000_000;

/// The radius of the ground that a body is assumed to free when it moves, in metres.
const VACANCY_RADIUS: f64 = 5.0;

/// The strategies for moving a body, cheapest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Strategy {
    /// It goes to a free place that cures all of its defects.
    Step,
    /// Its neighbours move to make such a place.
    Push,
    /// It cures what it can, and keeps the rest.
    Compromise,
}

impl Strategy {
    const ALL: [Self; 3] = [Self::Step, Self::Push, Self::Compromise];
}

pub(super) struct RepairState<'a> {
    pub(super) original: &'a MapWorld,
    pub(super) map: MapWorld,
    access: &'a Access<'a>,
    protected_cells: &'a Buckets<Cell>,
    /// Once it is raised every loop ends early, so the result must be discarded.
    pub(super) interrupt: &'a Interrupt,
    trims: Vec<Trim>,
    dropped: Vec<bool>,
    /// The bodies that may still have a defect.
    candidates: Vec<usize>,
    /// By body: the costliest strategy that has failed since anything near it changed.
    failed: Vec<Option<Strategy>>,
    /// By body: whether it has no place even if all its neighbours give way. Only the move of a
    /// major building can change that.
    pub(super) unplaceable: Vec<bool>,
    /// The moves of the change being tried, each with where the body was.
    undo_log: Vec<(usize, WorldPoint)>,
    work_left: usize,
    /// The change being tried stops pushing neighbours when `work_left` falls to this.
    work_floor: usize,
}

impl<'a> RepairState<'a> {
    pub(super) fn new(
        original: &'a MapWorld,
        access: &'a Access<'a>,
        protected_cells: &'a Buckets<Cell>,
        interrupt: &'a Interrupt,
    ) -> Self {
        let count = original.bodies.len();
        let findings = original.findings().iter();
        let mut candidates: Vec<_> = findings.filter_map(|one| one.defect.subject.body()).collect();
        candidates.sort_unstable();
        candidates.dedup();
        Self {
            original,
            map: MapWorld { caches: Caches::default(), ..original.clone() },
            access,
            protected_cells,
            interrupt,
            trims: Vec::new(),
            dropped: vec![false; count],
            candidates,
            failed: vec![None; count],
            unplaceable: vec![false; count],
            undo_log: Vec::new(),
            work_floor: 0,
            work_left: WORK.0.saturating_add(WORK.1.saturating_mul(count)),
        }
    }

    pub(super) fn run(&mut self) {
        self.trims = trim::trims(&self.map, self.interrupt);
        self.map.apply_trims(&self.trims);
        if self.map.rules.drop_unplaceable {
            self.drop_unplaceable();
        }
        self.settle();
        if self.map.rules.drop_unplaceable {
            self.drop_remaining();
            self.settle();
        }
        self.move_back();
    }

    pub(super) fn defects(&self) -> Vec<Defect> {
        self.map.defects_among(
            self.candidates.iter().copied().filter(|&id| !self.dropped[id]),
            self.interrupt,
        )
    }

    pub(super) fn remaining_bodies(&self) -> Vec<Body> {
        let bodies = self.map.bodies.iter().zip(&self.dropped);
        bodies.filter(|(_, dropped)| !**dropped).map(|(body, _)| body.clone()).collect()
    }

    pub(super) fn into_repair(self) -> Repair {
        let left = self.defects();
        let ids = 0..self.map.bodies.len();
        Repair {
            moves: ids.clone().filter_map(|id| self.move_of(id)).collect(),
            drops: ids.filter(|&id| self.dropped[id]).collect(),
            unrepaired: self.explain(&left),
            trims: self.trims,
            left,
        }
    }

    fn move_of(&self, body: usize) -> Option<Move> {
        let (from, to) = (self.original.bodies[body].centre(), self.map.bodies[body].centre());
        (from != to && !self.dropped[body]).then_some(Move { body, from, to })
    }

    fn settle(&mut self) {
        for _ in 0..self.map.rules.max_passes {
            let mut has_cured = false;
            for strategy in Strategy::ALL {
                for id in self.movers() {
                    if self.interrupt.is_raised() {
                        return;
                    }
                    has_cured |= self.attempt(id, strategy);
                }
            }
            if !has_cured {
                break;
            }
        }
    }

    /// The bodies that could cure something, in the order in which they should try.
    fn movers(&mut self) -> Vec<usize> {
        let defects = self.defects();
        let mut queue = Vec::new();
        for defect in &defects {
            for (side, id) in defect.bodies().enumerate() {
                let priority = i64::from(self.map.bodies[id].priority);
                // Bodies on bad ground must move anyway, so they go first, highest priority first.
                // In a pair the lower priority moves, and the other only if that one could not.
                let is_pair = defect.class.is_pair();
                queue.push((is_pair, side, if is_pair { priority } else { -priority }, id));
            }
        }
        queue.sort_unstable();
        let mut is_queued = vec![false; self.map.bodies.len()];
        let ids = queue.into_iter().map(|(.., id)| id);
        let movers = ids.filter(|&id| !std::mem::replace(&mut is_queued[id], true)).collect();
        self.candidates.retain(|&id| is_queued[id]);
        movers
    }

    /// A body's defects: those that it may move to cure, and those that it may not.
    pub(super) fn split_defects(&self, id: usize) -> (Vec<Defect>, Vec<Defect>) {
        let (map, body) = (&self.map, &self.map.bodies[id]);
        let is_curable =
            |one: &Defect| !map.accepts(one) && map.rules.travel(body, one.class).is_some();
        let (curable, mut fixed): (Vec<_>, Vec<_>) =
            map.examine(id, body).into_iter().partition(is_curable);
        if body.role == Role::Anchor {
            fixed.extend(map.ground_defects(id, &body.piece(body.centre())));
        }
        (curable, fixed)
    }

    /// Tries to cure a body's defects, and says whether that cured any.
    fn attempt(&mut self, id: usize, strategy: Strategy) -> bool {
        if self.failed[id] >= Some(strategy)
            || self.map.rules.max_passes == 0
            || self.work_left == 0
        {
            return false;
        }
        self.work_floor = self.work_left.saturating_sub(PUSH_WORK);
        let (mut curable, fixed) = self.split_defects(id);
        let has_cured = !curable.is_empty()
            && match strategy {
                Strategy::Step | Strategy::Push if self.unplaceable[id] => false,
                Strategy::Push if self.proves_unplaceable(id, &fixed) => false,
                Strategy::Step => self.place(id, &fixed, &[]),
                Strategy::Push => self.place(id, &fixed, &TRIES),
                Strategy::Compromise => {
                    curable.sort_by(|a, b| b.amount.total_cmp(&a.amount));
                    curable.len() > 1 && self.compromise(id, &curable, &fixed)
                }
            };
        self.failed[id] = Some(strategy);
        for (moved, from) in std::mem::take(&mut self.undo_log) {
            self.retry_near(from);
            self.failed[moved] = None;
            if !self.can_be_pushed(moved) {
                self.around(from).into_iter().for_each(|near| self.unplaceable[near] = false);
            }
        }
        has_cured
    }

    fn proves_unplaceable(&mut self, id: usize, fixed: &[Defect]) -> bool {
        self.unplaceable[id] =
            self.find_place(id, fixed, Some(&[])).is_none() && self.work_left > 0;
        self.unplaceable[id]
    }

    /// Tries for a place that leaves one defect, and failing that for one that cures one.
    fn compromise(&mut self, id: usize, curable: &[Defect], fixed: &[Defect]) -> bool {
        let choices = curable.len().min(8);
        // The one defect that is kept may be as deep as the body's worst of that class was.
        let loosened = |kept: Defect| {
            let worst = curable.iter().find(|worst| worst.class == kept.class).unwrap_or(&kept);
            vec![Defect { amount: worst.amount, ..kept }]
        };
        let only = curable[..choices].iter().rev().copied().map(loosened);
        let all_but = (0..choices).filter(|_| curable.len() > 2);
        let all_but = all_but.map(|cured| [&curable[..cured], &curable[cured + 1..]].concat());
        only.chain(all_but).any(|keeps| self.place(id, &[&keeps, fixed].concat(), &TRIES))
    }

    /// Moves a body to the nearest place where it has only the defects that it `keeps`. If none is
    /// free, neighbours make room as far as `tries` allows. On failure nothing has changed.
    fn place(&mut self, id: usize, keeps: &[Defect], tries: &[usize]) -> bool {
        if let Some(place) = self.find_place(id, keeps, None) {
            self.relocate(id, place);
            return true;
        }
        let Some((&count, deeper)) = tries.split_first() else { return false };
        let (mark, mut overlap_limits) = (self.undo_log.len(), Vec::new());
        for _ in 0..count {
            if self.work_left <= self.work_floor {
                break;
            }
            let Some(place) = self.find_place(id, keeps, Some(&overlap_limits)) else { break };
            self.relocate(id, place);
            let Err((stuck, depth)) = self.make_room(id, keeps, deeper) else { return true };
            overlap_limits.push((stuck, if depth > MIN_PUSH_DEPTH { depth / 2.0 } else { 0.0 }));
            for (body, from) in self.undo_log.split_off(mark).into_iter().rev() {
                self.map.move_body(body, from);
            }
        }
        false
    }

    /// Moves away all that a body has landed on, or names one that cannot go and how deep it is.
    fn make_room(
        &mut self,
        id: usize,
        keeps: &[Defect],
        tries: &[usize],
    ) -> Result<(), (usize, f64)> {
        let body = &self.map.bodies[id];
        let search = PlacementSearch { keeps, ..PlacementSearch::new(&self.map, id, body) };
        let mut clashes = self.map.examine(id, body);
        clashes.retain(|clash| clash.amount > search.allowance(clash).max(TOLERANCE));
        let neighbours = clashes
            .iter()
            .filter_map(|clash| Some((clash.bodies().find(|&other| other != id)?, clash.amount)));
        let mut neighbours: Vec<_> = neighbours.collect();
        // The one that is hardest to place fails soonest.
        neighbours.sort_by_key(|&(other, _)| (Reverse(self.map.bodies[other].priority), other));
        for (other, depth) in neighbours {
            if self.has_just_moved(other) {
                continue;
            }
            let mut theirs = self.map.examine(other, &self.map.bodies[other]);
            theirs.retain(|defect| !defect.bodies().any(|body| self.has_just_moved(body)));
            if !self.place(other, &theirs, tries) {
                return Err((other, depth));
            }
        }
        Ok(())
    }

    /// The nearest place for a body. With `overlap_limits` it may land on neighbours that can be
    /// pushed, though no deeper than the last entry for each says.
    fn find_place(
        &mut self,
        id: usize,
        keeps: &[Defect],
        overlap_limits: Option<&[(usize, f64)]>,
    ) -> Option<WorldPoint> {
        let reach = self.map.rules.reach(&self.map.bodies[id]);
        self.find_place_within(id, keeps, overlap_limits, reach)
    }

    fn find_place_within(
        &mut self,
        id: usize,
        keeps: &[Defect],
        overlap_limits: Option<&[(usize, f64)]>,
        reach: f64,
    ) -> Option<WorldPoint> {
        if self.work_left == 0 {
            return None;
        }
        let allowed_overlap = |other: usize| match overlap_limits {
            Some(overlap_limits) if self.can_be_pushed(other) && !self.has_just_moved(other) => {
                let limit = overlap_limits.iter().rfind(|(body, _)| *body == other);
                limit.map_or(f64::INFINITY, |(_, depth)| *depth)
            }
            _ => 0.0,
        };
        let (search, origin) = (
            PlacementSearch { allowed_overlap: &allowed_overlap, ..self.search(id, keeps) },
            self.origin(id),
        );
        let (mut place, work) = search.nearest(origin, reach);
        // A spawn that is already unreachable falls back on a place that is no worse than its own.
        let access = search.access.map(|(access, _)| (access, access.at(origin)));
        if place.is_none()
            && access.is_some_and(|(_, reachability)| reachability != Reachability::Reachable)
        {
            place = PlacementSearch { access, ..search }.nearest(origin, reach).0;
        }
        self.work_left = self.work_left.saturating_sub(work);
        place
    }

    pub(super) fn search<'b>(&'b self, id: usize, keeps: &'b [Defect]) -> PlacementSearch<'b> {
        let body = &self.map.bodies[id];
        let access = (body.role == Role::Spawn).then_some((self.access, Reachability::Reachable));
        PlacementSearch {
            keeps,
            protected_cells: Some(self.protected_cells),
            access,
            interrupt: Some(self.interrupt),
            ..PlacementSearch::new(&self.map, id, body)
        }
    }

    pub(super) fn origin(&self, id: usize) -> WorldPoint {
        self.original.bodies[id].centre()
    }

    pub(super) fn can_be_pushed(&self, id: usize) -> bool {
        self.map.rules.travel(&self.map.bodies[id], Class::Overlap).is_some()
    }

    fn has_just_moved(&self, id: usize) -> bool {
        self.undo_log.iter().any(|(moved, _)| *moved == id)
    }

    fn relocate(&mut self, id: usize, to: WorldPoint) {
        self.undo_log.push((id, self.map.bodies[id].centre()));
        self.map.move_body(id, to);
    }

    /// Clears the failures of the bodies that could move to a vacated place.
    fn retry_near(&mut self, place: WorldPoint) {
        self.around(place).into_iter().for_each(|id| self.failed[id] = None);
    }

    /// The bodies that could come to a place.
    pub(super) fn around(&self, place: WorldPoint) -> Vec<usize> {
        let reach = self.map.rules.greatest_reach() + VACANCY_RADIUS;
        self.map.body_index.near(Bounds::at(place).grown(reach))
    }

    fn may_drop(&self, id: usize) -> bool {
        let body = &self.map.bodies[id];
        body.role.is_dressing() && !body.pinned && !self.dropped[id]
    }

    fn drop_body(&mut self, id: usize) {
        self.dropped[id] = true;
        self.map.unindex_body(id);
        self.retry_near(self.map.bodies[id].centre());
    }

    /// Drops what has no place even if all its neighbours give way, before any is pushed in vain.
    fn drop_unplaceable(&mut self) {
        for id in self.movers() {
            if self.interrupt.is_raised() {
                return;
            }
            let (curable, fixed) = self.split_defects(id);
            let is_on_bad_ground = curable.iter().any(|defect| !defect.class.is_pair());
            if is_on_bad_ground && self.may_drop(id) && self.proves_unplaceable(id, &fixed) {
                self.drop_body(id);
            }
        }
    }

    /// Drops one body at a time, since each makes room for the others.
    fn drop_remaining(&mut self) {
        let mut defects = self.defects();
        defects.sort_by_key(|defect| defect.class.is_pair());
        for defect in defects {
            if self.interrupt.is_raised() {
                return;
            }
            for id in defect.bodies() {
                if !self.dropped[id] {
                    self.attempt(id, Strategy::Push);
                }
            }
            let droppable = defect.bodies().filter(|&id| self.may_drop(id));
            let Some(id) = droppable.min_by_key(|&id| self.map.bodies[id].priority) else {
                continue;
            };
            let now = self.map.examine(id, &self.map.bodies[id]);
            if now.iter().any(|remaining| remaining.identity() == defect.identity()) {
                self.drop_body(id);
            }
        }
    }

    /// Moves each body back towards its origin, since what displaced it may have moved too.
    fn move_back(&mut self) {
        for id in 0..self.map.bodies.len() {
            if self.interrupt.is_raised() {
                return;
            }
            let Some(Move { from, to, .. }) = self.move_of(id) else { continue };
            let (curable, fixed) = self.split_defects(id);
            let keeps = [curable, fixed].concat();
            let is_home_free = self.search(id, &keeps).obstacle(from).is_none();
            let nearer = from.distance(to) - 0.1;
            let place = if is_home_free {
                Some(from)
            } else {
                self.find_place_within(id, &keeps, None, nearer)
            };
            if let Some(place) = place {
                self.map.move_body(id, place);
            }
        }
    }
}

//! A working copy of a map, with the moves made on it and the places that they could go to.

use underfoot_core::Interrupt;
use underfoot_grid::Cell;

use crate::check::defect::Defect;
use crate::model::body::{Body, Role};
use crate::model::buckets::Buckets;
use crate::model::class::Class;
use crate::model::coordinates::WorldPoint;
use crate::model::geometry::Bounds;
use crate::repair::outcome::{Move, Repair, Trim};
use crate::repair::placement::PlacementSearch;
use crate::route::access::{Access, Reachability};
use crate::world::{Caches, MapWorld};

/// The measurements that a repair may make: a base, and an amount for each body.
const WORK: (usize, usize) = (100_000_000, 100_000);

/// The radius of the ground that a body is assumed to free when it moves, in metres.
const VACANCY_RADIUS: f64 = 5.0;

/// The strategies for moving a body, cheapest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Strategy {
    /// It goes to a free place that cures all of its defects.
    Step,
    /// Its neighbours move to make such a place.
    Push,
    /// It cures what it can, and keeps the rest.
    Compromise,
}

impl Strategy {
    pub(super) const ALL: [Self; 3] = [Self::Step, Self::Push, Self::Compromise];
}

pub(super) struct RepairState<'a> {
    pub(super) original: &'a MapWorld,
    pub(super) map: MapWorld,
    access: &'a Access<'a>,
    protected_cells: &'a Buckets<Cell>,
    /// Once it is raised every loop ends early, so the result must be discarded.
    pub(super) interrupt: &'a Interrupt,
    pub(super) trims: Vec<Trim>,
    pub(super) dropped: Vec<bool>,
    /// The bodies that may still have a defect.
    pub(super) candidates: Vec<usize>,
    /// By body: the costliest strategy that has failed since anything near it changed.
    pub(super) failed: Vec<Option<Strategy>>,
    /// By body: whether it has no place even if all its neighbours give way. Only the move of a
    /// major building can change that.
    pub(super) unplaceable: Vec<bool>,
    /// The moves of the change being tried, each with where the body was.
    pub(super) undo_log: Vec<(usize, WorldPoint)>,
    pub(super) work_left: usize,
    /// The change being tried stops pushing neighbours when `work_left` falls to this.
    pub(super) work_floor: usize,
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

    pub(super) fn move_of(&self, body: usize) -> Option<Move> {
        let (from, to) = (self.original.bodies[body].centre(), self.map.bodies[body].centre());
        (from != to && !self.dropped[body]).then_some(Move { body, from, to })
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

    /// The nearest place for a body. With `overlap_limits` it may land on neighbours that can be
    /// pushed, though no deeper than the last entry for each says.
    pub(super) fn find_place(
        &mut self,
        id: usize,
        keeps: &[Defect],
        overlap_limits: Option<&[(usize, f64)]>,
    ) -> Option<WorldPoint> {
        let reach = self.map.rules.reach(&self.map.bodies[id]);
        self.find_place_within(id, keeps, overlap_limits, reach)
    }

    pub(super) fn find_place_within(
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

    pub(super) fn has_just_moved(&self, id: usize) -> bool {
        self.undo_log.iter().any(|(moved, _)| *moved == id)
    }

    pub(super) fn relocate(&mut self, id: usize, to: WorldPoint) {
        self.undo_log.push((id, self.map.bodies[id].centre()));
        self.map.move_body(id, to);
    }

    /// Clears the failures of the bodies that could move to a vacated place.
    pub(super) fn retry_near(&mut self, place: WorldPoint) {
        self.around(place).into_iter().for_each(|id| self.failed[id] = None);
    }

    /// The bodies that could come to a place.
    pub(super) fn around(&self, place: WorldPoint) -> Vec<usize> {
        let reach = self.map.rules.greatest_reach() + VACANCY_RADIUS;
        self.map.body_index.near(Bounds::at(place).grown(reach))
    }
}

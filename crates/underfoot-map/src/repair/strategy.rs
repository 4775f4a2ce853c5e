//! The ways to cure one body: it steps aside, pushes its neighbours, or keeps some of its defects.

use std::cmp::Reverse;

use super::placement::PlacementSearch;
use super::state::{RepairState, Strategy};
use crate::check::defect::{Defect, TOLERANCE};

/// How many places a body tries when it pushes neighbours aside, by depth of recursion.
const TRIES: [usize; 2] = [16, 4];

/// After a failed push the overlap allowed with that neighbour is halved, down to this many metres.
const MIN_PUSH_DEPTH: f64 = 0.2;

/// The measurements that one body may spend on making room, so that one cluster cannot use them all.
const PUSH_WORK: usize = 10_000_000;

impl RepairState<'_> {
    /// Tries to cure a body's defects, and says whether that cured any.
    pub(super) fn attempt(&mut self, id: usize, strategy: Strategy) -> bool {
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

    pub(super) fn proves_unplaceable(&mut self, id: usize, fixed: &[Defect]) -> bool {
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
}

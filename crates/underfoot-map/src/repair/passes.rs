//! The order of a repair: trim the roads, go over the defects, drop what is left, and move back.
//!
//! Every change that is kept cures a defect and adds none, so the work always ends, and can stop
//! anywhere.

use super::outcome::Move;
use super::state::{RepairState, Strategy};
use super::trim;

impl RepairState<'_> {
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

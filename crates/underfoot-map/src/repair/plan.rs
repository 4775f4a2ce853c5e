//! Plans a repair that cuts nothing off, and applies it to a copy of the map.

use underfoot_core::Interrupt;

use super::state::RepairState;
use crate::cache::Interrupted;
use crate::model::buckets::Buckets;
use crate::model::feature::FeatureShape;
use crate::model::geometry::Bounds;
use crate::repair::outcome::{Repair, Trim};
use crate::route::access::Access;
use crate::world::{Caches, MapWorld};

/// How many times a repair may start again because it had cut something off.
const MAX_ATTEMPTS: usize = 24;

impl MapWorld {
    /// Plans a repair within the map's [`Rules`](crate::Rules), and changes nothing.
    pub fn repair(&self) -> &Repair {
        self.caches.repair.get(|interrupt| self.plan(interrupt))
    }

    pub(crate) fn try_repair(&self, interrupt: &Interrupt) -> Result<&Repair, Interrupted> {
        self.caches.repair.try_get(interrupt, |interrupt| self.plan(interrupt))
    }

    /// The map as its [`repair`](Self::repair) leaves it.
    pub fn repaired(&self) -> &Self {
        self.caches.repaired.get(|_| self.with_repair(self.repair()))
    }

    /// Only the whole map shows whether a move cuts something off. So this repairs without checking,
    /// and if something was cut off, starts again with the cells of its path protected.
    fn plan(&self, interrupt: &Interrupt) -> Repair {
        let defects = self.try_findings(interrupt).map_or(0, <[_]>::len);
        if defects == 0 {
            return Repair::default();
        }
        let Ok(access) = Access::new(self, interrupt) else { return Repair::default() };
        let mut protected_cells = Buckets::new(self.frame());
        for _ in 0..MAX_ATTEMPTS {
            let mut state = RepairState::new(self, &access, &protected_cells, interrupt);
            state.run();
            if interrupt.is_raised() {
                return Repair::default();
            }
            if state.defects().len() >= defects {
                break;
            }
            let walkable = self.walkable_among(&state.remaining_bodies(), interrupt);
            let Ok(later) = Access::over(self, &walkable, interrupt) else { break };
            match access.protected_cells(self, &state.map, &later) {
                None => return state.into_repair(),
                Some(cells) if cells.is_empty() => break,
                Some(cells) => {
                    for cell in cells {
                        protected_cells.insert(Bounds::at(self.frame().to_world(cell)), cell);
                    }
                }
            }
        }
        RepairState::new(self, &access, &protected_cells, interrupt).into_repair()
    }

    fn with_repair(&self, repair: &Repair) -> Self {
        let mut bodies = self.bodies.clone();
        repair.moves.iter().for_each(|step| bodies[step.body].shape.centre = step.to);
        let (body_index, caches) = (Buckets::new(self.frame()), Caches::default());
        let mut map = Self { bodies: Vec::new(), body_index, caches, ..self.clone() };
        map.apply_trims(&repair.trims);
        for (id, body) in bodies.into_iter().enumerate() {
            if repair.drops.binary_search(&id).is_err() {
                map.add_body(body);
            }
        }
        map
    }

    pub(super) fn apply_trims(&mut self, trims: &[Trim]) {
        if trims.is_empty() {
            return;
        }
        let mut features = std::mem::take(&mut self.features);
        for Trim { road, points, .. } in trims {
            if let FeatureShape::Strip(strip) = &mut features[*road].form {
                strip.points.clone_from(points);
            }
        }
        self.replace_features(features);
    }
}

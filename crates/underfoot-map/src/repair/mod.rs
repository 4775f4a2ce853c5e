//! Moving bodies and trimming roads until as few defects as possible are left.

mod held;
#[cfg(test)]
mod tests;
mod trim;
mod workshop;

pub use held::{Held, Hold};
use workshop::Workshop;

use underfoot_core::Interrupt;

use crate::access::Access;
use crate::buckets::Buckets;
use crate::cache::Interrupted;
use crate::feature::Form;
use crate::geometry::Bounds;
use crate::world::Caches;
use crate::{Body, Class, Defect, MapWorld, Role, Rules, WorldPoint};

/// How often a repair starts again because it had cut something off.
const MAX_ATTEMPTS: usize = 24;

/// The changes that mend a map. Bodies and features are numbered as in the map before them.
///
/// A repair adds no defect, makes the worst of no class any deeper, cuts off no spawn or hill crown, and is empty unless it
/// cures something.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Repair {
    /// The bodies to move.
    pub moves: Vec<Move>,
    /// The roads to shorten.
    pub trims: Vec<Trim>,
    /// The bodies to delete, in rising order.
    pub drops: Vec<usize>,
    /// The defects that remain, deepest first.
    pub left: Vec<Defect>,
    /// Why the subject of each of those is still misplaced.
    pub held: Vec<Held>,
}

/// A new place for a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Move {
    /// Which body.
    pub body: usize,
    /// Where it was authored.
    pub from: WorldPoint,
    /// Where it goes.
    pub to: WorldPoint,
}

/// A road that now stops at a doorway.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trim {
    /// Which feature.
    pub road: usize,
    /// The points that it now runs through.
    pub points: Vec<WorldPoint>,
    /// How many of its old points it loses at its start, and how many at its end.
    pub(crate) cut: [usize; 2],
}

impl Rules {
    /// How far a body may go from where it was authored to cure a class of defect, if at all.
    pub(crate) fn travel(&self, body: &Body, class: Class) -> Option<f64> {
        let is_reason = body.role != Role::Anchor || matches!(class, Class::Road | Class::Water);
        Some(self.reach(body)).filter(|&metres| is_reason && metres > 0.0)
    }

    /// How far a body may ever go from where it was authored.
    pub(crate) fn reach(&self, body: &Body) -> f64 {
        match body.role {
            _ if body.pinned || body.in_ring => 0.0,
            Role::Prop | Role::Plant | Role::Tree => self.max_travel,
            Role::Spawn => self.max_travel_spawn,
            Role::Fill => self.max_travel_structure,
            Role::Anchor => self.max_travel_anchor,
            Role::Wall | Role::Gate => 0.0,
        }
    }

    /// How far any body may go.
    fn greatest_reach(&self) -> f64 {
        let others = [self.max_travel_spawn, self.max_travel_structure, self.max_travel_anchor];
        others.into_iter().fold(self.max_travel, f64::max)
    }
}

impl MapWorld {
    /// Plans a repair within the map's [`Rules`], and changes nothing.
    pub fn repair(&self) -> &Repair {
        self.caches.repair.get(|interrupt| self.plan(interrupt))
    }

    pub(crate) fn try_repair(&self, interrupt: &Interrupt) -> Result<&Repair, Interrupted> {
        self.caches.repair.try_get(interrupt, |interrupt| self.plan(interrupt))
    }

    /// The map as its [`repair`](Self::repair) leaves it.
    pub fn repaired(&self) -> &Self {
        self.caches.repaired.get(|_| self.mended(self.repair()))
    }

    /// Whether a move cuts something off shows only on the whole map. So the repair is made
    /// hopefully, and if it did, made again with the ways that it closed kept open.
    fn plan(&self, interrupt: &Interrupt) -> Repair {
        let defects = self.try_findings(interrupt).map_or(0, <[_]>::len);
        if defects == 0 {
            return Repair::default();
        }
        let Ok(access) = Access::new(self, interrupt) else { return Repair::default() };
        let mut lifelines = Buckets::new(self.frame());
        for _ in 0..MAX_ATTEMPTS {
            let mut workshop = Workshop::new(self, &access, &lifelines, interrupt);
            workshop.mend();
            if interrupt.is_raised() {
                return Repair::default();
            }
            if workshop.defects().len() >= defects {
                break;
            }
            let walkable = self.walkable_among(&workshop.standing_bodies(), interrupt);
            match access.lifelines(self, &workshop.map, &Access::over(self, &walkable, interrupt)) {
                None => return workshop.into_repair(),
                Some(cells) if cells.is_empty() => break,
                Some(cells) => {
                    for cell in cells {
                        lifelines.insert(Bounds::at(self.frame().to_world(cell)), cell);
                    }
                }
            }
        }
        Workshop::new(self, &access, &lifelines, interrupt).into_repair()
    }

    fn mended(&self, repair: &Repair) -> Self {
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

    fn apply_trims(&mut self, trims: &[Trim]) {
        if trims.is_empty() {
            return;
        }
        let mut features = std::mem::take(&mut self.features);
        for Trim { road, points, .. } in trims {
            if let Form::Strip(strip) = &mut features[*road].form {
                strip.points.clone_from(points);
            }
        }
        self.replace_features(features);
    }
}

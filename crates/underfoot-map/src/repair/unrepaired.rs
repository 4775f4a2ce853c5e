//! Why a repair left a body misplaced, and what it would take to place it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use underfoot_core::vector::Vector2;
use underfoot_core::{Diagnostic, Interrupt};

use super::state::RepairState;
use crate::check::defect::{Defect, Item};
use crate::model::body::Role;
use crate::model::coordinates::WorldPoint;
use crate::repair::outcome::{Blocker, Obstacle, Unrepaired};
use crate::repair::placement::{MAX_WORK, PlacementSearch};
use crate::world::MapWorld;

/// How far the nearest legal place is sought, in metres.
const SEARCH_RADIUS: f64 = 100.0;

impl RepairState<'_> {
    pub(super) fn explain(&self, left: &[Defect]) -> Vec<Unrepaired> {
        let mut by_body = BTreeMap::<_, Vec<_>>::new();
        for defect in left {
            by_body.entry(defect.subject.body()).or_default().push(*defect);
        }
        // Bounds the time spent on a map with many unrepaired bodies.
        let mut work_left = 100_000_000 + 500_000 * by_body.len();
        let explain =
            |(id, defects): (Option<usize>, _)| Some(self.unrepaired(id?, defects, &mut work_left));
        by_body
            .into_iter()
            .take_while(|_| !self.interrupt.is_raised())
            .filter_map(explain)
            .collect()
    }

    fn unrepaired(&self, id: usize, defects: Vec<Defect>, work_left: &mut usize) -> Unrepaired {
        let (body, origin) = (&self.map.bodies[id], self.origin(id));
        let (curable, mut accepted) = self.split_defects(id);
        accepted.retain(|defect| self.map.accepts(defect));
        let (search, reach) = (self.search(id, &accepted), self.map.rules.reach(body));
        // Gives a place, and whether the search was cut short.
        let mut nearest_within = |search: PlacementSearch, radius: f64| {
            if *work_left == 0 {
                return (None, true);
            }
            let (place, work) = search.nearest(origin, radius);
            *work_left = work_left.saturating_sub(work);
            (place, work > MAX_WORK)
        };
        let (nearest, is_cut_short) = nearest_within(search, SEARCH_RADIUS.max(reach));
        let allowed_overlap = |other| if self.can_be_pushed(other) { f64::INFINITY } else { 0.0 };
        let blocker = match nearest {
            _ if body.pinned => Blocker::Pinned,
            _ if body.in_ring => Blocker::Ring,
            _ if body.role == Role::Anchor && curable.is_empty() => Blocker::Anchor,
            Some(place) if origin.distance(place) <= reach => Blocker::Limits,
            _ if self.unplaceable[id] => Blocker::Reach,
            _ => match nearest_within(
                PlacementSearch { allowed_overlap: &allowed_overlap, ..search },
                reach,
            ) {
                (Some(_), _) => Blocker::Neighbours,
                (None, true) => Blocker::Unknown,
                (None, false) => Blocker::Reach,
            },
        };
        let obstacles = commonest(&search, origin, reach);
        Unrepaired { body: id, blocker, nearest, is_cut_short, obstacles, defects }
    }
}

/// The obstacles met most often on a spiral that covers a disc evenly.
fn commonest(search: &PlacementSearch, centre: WorldPoint, radius: f64) -> Vec<Obstacle> {
    const SAMPLES: u32 = 48;
    const GOLDEN_ANGLE: f64 = 2.399_963;
    let samples = (0..SAMPLES).map(f64::from).map(|step| {
        let distance = radius * (step / f64::from(SAMPLES)).sqrt();
        centre.moved(Vector2::at_angle(step * GOLDEN_ANGLE) * distance)
    });
    let met: Vec<_> = samples.filter_map(|place| search.obstacle(place)).collect();
    let count = |obstacle: &Obstacle| met.iter().filter(|other| *other == obstacle).count();
    let ranked: BTreeSet<_> =
        met.iter().map(|obstacle| (Reverse(count(obstacle)), *obstacle)).collect();
    ranked.into_iter().take(3).map(|(_, obstacle)| obstacle).collect()
}

impl MapWorld {
    /// For each body that the repair leaves: its defects, its blocker, and the nearest place.
    pub(crate) fn unrepaired_diagnostics(&self, interrupt: &Interrupt) -> Vec<Diagnostic> {
        self.repair()
            .unrepaired
            .iter()
            .take_while(|_| !interrupt.is_raised())
            .map(|unrepaired| self.diagnose_unrepaired(unrepaired))
            .collect()
    }

    fn diagnose_unrepaired(&self, unrepaired: &Unrepaired) -> Diagnostic {
        let (subject, body) = (Item::Body(unrepaired.body), &self.bodies[unrepaired.body]);
        let obstacles: Vec<_> =
            unrepaired.obstacles.iter().map(|&one| self.name_obstacle(one)).collect();
        let (among, reach) = (obstacles.join(", "), self.rules.reach(body));
        let cause = match unrepaired.blocker {
            Blocker::Pinned => "it is pinned".to_owned(),
            Blocker::Ring => "the ring of walls never moves".to_owned(),
            Blocker::Anchor => "a major building moves only for a road or water".to_owned(),
            Blocker::Reach => format!("within {reach} m it is held by {among}"),
            Blocker::Neighbours => {
                format!("its neighbours cannot make room: it is held by {among}")
            }
            Blocker::Limits => {
                "moving it takes more than one repair, or would cut something off".to_owned()
            }
            Blocker::Unknown => "what holds it is not known".to_owned(),
        };
        let distance =
            unrepaired.nearest.map(|place| (body.centre().distance(place) * 100.0).round() / 100.0);
        let nearest = unrepaired.nearest.map(|place| self.frame().write(place));
        let remedy = match nearest.zip(distance) {
            Some(([x, z], metres)) => {
                format!("the nearest legal place is {metres} m away, at {x},{z}")
            }
            None if unrepaired.is_cut_short => {
                "the search for a legal place was cut short".to_owned()
            }
            None => format!("no legal place was found within {SEARCH_RADIUS} m"),
        };
        let sentences: Vec<_> =
            unrepaired.defects.iter().map(|defect| self.sentence(defect)).collect();
        let message = format!("{}: {}; {cause}", self.key(subject), sentences.join("; "));
        self.about(Diagnostic::error("held", message).remedy(remedy), subject)
            .detail("hold", serde_json::json!(unrepaired.blocker))
            .detail("obstacles", obstacles)
            .detail("nearest", nearest.map(Vec::from))
            .detail("distance", distance)
    }

    fn name_obstacle(&self, obstacle: Obstacle) -> String {
        match obstacle {
            Obstacle::Item(item) => return self.key(item),
            Obstacle::Slope => "broken ground",
            Obstacle::Ramp => "a hill entrance",
            Obstacle::Edge => "the edge of the map",
            Obstacle::Flood => "flooded cells",
            Obstacle::Access => "the need to keep a way open",
        }
        .to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::buckets::Buckets;
    use crate::route::access::Access;
    use crate::testing::{meadow, square};

    #[test]
    fn a_search_that_was_cut_short_does_not_say_that_there_is_no_place() {
        let map = meadow([square(Role::Prop, 1.0, 0.0, 2.0), square(Role::Fill, 0.0, 0.0, 2.0)]);
        let interrupt = Interrupt::default();
        let (access, protected_cells) =
            (Access::new(&map, &interrupt).unwrap(), Buckets::new(map.frame()));
        let unrepaired = RepairState::new(&map, &access, &protected_cells, &interrupt).unrepaired(
            0,
            map.defects(),
            &mut 0,
        );
        assert_eq!(unrepaired.blocker, Blocker::Unknown);
        let remedy = map.diagnose_unrepaired(&unrepaired).remedy.unwrap();
        assert_eq!(remedy, "the search for a legal place was cut short");
    }
}

//! Why a repair left a body misplaced, and what it would take to place it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use underfoot_core::vector::Vector2;
use underfoot_core::{Diagnostic, Interrupt};

use super::workshop::Workshop;
use crate::placement::{MAX_WORK, Obstacle, Seeker};
use crate::{Defect, Item, MapWorld, Role, WorldPoint};

/// How far the nearest legal place is sought, in metres.
const HORIZON: f64 = 100.0;

/// What keeps a body from being mended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Hold {
    /// The designer pinned it.
    Pinned,
    /// It is part of the ring of walls.
    Ring,
    /// It is a major building, and is in no road and no water.
    Anchor,
    /// Within its reach there is no place, even if every neighbour that may move did.
    Reach,
    /// There is such a place, but its neighbours have nowhere to go.
    Neighbours,
    /// There is a free place, but the repair ran out of passes or of work, or would have cut something off.
    Limits,
    /// The search for a place was cut short, so there may be one.
    Unknown,
}

/// A body that is still misplaced after a repair.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Held {
    /// Which body.
    pub body: usize,
    /// What holds it.
    pub hold: Hold,
    /// The legal place nearest to where it was authored, if one was found within 100 metres.
    pub nearest: Option<WorldPoint>,
    /// Whether the search for that place ran out of work.
    is_cut_short: bool,
    /// What takes up most of the ground within its reach.
    obstacles: Vec<Obstacle>,
    /// Its defects, deepest first.
    defects: Vec<Defect>,
}

impl Workshop<'_> {
    pub(super) fn explain(&self, left: &[Defect]) -> Vec<Held> {
        let mut by_body = BTreeMap::<_, Vec<_>>::new();
        for defect in left {
            by_body.entry(defect.subject.body()).or_default().push(*defect);
        }
        // A map that is beyond repair must not take for ever to say so.
        let mut work_left = 100_000_000 + 500_000 * by_body.len();
        let explain =
            |(id, defects): (Option<usize>, _)| Some(self.held(id?, defects, &mut work_left));
        by_body
            .into_iter()
            .take_while(|_| !self.interrupt.is_raised())
            .filter_map(explain)
            .collect()
    }

    fn held(&self, id: usize, defects: Vec<Defect>, work_left: &mut usize) -> Held {
        let (body, origin) = (&self.map.bodies[id], self.origin(id));
        let (curable, mut meant) = self.troubles(id);
        meant.retain(|defect| self.map.accepts(defect));
        let (seeker, reach) = (self.seeker(id, &meant), self.map.rules.reach(body));
        // Gives a place, and whether the search was cut short.
        let mut search = |seeker: Seeker, radius: f64| {
            if *work_left == 0 {
                return (None, true);
            }
            let (place, work) = seeker.nearest(origin, radius);
            *work_left = work_left.saturating_sub(work);
            (place, work > MAX_WORK)
        };
        let (nearest, is_cut_short) = search(seeker, HORIZON.max(reach));
        let give = |other| if self.gives_way(other) { f64::INFINITY } else { 0.0 };
        let hold = match nearest {
            _ if body.pinned => Hold::Pinned,
            _ if body.in_ring => Hold::Ring,
            _ if body.role == Role::Anchor && curable.is_empty() => Hold::Anchor,
            Some(place) if origin.distance(place) <= reach => Hold::Limits,
            _ if self.hopeless[id] => Hold::Reach,
            _ => match search(Seeker { give: &give, ..seeker }, reach) {
                (Some(_), _) => Hold::Neighbours,
                (None, true) => Hold::Unknown,
                (None, false) => Hold::Reach,
            },
        };
        let obstacles = commonest(&seeker, origin, reach);
        Held { body: id, hold, nearest, is_cut_short, obstacles, defects }
    }
}

/// The obstacles met most often on a spiral that covers a disc evenly.
fn commonest(seeker: &Seeker, centre: WorldPoint, radius: f64) -> Vec<Obstacle> {
    const SAMPLES: u32 = 48;
    const GOLDEN_ANGLE: f64 = 2.399_963;
    let samples = (0..SAMPLES).map(f64::from).map(|step| {
        let distance = radius * (step / f64::from(SAMPLES)).sqrt();
        centre.moved(Vector2::at_angle(step * GOLDEN_ANGLE) * distance)
    });
    let met: Vec<_> = samples.filter_map(|place| seeker.obstacle(place)).collect();
    let count = |obstacle: &Obstacle| met.iter().filter(|other| *other == obstacle).count();
    let ranked: BTreeSet<_> =
        met.iter().map(|obstacle| (Reverse(count(obstacle)), *obstacle)).collect();
    ranked.into_iter().take(3).map(|(_, obstacle)| obstacle).collect()
}

impl MapWorld {
    /// For each body that the repair leaves: its defects, what holds it, and the nearest place.
    pub(crate) fn held_diagnostics(&self, interrupt: &Interrupt) -> Vec<Diagnostic> {
        self.repair()
            .held
            .iter()
            .take_while(|_| !interrupt.is_raised())
            .map(|held| self.diagnose_held(held))
            .collect()
    }

    fn diagnose_held(&self, held: &Held) -> Diagnostic {
        let (subject, body) = (Item::Body(held.body), &self.bodies[held.body]);
        let obstacles: Vec<_> = held.obstacles.iter().map(|&one| self.name_obstacle(one)).collect();
        let (among, reach) = (obstacles.join(", "), self.rules.reach(body));
        let cause = match held.hold {
            Hold::Pinned => "it is pinned".to_owned(),
            Hold::Ring => "the ring of walls never moves".to_owned(),
            Hold::Anchor => "a major building moves only for a road or water".to_owned(),
            Hold::Reach => format!("within {reach} m it is held by {among}"),
            Hold::Neighbours => format!("its neighbours cannot make room: it is held by {among}"),
            Hold::Limits => {
                "moving it takes more than one repair, or would cut something off".to_owned()
            }
            Hold::Unknown => "what holds it is not known".to_owned(),
        };
        let distance =
            held.nearest.map(|place| (body.centre().distance(place) * 100.0).round() / 100.0);
        let nearest = held.nearest.map(|place| self.frame().write(place));
        let remedy = match nearest.zip(distance) {
            Some(([x, z], metres)) => {
                format!("the nearest legal place is {metres} m away, at {x},{z}")
            }
            None if held.is_cut_short => "the search for a legal place was cut short".to_owned(),
            None => format!("no legal place was found within {HORIZON} m"),
        };
        let sentences: Vec<_> = held.defects.iter().map(|defect| self.sentence(defect)).collect();
        let message = format!("{}: {}; {cause}", self.key(subject), sentences.join("; "));
        self.about(Diagnostic::error("held", message).remedy(remedy), subject)
            .detail("hold", serde_json::json!(held.hold))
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
    use crate::access::Access;
    use crate::buckets::Buckets;
    use crate::testing::{meadow, square};

    #[test]
    fn a_search_that_was_cut_short_does_not_say_that_there_is_no_place() {
        let map = meadow([square(Role::Prop, 1.0, 0.0, 2.0), square(Role::Fill, 0.0, 0.0, 2.0)]);
        let interrupt = Interrupt::default();
        let (access, lifelines) =
            (Access::new(&map, &interrupt).unwrap(), Buckets::new(map.frame()));
        let held =
            Workshop::new(&map, &access, &lifelines, &interrupt).held(0, map.defects(), &mut 0);
        assert_eq!(held.hold, Hold::Unknown);
        let remedy = map.diagnose_held(&held).remedy.unwrap();
        assert_eq!(remedy, "the search for a legal place was cut short");
    }
}

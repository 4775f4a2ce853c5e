//! Stopping a road at the doorway of the building that it leads to.

use underfoot_core::Interrupt;

use crate::check::defect::TOLERANCE;
use crate::model::body::{Piece, Role};
use crate::model::class::Class;
use crate::model::coordinates::WorldPoint;
use crate::model::feature::{SAME_POINT, Strip, StripKind};
use crate::model::geometry::Bounds;
use crate::repair::outcome::Trim;
use crate::world::MapWorld;

/// A doorway is sought in this many steps along the last clear segment of a road.
const STEPS: u32 = 64;

/// The trims of all roads that end in a building which is not a wall, and will not give way.
pub(super) fn trims(map: &MapWorld, interrupt: &Interrupt) -> Vec<Trim> {
    let trim = |(road, strip): (usize, &Strip)| {
        let trimmer = Trimmer { map, clearance: strip.width / 2.0 + map.rules.road_margin };
        let mut points = strip.points.clone();
        let cut = [(); 2].map(|()| {
            let lost = trimmer.trim_start(&mut points);
            points.reverse();
            lost
        });
        (cut != [0, 0]).then_some(Trim { road, points, cut })
    };
    let features = map.features.iter().enumerate().take_while(|_| !interrupt.is_raised());
    features
        .filter_map(|(id, feature)| Some((id, feature.as_strip(StripKind::Road)?)))
        .filter_map(trim)
        .collect()
}

struct Trimmer<'a> {
    map: &'a MapWorld,
    /// How near a body may come to the middle of the road.
    clearance: f64,
}

impl Trimmer<'_> {
    /// Says how many points it took away.
    fn trim_start(&self, points: &mut Vec<WorldPoint>) -> usize {
        if points.len() < 2 || !self.is_in_building(points[0]) {
            return 0;
        }
        // A road from one building straight to another is clear only between its points.
        let at_point = (1..points.len()).map(|index| (index, points[index]));
        let midway =
            (1..points.len()).map(|index| (index, points[index - 1].mix(points[index], 0.5)));
        let Some((index, clear)) = at_point.chain(midway).find(|&(_, at)| !self.is_in_building(at))
        else {
            return 0;
        };
        let (indoors, onward, frame) = (points[index - 1], points[index], self.map.frame());
        let step =
            |step| frame.read(frame.write(clear.mix(indoors, f64::from(step) / f64::from(STEPS))));
        let approach: Vec<_> =
            (1..=STEPS).map(step).take_while(|&at| !self.is_in_building(at)).collect();
        let doorway = approach.into_iter().rev().find(|&doorway| {
            doorway.distance(onward) > SAME_POINT && self.adds_no_defect(indoors, doorway, onward)
        });
        if doorway.is_none() && (clear != onward || points.len() - index < 2) {
            return 0;
        }
        points.splice(..index, doorway);
        index
    }

    fn is_in_building(&self, point: WorldPoint) -> bool {
        let near = self.map.body_index.near(Bounds::at(point).grown(self.clearance));
        let bodies = near.into_iter().map(|id| &self.map.bodies[id]);
        bodies.filter(|body| !body.accepted.contains(&Class::Road)).any(|body| {
            let is_destination =
                body.role == Role::Anchor || (body.in_ring && !body.role.is_wall());
            let mut pieces =
                body.pieces(body.centre()).filter(|piece| is_destination || piece.is_yard);
            pieces.any(|piece| piece.shape.distance(point) < self.clearance)
        })
    }

    /// Rounding the new end turns the segment a little, which could make it touch a body beside it.
    fn adds_no_defect(&self, old: WorldPoint, new: WorldPoint, onward: WorldPoint) -> bool {
        let near = self.map.body_index.near(Bounds::between(new, onward).grown(self.clearance));
        let pieces =
            near.into_iter().map(|id| self.map.bodies[id].piece(self.map.bodies[id].centre()));
        pieces.filter(Piece::needs_clear_ground).all(|piece| {
            let is_in =
                |start| self.clearance - piece.shape.distance_to_segment(start, onward) > TOLERANCE;
            is_in(old) || !is_in(new)
        })
    }
}

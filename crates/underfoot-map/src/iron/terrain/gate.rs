//! The gates of a hill: the cells from which its ramps are cut.

use underfoot_grid::Cell;

use super::heightfield::{Heightfield, TooComplex, rounded};
use super::hill::Hill;
use super::pair::{Pair, pair};
use crate::formats::iron::hill_plan::Entrance;
use crate::formats::iron::settings::Edition;

/// Entrance points this near to a cluster, in cells, are part of it.
const CLUSTER_REACH: f32 = 5.0;

pub(super) struct Gate {
    pub(super) cell: Cell,
    /// How far its entrance points lie from it, in cells.
    pub(super) spread: f32,
}

/// Entrance points that make one gate, in cells.
struct Cluster {
    centre: Pair,
    spread: f32,
    points: u32,
}

impl Cluster {
    fn of(point: Pair) -> Self {
        Self { centre: point, spread: 0.0, points: 1 }
    }

    fn admit(&mut self, point: Pair) {
        self.points += 1;
        let centre = self.centre + (point - self.centre) * (1.0 / self.points as f32);
        self.spread =
            (self.spread + (centre - self.centre).length()).max((point - centre).length());
        self.centre = centre;
    }
}

impl Heightfield {
    /// The gates of a hill that are on the map.
    pub(super) fn gates(
        &mut self,
        hill: &mut Hill,
        entrances: &[Entrance],
    ) -> Result<Vec<Gate>, TooComplex> {
        let mut clusters = Vec::<Cluster>::new();
        for &entrance in entrances {
            for point in self.entrance_points(entrance) {
                self.spend(clusters.len() + 1)?;
                let point = self.authored_to_cells(point);
                match clusters.iter_mut().find(|it| (point - it.centre).length() <= CLUSTER_REACH) {
                    Some(cluster) => cluster.admit(point),
                    None => clusters.push(Cluster::of(point)),
                }
            }
        }
        if clusters.is_empty() {
            let entrance = self.default_entrance(hill)?;
            clusters.push(Cluster::of(self.to_cells(entrance)));
        }
        let gates = clusters.iter().map(|it| Gate { cell: rounded(it.centre), spread: it.spread });
        Ok(gates.filter(|gate| self.frame.contains(gate.cell)).collect())
    }

    /// The world point at which a hill with no entrance gets one.
    fn default_entrance(&mut self, hill: &mut Hill) -> Result<Pair, TooComplex> {
        let radii = hill.measures.foot_radii;
        if self.edition != Edition::Current {
            return Ok(hill.place - hill.pose.axis * (radii.x * self.tile * 0.98));
        }
        let ray = hill.landmarks.way_out;
        let steps = (1.5 * radii.greatest() + 8.0 - ray.start).ceil() as usize;
        // These steps are mostly off the map when there are many, so nothing else counts them.
        self.spend(steps.saturating_mul(64 * hill.landmarks.cost))?;
        let mut distance = ray.start;
        for _ in 0..steps {
            if hill.outline.foot(ray.at(distance)) > 1.0 {
                break;
            }
            distance += 1.0;
        }
        Ok(self.to_world(hill.pose.on_map(ray.at(distance + 2.0))))
    }

    /// The points of an entrance, as if each were authored, column by column.
    fn entrance_points(&self, Entrance { centre, radius }: Entrance) -> Vec<Pair> {
        if radius <= 0.0 {
            return vec![centre];
        }
        let (origin, spacing) = if self.frame.is_authored_in_metres() {
            (centre, (self.tile / 2.0).max(0.5))
        } else {
            (centre.map(f32::floor), 1.0)
        };
        let steps = (radius / spacing) as i32 + 2;
        let lattice =
            (-steps..=steps).flat_map(|x| (-steps..=steps).map(move |z| pair(x as f32, z as f32)));
        let offsets = lattice.map(|step| step * spacing);
        let is_inside = |&offset: &Pair| {
            let from_centre = if origin == centre { offset } else { origin + offset - centre };
            from_centre.dot(from_centre) <= radius * radius
        };
        offsets.filter(is_inside).map(|offset| origin + offset).collect()
    }
}

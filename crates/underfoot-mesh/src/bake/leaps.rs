//! Finds the drops and jumps that lead off the edges of a mesh.
//!
//! From points along each wall edge it looks straight outward for other ground, and keeps a leap if
//! the body's way there is clear of the level and of every obstacle.

use underfoot_core::vector::Vector;

use super::Baker;
use super::bins::first_hit;
use super::body::{Effect, Volume};
use crate::lattice::{CELL, NONE, Point};
use crate::nav::{Ground, Site};

/// The most cells between two take-offs along an edge.
const SPACING: f64 = 12.0;

/// A one-way link that the bake has found.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leap {
    pub from: Vector,
    pub to: Vector,
    pub is_drop: bool,
}

pub(crate) struct Finder<'a> {
    pub baker: &'a Baker,
    pub ground: &'a Ground,
    pub volumes: &'a [Volume],
}

impl Baker {
    pub(crate) fn finds_leaps(&self) -> bool {
        let it = &self.profile;
        !self.is_ready_made()
            && (it.max_drop.max(it.jump_height) > it.step_height || it.jump_distance > 0.0)
    }

    /// How many cells lie between two meshes that meet at a ledge.
    fn verges(&self) -> i32 {
        2 * (self.body.margin + 2) + 1
    }

    /// The most cells that a leap covers in plan.
    pub(crate) fn longest_leap(&self) -> i32 {
        self.verges() + (self.profile.jump_distance / self.frame.cell) as i32
    }
}

impl Finder<'_> {
    /// The leaps that start in a tile.
    pub(crate) fn find(&self, tile: u32) -> Vec<Leap> {
        let mut leaps = Vec::new();
        let edges = self.ground.polygons_of(tile).flat_map(|polygon| self.ground.edges_of(polygon));
        for edge in edges.filter(|edge| edge.twin == NONE) {
            let (run, cells) =
                (edge.to - edge.from, (edge.to - edge.from).length() / f64::from(CELL));
            let outward = [f64::from(run.z) / cells, -f64::from(run.x) / cells];
            let count = (cells / SPACING) as u32 + u32::from(cells >= 1.5);
            for index in 0..count {
                let point = edge.from.toward(edge.to, (f64::from(index) + 0.5) / f64::from(count));
                self.look_out(self.ground.site_near(edge.polygon, point), outward, &mut leaps);
            }
        }
        leaps
    }

    /// `outward` is one cell long.
    fn look_out(&self, start: Site, outward: [f64; 2], leaps: &mut Vec<Leap>) {
        let (profile, from) = (&self.baker.profile, self.ground.place(start));
        let highest = from.y + profile.jump_height.max(profile.step_height);
        let mut lowest =
            from.y - profile.max_drop.max(profile.jump_height).max(profile.step_height);
        for cells in 2..=self.baker.longest_leap() {
            let [x, z] = outward.map(|along| along * f64::from(cells));
            let landings = self.ground.sites_at(start.point + Point::round(x, z));
            let landings = landings.filter(|site| (lowest..=highest).contains(&site.y));
            let Some(landing) = landings.max_by(|a, b| a.y.total_cmp(&b.y)) else { continue };
            let to = self.ground.place(landing);
            let (rise, is_near) = (to.y - from.y, cells <= self.baker.verges());
            let is_drop = is_near && rise < -profile.step_height;
            if self.is_leap(from, to, is_near) && self.is_clear(from, to) {
                leaps.push(Leap { from, to, is_drop });
            }
            if rise >= -profile.step_height {
                return;
            }
            // The ground below may be the bottom of a ditch that can be jumped.
            lowest = to.y + profile.step_height.max(self.baker.frame.cell);
        }
    }

    /// Whether there is a ledge between two places, or a gap that is not too wide. Ground that is only
    /// narrow, steep or forbidden is neither.
    fn is_leap(&self, from: Vector, to: Vector, is_near: bool) -> bool {
        let (profile, cell) = (&self.baker.profile, self.baker.frame.cell);
        if is_near && (to.y - from.y).abs() > profile.step_height {
            return true;
        }
        let (top, bottom) =
            (from.y.max(to.y) + cell, from.y.min(to.y) - profile.step_height - cell / 2.0);
        let triangles = self.triangles(from.with_y(bottom), to.with_y(top));
        let length = (to - from).level().length();
        let samples = (4.0 * length / cell) as u32;
        let is_open = |&index: &u32| {
            let at = from + (to - from) * ((f64::from(index) + 0.5) / f64::from(samples));
            first_hit(&triangles, at.with_y(top), at.with_y(bottom)).is_none()
        };
        let gap = (0..samples).filter(is_open).count() as f64 * length / f64::from(samples);
        gap > 0.0 && profile.jump_distance > 0.0 && gap <= profile.jump_distance + cell / 4.0
    }

    fn triangles(&self, a: Vector, b: Vector) -> Vec<[Vector; 3]> {
        let Baker { level, frame, bins, profile, .. } = self.baker;
        let margin = Vector::new(profile.radius, 0.0, profile.radius);
        bins.near(level, frame, a.min(b) - margin, a.max(b) + margin)
    }

    /// The body crosses at the height of the higher end, and rises or falls at the lower one.
    fn is_clear(&self, from: Vector, to: Vector) -> bool {
        let (profile, cell) = (&self.baker.profile, self.baker.frame.cell);
        let (upper, lower) = if from.y > to.y { (from, to) } else { (to, from) };
        let knee = profile.step_height.max(cell).min(profile.height / 2.0);
        let (feet, head) = (upper.y + knee, upper.y + profile.height * 0.95);
        let run = (lower - upper).level();
        let side = run.rightward() * (profile.radius / 2.0 / run.length());
        let mut lines = vec![[lower.with_y(lower.y + knee), lower.with_y(head)]];
        for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
            let (y, at) = (feet + (head - feet) * share, upper + run * share);
            lines.push([at.with_y(feet), at.with_y(head)]);
            lines.extend(
                [-1.0, 0.0, 1.0].map(|way| [upper, lower].map(|end| end.with_y(y) + side * way)),
            );
        }
        let triangles = self.triangles(lower, upper.with_y(head));
        let obstacles = self.volumes.iter().filter(|it| matches!(it.effect, Effect::Obstacle(_)));
        let mut near =
            obstacles.filter(|it| it.prism.endless().entry(from, to, profile.radius).is_some());
        lines.iter().all(|&[a, b]| first_hit(&triangles, a, b).is_none())
            && !near.any(|it| it.prism.bottom < head && it.prism.top > lower.y)
    }
}

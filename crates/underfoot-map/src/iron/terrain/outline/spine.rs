//! A hill that follows a line: a corridor, an arc, an elbow, a ring or a path.

use std::f32::consts::PI;

use libm::sinf;

use super::{Landmarks, Measures, Outline, Ray, Reading, Warp};
use crate::formats::iron::hill_plan::Course;
use crate::iron::terrain::noise::{Fractal, smooth};
use crate::iron::terrain::pair::{Pair, pair};

/// The furthest that warp and roughness can take the foot from the spine, in half thicknesses.
const FURTHEST_FOOT: f32 = 1.48;

struct Segment {
    start: Pair,
    run: Pair,
    length: f32,
    /// The length of the spine before it.
    earlier: f32,
}

/// The point of the spine that is closest to another.
#[derive(Clone, Copy, Default)]
struct Nearest {
    point: Pair,
    distance: f32,
    /// The length of the spine up to it.
    along: f32,
    /// 1 or -1.
    side: f32,
}

/// How the thickness of the foot or the crown varies along the spine.
struct Edge {
    /// Of the half thickness.
    share: f32,
    phase: f32,
    roughness: f32,
    noise: Fractal<3>,
}

impl Edge {
    fn new(share: f32, phase: f32, roughness: f32, seed: u32) -> Self {
        Self { share, phase, roughness, noise: Fractal::new(seed ^ 0x91E1_0DA5) }
    }

    /// How far out a point is, where 1 is on this edge.
    fn distance(&mut self, nearest: Nearest, half_thickness: f32) -> f32 {
        let (angle, phase) = (0.16 * nearest.along, self.phase);
        let noise = self.noise.at(pair(0.61 * angle + phase, 3.17 * nearest.side - 0.41 * phase));
        let wobble =
            0.30 * sinf(angle + phase) + 0.24 * sinf(1.73 * angle - 1.31 * phase) + 0.26 * noise;
        let reach = half_thickness * self.share * (1.0 + self.roughness * wobble);
        nearest.distance / reach.max(0.001)
    }
}

pub(in super::super) struct Spine {
    segments: Vec<Segment>,
    length: f32,
    half_thickness: f32,
    crown_radius: f32,
    /// How much of its thickness it loses at its ends, from 0 to 1.
    taper: f32,
    warp_strength: f32,
    warp: Warp,
    foot: Edge,
    crown: Edge,
    /// The middle and the squared radius of a disc that is known to lie outside the foot. Most of
    /// the box round a spine is empty, and the next cell is nearly always in the same disc.
    clearing: (Pair, f32),
}

impl Spine {
    /// A path has two points or more. They and `thickness` are in cells.
    pub(in super::super) fn new(
        measures: Measures,
        course: &Course,
        thickness: Option<f32>,
        taper: f32,
    ) -> Self {
        let Measures { foot_radii, flank, phase, seed, is_big } = measures;
        let least = foot_radii.least();
        let usual = if matches!(course, Course::Corridor) { least } else { 0.34 * least };
        let most = if matches!(course, Course::Path(_)) { f32::INFINITY } else { least };
        let half_thickness = thickness.map_or(usual, |cells| cells / 2.0).min(most).max(1.25);
        let (points, is_closed) = trace(course, foot_radii, half_thickness);
        let mut length = 0.0;
        let segment = |ends: &[Pair]| {
            let (run, earlier) = (ends[1] - ends[0], length);
            length += run.length();
            Segment { start: ends[0], run, length: run.length(), earlier }
        };
        let segments = points.windows(2).map(segment).collect();
        let crown_radius = flank.crown_radius(half_thickness);
        let crown_share = (crown_radius / half_thickness).clamp(0.05, 0.94);
        let [warp_strength, foot_roughness, crown_roughness] =
            if is_big { [0.17, 0.28, 0.19] } else { [0.11, 0.13, 0.07] };
        Self {
            segments,
            length,
            half_thickness,
            crown_radius,
            taper: if is_closed { 0.0 } else { taper },
            warp_strength,
            warp: Warp::new(seed),
            foot: Edge::new(1.0, phase, foot_roughness, seed),
            crown: Edge::new(crown_share, phase + 0.1, crown_roughness, seed ^ 0x1319_8A2E),
            clearing: (Pair::default(), 0.0),
        }
    }

    /// The first segment wins a tie.
    fn nearest(&self, at: Pair) -> Nearest {
        let (mut least, mut nearest) = (f32::INFINITY, Nearest::default());
        for &Segment { start, run, length, earlier } in &self.segments {
            let share = (at - start).share_of(run);
            let point = start + run * share;
            let offset = at - point;
            if offset.dot(offset) < least {
                least = offset.dot(offset);
                let side = if run.cross(offset) >= 0.0 { 1.0 } else { -1.0 };
                nearest = Nearest { point, distance: 0.0, along: earlier + share * length, side };
            }
        }
        Nearest { distance: least.sqrt(), ..nearest }
    }

    /// The nearest point of the spine after warping, and the half thickness there.
    fn warped(&mut self, at: Pair) -> (Nearest, f32) {
        let warp = self.warp.at(self.scaled(at)) * (self.warp_strength * self.half_thickness);
        let nearest = self.nearest(at + warp);
        let fraction = if self.length > 0.0 { nearest.along / self.length } else { 0.0 };
        let fullness = smooth(2.0 * fraction.min(1.0 - fraction) / 0.55);
        (nearest, self.half_thickness * (1.0 - self.taper * (1.0 - fullness)).max(0.18))
    }

    fn scaled(&self, at: Pair) -> Pair {
        at.map(|cells| cells / self.half_thickness)
    }

    /// The point half way along, and the direction there. At a bend that is the earlier one.
    fn middle(&self) -> (Pair, Pair) {
        let half = self.length / 2.0;
        let holds = |it: &&Segment| it.length > 0.0 && it.earlier + it.length >= half;
        self.segments.iter().find(holds).map_or((self.segments[0].start, pair(1.0, 0.0)), |it| {
            let direction = it.run.map(|cells| cells / it.length);
            (it.start + direction * (half - it.earlier), direction)
        })
    }
}

/// The points of a spine, and whether it is a loop.
fn trace(course: &Course, foot_radii: Pair, half_thickness: f32) -> (Vec<Pair>, bool) {
    let radii = foot_radii.map(|radius| (radius - half_thickness).max(0.0));
    match *course {
        Course::Corridor => {
            let is_along_x = foot_radii.x >= foot_radii.z;
            let end = if is_along_x { pair(radii.x, 0.0) } else { pair(0.0, radii.z) };
            (vec![end * -1.0, end], false)
        }
        Course::Arc { start, sweep } => {
            let (steps, is_closed) = ((sweep / 9.0).ceil().max(6.0) as usize, sweep >= 359.0);
            let point = |step: usize| {
                let step = if is_closed { step % steps } else { step };
                Pair::at_degrees(start + sweep * (step as f32 / steps as f32)).times(radii)
            };
            ((0..=steps).map(point).collect(), is_closed)
        }
        Course::Elbow { degrees } => {
            let corner = radii * -1.0;
            let end = corner + Pair::at_degrees(degrees) * (2.0 * radii.z);
            (vec![pair(radii.x, -radii.z), corner, end], false)
        }
        Course::Path(ref points) => {
            let is_closed =
                matches!(points[..], [first, _, .., last] if (first - last).length() < 0.5);
            (points.clone(), is_closed)
        }
    }
}

impl Outline for Spine {
    fn foot(&mut self, at: Pair) -> f32 {
        let (nearest, half_thickness) = self.warped(at);
        self.foot.distance(nearest, half_thickness)
    }

    fn crown(&mut self, at: Pair) -> f32 {
        let (nearest, half_thickness) = self.warped(at);
        self.crown.distance(nearest, half_thickness)
    }

    fn read(&mut self, at: Pair) -> Option<Reading> {
        let from_clearing = at - self.clearing.0;
        if from_clearing.dot(from_clearing) < self.clearing.1 {
            return None;
        }
        let gap = self.nearest(at).distance - FURTHEST_FOOT * self.half_thickness;
        if gap > 0.0 {
            self.clearing = (at, gap * gap);
            return None;
        }
        let (nearest, half_thickness) = self.warped(at);
        let foot = Some(self.foot.distance(nearest, half_thickness)).filter(|&foot| foot <= 1.0)?;
        let half_turn = if nearest.side < 0.0 { PI } else { 0.0 };
        Some(Reading {
            foot,
            crown: self.crown.distance(nearest, half_thickness),
            scaled: self.scaled(at),
            bearing: nearest.along / (1.5 * self.half_thickness) + half_turn,
        })
    }

    fn aim(&self, gate: Pair) -> Pair {
        self.nearest(gate).point
    }

    fn landmarks(&self) -> Landmarks {
        let ends = self.segments.iter().flat_map(|it| [it.start, it.start + it.run]);
        let furthest = ends.map(|end| end.map(f32::abs).greatest()).fold(0.0, f32::max);
        let (summit, tangent) = self.middle();
        let direction = pair(tangent.z, -tangent.x);
        Landmarks {
            extent: furthest + self.half_thickness,
            summit,
            crown_radius: self.crown_radius,
            way_out: Ray { origin: summit, direction, start: self.half_thickness },
            cost: 1 + self.segments.len() / 32,
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use underfoot_grid::Cell;

    use super::*;
    use crate::iron::terrain::heightfield::position;
    use crate::iron::terrain::outline::Flank;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(30))]

        #[test]
        fn skipping_empty_ground_misses_no_cell(seed: u32, sweep in 5.0_f32..360.0, thickness in 1.0_f32..24.0) {
            let flank = Flank { run: 7.0, greatest_share: 0.62, least_crown_share: 0.42 };
            let measures = Measures { foot_radii: pair(24.0, 18.0), flank, phase: sweep, seed, is_big: true };
            let mut spine = Spine::new(measures, &Course::Arc { start: 10.0, sweep }, Some(thickness), 0.0);
            for at in Cell::new(-32, -32).through(Cell::new(32, 32)).map(position) {
                prop_assert_eq!(spine.read(at).is_some(), spine.foot(at) <= 1.0);
            }
        }
    }
}

//! The fifth stage: stepped outlines become straight segments, with the same topology.
//!
//! This is Douglas and Peucker's method. A short cut is taken only if it passes over no other point
//! of any outline, so segments never cross, and no passage opens or closes.

use super::outline::{Chain, Sides};
use crate::lattice::{Point, extent, turn};

/// How far a segment may stray from its outline, in cells: off the ground, and into it.
const OUTWARD: f64 = 0.9;
const INWARD: f64 = 1.3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    pub from: Point,
    pub to: Point,
    pub sides: Sides,
}

pub(super) fn simplify(chains: &mut [Chain]) -> Vec<Segment> {
    // A straight chain has no choice, so it goes before any short cut could take its place.
    chains.sort_by_key(|chain| chain.points.len() > 2);
    let mut points: Vec<_> = chains.iter().flat_map(|chain| chain.points.iter().copied()).collect();
    points.sort_unstable();
    let mut simplifier = Simplifier { points, segments: Vec::new() };
    let mut pending = Vec::new();
    for chain in &*chains {
        pending.push(&chain.points[..]);
        while let Some(part) = pending.pop() {
            match simplifier.split(part, chain.sides) {
                Some(at) => pending.extend([&part[at..], &part[..=at]]),
                None => simplifier.segments.push(Segment {
                    from: part[0],
                    to: part[part.len() - 1],
                    sides: chain.sides,
                }),
            }
        }
    }
    simplifier.segments
}

struct Simplifier {
    /// Every point of every outline, by x.
    points: Vec<Point>,
    segments: Vec<Segment>,
}

impl Simplifier {
    /// The point at which part of an outline must be split, unless one segment will do.
    fn split(&self, part: &[Point], sides: Sides) -> Option<usize> {
        let (from, to) = (part[0], part[part.len() - 1]);
        let (run, mut worst, mut split) = (to - from, -1.0, None);
        let per_length = 1.0 / run.length();
        for (index, &point) in part.iter().enumerate().take(part.len() - 1).skip(1) {
            let (side, along) = (turn(from, to, point), run.dot(point - from));
            let distance = match along {
                ..=0 => (point - from).length(),
                _ if along >= run.dot(run) => (point - to).length(),
                _ => side.abs() as f64 * per_length,
            };
            // The segment leaves the ground if the outline lies on its walkable side.
            let beyond = if side > 0 { sides.right } else { sides.left };
            let error = distance / if beyond == 0 { OUTWARD } else { INWARD };
            if error > worst {
                (worst, split) = (error, Some(index));
            }
        }
        split.filter(|_| {
            worst > 1.0 || from == to || self.is_taken(from, to) || self.encloses_any(part)
        })
    }

    fn is_taken(&self, from: Point, to: Point) -> bool {
        self.segments
            .iter()
            .any(|it| [it.from, it.to] == [from, to] || [it.to, it.from] == [from, to])
    }

    /// Whether a point of another part lies between this part and its short cut, or on the short cut.
    fn encloses_any(&self, part: &[Point]) -> bool {
        let (from, to) = (part[0], part[part.len() - 1]);
        let ([low, high], reach) = (extent(part.iter().copied()), (to - from).length() * INWARD);
        let first = self.points.partition_point(|point| point.x < low.x);
        let mut near =
            self.points[first..].iter().take_while(|point| point.x <= high.x).filter(|&&point| {
                (low.z..=high.z).contains(&point.z)
                    && turn(from, to, point).abs() as f64 <= reach + 1.0
            });
        near.any(|&point| {
            !part.contains(&point) && (point.is_on(from, to) || is_inside(point, part))
        })
    }
}

/// The even-odd test, on the ring through some points.
fn is_inside(point: Point, ring: &[Point]) -> bool {
    let sides = ring.iter().zip(ring.iter().cycle().skip(1));
    let crosses = |&(&a, &b): &(&Point, &Point)| {
        (a.z > point.z) != (b.z > point.z) && (turn(a, b, point) > 0) == (b.z > a.z)
    };
    sides.filter(crosses).count() % 2 == 1
}

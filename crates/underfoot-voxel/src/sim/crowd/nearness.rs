//! Who is near whom: a k-d tree, built afresh each tick.
//!
//! A grid would need one size of cell, but a query's radius may be a body's width, a flock's
//! radius, or the unbounded distance to the nearest agent.

use crate::sim::vector::Vector;

/// The most points that are scanned rather than split.
const LEAF: usize = 16;

/// Fewer points than this are not worth another thread.
const PARALLEL_FROM: usize = 4096;

#[derive(Clone, Copy, Debug)]
struct Point {
    position: [f64; 3],
    index: u32,
    /// The axis that this point splits its part of the tree along, if it is a middle one.
    axis: u8,
}

/// Each part of the array has its splitting point in the middle. The layout depends on the points
/// alone, and so does the order of a visit.
#[derive(Debug, Default)]
pub(crate) struct Nearness {
    points: Vec<Point>,
}

impl Nearness {
    pub(crate) fn rebuild(&mut self, positions: impl Iterator<Item = Vector>) {
        self.points.clear();
        let point = |(at, index): (Vector, _)| Point { position: at.into(), index, axis: 0 };
        self.points.extend(positions.zip(0..).map(point));
        arrange(&mut self.points);
    }

    /// Calls `visit` with the index and squared distance of each point within a squared distance of
    /// `centre`, limit included. It returns the squared distance that is still of interest.
    pub(crate) fn visit(
        &self,
        centre: Vector,
        mut reach_squared: f64,
        mut visit: impl FnMut(usize, f64) -> f64,
    ) {
        search(&self.points, &centre.into(), &mut reach_squared, &mut visit);
    }

    /// The distance to the nearest point but `own`, if one is within `reach`.
    pub(crate) fn nearest(&self, centre: Vector, own: usize, reach: f64) -> Option<f64> {
        let (mut reach_squared, mut best) = (reach * reach, None);
        self.visit(centre, reach_squared, |index, distance_squared| {
            if index != own {
                best = Some(distance_squared);
                reach_squared = distance_squared.next_down();
            }
            reach_squared
        });
        best.map(f64::sqrt)
    }
}

fn arrange(points: &mut [Point]) {
    if points.len() <= LEAF {
        points.sort_unstable_by_key(|point| point.index);
        return;
    }
    let axis = widest_axis(points);
    let is_large = points.len() >= PARALLEL_FROM;
    let (before, middle, after) = points.select_nth_unstable_by_key(points.len() / 2, |point| {
        u128::from(ordered_bits(point.position[axis])) << 32 | u128::from(point.index)
    });
    middle.axis = axis as u8;
    if is_large {
        rayon::join(|| arrange(before), || arrange(after));
    } else {
        arrange(before);
        arrange(after);
    }
}

/// A whole number that sorts as the float does, so that comparing needs no branch.
fn ordered_bits(number: f64) -> u64 {
    let bits = number.to_bits();
    bits ^ ((bits as i64 >> 63) as u64 | 1 << 63)
}

fn widest_axis(points: &[Point]) -> usize {
    let (mut low, mut high) = (points[0].position, points[0].position);
    for Point { position, .. } in points {
        for axis in 0..3 {
            low[axis] = if position[axis] < low[axis] { position[axis] } else { low[axis] };
            high[axis] = if position[axis] > high[axis] { position[axis] } else { high[axis] };
        }
    }
    let wider = |a: usize, b: usize| if high[b] - low[b] > high[a] - low[a] { b } else { a };
    wider(wider(0, 2), 1)
}

fn search(
    mut points: &[Point],
    centre: &[f64; 3],
    reach_squared: &mut f64,
    visit: &mut impl FnMut(usize, f64) -> f64,
) {
    while points.len() > LEAF {
        let middle = points.len() / 2;
        let (before, split, after) = (&points[..middle], &points[middle], &points[middle + 1..]);
        let offset = centre[usize::from(split.axis)] - split.position[usize::from(split.axis)];
        let (near, far) = if offset < 0.0 { (before, after) } else { (after, before) };
        if offset * offset > *reach_squared {
            points = near;
            continue;
        }
        search(near, centre, reach_squared, visit);
        if offset * offset > *reach_squared {
            return;
        }
        offer(split, centre, reach_squared, visit);
        points = far;
    }
    for point in points {
        offer(point, centre, reach_squared, visit);
    }
}

#[inline]
fn offer(
    point: &Point,
    centre: &[f64; 3],
    reach_squared: &mut f64,
    visit: &mut impl FnMut(usize, f64) -> f64,
) {
    let distance_squared = (Vector::from(point.position) - Vector::from(*centre)).length_squared();
    if distance_squared <= *reach_squared {
        *reach_squared = visit(point.index as usize, distance_squared);
    }
}

#[cfg(test)]
mod tests {
    use underfoot_core::sim::Random;

    use super::*;

    #[test]
    fn the_tree_finds_what_a_scan_finds() {
        let mut random = Random::new(1);
        // On a lattice, so that there are ties and points exactly at the limit.
        let mut coordinate = |span| random.below(span) as f64;
        let points: Vec<_> =
            (0..500).map(|_| Vector::new(coordinate(40), coordinate(3), coordinate(40))).collect();
        let mut tree = Nearness::default();
        tree.rebuild(points.iter().copied());
        for (own, &centre) in points.iter().enumerate() {
            let distance = |index: usize| (points[index] - centre).length();
            let mut found = Vec::new();
            tree.visit(centre, 9.0, |index, _| {
                found.push(index);
                9.0
            });
            found.sort_unstable();
            assert_eq!(found, (0..500).filter(|&it| distance(it) <= 3.0).collect::<Vec<_>>());
            let nearest = (0..500).filter(|&it| it != own).map(distance).reduce(f64::min);
            assert_eq!(tree.nearest(centre, own, f64::INFINITY), nearest);
        }
    }
}

//! Who is near whom: points in strips that run east to west, sorted afresh each tick.
//!
//! A query's radius may be a body's width, a flock's radius, or the unbounded distance to the
//! nearest agent. Strips serve all three, where a grid would need a size of cell for each, and
//! they are quicker than a tree both to build and to search.

use std::ops::Range;

use underfoot_core::vector::{Vector, floor};

/// From north to south, in metres. Most queries meet one strip or two.
const STRIP: f64 = 4.0;

/// The most strips that a sample draws on, and the most points that it draws from each.
const SAMPLED_STRIPS: usize = 32;
const SAMPLED_POINTS: usize = 64;

#[derive(Clone, Copy, Debug)]
struct Point {
    position: Vector,
    index: u32,
    /// The number of its strip.
    strip: u32,
}

/// A strip that holds points.
#[derive(Clone, Debug)]
struct Strip {
    /// The z of its northern edge.
    north: f64,
    points: Range<usize>,
}

/// Numbered points, to be found by distance. The layout depends on
/// the points alone, and so does the order of a visit.
#[derive(Debug, Default)]
pub struct StripIndex {
    /// By strip, then from west to east.
    points: Vec<Point>,
    /// From north to south.
    strips: Vec<Strip>,
    keys: Vec<u128>,
}

impl StripIndex {
    /// Replaces the points with those numbered `0..count`.
    #[inline]
    pub fn rebuild(&mut self, count: usize, position: impl Fn(usize) -> Vector) {
        self.keys.clear();
        self.keys.extend((0..count).map(|index| sort_key(position(index), index as u32)));
        self.keys.sort_unstable();
        self.clear();
        for place in 0..count {
            let index = self.keys[place] as u32 as usize;
            self.append(index, position(index));
        }
    }

    /// Removes every point.
    #[inline]
    pub fn clear(&mut self) {
        self.points.clear();
        self.strips.clear();
    }

    /// Adds a point. They must come [in order](Self::in_order).
    #[inline]
    pub fn append(&mut self, index: usize, position: Vector) {
        let (north, place) = (f64::from(strip_of(position)) * STRIP, self.points.len());
        match self.strips.last_mut() {
            Some(strip) if strip.north == north => strip.points.end += 1,
            _ => self.strips.push(Strip { north, points: place..place + 1 }),
        }
        self.points.push(Point {
            position,
            index: index as u32,
            strip: self.strips.len() as u32 - 1,
        });
    }

    /// The index of every point, in an order in which each is near the last.
    #[inline]
    pub fn in_order(&self) -> impl Iterator<Item = usize> {
        self.points.iter().map(|point| point.index as usize)
    }

    /// Calls `visit` with the index and squared distance of each point within a squared distance of
    /// `centre`, limit included. It returns the squared distance that is still of interest.
    #[inline]
    pub fn visit(&self, centre: Vector, reach_squared: f64, visit: impl FnMut(usize, f64) -> f64) {
        let own = self.strips.partition_point(|strip| strip.north + STRIP <= centre.z);
        let (northward, southward) = self.strips.split_at(own);
        Search { points: &self.points, centre, reach_squared, visit }.strips(northward, southward);
    }

    /// As [`visit`](Self::visit), for the others round the point at a place [in order](Self::in_order).
    /// That spares the search for where to begin.
    #[inline]
    pub(crate) fn visit_round(
        &self,
        place: usize,
        reach_squared: f64,
        visit: impl FnMut(usize, f64) -> f64,
    ) {
        let Point { position: centre, strip, .. } = self.points[place];
        let (points, own) = (&self.points[..], strip as usize);
        let Range { start, end } = self.strips[own].points;
        let mut search = Search { points, centre, reach_squared, visit };
        search.outward(&points[start..place], &points[place + 1..end], 0.0);
        search.strips(&self.strips[..own], &self.strips[own + 1..]);
    }

    /// The distance to the nearest point but `own`, if one is within `reach`.
    #[inline]
    pub fn nearest(&self, centre: Vector, own: usize, reach: f64) -> Option<f64> {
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

    /// A [sample](Self::sample) depends on no point that is farther than this along x or z.
    #[inline]
    pub fn range_of_sample(radius: f64) -> f64 {
        // Which strips a wider one skips depends on which hold a point, however far east or west.
        let skips_strips = 2.0 * radius / STRIP + 3.0 > SAMPLED_STRIPS as f64;
        if skips_strips { f64::INFINITY } else { radius + STRIP }
    }

    /// Calls `visit` with the index of each point within `radius`, and a weight of 1. Where there
    /// are very many it visits an even sample, each with the number that it stands for, so that a
    /// heap of points costs a bounded time.
    #[inline]
    pub fn sample(&self, centre: Vector, radius: f64, mut visit: impl FnMut(usize, f64)) {
        let strips =
            &self.strips[..self.strips.partition_point(|it| it.north <= centre.z + radius)];
        let strips = &strips[strips.partition_point(|it| it.north + STRIP < centre.z - radius)..];
        let strip_stride = strips.len().div_ceil(SAMPLED_STRIPS).max(1);
        for strip in strips.iter().step_by(strip_stride) {
            let points = &self.points[strip.points.clone()];
            let [west, east] = [
                points.partition_point(|it| it.position.x < centre.x - radius),
                points.partition_point(|it| it.position.x <= centre.x + radius),
            ];
            let stride = (east - west).div_ceil(SAMPLED_POINTS).max(1);
            for point in points[west..east].iter().skip(stride / 2).step_by(stride) {
                if (point.position - centre).length_squared() <= radius * radius {
                    visit(point.index as usize, (stride * strip_stride) as f64);
                }
            }
        }
    }
}

#[inline]
fn strip_of(position: Vector) -> i32 {
    floor(position.z / STRIP)
}

/// A whole number that sorts by strip, then by x, then by index, so that comparing needs no branch.
#[inline]
fn sort_key(position: Vector, index: u32) -> u128 {
    let strip = strip_of(position) as u32 ^ 1 << 31;
    let bits = position.x.to_bits();
    let east = bits ^ ((bits as i64 >> 63) as u64 | 1 << 63);
    u128::from(strip) << 96 | u128::from(east) << 32 | u128::from(index)
}

/// One visit. It works outward from the centre, so that a reach that shrinks ends it soon.
struct Search<'a, Visit> {
    points: &'a [Point],
    centre: Vector,
    reach_squared: f64,
    visit: Visit,
}

impl<Visit: FnMut(usize, f64) -> f64> Search<'_, Visit> {
    #[inline]
    fn strips(&mut self, northward: &[Strip], southward: &[Strip]) {
        let z = self.centre.z;
        _ = southward.iter().all(|it| self.strip(it, (it.north - z).max(0.0)));
        _ = northward.iter().rev().all(|it| self.strip(it, z - (it.north + STRIP)));
    }

    /// Returns whether a strip that is `aside` from the centre, to the north or south, is in reach.
    #[inline]
    fn strip(&mut self, strip: &Strip, aside: f64) -> bool {
        let is_in_reach = aside * aside <= self.reach_squared;
        if is_in_reach {
            let points = &self.points[strip.points.clone()];
            let middle = points.partition_point(|it| it.position.x < self.centre.x);
            self.outward(&points[..middle], &points[middle..], aside);
        }
        is_in_reach
    }

    #[inline]
    fn outward(&mut self, west: &[Point], east: &[Point], aside: f64) {
        let (centre, mut reach_squared) = (self.centre, self.reach_squared);
        let mut offer = |point: &Point| {
            let offset = point.position - centre;
            let distance_squared = offset.length_squared();
            if distance_squared <= reach_squared {
                reach_squared = (self.visit)(point.index as usize, distance_squared);
            }
            offset.x * offset.x + aside * aside <= reach_squared
        };
        _ = east.iter().all(&mut offer);
        _ = west.iter().rev().all(&mut offer);
        self.reach_squared = reach_squared;
    }
}

#[cfg(test)]
mod tests {
    use underfoot_core::sim::Random;

    use super::*;

    /// On a lattice, so that there are ties, and points exactly at a limit or a strip's edge.
    fn scatter(count: usize, span: u64, spacing: f64) -> (Vec<Vector>, StripIndex) {
        let mut random = Random::new(1);
        let mut along = |span| (random.below(span) as f64 - (span / 2) as f64) * spacing;
        let points: Vec<_> =
            (0..count).map(|_| Vector::new(along(span), along(3), along(span))).collect();
        let mut strips = StripIndex::default();
        strips.rebuild(count, |index| points[index]);
        (points, strips)
    }

    #[test]
    fn the_strips_find_what_a_scan_finds() {
        for (count, span) in [(500, 40), (40, 400)] {
            let (points, strips) = scatter(count, span, 1.0);
            for (own, &centre) in points.iter().enumerate() {
                let distance = |index: usize| (points[index] - centre).length();
                let near: Vec<_> = (0..count).filter(|&it| distance(it) <= 5.0).collect();
                let (mut visited, mut sampled) = (Vec::new(), Vec::new());
                strips.visit(centre, 25.0, |index, _| {
                    visited.push(index);
                    25.0
                });
                strips.sample(centre, 5.0, |index, _| sampled.push(index));
                visited.sort_unstable();
                sampled.sort_unstable();
                let mut round = vec![own];
                let place = strips.in_order().position(|it| it == own).unwrap();
                strips.visit_round(place, 25.0, |index, _| {
                    round.push(index);
                    25.0
                });
                round.sort_unstable();
                assert_eq!([&visited, &sampled, &round], [&near; 3]);
                let nearest = (0..count).filter(|&it| it != own).map(distance).reduce(f64::min);
                assert_eq!(strips.nearest(centre, own, f64::INFINITY), nearest);
            }
        }
    }

    #[test]
    fn a_sample_of_a_heap_is_small_and_leans_no_way() {
        let (points, strips) = scatter(20_000, 200, 0.02);
        let (mut visits, mut weights, mut sum) = (0, 0.0, Vector::ZERO);
        strips.sample(Vector::new(1.0, 0.0, 1.0), 10.0, |index, weight| {
            (visits, weights) = (visits + 1, weights + weight);
            sum += points[index] * weight;
        });
        assert!(visits <= 2 * SAMPLED_POINTS && (weights - 20_000.0_f64).abs() < 400.0);
        assert!(sum.length() / weights < 0.15, "{sum:?}");
    }
}

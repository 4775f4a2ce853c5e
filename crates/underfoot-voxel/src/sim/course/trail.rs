//! A body's way across level parts: found sample by sample, and then pulled straight.

use std::collections::VecDeque;

use crate::cell::{Cell, Side, UNITS};
use crate::rule::body::{Mask, Sample};

/// A sample anywhere in the world, as x and z.
pub(super) type Point = [i32; 2];

pub(super) fn point(cell: Cell, [x, z]: Sample) -> Point {
    [cell.x * UNITS + x, cell.z * UNITS + z]
}

pub(super) fn sample(cell: Cell, [x, z]: Point) -> Sample {
    [x - cell.x * UNITS, z - cell.z * UNITS]
}

pub(super) fn beside([x, z]: Point, side: Side) -> Point {
    [x + side.step().0, z + side.step().1]
}

pub(super) fn distance([x, z]: Point, [other_x, other_z]: Point) -> f64 {
    let (across, along) = (f64::from(x - other_x), f64::from(z - other_z));
    (across * across + along * along).sqrt()
}

pub(super) struct Trail {
    /// The body can go straight from each to the next. It is at the first.
    points: Vec<Point>,
    /// The parts that it crosses.
    ground: Vec<(Cell, Mask)>,
}

impl Trail {
    pub(super) fn new(start: Point) -> Self {
        Self { points: vec![start], ground: Vec::new() }
    }

    pub(super) fn end(&self) -> Point {
        self.points[self.points.len() - 1]
    }

    pub(super) fn parts(&self) -> usize {
        self.ground.len()
    }

    /// Goes on to the next sample, which is in another part on the same level.
    pub(super) fn step(&mut self, to: Point) {
        self.points.push(to);
    }

    /// Goes on to a sample of the part that it ends in.
    pub(super) fn cross(&mut self, cell: Cell, mask: Mask, to: Sample) {
        self.ground.push((cell, mask));
        let (from, goal) = (self.end(), point(cell, to));
        if self.is_straight(from, goal) {
            return self.points.push(goal);
        }
        // Searching from the goal leaves each sample with the side by which to go on.
        let mut onward = [[None; UNITS as usize]; UNITS as usize];
        let mut pending = VecDeque::from([to]);
        while let Some(at) = pending.pop_front() {
            for side in Side::ALL {
                let next @ [x, z] = beside(at, side);
                if mask.has(next) && next != to && onward[z as usize][x as usize].is_none() {
                    onward[z as usize][x as usize] = Some(side.opposite());
                    pending.push_back(next);
                }
            }
        }
        let next =
            |&at @ [x, z]: &Sample| Some(beside(at, (*onward.get(z as usize)?.get(x as usize)?)?));
        let way = std::iter::successors(Some(sample(cell, from)), next).skip(1);
        self.points.extend(way.map(|at| point(cell, at)));
    }

    /// The ends of straight lines that replace it.
    pub(super) fn into_corners(self) -> Vec<Point> {
        let (mut corners, mut at) = (Vec::new(), 0);
        while at + 1 < self.points.len() {
            let is_seen = |&far: &usize| self.is_straight(self.points[at], self.points[far]);
            at = (at + 2..self.points.len()).rfind(is_seen).unwrap_or(at + 1);
            corners.push(self.points[at]);
        }
        corners
    }

    /// Whether all the samples around a line are in its parts.
    fn is_straight(&self, from: Point, to: Point) -> bool {
        let has = |at| self.ground.iter().any(|(cell, mask)| mask.has(sample(*cell, at)));
        let long = usize::from((to[1] - from[1]).abs() > (to[0] - from[0]).abs());
        let (length, drift) = ((to[long] - from[long]).abs(), to[1 - long] - from[1 - long]);
        (0..length).all(|done| {
            let drifts = [done, done + 1].map(|it| it * drift);
            let least = drifts[0].min(drifts[1]).div_euclid(length);
            let most = -(-drifts[0].max(drifts[1])).div_euclid(length);
            (least..=most).all(|aside| {
                [done, done + 1].into_iter().all(|ahead| {
                    let mut at = from;
                    at[long] += ahead * (to[long] - from[long]).signum();
                    at[1 - long] += aside;
                    has(at)
                })
            })
        })
    }
}

//! The fourth stage: the lines between a layer's cells of different rates, and round the layer.

use super::body::Rate;
use super::floors::{DIRECTIONS, Floors};
use super::layers::Bitmap;
use crate::lattice::Point;

/// What lies on each side of a line. A rate of 0 is outside the layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sides {
    pub left: Rate,
    pub right: Rate,
    /// Whether the ground goes on across it, in another layer or tile.
    pub is_seam: bool,
}

/// A line along the sides of cells, from one junction to the next. A seam is always straight.
#[derive(Debug)]
pub(super) struct Chain {
    /// Its ends and its turns, in the bitmap. A ring ends where it starts.
    pub points: Vec<Point>,
    pub sides: Sides,
}

/// The cell to the left of a step from a vertex in each direction. The one to the right is the
/// entry before.
const LEFT_CELLS: [Point; 4] =
    [Point::new(0, 0), Point::new(-1, 0), Point::new(-1, -1), Point::new(0, -1)];

pub(super) struct Tracer<'a> {
    bitmap: &'a Bitmap,
    floors: &'a Floors,
    rates: Vec<Rate>,
    /// For each vertex, a bit for each direction in which a line has yet to be traced.
    untraced: Vec<u8>,
}

impl<'a> Tracer<'a> {
    pub(super) fn new(bitmap: &'a Bitmap, floors: &'a Floors) -> Self {
        let rates = bitmap.floors.iter().map(|&floor| floors.all[floor as usize].rate).collect();
        Self { bitmap, floors, rates, untraced: vec![0; bitmap.floors.len()] }
    }

    pub(super) fn chains(&mut self) -> Vec<Chain> {
        let width = self.bitmap.width as usize;
        let mut vertices = Vec::new();
        for z in 1..self.bitmap.depth as usize {
            let (above, below) = self.rates[(z - 1) * width..][..2 * width].split_at(width);
            let squares = above.windows(2).zip(below.windows(2));
            for (lines, (upper, lower)) in self.untraced[z * width + 1..].iter_mut().zip(squares) {
                *lines = u8::from(upper[1] != lower[1])
                    | u8::from(lower[0] != lower[1]) << 1
                    | u8::from(upper[0] != lower[0]) << 2
                    | u8::from(upper[0] != upper[1]) << 3;
            }
            let row = (0..).zip(&self.untraced[z * width..][..width]);
            vertices.extend(
                row.filter(|(_, lines)| **lines != 0).map(|(x, _)| Point::new(x, z as i32)),
            );
        }
        let junctions: Vec<_> =
            vertices.iter().copied().filter(|&it| self.is_junction(it)).collect();
        for &junction in &junctions {
            let index = self.index(junction);
            self.untraced[index] |= JUNCTION;
        }
        // What is left after the junctions is rings, each of which is first met at a corner.
        let mut chains = Vec::new();
        for start in junctions.into_iter().chain(vertices) {
            while let Some(direction) = self.next_direction(start) {
                chains.push(self.trace(start, direction));
            }
        }
        chains
    }

    /// For each cell along a seam, the heights of the two floors that it joins: first that with the
    /// lesser coordinate. Both sides of the seam give the same list.
    pub(super) fn floors_along(&self, from: Point, to: Point) -> Vec<[i32; 2]> {
        let (start, run) = (from.min(to), from.max(to) - from.min(to));
        let direction = usize::from(run.x == 0);
        let joined = |along: i32| {
            let vertex = start + Point::new(run.x.min(along), run.z.min(along));
            let [left, right] =
                self.floors_beside(vertex, direction).map(|it| self.floors.all[it as usize].y);
            if direction == 0 { [right, left] } else { [left, right] }
        };
        (0..run.x + run.z).map(joined).collect()
    }

    fn index(&self, cell: Point) -> usize {
        (cell.z * self.bitmap.width + cell.x) as usize
    }

    fn next_direction(&self, vertex: Point) -> Option<usize> {
        let lines = self.untraced[self.index(vertex)] & !JUNCTION;
        (lines != 0).then(|| lines.trailing_zeros() as usize)
    }

    fn cells_beside(&self, vertex: Point, direction: usize) -> [usize; 2] {
        [direction, (direction + 3) % 4].map(|side| self.index(vertex + LEFT_CELLS[side]))
    }

    /// The floors to the left and the right of a step. The one outside the layer is that which the
    /// other is joined to.
    fn floors_beside(&self, vertex: Point, direction: usize) -> [u32; 2] {
        let beyond = |floor: u32, turn: usize| {
            self.floors.neighbours[floor as usize][(direction + turn) % 4]
        };
        match self.cells_beside(vertex, direction).map(|cell| self.bitmap.floors[cell]) {
            [left, 0] => [left, beyond(left, 3)],
            [0, right] => [beyond(right, 1), right],
            both => both,
        }
    }

    fn sides(&self, vertex: Point, direction: usize) -> Sides {
        let [left, right] = self.cells_beside(vertex, direction).map(|cell| self.rates[cell]);
        let goes_on =
            || self.floors_beside(vertex, direction).iter().all(|&it| self.floors.is_walkable(it));
        Sides { left, right, is_seam: (left == 0 || right == 0) && goes_on() }
    }

    fn is_junction(&self, vertex: Point) -> bool {
        let lines = self.untraced[self.index(vertex)];
        let [first, last] = [lines.trailing_zeros(), lines.ilog2()].map(|it| it as usize);
        let seams = [first, last].map(|direction| self.sides(vertex, direction).is_seam);
        lines.count_ones() > 2 || seams[0] != seams[1] || (seams[0] && last - first != 2)
    }

    fn trace(&mut self, start: Point, mut direction: usize) -> Chain {
        let (sides, mut points, mut at) = (self.sides(start, direction), vec![start], start);
        loop {
            let (from, to) = (self.index(at), self.index(at + DIRECTIONS[direction]));
            self.untraced[from] &= !(1 << direction);
            self.untraced[to] &= !(1 << ((direction + 2) % 4));
            at = at + DIRECTIONS[direction];
            match self.next_direction(at).filter(|_| self.untraced[to] & JUNCTION == 0) {
                Some(onward) if onward == direction => {}
                Some(onward) => {
                    points.push(at);
                    direction = onward;
                }
                None => {
                    points.push(at);
                    return Chain { points, sides };
                }
            }
        }
    }
}

/// Marks a vertex at which chains end.
const JUNCTION: u8 = 1 << 4;

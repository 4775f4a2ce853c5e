//! The sixth stage: a Delaunay triangulation, into which the outlines are forced by flips.
//!
//! Sloan, "A fast algorithm for generating constrained Delaunay triangulations" (1993).

use std::collections::VecDeque;

use super::body::Rate;
use super::simplify::Segment;
use crate::lattice::{NONE, Point, turn};
use crate::nav::TILE;

/// The first vertices, which are the corners of a square round the tile.
const FRAME: u32 = 4;

/// Triangles as half-edges: edges `3t` to `3t + 2` run round triangle `t`, which is on their left.
#[derive(Debug, Default)]
pub(super) struct Triangulation {
    points: Vec<Point>,
    /// An edge that leaves each point.
    leaving: Vec<u32>,
    /// The point that each edge leaves.
    origins: Vec<u32>,
    pub twins: Vec<u32>,
    /// The rate of each triangle; 0 outside the layer.
    pub rates: Vec<Rate>,
    /// The edge that runs along each segment, from its start to its end.
    pub edge_of_segment: Vec<u32>,
    suspects: Vec<u32>,
}

pub(super) fn next(edge: u32) -> u32 {
    if edge % 3 == 2 { edge - 2 } else { edge + 1 }
}

impl Triangulation {
    /// The segments may share ends, and must not otherwise meet.
    pub(super) fn build(&mut self, segments: &[Segment]) {
        let mut points: Vec<_> = segments.iter().flat_map(|it| [it.from, it.to]).collect();
        points.sort_unstable();
        points.dedup();
        let (low, high) = (-TILE, 2 * TILE);
        self.points = [(low, low), (high, low), (high, high), (low, high)]
            .map(|(x, z)| Point::new(x, z))
            .into();
        self.leaving = vec![0; points.len() + FRAME as usize];
        self.origins = vec![0, 1, 2, 0, 2, 3];
        self.twins = vec![NONE, NONE, 3, 2, NONE, NONE];
        for &point in &points {
            self.insert(point);
        }

        let vertex = |point| points.partition_point(|&it| it < point) as u32 + FRAME;
        let ends: Vec<_> = segments.iter().map(|it| [vertex(it.from), vertex(it.to)]).collect();
        for &[from, to] in &ends {
            self.force(from, to);
        }
        self.edge_of_segment = ends.iter().filter_map(|&[from, to]| self.edge(from, to)).collect();
        self.paint(segments);
    }

    /// Where an edge starts.
    pub(super) fn start(&self, edge: u32) -> Point {
        self.points[self.origins[edge as usize] as usize]
    }

    fn end(&self, edge: u32) -> Point {
        self.start(next(edge))
    }

    /// The corner of its triangle that an edge does not touch.
    fn apex(&self, edge: u32) -> Point {
        self.end(next(edge))
    }

    /// Makes `edge` leave `origin`, and pairs it with `twin`.
    fn set(&mut self, edge: u32, origin: u32, twin: u32) {
        self.origins[edge as usize] = origin;
        self.leaving[origin as usize] = edge;
        self.twins[edge as usize] = twin;
        if twin != NONE {
            self.twins[twin as usize] = edge;
        }
    }

    /// The origin and the twin of each edge of a triangle, from one edge on.
    fn triangle(&self, edge: u32) -> [(u32, u32); 3] {
        [edge, next(edge), next(next(edge))]
            .map(|it| (self.origins[it as usize], self.twins[it as usize]))
    }

    fn insert(&mut self, point: Point) {
        let mut first = self.origins.len() as u32 - 3;
        let side = |this: &Self, edge| turn(this.start(edge), this.end(edge), point);
        while let Some(exit) = (first..first + 3).find(|&edge| side(self, edge) < 0) {
            first = self.twins[exit as usize] / 3 * 3;
        }
        let (vertex, old, count) =
            (self.points.len() as u32, self.triangle(first), self.origins.len() as u32);
        self.points.push(point);
        self.origins.resize(count as usize + 6, 0);
        self.twins.resize(count as usize + 6, NONE);
        let bases = [first, count, count + 3];
        for index in 0..3 {
            let (base, following) = (bases[index], bases[(index + 1) % 3]);
            self.set(base, old[index].0, old[index].1);
            self.set(base + 1, old[(index + 1) % 3].0, following + 2);
            self.set(following + 2, vertex, base + 1);
        }
        // A point on an edge leaves a flat triangle. The circle test flips that edge like any other.
        self.suspects.extend(bases);
        while let Some(edge) = self.suspects.pop() {
            let twin = self.twins[edge as usize];
            if twin != NONE && in_circle([self.start(edge), self.end(edge), point], self.apex(twin))
            {
                self.flip(edge);
                self.suspects.extend([edge, next(twin)]);
            }
        }
    }

    /// Turns the triangles `abc` and `bad` into `adc` and `cdb`. `edge` runs `ab` before, and `ad`
    /// after; the edge after its old twin then runs `db`.
    fn flip(&mut self, edge: u32) {
        let twin = self.twins[edge as usize];
        let ([(a, _), (b, bc), (c, ca)], [_, (_, ad), (d, db)]) =
            (self.triangle(edge), self.triangle(twin));
        self.set(edge, a, ad);
        self.set(next(edge), d, twin);
        self.set(next(next(edge)), c, ca);
        self.set(twin, c, next(edge));
        self.set(next(twin), d, db);
        self.set(next(next(twin)), b, bc);
    }

    /// The edge from one vertex to another. The first is not of the frame.
    fn edge(&self, from: u32, to: u32) -> Option<u32> {
        let first = self.leaving[from as usize];
        let onward = |&edge: &u32| Some(next(self.twins[edge as usize])).filter(|&it| it != first);
        std::iter::successors(Some(first), onward)
            .find(|&edge| self.origins[next(edge) as usize] == to)
    }

    /// Flips the edges that cross a segment until it is an edge.
    fn force(&mut self, from: u32, to: u32) {
        if self.edge(from, to).is_some() {
            return;
        }
        let segment = [from, to].map(|vertex| self.points[vertex as usize]);
        let ends = |this: &Self, edge: u32| {
            let [a, b] = [edge, next(edge)].map(|it| this.origins[it as usize]);
            crosses(segment, [this.start(edge), this.end(edge)]).then_some([a.max(b), a.min(b)])
        };
        let halves =
            (0..self.origins.len() as u32).filter(|&edge| edge < self.twins[edge as usize]);
        let mut crossing: VecDeque<_> = halves.filter_map(|edge| ends(self, edge)).collect();
        while let Some([a, b]) = crossing.pop_front() {
            let Some(edge) = self.edge(a, b) else { continue };
            let diagonal = [self.apex(edge), self.apex(self.twins[edge as usize])];
            if crosses(diagonal, [self.start(edge), self.end(edge)]) {
                self.flip(edge);
                crossing.extend(ends(self, next(edge)));
            } else {
                crossing.push_back([a, b]);
            }
        }
    }

    /// Spreads the rate on each side of each segment as far as the other segments.
    fn paint(&mut self, segments: &[Segment]) {
        let mut is_fixed = vec![false; self.origins.len()];
        let mut pending = Vec::new();
        for (segment, &edge) in segments.iter().zip(&self.edge_of_segment) {
            for (edge, rate) in
                [(edge, segment.sides.left), (self.twins[edge as usize], segment.sides.right)]
            {
                is_fixed[edge as usize] = true;
                pending.push((edge as usize / 3, rate));
            }
        }
        self.rates = vec![0; self.origins.len() / 3];
        while let Some((triangle, rate)) = pending.pop() {
            if rate != 0 && self.rates[triangle] == 0 {
                self.rates[triangle] = rate;
                let open = (3 * triangle..3 * triangle + 3).filter(|&edge| !is_fixed[edge]);
                pending.extend(open.map(|edge| (self.twins[edge] as usize / 3, rate)));
            }
        }
    }
}

/// Whether two segments cross at a point that is an end of neither.
fn crosses([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0
}

/// Whether a point is inside the circle through the corners of a triangle.
fn in_circle(corners: [Point; 3], point: Point) -> bool {
    let [a, b, c] = corners.map(|corner| corner - point);
    a.dot(a) * b.cross(c) + b.dot(b) * c.cross(a) + c.dot(c) * a.cross(b) > 0
}

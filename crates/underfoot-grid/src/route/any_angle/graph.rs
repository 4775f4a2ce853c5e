//! The visibility graph of the corners, built as searches come to need it.
//!
//! A shortest route only touches a corner to bend round it, so only lines that are tangent at both
//! ends are edges. They leave a corner in two opposite quadrants, and a route that arrives heading
//! into one of them leaves by the same one. The edges in a quadrant are a *fan*.
//!
//! A fan follows from the cells that its sweep read. An edit drops the fans that read its cells,
//! and no others. So what is cached never changes a result.

use rustc_hash::FxHashMap;

use super::point::Point;
use super::sweep::Sweep;
use super::walls::{Extent, Walls};

/// The most edges that are kept: 128 MiB.
const MAX_EDGES: usize = 1 << 23;

/// A corner and one of its two quadrants.
#[derive(Clone, Copy, Debug)]
pub(super) struct FanId(u32);

impl FanId {
    pub(super) const FIRST: Self = Self(0);

    /// The corner's index, which depends on what has been searched before.
    #[inline]
    pub(super) fn corner(self) -> usize {
        self.0 as usize / 2
    }

    #[inline]
    fn index(self) -> usize {
        self.0 as usize
    }

    /// Whether a route that heads `before` and then `after` is straight or bends toward the wall.
    #[inline]
    pub(super) fn is_taut(self, before: Point, after: Point) -> bool {
        let turn = before.cross(after);
        if self.0 & 1 == 1 { turn >= 0 } else { turn <= 0 }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) length: f64,
    pub(super) to: FanId,
    /// In cells.
    pub(super) step: [i16; 2],
}

/// A direction that is given in cells.
#[inline]
pub(super) fn heading([x, y]: [i16; 2]) -> Point {
    Point::new(x.into(), y.into())
}

#[derive(Clone, Debug, Default)]
pub(super) struct Graph {
    pub(super) walls: Walls,
    pub(super) sweep: Sweep,
    /// Every vertex that has been met as a corner, by index.
    pub(super) vertices: Vec<[i32; 2]>,
    indices: FxHashMap<[i32; 2], u32>,
    /// By [`FanId`], from the edge that bends furthest toward the wall.
    fans: Vec<Option<Box<[Edge]>>>,
    /// The cells that each fan follows from.
    reads: Vec<Extent>,
    /// The step of each fan's first edge: [`UNKNOWN`] until it is built, and `None` if it is empty.
    first_steps: Vec<Option<[i16; 2]>>,
    edge_count: usize,
}

/// No direction, so that every route is taut with it.
const UNKNOWN: Option<[i16; 2]> = Some([0, 0]);

impl Graph {
    pub(super) fn new(walls: Walls) -> Self {
        Self { walls, ..Self::default() }
    }

    /// Drops the fans that a change to these cells of `walls` may have made wrong.
    pub(super) fn forget(&mut self, changed: &[Extent]) {
        /// With more changes than this, it is quicker to start again than to test each fan.
        const MANY: usize = 64;
        if changed.len() > MANY {
            *self = Self::new(std::mem::take(&mut self.walls));
            return;
        }
        for &extent in changed {
            for index in 0..self.reads.len() {
                if self.reads[index].touches(extent) {
                    self.drop_fan(index);
                }
            }
        }
    }

    fn drop_fan(&mut self, index: usize) {
        self.edge_count -= self.fans[index].take().map_or(0, |edges| edges.len());
        (self.reads[index], self.first_steps[index]) = (Extent::EMPTY, UNKNOWN);
    }

    /// The fan by which a route goes on from a corner that it reaches with this heading, if it is
    /// tangent there.
    pub(super) fn arrive(&mut self, vertex: [i32; 2], heading: Point) -> Option<FanId> {
        let [x, y] = self.walls.inward(vertex).map(i64::from);
        if (heading.x * x).signum() * (heading.y * y).signum() > 0 {
            return None;
        }
        let index = *self.indices.entry(vertex).or_insert_with(|| {
            self.vertices.push(vertex);
            self.fans.extend([None, None]);
            self.reads.extend([Extent::EMPTY; 2]);
            self.first_steps.extend([UNKNOWN; 2]);
            self.vertices.len() as u32 - 1
        });
        Some(FanId(2 * index + u32::from(heading.cross(Point::new(x, y)) > 0)))
    }

    /// False if it is known that a route with this heading can take no edge of a fan.
    #[inline]
    pub(super) fn may_go_on(&self, fan: FanId, before: Point) -> bool {
        self.first_steps[fan.index()].is_some_and(|step| fan.is_taut(before, heading(step)))
    }

    /// The edges of a fan that has been [built](Self::build).
    #[inline]
    pub(super) fn edges(&self, fan: FanId) -> &[Edge] {
        self.fans[fan.index()].as_deref().unwrap_or_default()
    }

    #[inline]
    pub(super) fn is_built(&self, fan: FanId) -> bool {
        self.fans[fan.index()].is_some()
    }

    pub(super) fn build(&mut self, fan: FanId) {
        if self.edge_count > MAX_EDGES {
            (0..self.fans.len()).for_each(|index| self.drop_fan(index));
        }
        let vertex = self.vertices[fan.corner()];
        let (side, [x, y]) = (if fan.0 & 1 == 1 { 1 } else { -1 }, self.walls.inward(vertex));
        self.reads[fan.index()] = self.sweep.quadrant(&self.walls, vertex, [side * y, -side * x]);
        let seen = std::mem::take(&mut self.sweep.seen);
        let edge = |&corner: &[i32; 2]| {
            let step = [0, 1].map(|axis| (corner[axis] - vertex[axis]) as i16);
            let to = self.arrive(corner, heading(step))?;
            Some(Edge { length: Point::vertex(step.map(i32::from)).length(), to, step })
        };
        let mut edges: Vec<_> = seen.iter().filter_map(edge).collect();
        self.sweep.seen = seen;
        let turn = |a: &Edge, b: &Edge| i64::from(side) * heading(a.step).cross(heading(b.step));
        edges.sort_unstable_by(|a, b| turn(a, b).cmp(&0).then(a.length.total_cmp(&b.length)));
        // A further corner in the same direction is reached through the nearer.
        edges.dedup_by(|a, b| turn(a, b) == 0);
        self.edge_count += edges.len();
        self.first_steps[fan.index()] = edges.first().map(|edge| edge.step);
        self.fans[fan.index()] = Some(edges.into());
    }
}

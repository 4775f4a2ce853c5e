//! What can be walked to in a straight line from one point.
//!
//! This is triangular expansion (Bungiu and others, 2014) on convex polygons. Cones are taken first
//! in, first out, and those that meet in a polygon are joined, so open ground is crossed once.

use crate::lattice::{NONE, Point};
use crate::nav::{Edge, Ground};

/// The directions from `right` round to `left`, both included. It is less than half a turn wide.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cone {
    pub right: Point,
    pub left: Point,
}

impl Cone {
    pub(super) fn holds(self, direction: Point) -> bool {
        self.right.cross(direction) >= 0 && direction.cross(self.left) >= 0
    }

    /// What two cones share, if that is more than a line.
    fn meet(self, other: Self) -> Option<Self> {
        let inner = |a: Point, b: Point| other.holds(a).then_some(a).or(self.holds(b).then_some(b));
        let (right, left) = (inner(self.right, other.right)?, inner(self.left, other.left)?);
        (right.cross(left) > 0).then_some(Self { right, left })
    }
}

/// What a look reports.
pub(super) trait Observer {
    /// The end of an edge can be seen, at an offset from the eye.
    fn corner(&mut self, edge: u32, offset: Point, rate: u16);
    /// Part of a polygon can be seen; all of it, if there is no cone.
    fn polygon(&mut self, polygon: u32, cone: Option<Cone>, rate: u16);
}

#[derive(Debug, Default)]
pub(super) struct Looker {
    holders: Vec<u32>,
    queue: Vec<(u32, Cone)>,
    /// Where in the queue each polygon was last put. It may be left from an earlier look.
    queued_at: Vec<u32>,
}

impl Looker {
    /// The polygons that hold a point: its own, and those that share the edge or corner that it is on.
    pub(super) fn holders(&mut self, ground: &Ground, polygon: u32, point: Point) -> &[u32] {
        self.holders.clear();
        self.holders.push(polygon);
        let mut done = 0;
        while let Some(&polygon) = self.holders.get(done) {
            for edge in ground.edges_of(polygon) {
                if edge.beyond != NONE
                    && point.is_on(edge.from, edge.to)
                    && !self.holders.contains(&edge.beyond)
                {
                    self.holders.push(edge.beyond);
                }
            }
            done += 1;
        }
        &self.holders
    }

    /// Looks from a point of a polygon, as far as walls and changes of rate. Beyond the polygons that
    /// hold it, it looks only in the `wanted` cones, if any are given.
    pub(super) fn look(
        &mut self,
        ground: &Ground,
        (polygon, eye): (u32, Point),
        wanted: Option<[Cone; 2]>,
        observer: &mut impl Observer,
    ) {
        self.queue.clear();
        self.queued_at.resize(self.queued_at.len().max(ground.polygons.len()), 0);
        for index in 0..self.holders(ground, polygon, eye).len() {
            let polygon = ground.polygon(self.holders[index]);
            observer.polygon(self.holders[index], None, polygon.rate);
            for number in polygon.edges.clone() {
                let edge = ground.edge(number);
                let cone = Cone { right: edge.from - eye, left: edge.to - eye };
                observer.corner(number, cone.left, polygon.rate);
                if cone.right.cross(cone.left) > 0 && is_open(ground, edge, polygon.rate) {
                    match wanted {
                        None => self.push(edge.beyond, cone, 0),
                        Some(wanted) => {
                            wanted
                                .iter()
                                .filter_map(|it| it.meet(cone))
                                .for_each(|it| self.push(edge.beyond, it, 0));
                        }
                    }
                }
            }
        }
        let mut done = 0;
        while let Some(&(polygon, cone)) = self.queue.get(done) {
            done += 1;
            self.cross(ground, eye, (polygon, cone), done, observer);
        }
    }

    /// The eye is outside the polygon, so all of its corners lie within half a turn.
    #[inline]
    fn cross(
        &mut self,
        ground: &Ground,
        eye: Point,
        (polygon, cone): (u32, Cone),
        done: usize,
        observer: &mut impl Observer,
    ) {
        let (edges, it) = (ground.edges_of(polygon), ground.polygon(polygon));
        observer.polygon(polygon, Some(cone), it.rate);
        let mut from = edges[0].from - eye;
        for (number, edge) in (it.edges.start..).zip(edges) {
            let to = edge.to - eye;
            let start = std::mem::replace(&mut from, to);
            if start.cross(to) < 0 || cone.right.cross(to) < 0 {
                continue;
            }
            let is_seen = to.cross(cone.left) >= 0;
            if is_seen {
                observer.corner(number, to, it.rate);
            }
            if is_open(ground, edge, it.rate) {
                let right = if cone.right.cross(start) > 0 { start } else { cone.right };
                let left = if is_seen { to } else { cone.left };
                if right.cross(left) > 0 {
                    self.push(edge.beyond, Cone { right, left }, done);
                }
            }
        }
    }

    /// The first `done` entries of the queue have been crossed.
    #[inline]
    fn push(&mut self, polygon: u32, cone: Cone, done: usize) {
        let at = self.queued_at[polygon as usize] as usize;
        if let Some((_, waiting)) =
            self.queue.get_mut(at).filter(|it| at >= done && it.0 == polygon)
        {
            if waiting.left.cross(cone.right) == 0 {
                waiting.left = cone.left;
                return;
            } else if cone.left.cross(waiting.right) == 0 {
                waiting.right = cone.right;
                return;
            }
        }
        self.queued_at[polygon as usize] = self.queue.len() as u32;
        self.queue.push((polygon, cone));
    }
}

#[inline]
fn is_open(ground: &Ground, edge: &Edge, rate: u16) -> bool {
    edge.beyond != NONE && ground.polygon(edge.beyond).rate == rate
}

//! A copy-on-write spatial index of points, by x and z.
//!
//! It is a binary trie on the Morton code of a point's column and then its id, with bounds at each
//! node. So it needs no balancing, and a heap of points on one spot is still a shallow tree.

use std::sync::Arc;

use underfoot_core::vector::{Vector, floor};

use crate::sim::physics::volume::Volume;

const LEAF_POINTS: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Point {
    pub id: u64,
    pub position: Vector,
    /// How far off [`Tree::reaching`] finds it.
    pub reach: f64,
}

/// Distances are Chebyshev distances in x and z, so never more than the straight-line distance.
#[derive(Clone, Debug, Default)]
pub(super) struct Tree {
    root: Option<Arc<Node>>,
    len: usize,
}

#[derive(Clone, Debug)]
struct Node {
    bounds: Volume,
    /// The longest reach of any of its points.
    reach: f64,
    body: Body,
}

#[derive(Clone, Debug)]
enum Body {
    /// Never empty.
    Leaf(Vec<Point>),
    /// Its keys agree with `sample` above `bit`, which says in which half they are.
    Branch { sample: u128, bit: u32, halves: [Arc<Node>; 2] },
}

impl Tree {
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Its id must not be in the tree.
    pub(super) fn insert(&mut self, point: Point) {
        self.len += 1;
        match &mut self.root {
            Some(root) => Node::insert(root, key(point.id, point.position), point),
            None => self.root = Some(Node::new(Body::Leaf(vec![point]))),
        }
    }

    /// It must be in the tree, at this position.
    pub(super) fn remove(&mut self, id: u64, position: Vector) {
        self.len -= 1;
        self.root.take_if(|root| Node::remove(root, key(id, position)));
    }

    /// Visits the points within `radius` of an area, roughly the nearest first. `visit` returns the
    /// radius that is still of interest.
    pub(super) fn near(
        &self,
        area: &Volume,
        mut radius: f64,
        mut visit: impl FnMut(&Point) -> f64,
    ) {
        if let Some(root) = self.root.as_ref().filter(|root| gap(&root.bounds, area) <= radius) {
            root.near(area, &mut radius, &mut visit);
        }
    }

    /// Visits the points that have an area within their own reach.
    pub(super) fn reaching(&self, area: &Volume, mut visit: impl FnMut(&Point)) {
        if let Some(root) = &self.root {
            root.reaching(area, &mut visit);
        }
    }
}

impl Node {
    fn new(body: Body) -> Arc<Self> {
        let mut node = Self { bounds: Volume::default(), reach: 0.0, body };
        node.measure();
        Arc::new(node)
    }

    fn measure(&mut self) {
        let join =
            |one: (Volume, f64), other: (Volume, f64)| (one.0.union(other.0), one.1.max(other.1));
        (self.bounds, self.reach) = match &self.body {
            Body::Leaf(points) => {
                let each = points.iter().map(|it| (Volume::of_point(it.position), it.reach));
                each.reduce(join).unwrap_or_default()
            }
            Body::Branch { halves: [low, high], .. } => {
                join((low.bounds, low.reach), (high.bounds, high.reach))
            }
        };
    }

    fn insert(this: &mut Arc<Self>, key: u128, point: Point) {
        if let Body::Branch { sample, bit, .. } = this.body
            && (key ^ sample) >> bit > 1
        {
            let bit = (key ^ sample).ilog2();
            let mut halves = [Arc::clone(this), Self::new(Body::Leaf(vec![point]))];
            halves.swap(1, half(key, bit));
            *this = Self::new(Body::Branch { sample, bit, halves });
            return;
        }
        let node = Arc::make_mut(this);
        node.bounds = node.bounds.union(Volume::of_point(point.position));
        node.reach = node.reach.max(point.reach);
        match &mut node.body {
            Body::Branch { bit, halves, .. } => {
                Self::insert(&mut halves[half(key, *bit)], key, point);
            }
            Body::Leaf(points) => {
                points.push(point);
                if points.len() > LEAF_POINTS {
                    node.body = split(points, key);
                }
            }
        }
    }

    /// Returns whether the node is left empty.
    fn remove(this: &mut Arc<Self>, key: u128) -> bool {
        let node = Arc::make_mut(this);
        match &mut node.body {
            Body::Leaf(points) => {
                points.retain(|point| point.id != key as u64);
                if points.is_empty() {
                    return true;
                }
            }
            Body::Branch { bit, halves, .. } => {
                let side = half(key, *bit);
                if Self::remove(&mut halves[side], key) {
                    *this = Arc::clone(&halves[1 - side]);
                    return false;
                }
            }
        }
        node.measure();
        false
    }

    fn near(&self, area: &Volume, radius: &mut f64, visit: &mut impl FnMut(&Point) -> f64) {
        match &self.body {
            Body::Leaf(points) => {
                for point in points {
                    if gap(&Volume::of_point(point.position), area) <= *radius {
                        *radius = visit(point);
                    }
                }
            }
            Body::Branch { halves, .. } => {
                let gaps = halves.each_ref().map(|it| gap(&it.bounds, area));
                let nearer = usize::from(gaps[1] < gaps[0]);
                for side in [nearer, 1 - nearer] {
                    if gaps[side] <= *radius {
                        halves[side].near(area, radius, visit);
                    }
                }
            }
        }
    }

    fn reaching(&self, area: &Volume, visit: &mut impl FnMut(&Point)) {
        if gap(&self.bounds, area) > self.reach {
            return;
        }
        match &self.body {
            Body::Leaf(points) => {
                let reaches = |it: &&Point| gap(&Volume::of_point(it.position), area) <= it.reach;
                points.iter().filter(reaches).for_each(visit);
            }
            Body::Branch { halves, .. } => halves.iter().for_each(|it| it.reaching(area, visit)),
        }
    }
}

/// Splits points on the highest bit in which their keys differ. `sample` is one of the keys.
fn split(points: &[Point], sample: u128) -> Body {
    let key_of = |point: &Point| key(point.id, point.position);
    let bit = points.iter().fold(0, |differing, it| differing | key_of(it) ^ sample).ilog2();
    let (low, high) = points.iter().partition(|it| half(key_of(it), bit) == 0);
    Body::Branch { sample, bit, halves: [low, high].map(|points| Node::new(Body::Leaf(points))) }
}

fn half(key: u128, bit: u32) -> usize {
    (key >> bit & 1) as usize
}

fn key(id: u64, position: Vector) -> u128 {
    let [x, z] = [position.x, position.z].map(|along| spread(floor(along) as u32));
    u128::from(x << 1 | z) << 64 | u128::from(id)
}

/// Puts a zero before each bit.
fn spread(bits: u32) -> u64 {
    let step = |bits: u64, shift: u32| (bits | bits << shift) & (u64::MAX / ((1 << shift) + 1));
    [16, 8, 4, 2, 1].into_iter().fold(bits.into(), step)
}

#[inline]
fn gap(one: &Volume, other: &Volume) -> f64 {
    let across = (one.low.x - other.high.x).max(other.low.x - one.high.x);
    let along = (one.low.z - other.high.z).max(other.low.z - one.high.z);
    across.max(along)
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use underfoot_core::sim::Random;

    use super::*;

    #[test]
    fn the_tree_finds_what_a_scan_finds_and_its_clones_keep_their_points() {
        let (mut random, mut tree, mut points) = (Random::new(1), Tree::default(), BTreeMap::new());
        let place = |random: &mut Random| {
            let span = [1, 40, 100_000][random.below(3) as usize];
            let [x, z] = [(); 2].map(|()| random.below(span) as f64 - (span / 2) as f64);
            Vector::new(x, 0.0, z)
        };
        let mut versions = Vec::new();
        for round in 0..6000 {
            let id = random.below(600);
            if let Some(Point { position, .. }) = points.remove(&id) {
                tree.remove(id, position);
            } else if round < 4000 {
                let point =
                    Point { id, position: place(&mut random), reach: random.below(9) as f64 };
                tree.insert(point);
                points.insert(id, point);
            }
            versions.extend((round % 20 == 0).then(|| (tree.clone(), points.clone())));
        }
        for (tree, points) in versions {
            let area = Volume::of_point(place(&mut random));
            let scan = |radius: fn(&Point) -> f64| -> BTreeSet<_> {
                let is_in = |it: &&Point| gap(&Volume::of_point(it.position), &area) <= radius(it);
                points.values().filter(is_in).map(|it| it.id).collect()
            };
            let (mut near, mut reaching) = (BTreeSet::new(), BTreeSet::new());
            tree.near(&area, 5.0, |point| {
                near.insert(point.id);
                5.0
            });
            tree.reaching(&area, |point| _ = reaching.insert(point.id));
            assert_eq!((near, reaching), (scan(|_| 5.0), scan(|it| it.reach)));
            assert_eq!(tree.len(), points.len());
        }
    }
}

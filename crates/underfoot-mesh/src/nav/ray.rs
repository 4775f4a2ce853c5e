//! A straight walk over the ground. It is exact, also along walls and through corners.

use super::ground::Ground;
use super::locate::Site;
use crate::lattice::{NONE, Point, turn};

/// How far a straight walk gets.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    /// The polygon that it ends in.
    pub polygon: u32,
    /// The wall that stops it, and the share of the way that lies before that.
    pub wall: Option<(u32, f64)>,
    /// The mean rate of the ground that it crosses, if nothing stops it.
    pub rate: f64,
}

impl Ground {
    pub(crate) fn ray(&self, from: Site, to: Point) -> Ray {
        let (start, run) = (from.point, to - from.point);
        let mut ray =
            Ray { polygon: from.polygon, wall: None, rate: self.polygon(from.polygon).rate.into() };
        while let Some((exit, sides)) = self.exit(ray.polygon, start, to) {
            let edge = self.edge(exit);
            let beyond = match sides {
                [0, _] => self.through_corner(self.previous(exit), run),
                [_, 0] => self.through_corner(exit, run),
                _ => edge.beyond,
            };
            let share = || {
                let before = turn(edge.from, edge.to, start) as f64;
                before / (before - turn(edge.from, edge.to, to) as f64)
            };
            if beyond == NONE {
                ray.wall = Some((exit, share()));
                break;
            }
            let [old, new] = [ray.polygon, beyond].map(|polygon| self.polygon(polygon).rate);
            if old != new {
                ray.rate += (f64::from(new) - f64::from(old)) * (1.0 - share());
            }
            ray.polygon = beyond;
        }
        ray
    }

    /// The mean rate of a straight walk between two sites, if it can be made.
    pub(crate) fn straight(&self, from: Site, to: Site) -> Option<f64> {
        let ray = self.ray(from, to.point);
        (ray.wall.is_none() && self.shares(ray.polygon, to)).then_some(ray.rate)
    }

    /// Whether a site is of a polygon, or on an edge or a corner at which its own joins that one.
    fn shares(&self, polygon: u32, site: Site) -> bool {
        let joins = |number: u32| {
            let edge = self.edge(number);
            if edge.to == site.point {
                self.around(number).any(|it| self.edge(it).polygon == polygon)
            } else {
                edge.beyond == polygon && site.point.is_on(edge.from, edge.to)
            }
        };
        site.polygon == polygon || self.polygon(site.polygon).edges.clone().any(joins)
    }

    /// Where a straight walk ends.
    pub(crate) fn walk(&self, from: Site, to: Point) -> (Site, Option<u32>) {
        match self.ray(from, to) {
            Ray { polygon, wall: None, .. } => (self.site(polygon, to), None),
            Ray { polygon, wall: Some((wall, share)), .. } => {
                (self.site_near(polygon, from.point.toward(to, share)), Some(wall))
            }
        }
    }

    /// The edge by which a line leaves a polygon before it gets to `to`, and the side of the line that
    /// each end of that edge is on.
    fn exit(&self, polygon: u32, from: Point, to: Point) -> Option<(u32, [i64; 2])> {
        let (edges, run) = (self.edges_of(polygon), to - from);
        let mut before = run.cross(edges[0].from - from);
        for (index, edge) in (self.polygon(polygon).edges.start..).zip(edges) {
            let after = run.cross(edge.to - from);
            if before <= 0 && after >= 0 && before != after {
                return (turn(edge.from, edge.to, to) < 0).then_some((index, [before, after]));
            }
            before = after;
        }
        None
    }

    /// The polygon that a line enters from the corner at which `edge` ends, or [`NONE`].
    fn through_corner(&self, edge: u32, run: Point) -> u32 {
        let opens = |&edge: &u32| {
            [edge, self.next(edge)]
                .map(|it| self.edge(it))
                .iter()
                .all(|it| (it.to - it.from).cross(run) >= 0)
        };
        self.around(edge).find(opens).map_or(NONE, |edge| self.edge(edge).polygon)
    }

    /// The edges that end where this one does, both ways round.
    fn around(&self, edge: u32) -> impl Iterator<Item = u32> {
        let back = |&it: &u32| {
            Some(self.edge(it).twin).filter(|&it| it != NONE).map(|it| self.previous(it))
        };
        let backward = std::iter::successors(back(&edge), back).take_while(move |&it| it != edge);
        self.fan(edge).chain(backward)
    }
}

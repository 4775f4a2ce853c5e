//! How far an agent has got along its route.

use serde::{Deserialize, Serialize};
use underfoot_core::canonical;
use underfoot_core::sim::Shared;
use underfoot_core::vector::Vector;

use crate::route::{PARTS_OF_TICK, Pace, Route, RouteLink};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Course {
    pub route: Shared<Route>,
    /// The leg that it is on.
    pub leg: u32,
    /// Where it began that leg, or where others last pushed it to.
    pub anchor: Vector,
    /// The parts of a tick since then.
    pub elapsed: u64,
    /// The length of the legs after this one.
    pub later: f64,
    /// Whether an edit may have blocked it.
    pub is_suspect: bool,
}
canonical!(Course { route, leg, anchor, elapsed, later, is_suspect });

impl Course {
    pub(crate) fn new(route: Route) -> Self {
        let (anchor, later) = (route.path[0].into(), route.length());
        let mut course = Self {
            route: Shared::new(route),
            leg: 0,
            anchor,
            elapsed: 0,
            later,
            is_suspect: false,
        };
        course.later -= course.leg_length();
        course
    }

    /// The rest of this course's link, and then a route from the end of that.
    pub(crate) fn after_link(&self, mut route: Route) -> Option<Self> {
        let link = RouteLink { leg: 0, ..self.link()?.clone() };
        route.path.insert(0, self.anchor.into());
        route.links.iter_mut().for_each(|it| it.leg += 1);
        route.links.insert(0, link);
        Some(Self { elapsed: self.elapsed, ..Self::new(route) })
    }

    pub(crate) fn only_link(&self) -> Option<Self> {
        self.after_link(Route { path: vec![self.target().into()], ..Route::default() })
    }

    /// The end of this leg.
    pub(crate) fn target(&self) -> Vector {
        self.route.path[self.leg as usize + 1].into()
    }

    /// The end of the next leg, if there is one.
    pub(crate) fn following(&self) -> Option<Vector> {
        self.route.path.get(self.leg as usize + 2).map(|&place| place.into())
    }

    pub(crate) fn link(&self) -> Option<&RouteLink> {
        self.route.link(self.leg as usize)
    }

    pub(crate) fn duration(&self, pace: Pace) -> u64 {
        pace.duration(self.anchor, self.target(), self.link())
    }

    fn leg_length(&self) -> f64 {
        (self.target() - self.route.path[self.leg as usize].into()).level().length()
    }

    /// Begins the next leg at a place.
    pub(crate) fn next_leg(&mut self, from: Vector) {
        (self.leg, self.anchor, self.elapsed) = (self.leg + 1, from, 0);
        self.later = (self.later - self.leg_length()).max(0.0);
    }

    /// The legs that are left, the first of them from a place.
    pub(crate) fn legs_from(
        &self,
        place: Vector,
    ) -> impl Iterator<Item = ([Vector; 2], Option<&RouteLink>)> {
        let (path, first) = (&self.route.path, self.leg as usize);
        let start = move |leg: usize| if leg == first { place } else { path[leg].into() };
        (first..path.len() - 1)
            .map(move |leg| ([start(leg), path[leg + 1].into()], self.route.link(leg)))
    }

    pub(crate) fn ticks_left(&self, pace: Pace) -> u64 {
        let parts =
            self.legs_from(self.anchor).map(|([from, to], link)| pace.duration(from, to, link));
        parts
            .fold(0, u64::saturating_add)
            .saturating_sub(self.elapsed)
            .div_ceil(PARTS_OF_TICK)
            .max(1)
    }

    /// Where on its leg the clock has brought it. On a walk, the height is not yet the ground's.
    pub(crate) fn place(&self, pace: Pace) -> Vector {
        let (run, share) =
            (self.target() - self.anchor, self.elapsed as f64 / self.duration(pace).max(1) as f64);
        let point = self.anchor + run * share;
        if self.link().is_none_or(|link| link.id.is_some()) {
            return point;
        }
        // A leap stays above its higher end for half of the way, and so clears the ledge.
        let hop = run.level().length() * 0.6 * share * (1.0 - share);
        let (upper, toward_lower) =
            if run.y < 0.0 { (self.anchor, share) } else { (self.target(), 1.0 - share) };
        let fallen = (2.0 * toward_lower - 1.0).max(0.0);
        point.with_y(upper.y + hop - run.y.abs() * fallen * fallen)
    }
}

//! From a search's nodes to a route in metres.

use underfoot_core::vector::Vector;

use super::answer::{Route, RouteLink};
use super::router::{Memory, Router};
use crate::bake::body::PLAIN;
use crate::lattice::{CELL, Point};
use crate::nav::{Ground, Passage, Site};

/// A place on a route.
#[derive(Clone, Copy)]
struct Stop {
    site: Site,
    /// The passage that leaves it.
    passage: Option<u32>,
    is_corner: bool,
}

/// An end of a route: where it is on the ground, and in metres.
#[derive(Clone, Copy, Debug)]
pub(crate) struct End {
    pub site: Site,
    pub place: Vector,
}

impl End {
    /// `wanted` has snapped to `site`.
    pub(crate) fn new(ground: &Ground, site: Site, wanted: Vector) -> Self {
        Self { site, place: ground.place_for(site, wanted) }
    }
}

impl Router {
    /// A cheapest route, with no `ticks` yet.
    pub(crate) fn route(
        &self,
        ground: &Ground,
        passages: &[Passage],
        [from, to]: [End; 2],
        memory: &mut Memory,
    ) -> Option<Route> {
        let cost = self.find(ground, from.site, to.site, memory)?;
        let sites = memory.nodes.iter().rev().map(|&node| {
            let node = &self.graph.nodes[node as usize];
            (ground.site(node.polygon, node.point), node.is_corner())
        });
        let mut route =
            Route { path: Vec::with_capacity(memory.nodes.len() + 2), ..Route::default() };
        route.path.push(from.place.reported());
        let rate = f64::from(ground.polygon(from.site.polygon).rate) / f64::from(PLAIN);
        if self.graph.is_uniform && passages.is_empty() {
            let is_between =
                |site: &Site| site.point != from.site.point && site.point != to.site.point;
            route.path.extend(
                sites.map(|it| it.0).filter(is_between).map(|site| ground.place(site).reported()),
            );
            route.path.push(to.place.reported());
            return Some(Route { cost: route.length() * rate, ..route });
        }

        let end = |site| Stop { site, passage: None, is_corner: true };
        let taken = memory
            .nodes
            .windows(2)
            .rev()
            .map(|pair| self.graph.passage(pair[1], pair[0]))
            .chain([None]);
        let between =
            sites.zip(taken).map(|((site, is_corner), passage)| Stop { site, passage, is_corner });
        let mut stops: Vec<_> =
            [end(from.site)].into_iter().chain(between).chain([end(to.site)]).collect();
        let saved = straighten(ground, &mut stops, self.graph.is_uniform);
        for (leg, pair) in (0..).zip(stops.windows(2)) {
            let is_last = leg as usize + 2 == stops.len();
            route.path.push(if is_last { to.place } else { ground.place(pair[1].site) }.reported());
            route.links.extend(pair[0].passage.map(|passage| {
                let Passage { kind, id, seconds, .. } = &passages[passage as usize];
                RouteLink { leg, kind: kind.to_string(), id: *id, seconds: *seconds }
            }));
        }
        Some(Route { cost: (cost as f64 - saved).max(0.0) * ground.frame.unit, ..route })
    }
}

/// Nodes on a border between rates are some cells apart, so a route may kink at one. This drops each
/// that it need not pass, and moves the others to where they cost least. Gives the cost saved.
fn straighten(ground: &Ground, stops: &mut Vec<Stop>, is_uniform: bool) -> f64 {
    let (mut saved, mut index) = (0.0, 1);
    while index + 1 < stops.len() {
        let [before, stop, after] = [stops[index - 1], stops[index], stops[index + 1]];
        let via = |site| Some(cost(ground, before.site, site)? + cost(ground, site, after.site)?);
        let is_free = before.passage.is_none() && stop.passage.is_none() && !stop.is_corner;
        index += 1;
        let Some(old) = is_free.then(|| via(stop.site)).flatten() else { continue };
        // Along a border a straight walk may be priced at either side's rate. Leave such legs be.
        if !is_uniform
            && [before, after].iter().any(|it| follows_border(ground, stop.site, it.site.point))
        {
            continue;
        }
        let moved = if is_uniform { None } else { slide(ground, stop.site, old, via) };
        let (site, new) = moved.unwrap_or((stop.site, old));
        if let Some(direct) = cost(ground, before.site, after.site).filter(|&it| it <= new + 1.0) {
            index -= 1;
            stops.remove(index);
            saved += old - direct;
        } else {
            stops[index - 1].site = site;
            saved += old - new;
        }
    }
    saved
}

fn cost(ground: &Ground, from: Site, to: Site) -> Option<f64> {
    Some(ground.straight(from, to)? / f64::from(PLAIN) * (to.point - from.point).length())
}

/// The borders between rates that a site lies on, as the two ends of each.
fn borders(ground: &Ground, site: Site) -> impl Iterator<Item = [Point; 2]> {
    let rate = |polygon| ground.polygon(polygon).rate;
    let edges = ground.polygons_near(site.point, 1).flat_map(|polygon| ground.edges_of(polygon));
    edges
        .filter(move |it| it.polygon < it.beyond && site.point.is_on(it.from, it.to))
        .filter(move |it| {
            ground
                .polygons
                .get(it.beyond as usize)
                .is_some_and(|beyond| beyond.rate != rate(it.polygon))
        })
        .map(|it| [it.from, it.to])
}

fn follows_border(ground: &Ground, site: Site, toward: Point) -> bool {
    borders(ground, site).any(|[from, to]| (to - from).cross(toward - site.point) == 0)
}

/// The cheapest place near a site on its borders, by steps that halve.
fn slide(
    ground: &Ground,
    start: Site,
    old: f64,
    via: impl Fn(Site) -> Option<f64>,
) -> Option<(Site, f64)> {
    let mut best = (start, old);
    for [from, to] in borders(ground, start) {
        let (run, mut here) = (to - from, (start, old));
        for cells in [4.0, 2.0, 1.0, 0.5] {
            let step = Point::default().toward(run, cells * f64::from(CELL) / run.length());
            let tries = [step, -step].map(|step| ground.walk(here.0, here.0.point + step).0);
            let priced = tries.into_iter().filter_map(|site| Some((site, via(site)?)));
            here = priced.fold(here, |a, b| if b.1 < a.1 { b } else { a });
        }
        best = if here.1 < best.1 { here } else { best };
    }
    (best.1 < old).then_some(best)
}

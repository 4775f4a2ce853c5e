//! The moves between spots. Most are one link; the rest pass through parts that are no nodes.

use super::BodyFit;
use super::links::Link;
use super::mask::{Area, Mask};
use crate::cell::{Bounds, UNITS};
use crate::profile::PathType;
use crate::rule::Rule;
use crate::rule::moves::{AXIS_COSTS, LEAST_COST, MOST_COST, Move, Spot, Step};
use crate::rule::site::{Hold, Site};

/// How many parts a body looks through for a way out of a hazard, and how many layers up or down.
const ESCAPE_PARTS: usize = 32;
pub(in crate::rule) const ESCAPE_LAYERS: i32 = 2;

impl Rule<'_> {
    /// Visits each move out of a spot with its links. Several may end in one spot.
    pub(super) fn passages(
        &mut self,
        fit: BodyFit,
        from: Spot,
        mut visit: impl FnMut(Step, &[Link]),
    ) {
        let Some(site) = self.site_of(from) else { return };
        // A body that is in a hazard still touches it from the edge of the next cell.
        let escapes = site.path_type.hurts() && !self.abilities.can_enter(site);
        let near = Bounds::of(from.cell).grown(fit.size.overhang(), ESCAPE_LAYERS, ESCAPE_LAYERS);
        let (mut ways, mut done) = (vec![(from, Vec::new())], 0);
        while let Some((spot, mut way)) = ways.get(done).cloned() {
            done += 1;
            for link in self.links(fit, spot) {
                let (to, to_site) = (link.to, link.site);
                way.push(link);
                if self.abilities.can_enter(to_site) {
                    self.arrive(fit, (from, site), &mut way, &mut visit);
                } else if escapes
                    && to_site.path_type == site.path_type
                    && to.part != 0
                    && near.contains(to.cell)
                    && ways.len() < ESCAPE_PARTS
                    && ways.iter().all(|(known, _)| *known != to)
                {
                    ways.push((to, way.clone()));
                }
                way.pop();
            }
        }
    }

    /// Visits the moves that end with a way's last link. One that ends on a span's rim goes on to
    /// that span's middle, so that rims need not be nodes.
    fn arrive(
        &mut self,
        fit: BodyFit,
        from: (Spot, Site),
        way: &mut [Link],
        visit: &mut impl FnMut(Step, &[Link]),
    ) {
        let last = way.len() - 1;
        let Link { to, site, level, landings, .. } = way[last];
        if to.part == 0 {
            let site = self.site(to.cell);
            if self.abilities.can_enter(site) {
                visit(self.priced_passage(from, (to, site), way), way);
            }
        } else if self.layout(fit, to.cell).is_plain {
            for cell in Bounds::of(to.cell).grown(1, 0, 0).cells() {
                let Some(middle) = self.node(cell).filter(|it| it.hold == site.hold) else {
                    continue;
                };
                let low = [cell.x - to.cell.x, cell.z - to.cell.z].map(|it| it * UNITS);
                let over = Area::covered(low, low.map(|it| it + UNITS), fit.size.reach);
                way[last].landings = landings & Mask::of(over);
                let is_way = 2 * middle.level(cell) == level && !way[last].landings.is_empty();
                if is_way && Spot::from(cell) != from.0 {
                    visit(self.priced_passage(from, (cell.into(), middle), way), way);
                }
            }
        } else {
            visit(self.priced_passage(from, (to, site), way), way);
        }
    }

    /// Distance is counted between cells, so that the search's estimate holds. A cell's malus is paid
    /// once for all its parts of one type, and a door's when it is swung.
    fn priced_passage(
        &mut self,
        from: (Spot, Site),
        (to, site): (Spot, Site),
        way: &[Link],
    ) -> Step {
        let (start, kind) = (from.0.cell, way[way.len() - 1].kind);
        let [x, z] = [start.x.abs_diff(to.cell.x), start.z.abs_diff(to.cell.z)];
        let is_borne = matches!(kind, Move::Swim | Move::Fly);
        let y = if is_borne { start.y.abs_diff(to.cell.y) } else { 0 };
        let distance = AXIS_COSTS[0] * (x.max(z) + y) + (AXIS_COSTS[1] - AXIS_COSTS[0]) * x.min(z);
        let is_swung = from.1.path_type == PathType::DoorClosed;
        let swings = !is_swung && way.iter().flat_map(|it| &it.doors).any(|it| it.is_swung);
        let door = self.abilities.malus[PathType::DoorClosed as usize].filter(|_| swings);
        let effort = way.iter().map(|it| it.effort).sum::<u32>() + u32::from(door.unwrap_or(0));
        let is_paid = site.path_type == PathType::DoorClosed
            || (start, from.1.path_type) == (to.cell, site.path_type);
        let entry = if is_paid { 0 } else { self.entry_cost(to.cell, site) };
        let cost = (distance + effort).saturating_add_signed(entry);
        Step {
            kind,
            to: to.cell,
            part: to.part,
            path_type: site.path_type,
            floor: site.floor,
            hold: site.hold.unwrap_or(Hold::Stand),
            cost: cost.clamp(LEAST_COST * (x + y + z).max(1), MOST_COST),
        }
    }

    pub(super) fn site_of(&mut self, spot: Spot) -> Option<Site> {
        if spot.part == 0 {
            return Some(self.site(spot.cell));
        }
        Some(self.layout(self.abilities.body_fit()?, spot.cell).part(spot.part)?.site)
    }
}

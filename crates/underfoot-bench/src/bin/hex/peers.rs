//! The searches that Underfoot is compared with. Each gives a route's cost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use underfoot_hex::{Hex, Rules, Zone};

use crate::flat::FlatMap;
use crate::scenes::Query;

/// Plain Dijkstra from the goal, with a binary heap and arrays that are reused.
#[derive(Default)]
pub(crate) struct Dijkstra {
    totals: Vec<u32>,
    touched: Vec<u32>,
    queue: BinaryHeap<Reverse<(u32, u32)>>,
}

impl Dijkstra {
    pub(crate) fn prepare(&mut self, map: &FlatMap) {
        self.totals.resize(map.len(), u32::MAX);
    }

    pub(crate) fn search(&mut self, map: &FlatMap, query: &Query) -> Option<u64> {
        self.queue.clear();
        let found = self.spread(map, query);
        self.touched.drain(..).for_each(|index| self.totals[index as usize] = u32::MAX);
        found
    }

    fn spread(&mut self, map: &FlatMap, query: &Query) -> Option<u64> {
        (query.from.distance(query.to) <= query.range).then(|| self.offer(map, query.to, 0))?;
        while let Some(Reverse((total, packed))) = self.queue.pop() {
            let tile = Hex::new(packed as i16, (packed >> 16) as i16);
            if total > self.totals[map.index(tile)] {
                continue;
            }
            if tile.distance(query.from) == 1 {
                return Some(total.into());
            }
            for next in
                tile.neighbours().into_iter().filter(|next| next.distance(query.to) <= query.range)
            {
                self.offer(map, next, total);
            }
        }
        None
    }

    #[inline]
    fn offer(&mut self, map: &FlatMap, tile: Hex, onward: u32) {
        let Some(cost) = map.cost(tile) else { return };
        let (index, total) = (map.index(tile), onward + cost);
        if total < self.totals[index] {
            self.totals[index] = total;
            self.touched.push(index as u32);
            self.queue
                .push(Reverse((total, u32::from(tile.x as u16) | u32::from(tile.y as u16) << 16)));
        }
    }
}

/// The least cost of a step, and the mover's zone with the least cost there.
fn min_step_costs<'a>(rules: &'a Rules, query: &Query) -> (u32, Option<(&'a Zone, u32)>) {
    let outside_home = rules.terrains.iter().filter_map(|terrain| terrain.cost).min().unwrap_or(1);
    let name = query.faction.map(|faction| rules.faction_name(faction));
    let home = rules.zones.iter().find(|zone| name.is_some() && zone.faction.as_deref() == name);
    (outside_home, home.map(|zone| (zone, outside_home / rules.home_divisor)))
}

/// The `pathfinding` crate's A*, with the same estimate as Underfoot's.
pub(crate) fn pathfinding(rules: &Rules, map: &FlatMap, query: &Query) -> Option<u64> {
    let (Query { from, to, range, .. }, (outside_home, home)) =
        (*query, min_step_costs(rules, query));
    let estimate = |tile: &Hex| {
        let steps = tile.distance(to);
        let Some((zone, at_home)) = home else { return steps * outside_home };
        let radius = u32::from(zone.radius);
        let round_trip = zone.centre.distance(*tile).saturating_sub(radius + 1)
            + zone.centre.distance(to).saturating_sub(radius);
        steps * at_home
            + round_trip.max(steps.saturating_sub(2 * radius + 1)).min(steps)
                * (outside_home - at_home)
    };
    let steps = |tile: &Hex| {
        let in_range = tile.neighbours().into_iter().filter(move |next| next.distance(to) <= range);
        in_range.filter_map(|next| Some((next, map.cost(next)?)))
    };
    map.cost(to).filter(|_| from.distance(to) <= range)?;
    pathfinding::prelude::astar(&from, steps, estimate, |tile| *tile == to)
        .map(|(_, cost)| cost.into())
}

/// `hexx`'s A*. Its heuristic counts 1 a step, so costs are scaled to make the cheapest step
/// outside the mover's zone 1. That rounds up the steps inside it, so its routes may cost more than
/// the others'.
pub(crate) fn hexx(rules: &Rules, map: &FlatMap, query: &Query) -> Option<u64> {
    let (outside_home, _) = min_step_costs(rules, query);
    let [from, to] =
        [query.from, query.to].map(|tile| hexx::Hex::new(tile.x.into(), tile.y.into()));
    let cost = |tile: hexx::Hex| map.cost(Hex::new(tile.x as i16, tile.y as i16));
    let scaled = |_, tile: hexx::Hex| {
        let cost = if tile == from { outside_home } else { cost(tile)? };
        (tile.unsigned_distance_to(to) <= query.range).then(|| cost.div_ceil(outside_home))
    };
    let path = hexx::algorithms::a_star(from, to, scaled)?;
    Some(path.into_iter().skip(1).filter_map(cost).map(u64::from).sum())
}

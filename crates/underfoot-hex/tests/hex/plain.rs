//! The rules of routing, written plainly and apart from the crate's own.

use std::cmp::Reverse;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BinaryHeap};

use underfoot_hex::Hex;

use crate::random_world::Design;

pub(crate) type Costs = BTreeMap<Hex, u64>;

/// What a step onto each tile costs; a tile that cannot be entered is left out.
pub(crate) fn step_costs(design: &Design, faction: Option<&str>, through: &[u32]) -> Costs {
    let rules = &design.rules;
    let cost = |(&tile, terrain): (&Hex, &underfoot_hex::TerrainId)| {
        let cost = u64::from(rules.terrains[terrain.index()].cost?);
        let mut zones =
            rules.zones.iter().filter(|zone| zone.centre.distance(tile) <= zone.radius.into());
        match zones.find_map(|zone| zone.faction.as_deref()) {
            None => Some((tile, cost)),
            owner if owner == faction => {
                Some((tile, (cost / u64::from(rules.home_divisor)).max(1)))
            }
            Some(_) => None,
        }
    };
    let mut costs: Costs = design.tiles.iter().filter_map(cost).collect();
    for (building, _) in rules.buildings.iter().zip(1..).filter(|(_, id)| !through.contains(id)) {
        rules.footprint(building).for_each(|tile| _ = costs.remove(&tile));
    }
    for tile in design.vehicles.iter().collect::<std::collections::BTreeSet<_>>() {
        costs.entry(*tile).and_modify(|cost| *cost *= u64::from(rules.crowd_factor));
    }
    costs
}

/// Dijkstra's algorithm: the least sum of step costs over a chain from a seed, both ends included.
pub(crate) fn totals(costs: &Costs, seeds: &[Hex]) -> Costs {
    let mut queue: BinaryHeap<_> =
        seeds.iter().filter_map(|&seed| Some(Reverse((*costs.get(&seed)?, seed)))).collect();
    let mut settled = Costs::new();
    while let Some(Reverse((total, tile))) = queue.pop() {
        if let Entry::Vacant(slot) = settled.entry(tile) {
            slot.insert(total);
            let open = tile.neighbours().into_iter().filter(|next| !settled.contains_key(next));
            queue.extend(open.filter_map(|next| Some(Reverse((total + costs.get(&next)?, next)))));
        }
    }
    settled
}

/// The cost and the steps of the route that the tie-break picks, given the `totals` from its goals.
pub(crate) fn route(costs: &Costs, totals: &Costs, from: Hex) -> Option<(u64, Vec<Hex>)> {
    let cost = from.neighbours().iter().filter_map(|next| totals.get(next)).min().copied()?;
    let (mut steps, mut tile, mut left) = (Vec::new(), from, cost);
    while left > 0 {
        tile = tile.neighbours().into_iter().find(|next| totals.get(next) == Some(&left))?;
        left -= costs[&tile];
        steps.push(tile);
    }
    Some((cost, steps))
}

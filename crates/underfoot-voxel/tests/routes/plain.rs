//! Dijkstra's search over the rule, with no navigation data.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use underfoot_voxel::{Cell, MoveAbilities, Profile, Rule, Terrain};

/// The least cost of every cell that can be reached.
pub(crate) fn costs(terrain: &Terrain, profile: &Profile, start: Cell) -> BTreeMap<Cell, u64> {
    let abilities = MoveAbilities::new(profile);
    let mut rule = Rule::new(terrain, &abilities);
    let (mut costs, mut open) = (BTreeMap::new(), BinaryHeap::from([Reverse((0, start))]));
    while let Some(Reverse((cost, cell))) = open.pop() {
        if costs.contains_key(&cell) {
            continue;
        }
        costs.insert(cell, cost);
        rule.moves(cell, |step| open.push(Reverse((cost + u64::from(step.cost), step.to))));
    }
    costs
}

//! Step costs by terrain, and the least of them on a map.

use crate::rules::{Rules, TerrainId};

/// The rules' costs, laid out for look-up.
#[derive(Clone, Debug)]
pub(crate) struct CostTable {
    /// By terrain: the cost outside the mover's own zone, then inside it. Zero is impassable.
    costs: [[u32; 2]; TerrainId::COUNT],
    crowd_factor: u32,
}

impl CostTable {
    pub(crate) fn new(rules: &Rules) -> Self {
        let mut costs = [[0; 2]; TerrainId::COUNT];
        for (slot, terrain) in costs.iter_mut().zip(&rules.terrains) {
            *slot = terrain.cost.map_or([0; 2], |cost| [cost, (cost / rules.home_divisor).max(1)]);
        }
        Self { costs, crowd_factor: rules.crowd_factor }
    }

    #[inline]
    pub(crate) fn cost(&self, terrain: TerrainId, at_home: bool, crowded: bool) -> Option<u32> {
        let cost = self.costs[terrain.index()][usize::from(at_home)];
        (cost > 0).then_some(if crowded { cost * self.crowd_factor } else { cost })
    }

    #[inline]
    pub(crate) fn is_passable(&self, terrain: TerrainId) -> bool {
        self.cost(terrain, false, false).is_some()
    }

    /// The least step costs on a map that has the terrains whose bits are set.
    pub(crate) fn min_cost(&self, terrains: u64) -> MinStepCost {
        let used = self.costs.iter().enumerate().filter(|(index, _)| terrains >> index & 1 != 0);
        let passable = used.map(|(_, costs)| *costs).filter(|[outside_home, _]| *outside_home > 0);
        let [outside_home, at_home] = passable.clone().min().unwrap_or([1, 1]);
        let unit = passable.fold(outside_home, |unit, [cost, _]| common_divisor(unit, cost));
        MinStepCost { outside_home, at_home, unit }
    }
}

/// The least that a step on a map can cost, outside and inside the mover's own zone. The search's
/// heuristic is built on these.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MinStepCost {
    pub(crate) outside_home: u32,
    pub(crate) at_home: u32,
    /// The greatest common divisor of all step costs outside the mover's own zone.
    pub(crate) unit: u32,
}

fn common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

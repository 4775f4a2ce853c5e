//! Step costs by terrain, and the least of them on a map.

use crate::rules::{Rules, TerrainId, VehicleType};

/// The cost of a step that cannot be taken. It stays so in a saturating sum.
pub(crate) const CLOSED: u32 = u32::MAX;

/// The costs for one kind of vehicle, laid out for look-up.
#[derive(Clone, Debug)]
pub(crate) struct CostTable {
    /// By terrain: the cost outside the mover's own zone, then inside it. Zero is impassable.
    costs: [[u32; 2]; TerrainId::COUNT],
    pub(crate) crowd_factor: u32,
    /// What crossing each kind of edge adds, by its number; or [`CLOSED`].
    pub(crate) edges: [u32; 16],
    /// The greatest common divisor of all these costs.
    pub(crate) unit: u32,
    /// Each terrain that can be entered, and its cost in that unit, up to 255.
    pub(crate) small_costs: Vec<[u8; 2]>,
    /// The same for each edge that adds anything.
    pub(crate) small_edges: Vec<[u8; 2]>,
}

impl CostTable {
    /// With no `kind`, the terrains' own costs.
    pub(crate) fn new(rules: &Rules, kind: Option<&VehicleType>) -> Self {
        let (mut costs, mut edges) = ([[0; 2]; TerrainId::COUNT], [0; 16]);
        for (slot, terrain) in costs.iter_mut().zip(&rules.terrains) {
            let cost =
                *kind.and_then(|kind| kind.costs.get(&terrain.name)).unwrap_or(&terrain.cost);
            *slot = cost.map_or([0; 2], |cost| [cost, (cost / rules.home_divisor).max(1)]);
        }
        for (slot, edge) in edges[1..].iter_mut().zip(&rules.edges) {
            *slot = edge.cost.unwrap_or(CLOSED);
        }
        let all = costs.as_flattened().iter().chain(&edges).copied();
        let unit = all.filter(|&cost| cost != CLOSED).fold(0, common_divisor).max(1);
        let small = |(cost, id): (u32, u8)| {
            (cost > 0).then_some([id, u8::try_from(cost / unit).unwrap_or(u8::MAX)])
        };
        Self {
            small_costs: costs.iter().map(|[cost, _]| *cost).zip(0..).filter_map(small).collect(),
            small_edges: edges.into_iter().zip(0..).filter_map(small).collect(),
            costs,
            crowd_factor: rules.crowd_factor,
            edges,
            unit,
        }
    }

    /// The cost of a terrain with nothing on it, or [`CLOSED`].
    #[inline]
    pub(crate) fn bare(&self, terrain: TerrainId) -> u32 {
        self.cost(terrain, false, false).unwrap_or(CLOSED)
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

pub(crate) fn common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

//! What each terrain costs a profile, and weighs in a search.
//!
//! Searches rank routes by whole numbers, of which a cost of 1 has [`UNITS`]. A square's *weight* is
//! its half of a straight step in those numbers. The costs that callers see, and that units walk, are
//! worked out from the terrains' own.

use crate::rules::{COSTS, Rules, TerrainId};

/// 2 × 20 × 408, so that a cost in twentieths has an exact weight and an exact diagonal.
pub(crate) const UNITS: f64 = 16_320.0;
/// Within two millionths of √2.
pub(crate) const DIAGONAL_RATIO: f32 = 577.0 / 408.0;
/// The weight of a square that cannot be entered. Two of them add up within 32 bits.
pub(crate) const WALL: u32 = i32::MAX as u32;
/// More than any step can cost.
pub(crate) const MAX_STEP: u32 = 1 << 28;
/// How many times dearer than its dearest ground a search for an obstruction finds an obstacle.
const BREACH_FACTOR: f64 = 20.0;

#[inline]
pub(super) fn weight_of(cost: f64) -> u32 {
    (cost * (UNITS / 2.0) + 0.5) as u32
}

/// A square's half of a diagonal step, from its weight.
#[inline]
pub(crate) fn diagonal(weight: u32) -> u32 {
    (weight as f32 * DIAGONAL_RATIO + 0.5) as u32
}

/// What a search for an obstruction may pass through, at a high cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Breach {
    Nothing,
    /// Buildings, and cells that are to be avoided.
    Buildings,
    Everything,
}

/// Tables of one base that have equal keys are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TableKey {
    pub(super) profile: u16,
    pub(super) medium: Option<TerrainId>,
    pub(super) breach: Breach,
}

/// What each terrain costs one profile.
#[derive(Debug)]
pub(super) struct CostTable {
    pub(super) key: TableKey,
    /// Infinite where it is impassable.
    pub(super) costs: [f64; 256],
    pub(super) weights: [u32; 256],
    /// The weight of a square that is built on or avoided.
    pub(super) closed: u32,
}

impl CostTable {
    pub(super) fn new(
        rules: &Rules,
        index: u16,
        medium: Option<TerrainId>,
        breach: Breach,
    ) -> Self {
        let (profile, mut costs) = (&rules.profiles[usize::from(index)], [f64::INFINITY; 256]);
        for (id, terrain) in rules.terrains.iter().enumerate() {
            let is_open = medium.map_or(!profile.is_kept_to(terrain), |own| own.index() == id);
            costs[id] = profile.cost_of(terrain).filter(|_| is_open).unwrap_or(f64::INFINITY);
        }
        let dearest = costs.into_iter().filter(|cost| cost.is_finite()).fold(0.0, f64::max);
        let breached = weight_of((dearest * BREACH_FACTOR).clamp(1.0, *COSTS.end()));
        let impassable = if breach == Breach::Everything { breached } else { WALL };
        let weights = costs.map(|cost| if cost.is_finite() { weight_of(cost) } else { impassable });
        let closed = if breach == Breach::Nothing { WALL } else { breached };
        Self { key: TableKey { profile: index, medium, breach }, costs, weights, closed }
    }
}

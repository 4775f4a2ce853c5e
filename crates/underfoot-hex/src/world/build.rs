//! Builds a world from a map and rules.

use std::sync::Arc;

use underfoot_core::{Diagnostic, Fingerprint, LoadError};

use super::{Base, HexWorld};
use crate::board::{CostTable, Ground};
use crate::coord::Disc;
use crate::map::Map;
use crate::route::Regions;
use crate::rules::Rules;

impl HexWorld {
    /// A world with its first buildings, and no vehicles.
    pub fn new(map: &Map, rules: Rules) -> Result<Self, LoadError> {
        rules.validate()?;
        if map.terrains_used() >> rules.terrains.len() != 0 {
            return Err(Diagnostic::error("rules", "the map has a terrain of other rules").into());
        }
        let (cost_table, zones) = (CostTable::new(&rules), rules.faction_zones());
        let ground = Ground::new(map, &zones, &cost_table);
        let home = |faction| {
            let own = zones.iter().filter(|(owner, _)| owner.index() == faction);
            own.map(|(_, disc)| *disc).reduce(Disc::joined).filter(|_| rules.home_divisor > 1)
        };
        let canonical_rules = serde_json::to_vec(&rules).unwrap_or_default();
        let fingerprint =
            Fingerprint::default().with("map", &map.digest()).with("rules", &canonical_rules);
        let base = Base {
            homes: (0..rules.factions.len()).map(home).collect(),
            digest: fingerprint.digest(),
            fingerprint,
            regions: Regions::new(&ground, &cost_table),
            bounds: crate::draw::bounds(map),
            size: map.size(),
            rules,
            cost_table,
            ground,
        };
        let mut world = Self::from_base(Arc::new(base));
        for (building, id) in world.base.rules.buildings.clone().into_iter().zip(1..) {
            world.set_building(id, building)?;
        }
        Ok(world)
    }
}

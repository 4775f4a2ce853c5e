//! The buildings and vehicles that `findpath` plans among. They are set apart from the blocks'
//! state.

use serde::{Deserialize, Serialize};
use underfoot_core::sim::Canonical;
use underfoot_hex::{Building, BuildingId, Hex, HexWorld, Obstacles};

use crate::refusal::Refusal;

/// What `setpathdata` gives.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PathData {
    /// Ids may repeat, but no two footprints may share a tile of the map.
    pub buildings: Vec<(BuildingId, Building)>,
    /// Where vehicles stand.
    pub vehicles: Vec<Hex>,
}

impl PathData {
    pub(crate) fn obstacles(&self, world: &HexWorld) -> Result<Obstacles, Refusal> {
        let (rules, mut obstacles) = (world.rules(), world.empty_obstacles());
        for (id, building) in &self.buildings {
            rules
                .building_type(&building.kind)
                .ok_or_else(|| Refusal::UnknownBuildingType(building.kind.clone()))?;
            let footprint =
                || rules.footprint(building).filter(|&tile| world.terrain(tile).is_some());
            if let Some((other, tile)) =
                footprint().find_map(|tile| Some((obstacles.building_at(tile)?, tile)))
            {
                return Err(Refusal::Overlap { buildings: [other, *id], tile });
            }
            obstacles.add_building(*id, footprint());
        }
        self.vehicles.iter().for_each(|&tile| obstacles.add_vehicle(tile));
        Ok(obstacles)
    }
}

impl Canonical for PathData {
    fn write(&self, bytes: &mut Vec<u8>) {
        (&self.buildings, &self.vehicles).write(bytes);
    }
}

//! The methods that say what is where.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use underfoot_core::api::{CallError, PositionsParams};

use crate::coord::Hex;
use crate::rules::{Building, BuildingId, FactionId, VehicleId, Zone, ZoneId};
use crate::world::HexWorld;

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct InspectParams {
    /// A tile.
    pub(super) at: Hex,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Inspection {
    at: Hex,
    /// Left out off the map.
    #[serde(skip_serializing_if = "Option::is_none")]
    terrain: Option<String>,
    /// Whether the terrain can be entered.
    passable: bool,
    /// What the terrain costs, before zones and vehicles.
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    zone: Option<Zone>,
    #[serde(skip_serializing_if = "Option::is_none")]
    building: Option<Numbered>,
    /// The ids of the vehicles on it.
    vehicles: Vec<VehicleId>,
    /// The edges round it, if it has any.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(default)]
    edges: Vec<EdgeToward>,
    /// The editor's tile ids, from the bottom layer up, if the map has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    tiles: Option<Vec<u32>>,
}

#[derive(Serialize, JsonSchema)]
struct EdgeToward {
    /// The neighbour on its other side.
    to: Hex,
    edge: String,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct NumberedZone {
    pub(super) id: ZoneId,
    #[serde(flatten)]
    pub(super) zone: Zone,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Zones {
    zones: Vec<NumberedZone>,
}

pub(super) fn zones(world: &HexWorld) -> Zones {
    Zones {
        zones: world.zones().map(|(id, zone)| NumberedZone { id, zone: zone.clone() }).collect(),
    }
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Numbered {
    pub(super) id: BuildingId,
    #[serde(flatten)]
    pub(super) building: Building,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Buildings {
    buildings: Vec<Numbered>,
}

pub(super) fn buildings(world: &HexWorld) -> Buildings {
    let numbered = |(id, building): (_, &Building)| Numbered { id, building: building.clone() };
    Buildings { buildings: world.buildings().map(numbered).collect() }
}

/// Three lists of one length, by id.
#[derive(Serialize, JsonSchema)]
pub(super) struct VehiclePositions {
    ids: Vec<VehicleId>,
    positions: Vec<Hex>,
    /// Each an index into the `factions` of `getworld`, or null.
    factions: Vec<Option<usize>>,
}

pub(super) fn positions(
    world: &HexWorld,
    params: PositionsParams<Hex>,
) -> Result<VehiclePositions, CallError> {
    let area = params.area()?;
    let is_near = |tile| {
        area.is_none_or(|(near, radius)| f64::from(world.geometry().distance(near, tile)) <= radius)
    };
    let row =
        |(id, tile, faction): (_, _, Option<FactionId>)| (id, tile, faction.map(FactionId::index));
    let (ids, positions, factions) =
        world.positions().filter(|&(_, tile, _)| is_near(tile)).map(row).collect();
    Ok(VehiclePositions { ids, positions, factions })
}

pub(super) fn inspect(world: &HexWorld, at: Hex) -> Inspection {
    let terrain = world.terrain(at).map(|terrain| &world.rules().terrains[terrain.index()]);
    let cost = terrain.and_then(|terrain| terrain.cost);
    let zones = world
        .zones()
        .map(|(_, zone)| zone)
        .filter(|zone| world.geometry().contains(zone.disc(), at));
    let edge_toward = |to| Some(EdgeToward { to, edge: world.edge([at, to])?.name.clone() });
    let numbered = |id| Some(Numbered { id, building: world.building(id)?.clone() });
    let candidates =
        world.obstacles().has_vehicle(at).then(|| world.positions()).into_iter().flatten();
    Inspection {
        at,
        terrain: terrain.map(|terrain| terrain.name.clone()),
        passable: cost.is_some(),
        cost,
        zone: zones.min_by_key(|zone| zone.faction.is_none()).cloned(),
        building: world.obstacles().building_at(at).and_then(numbered),
        vehicles: candidates.filter(|(_, tile, _)| *tile == at).map(|(id, ..)| id).collect(),
        edges: world.geometry().neighbours(at).into_iter().filter_map(edge_toward).collect(),
        tiles: world.tile_ids(at).map(<[u32]>::to_vec),
    }
}

//! The reads that say what is on the map.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use underfoot_core::api::{CallError, NoParams, Registry};

use super::place::{Place, mover};
use crate::board::{Board, Square};
use crate::cell::Cell;
use crate::mover::Mover;
use crate::rules::{Building, Portal, Team};
use crate::world::GridWorld;

pub(super) fn register(registry: &mut Registry<GridWorld>) {
    registry.read("inspect", "Says what is on a cell.", |world, _, params: InspectParams| {
        let mover = mover(world, params.profile.as_deref(), params.team)?;
        inspect(world, params.at.cell(world, "at")?, &mover)
    });
    let about = "Lists every building and every portal, by id.";
    registry.read("getbuildings", about, |world, _, _: NoParams| {
        let buildings =
            world.buildings().map(|(id, it)| NumberedBuilding { id, building: it.clone() });
        let portals = world.portals().map(|(id, portal)| NumberedPortal { id, portal });
        Ok(Structures { buildings: buildings.collect(), portals: portals.collect() })
    });
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct InspectParams {
    /// A cell.
    at: Place,
    /// Whom `walkable` and `cost` are for; the first profile if left out.
    profile: Option<String>,
    /// Whose gates open; the profile's team if left out.
    team: Option<Team>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Inspection {
    cell: Cell,
    terrain: String,
    /// Whether the profile can be there, were no unit in its way.
    walkable: bool,
    /// What crossing it costs the profile.
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<f64>,
    /// The editor's tile ids, from the bottom layer up, if the map has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    tiles: Option<Vec<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    building: Option<NumberedBuilding>,
    /// The ids of the units on it.
    units: Vec<u64>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct NumberedBuilding {
    pub(super) id: u64,
    #[serde(flatten)]
    pub(super) building: Building,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct NumberedPortal {
    pub(super) id: u64,
    #[serde(flatten)]
    pub(super) portal: Portal,
}

#[derive(Serialize, JsonSchema)]
struct Structures {
    buildings: Vec<NumberedBuilding>,
    portals: Vec<NumberedPortal>,
}

pub(super) fn inspect(
    world: &GridWorld,
    cell: Cell,
    mover: &Mover,
) -> Result<Inspection, CallError> {
    let (ground, square) = (&world.ground, world.ground.locate("at", cell)?);
    let board = Board::new(ground, ground.class(mover, square));
    let numbered = |id| Some(NumberedBuilding { id, building: world.building(id)?.clone() });
    let is_on_it = |&(_, at, class): &(u64, Square, _)| {
        at.body(ground.base.profile(class).size.into()).contains(square)
    };
    Ok(Inspection {
        cell,
        terrain: world.rules().terrains[ground.terrain(square).index()].name.clone(),
        walkable: board.is_open(square),
        cost: board.is_open(square).then(|| board.cost(square)),
        tiles: world.map().tiles(cell).map(<[u32]>::to_vec),
        building: ground.building_at(square).and_then(numbered),
        units: world.places_of_units().filter(is_on_it).map(|(id, ..)| id).collect(),
    })
}

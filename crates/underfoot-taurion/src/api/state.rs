//! `getcharacters` and `getbuildings`, in Taurion's shapes.

use schemars::JsonSchema;
use serde::Serialize;
use underfoot_core::Simulation;
use underfoot_core::api::{NoParams, Registry};
use underfoot_hex::{Building, BuildingId, Trip, VehicleId, VehicleReport};

use super::blocks::Tip;
use super::params::{Coordinate, coordinates};
use crate::sim::{Character, Target};
use crate::world::TaurionWorld;

/// The faction of the buildings that all may enter.
pub(super) const ANCIENT: &str = "a";

pub(super) fn register(registry: &mut Registry<TaurionWorld>) {
    registry.read("getcharacters", "Lists every character, by id.", |world, _, _: NoParams| {
        let characters = world.agents().zip(world.game.characters.iter());
        Ok(Envelope::new(
            world,
            characters.map(|(vehicle, (_, character))| CharacterJson::new(vehicle, character)),
        ))
    });
    registry.read("getbuildings", "Lists every building, by id.", |world, _, _: NoParams| {
        Ok(Envelope::new(
            world,
            world.hex.buildings().map(|(id, building)| BuildingJson::new(world, id, building)),
        ))
    });
}

#[derive(Serialize, JsonSchema)]
struct Envelope<T> {
    gameid: &'static str,
    chain: &'static str,
    state: &'static str,
    #[serde(flatten)]
    tip: Tip,
    data: Vec<T>,
}

impl<T> Envelope<T> {
    fn new(world: &TaurionWorld, data: impl Iterator<Item = T>) -> Self {
        Self {
            gameid: "tn",
            chain: "main",
            state: "up-to-date",
            tip: Tip::of(world),
            data: data.collect(),
        }
    }
}

#[derive(Serialize, JsonSchema)]
struct CharacterJson {
    id: VehicleId,
    owner: String,
    faction: String,
    vehicle: String,
    fitments: Vec<String>,
    speed: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<Coordinate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    inbuilding: Option<BuildingId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    enterbuilding: Option<BuildingId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    busy: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    movement: Option<Movement>,
    combat: Combat,
    /// The height at which it will be inside, or at its last waypoint, if nothing moves into its way.
    /// Where there are superblocks, it is the height of one.
    #[serde(skip_serializing_if = "Option::is_none")]
    arrival: Option<u64>,
}

#[derive(Serialize, JsonSchema)]
struct Movement {
    waypoints: Vec<Coordinate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chosenspeed: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    partialstep: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blockedturns: Option<u32>,
}

#[derive(Serialize, JsonSchema)]
struct Combat {
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<Target>,
}

impl CharacterJson {
    fn new(vehicle: VehicleReport, character: &Character) -> Self {
        let movement = |trip: Trip| Movement {
            waypoints: coordinates(trip.waypoints),
            chosenspeed: trip.limit,
            partialstep: trip.points,
            blockedturns: Some(trip.blocked).filter(|&turns| turns > 0),
        };
        Self {
            id: vehicle.id,
            owner: character.owner.clone(),
            faction: vehicle.faction.unwrap_or_default(),
            vehicle: vehicle.vehicle.unwrap_or_default(),
            fitments: character.fitments.clone(),
            speed: vehicle.speed,
            position: vehicle.position.map(Coordinate::from),
            inbuilding: vehicle.building,
            enterbuilding: vehicle.entering,
            busy: character.busy,
            movement: vehicle.trip.map(movement),
            combat: Combat { target: character.target },
            arrival: vehicle.arrival,
        }
    }
}

#[derive(Serialize, JsonSchema)]
struct BuildingJson {
    id: BuildingId,
    #[serde(rename = "type")]
    kind: String,
    faction: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    owner: Option<String>,
    centre: Coordinate,
    rotationsteps: u8,
    tiles: Vec<Coordinate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    foundation: Option<bool>,
}

impl BuildingJson {
    fn new(world: &TaurionWorld, id: BuildingId, building: &Building) -> Self {
        let ownership = world.game.building_owners.get(id).cloned().unwrap_or_default();
        Self {
            id,
            kind: building.kind.clone(),
            faction: building.faction.as_deref().unwrap_or(ANCIENT).to_owned(),
            owner: building.faction.is_some().then(|| ownership.owner.unwrap_or_default()),
            centre: building.centre.into(),
            rotationsteps: building.rotation.steps(),
            tiles: coordinates(world.hex.rules().footprint(building)),
            foundation: ownership.foundation.then_some(true),
        }
    }
}

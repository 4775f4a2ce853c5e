//! What callers see of a vehicle.

use schemars::JsonSchema;
use serde::Serialize;

use super::vehicle::{Place, Trip, Vehicle};
use crate::coord::Hex;
use crate::rules::{BuildingId, VehicleId};
use crate::world::HexWorld;

/// What a vehicle is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum VehicleState {
    /// It stands on the map, with no waypoints.
    Idle,
    /// It has waypoints.
    Moving,
    /// It has waypoints, and its next step is blocked.
    Blocked,
    /// It is in a building.
    Inside,
}

/// What callers see of a vehicle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct VehicleReport {
    /// Its id.
    pub id: VehicleId,
    /// Its tile, unless it is in a building.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<Hex>,
    /// What it is doing.
    pub state: VehicleState,
    /// The building that it is in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub building: Option<BuildingId>,
    /// The name of its faction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub faction: Option<String>,
    /// The name of its kind.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vehicle: Option<String>,
    /// The points that it gains each tick.
    pub speed: u32,
    /// In a world with turns, the points that it has left in this one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<u32>,
    /// Whether it is busy.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schemars(default)]
    pub busy: bool,
    /// The building that it enters as soon as it is near enough.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entering: Option<BuildingId>,
    /// Its orders to move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trip: Option<Trip>,
    /// The tick in which it will enter its building, or else reach its last waypoint, if nothing
    /// moves into its way and nothing slows it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arrival: Option<u64>,
}

impl HexWorld {
    pub(super) fn report(&self, id: VehicleId, vehicle: &Vehicle) -> VehicleReport {
        let trip = self.trip(id, vehicle);
        let (state, building) = match (vehicle.place, &trip) {
            (Place::Inside(building), _) => (VehicleState::Inside, Some(building)),
            (Place::Tile(_), None) => (VehicleState::Idle, None),
            (Place::Tile(_), Some(Trip { blocked: 0, .. })) => (VehicleState::Moving, None),
            (Place::Tile(_), Some(_)) => (VehicleState::Blocked, None),
        };
        let (faction, kind) = self.names(vehicle);
        VehicleReport {
            id,
            position: vehicle.tile(),
            state,
            building,
            faction,
            vehicle: kind,
            speed: vehicle.speed,
            points: self.points_left(id, vehicle.speed),
            busy: vehicle.busy,
            entering: vehicle.entering,
            arrival: self.arrival(id, vehicle, trip.as_ref().map_or(&[], |trip| &trip.waypoints)),
            trip,
        }
    }

    pub(super) fn trip(&self, id: VehicleId, vehicle: &Vehicle) -> Option<Trip> {
        let progress = vehicle.progress?;
        let waypoints = self.state.waypoints.get(id)?[progress.index as usize..].to_vec();
        Some(Trip {
            waypoints,
            limit: progress.limit,
            points: progress.points,
            blocked: progress.blocked,
        })
    }

    /// The names of a vehicle's faction and of its kind.
    pub(super) fn names(&self, vehicle: &Vehicle) -> (Option<String>, Option<String>) {
        let rules = self.rules();
        let faction = vehicle.faction.map(|faction| rules.faction_name(faction).to_owned());
        (faction, vehicle.kind.map(|kind| rules.vehicles[usize::from(kind)].name.clone()))
    }
}

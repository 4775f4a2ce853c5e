//! The state as it is stored. It uses names in place of indices, so that it survives a change of
//! rules.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::edges::Border;
use super::moves::Move;
use super::vehicle::{Place, Trip, Vehicle};
use crate::coord::Hex;
use crate::refusal::Refusal;
use crate::rules::{Building, BuildingId, Rules, VehicleId, Zone, ZoneId};
use crate::world::HexWorld;

/// The latest tick that a state may start from. It leaves ticks to spare, and JSON holds it exactly.
const MAX_TICK: u64 = 1 << 52;

/// A world's state without its base. [`Simulation::restore`](underfoot_core::Simulation::restore)
/// makes a world of one, so it is also how a game loads a state that it keeps in its own format.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Snapshot {
    /// The tick that ended last.
    pub tick: u64,
    /// The vehicles.
    pub vehicles: Vec<SavedVehicle>,
    /// The buildings, with their ids.
    pub buildings: Vec<(BuildingId, Building)>,
    /// The tiles that have been edited, with the names of their terrains.
    pub tiles: Vec<(Hex, String)>,
    /// The edges that have been edited, with their names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub edges: Vec<([Hex; 2], Option<String>)>,
    /// All the zones with their ids, if they are not the rules'.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub zones: Option<Vec<(ZoneId, Zone)>>,
    /// The overlays, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub overlays: BTreeMap<String, Vec<(Hex, u32)>>,
    /// The points that vehicles have spent in this turn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    spent: Vec<(VehicleId, u32)>,
    /// This turn's moves.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    moves: Vec<Move>,
    /// `None` in a state that a game has built, or that release 0.1 stored.
    #[serde(default, rename = "authored", skip_serializing_if = "Option::is_none")]
    pub(super) copied_rules: Option<CopiedRules>,
}

/// A vehicle in a [`Snapshot`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SavedVehicle {
    /// Its id.
    pub id: VehicleId,
    /// Where it is.
    pub place: Place,
    /// The name of its faction.
    pub faction: Option<String>,
    /// The name of its kind.
    pub kind: Option<String>,
    /// The points that it gains each tick.
    pub speed: u32,
    /// Whether it is busy.
    pub busy: bool,
    /// The building that it enters as soon as it is near enough.
    pub entering: Option<BuildingId>,
    /// Its orders to move.
    pub trip: Option<Trip>,
    /// The waypoints behind it. They are hashed with the rest, so that a tick need not rehash any.
    passed: Vec<Hex>,
}

impl SavedVehicle {
    /// An idle vehicle of no faction and no kind.
    pub fn new(id: VehicleId, place: Place, speed: u32) -> Self {
        Self {
            id,
            place,
            faction: None,
            kind: None,
            speed,
            busy: false,
            entering: None,
            trip: None,
            passed: Vec::new(),
        }
    }

    fn of(world: &HexWorld, id: VehicleId, vehicle: &Vehicle) -> Self {
        let ((faction, kind), Vehicle { place, speed, busy, entering, progress, .. }) =
            (world.names(vehicle), *vehicle);
        let waypoints = progress.zip(world.state.waypoints.get(id));
        let passed = waypoints
            .map(|(progress, list)| list[..progress.index as usize].to_vec())
            .unwrap_or_default();
        Self {
            id,
            place,
            faction,
            kind,
            speed,
            busy,
            entering,
            trip: world.trip(id, vehicle),
            passed,
        }
    }

    fn add_to(self, world: &mut HexWorld) -> Result<(), Refusal> {
        let Self { id, place, faction, kind, speed, busy, entering, trip, passed: mut waypoints } =
            self;
        let faction =
            faction.map(|name| world.rules().find_faction("faction", &name)).transpose()?;
        let kind = kind.map(|name| world.rules().find_vehicle("vehicle", &name)).transpose()?;
        world.add_vehicle(
            id,
            Vehicle { place, faction, kind, speed, busy, entering, progress: None },
        )?;
        let Some(trip) = trip.filter(|trip| !trip.waypoints.is_empty()) else { return Ok(()) };
        if let Place::Inside(building) = place {
            return Err(Refusal::Inside(id, building));
        }
        let index = waypoints.len() as u32;
        waypoints.extend(trip.waypoints);
        world.state.start_trip(id, &waypoints, index)?;
        if let Some(progress) = &mut world.state.vehicle_mut(id)?.progress {
            (progress.limit, progress.points, progress.blocked) =
                (trip.limit, trip.points, trip.blocked);
        }
        Ok(())
    }
}

impl Snapshot {
    pub(super) fn of(world: &HexWorld) -> Self {
        let state = &world.state;
        let named =
            |(tile, terrain): (Hex, &_)| (tile, world.rules().terrain_name(*terrain).to_owned());
        let strategy = &state.strategy;
        let edge = |(Border(between), number): (_, &u8)| {
            (between, world.rules().edge_numbered(*number).map(|edge| edge.name.clone()))
        };
        let overlays = strategy.overlays.iter();
        Self {
            edges: strategy.edges.iter().map(edge).collect(),
            zones: strategy.zones.as_deref().cloned(),
            overlays: overlays.map(|(name, it)| (name.clone(), it.tolls().to_vec())).collect(),
            spent: strategy.spent.iter().map(|(id, spent)| (id, *spent)).collect(),
            moves: strategy.moves.iter().map(|(_, made)| made.clone()).collect(),
            tick: state.tick,
            vehicles: state
                .vehicles
                .iter()
                .map(|(id, vehicle)| SavedVehicle::of(world, id, vehicle))
                .collect(),
            buildings: world.buildings().map(|(id, building)| (id, building.clone())).collect(),
            tiles: state.tiles.iter().map(named).collect(),
            copied_rules: Some(CopiedRules::of(world.rules())),
        }
    }

    /// Builds a world from this state and the base of `like`.
    pub(super) fn into_world(self, like: &HexWorld) -> Result<HexWorld, Refusal> {
        Refusal::unless_within("tick", self.tick, 0, MAX_TICK)?;
        let mut world = HexWorld::from_base(like.base.clone());
        world.state.tick = self.tick;
        for (tile, terrain) in self.tiles {
            world.set_tile(tile, like.rules().find_terrain(&terrain)?)?;
        }
        for (id, building) in self.buildings {
            if world.state.buildings.contains(id) {
                return Err(Refusal::RepeatedBuilding(id));
            }
            world.set_building(id, building)?;
        }
        self.vehicles.into_iter().try_for_each(|vehicle| vehicle.add_to(&mut world))?;
        for (between, edge) in self.edges {
            world.set_edge(between, edge.as_deref())?;
        }
        if let Some(zones) = self.zones {
            world.replace_zones(BTreeMap::from_iter(zones).into_iter().collect())?;
        }
        for (name, tolls) in self.overlays {
            world.insert_overlay(&name, &tolls)?;
        }
        // Points are spent by moves, so a turn with no moves has spent none.
        if world.rules().turns.is_some() && !self.moves.is_empty() {
            self.moves.iter().try_for_each(|made| world.state.vehicle(made.id).map(drop))?;
            let strategy = world.state.strategy.make_mut();
            strategy.moves = (0..).zip(self.moves).collect();
            strategy.spent = self.spent.into_iter().collect();
        }
        Ok(world)
    }
}

/// The values that the state copies from the rules, as the rules had them when it was stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct CopiedRules {
    /// Their ids count from 1.
    pub(super) buildings: Vec<Building>,
    /// By the name of the kind of vehicle. Under rules with no kinds, the name is empty.
    pub(super) speeds: BTreeMap<String, u32>,
}

impl CopiedRules {
    pub(super) fn of(rules: &Rules) -> Self {
        let kinds = rules.vehicles.iter().map(|kind| (kind.name.clone(), kind.speed));
        let speeds = kinds.chain([(String::new(), rules.plain_speed())]).collect();
        Self { buildings: rules.buildings.clone(), speeds }
    }
}

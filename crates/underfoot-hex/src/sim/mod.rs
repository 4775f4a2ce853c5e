//! The hex world as a [`Simulation`].

mod adopt;
mod command;
mod drive;
mod edits;
mod event;
mod exit;
mod foresight;
mod journey;
mod modifier;
mod orders;
mod report;
mod snapshot;
mod tick;
mod vehicle;

pub use command::{Command, Reply};
pub use event::{Event, EventKind};
pub use journey::{Goal, Journey};
pub use modifier::Modifier;
pub use report::{VehicleReport, VehicleState};
pub use snapshot::{SavedVehicle, Snapshot};
use underfoot_core::sim::{Effect, Shared, StateHash, Table};
use underfoot_core::{Simulation, canonical};
pub use vehicle::{Place, Trip, VehicleId};

use self::edits::Standing;
use self::vehicle::Vehicle;
use crate::coord::Hex;
use crate::refusal::Refusal;
use crate::route::Scratch;
use crate::rules::{BuildingId, TerrainId};
use crate::world::HexWorld;

/// All that calls and ticks change.
#[derive(Clone, Debug, Default)]
pub(crate) struct State {
    tick: u64,
    /// Plain data, so that a tick copies and hashes a row without following a pointer.
    vehicles: Table<VehicleId, Vehicle>,
    /// The waypoints of each vehicle that has any. A tick only reads them, until the last.
    waypoints: Table<VehicleId, Shared<Vec<Hex>>>,
    waypoint_count: u64,
    pub(crate) buildings: Table<BuildingId, Standing>,
    /// The tiles whose terrain is not the base's.
    tiles: Table<Hex, TerrainId>,
}

canonical!(State { tick, vehicles, waypoints, waypoint_count, buildings, tiles });

impl Simulation for HexWorld {
    const RULES: u32 = 1;

    type Command = Command;
    type Reply = Reply;
    type Refusal = Refusal;
    type Event = Event;
    type Agent = VehicleReport;
    type Snapshot = Snapshot;

    fn apply(
        &mut self,
        command: &Command,
        scratch: &mut Scratch,
        events: &mut Vec<Event>,
    ) -> Result<Reply, Refusal> {
        command.carry_out(self, scratch, events)
    }

    fn step(&mut self, _: &mut Scratch, events: &mut Vec<Event>) {
        self.step_with(&[], events);
    }

    fn tick(&self) -> u64 {
        self.state.tick
    }

    fn hash(&self) -> StateHash {
        StateHash::of(&(self.base.digest, &self.state))
    }

    fn agent(&self, id: VehicleId) -> Option<VehicleReport> {
        self.state.vehicles.get(id).map(|vehicle| self.report(id, vehicle))
    }

    fn agents(&self) -> impl Iterator<Item = VehicleReport> {
        self.state.vehicles.iter().map(|(id, vehicle)| self.report(id, vehicle))
    }

    fn population(&self) -> usize {
        self.state.vehicles.len()
    }

    fn state_bytes(&self) -> usize {
        let State { vehicles, waypoints, waypoint_count, buildings, tiles, .. } = &self.state;
        let tables = vehicles.bytes() + waypoints.bytes() + buildings.bytes() + tiles.bytes();
        tables + *waypoint_count as usize * size_of::<Hex>() + self.obstacles.traffic_bytes()
    }

    fn save(&self) -> Snapshot {
        Snapshot::of(self)
    }

    fn restore(&self, snapshot: Snapshot) -> Result<Self, Refusal> {
        snapshot.revive(self)
    }

    fn adopt(
        &self,
        mut snapshot: Snapshot,
        changed: &[String],
        notes: &mut Vec<String>,
    ) -> Result<Self, Refusal> {
        adopt::edited_tiles(&mut snapshot, self, changed, notes);
        adopt::buildings(&mut snapshot, self.rules(), notes);
        adopt::speeds(&mut snapshot, self.rules(), notes);
        snapshot.revive(self)
    }

    fn force(&mut self, command: &Command) -> Option<Reply> {
        let Command::Spawn { id, at: Some(tile), profile } = command else { return None };
        let vehicle = Vehicle::new(Place::Tile(*tile), self.rules().profile(profile).ok()?);
        self.add_vehicle(*id, vehicle).ok().map(|()| Reply::Done)
    }

    fn effect(command: &Command) -> Effect {
        if matches!(command, Command::StepWith { .. }) { Effect::Tick } else { Effect::Edit }
    }

    fn stranded(&self) -> Vec<u64> {
        let lens = self.terrain_lens();
        self.positions()
            .filter(|(_, tile, _)| lens.obstacle(*tile).is_some())
            .map(|(id, ..)| id)
            .collect()
    }
}

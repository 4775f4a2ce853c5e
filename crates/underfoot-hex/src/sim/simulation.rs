//! The hex world as a [`Simulation`].

use underfoot_core::Simulation;
use underfoot_core::sim::{Effect, StateHash};

use super::adopt;
use super::command::{Command, Reply};
use super::event::Event;
use super::report::VehicleReport;
use super::snapshot::Snapshot;
use super::state::State;
use super::vehicle::{Place, Vehicle};
use crate::coord::Hex;
use crate::refusal::Refusal;
use crate::route::Scratch;
use crate::rules::VehicleId;
use crate::world::HexWorld;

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
        command.apply_to(self, scratch, events)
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
        let State { vehicles, waypoints, waypoint_count, buildings, tiles, strategy, .. } =
            &self.state;
        let tables = vehicles.bytes()
            + waypoints.bytes()
            + buildings.bytes()
            + tiles.bytes()
            + strategy.bytes();
        tables + *waypoint_count as usize * size_of::<Hex>() + self.obstacles.occupancy_bytes()
    }

    fn save(&self) -> Snapshot {
        Snapshot::of(self)
    }

    fn restore(&self, snapshot: Snapshot) -> Result<Self, Refusal> {
        snapshot.into_world(self)
    }

    fn adopt(
        &self,
        mut snapshot: Snapshot,
        changed: &[String],
        notes: &mut Vec<String>,
    ) -> Result<Self, Refusal> {
        adopt::edited_tiles(&mut snapshot, self, changed, notes);
        adopt::edges_and_zones(&mut snapshot, self, changed, notes);
        adopt::buildings(&mut snapshot, self.rules(), notes);
        adopt::speeds(&mut snapshot, self.rules(), notes);
        snapshot.into_world(self)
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
        let is_stranded = |vehicle: &Vehicle| {
            vehicle
                .tile()
                .is_some_and(|tile| self.terrain_view(vehicle.kind).obstacle(tile).is_some())
        };
        self.state
            .vehicles
            .iter()
            .filter(|(_, vehicle)| is_stranded(vehicle))
            .map(|(id, _)| id)
            .collect()
    }
}

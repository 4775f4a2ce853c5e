//! The grid world as a [`Simulation`].

use underfoot_core::Simulation;
use underfoot_core::sim::StateHash;

use super::command::{Command, Reply};
use super::event::Event;
use super::replan::Replanner;
use super::report::UnitReport;
use super::snapshot::Snapshot;
use super::traffic::Traffic;
use super::unit::Unit;
use crate::board::Board;
use crate::refusal::Refusal;
use crate::route::Scratch;
use crate::world::GridWorld;

/// About what a unit's path takes.
const PATH_BYTES: usize = 256;

impl Simulation for GridWorld {
    const RULES: u32 = 1;
    // Release 0.1 opened Moving AI files as maps.
    const FORMER_KIND: Option<&str> = Some("map");

    type Command = Command;
    type Reply = Reply;
    type Refusal = Refusal;
    type Event = Event;
    type Agent = UnitReport;
    type Snapshot = Snapshot;

    fn apply(
        &mut self,
        command: &Command,
        scratch: &mut Scratch,
        _: &mut Vec<Event>,
    ) -> Result<Reply, Refusal> {
        command.apply_to(self, scratch)
    }

    fn step(&mut self, scratch: &mut Scratch, events: &mut Vec<Event>) {
        Replanner::run(self, scratch, events);
        Traffic::run(self, scratch, events);
    }

    fn tick(&self) -> u64 {
        self.state.tick
    }

    fn hash(&self) -> StateHash {
        StateHash::of(&(&self.ground, &self.state))
    }

    fn agent(&self, id: u64) -> Option<UnitReport> {
        self.state.units.get(id).map(|unit| self.report(id, unit))
    }

    fn agents(&self) -> impl Iterator<Item = UnitReport> {
        self.state.units.iter().map(|(id, unit)| self.report(id, unit))
    }

    fn population(&self) -> usize {
        self.state.units.len()
    }

    fn state_bytes(&self) -> usize {
        let state = &self.state;
        let units = state.units.bytes() + state.units.len() * PATH_BYTES + state.groups.bytes();
        self.ground.bytes() + units + state.occupancy.bytes() + state.bookings.bytes()
    }

    fn save(&self) -> Snapshot {
        Snapshot::of(self)
    }

    fn restore(&self, snapshot: Snapshot) -> Result<Self, Refusal> {
        snapshot.restore(self)
    }

    fn adopt(
        &self,
        snapshot: Snapshot,
        _: &[String],
        notes: &mut Vec<String>,
    ) -> Result<Self, Refusal> {
        snapshot.fitted_to(self, notes).restore(self)
    }

    fn force(&mut self, command: &Command) -> Option<Reply> {
        let Command::Spawn { id, at, profile, team } = command else { return None };
        let square = self.ground.locate("at", *at).ok()?;
        let class = self.ground.class(&self.mover(profile).ok()?.with_team(*team), square);
        self.add_unit(*id, Unit::new(square, class)).ok()?;
        self.note_if_in_the_way(*id);
        Some(Reply::Done)
    }

    fn stranded(&self) -> Vec<u64> {
        let is_stranded = |unit: &Unit| !Board::new(&self.ground, unit.class).is_open(unit.at);
        self.state.units.iter().filter(|(_, unit)| is_stranded(unit)).map(|(id, _)| id).collect()
    }
}

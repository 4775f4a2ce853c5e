//! The galaxy as a [`Simulation`].

mod autopilot;
mod tick;

use serde::{Deserialize, Serialize};
use underfoot_core::sim::StateHash;
use underfoot_core::{Outcome, Simulation};

use crate::ship::Ship;
use crate::visited::Mark;
use crate::world::Snapshot;
use crate::{Body, NoRoute, Refusal, Route, Scratch, Sector, ShipReport, SpaceWorld, Spawn};

/// A call of one of [`SpaceWorld`]'s methods, in the form that a
/// [`Timeline`](underfoot_core::Timeline) records.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are the parameters of the method that is named")]
pub enum Command {
    /// [`SpaceWorld::spawn`].
    Spawn {
        id: u64,
        #[serde(rename = "launch")]
        spawn: Spawn,
    },
    /// [`SpaceWorld::helm`].
    Helm { id: u64, heading: Option<f64>, speed: Option<f64> },
    /// [`SpaceWorld::goto`].
    Goto { id: u64, to: Sector, speed: f64 },
    /// [`SpaceWorld::stop`].
    Stop { id: u64 },
    /// [`SpaceWorld::despawn`].
    Despawn { id: u64 },
    /// [`SpaceWorld::scan`].
    Scan { sector: Sector },
}

/// What a [`Command`] answers.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reply {
    /// It was carried out.
    Done,
    /// The plan of a `goto`.
    Plan(Outcome<Route, NoRoute>),
    /// What a scan found.
    Bodies(Vec<Body>),
}

/// What can happen to a ship, in the order in which it does within a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum EventKind {
    /// It hit the perimeter.
    Impact,
    /// It crossed to the opposite side.
    Wrapped,
    /// It moved into another sector.
    Entered,
    /// It fell through a wormhole.
    Wormhole,
    /// The autopilot stopped it in its target sector.
    Arrived,
}

/// Something that happened to a ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    #[serde(rename = "type")]
    pub kind: EventKind,
    /// To which ship.
    pub id: u64,
    /// In which tick.
    pub tick: u64,
    /// The sector that it left the ship in.
    pub sector: Sector,
}

impl Simulation for SpaceWorld {
    const RULES: u32 = 1;

    type Command = Command;
    type Reply = Reply;
    type Refusal = Refusal;
    type Event = Event;
    type Agent = ShipReport;
    type Snapshot = Snapshot;

    fn apply(
        &mut self,
        command: &Command,
        _: &mut Scratch,
        _: &mut Vec<Event>,
    ) -> Result<Reply, Refusal> {
        match *command {
            Command::Goto { id, to, speed } => return self.goto(id, to, speed).map(Reply::Plan),
            Command::Scan { sector } => return self.scan(sector).map(Reply::Bodies),
            Command::Spawn { id, ref spawn } => self.spawn(id, spawn)?,
            Command::Helm { id, heading, speed } => self.helm(id, heading, speed)?,
            Command::Stop { id } => self.stop(id)?,
            Command::Despawn { id } => self.despawn(id)?,
        }
        Ok(Reply::Done)
    }

    fn step(&mut self, _: &mut Scratch, events: &mut Vec<Event>) {
        let Self { base, state } = self;
        state.tick += 1;
        let (tick, mut reached) = (state.tick, Vec::new());
        state.ships.update_active(|id, ship| {
            ship.fly(base, |kind, sector| {
                events.push(Event { kind, id, tick, sector });
                if matches!(kind, EventKind::Entered | EventKind::Wormhole) {
                    reached.push(Mark::of(sector));
                }
            });
        });
        state.visited.add(&mut reached);
    }

    fn tick(&self) -> u64 {
        self.state.tick
    }

    fn hash(&self) -> StateHash {
        StateHash::of(&(self.base.digest, &self.state))
    }

    fn agent(&self, id: u64) -> Option<ShipReport> {
        self.state.ships.get(id).map(|ship| ship.report(id))
    }

    fn agents(&self) -> impl Iterator<Item = ShipReport> {
        self.state.ships.iter().map(|(id, ship)| ship.report(id))
    }

    fn population(&self) -> usize {
        self.state.ships.len()
    }

    fn state_bytes(&self) -> usize {
        self.state.ships.bytes() + self.state.visited.bytes()
    }

    fn save(&self) -> Snapshot {
        self.state.clone()
    }

    fn restore(&self, state: Snapshot) -> Result<Self, Refusal> {
        Ok(Self { base: self.base, state })
    }

    fn force(&mut self, command: &Command) -> Option<Reply> {
        let Command::Spawn { id, spawn } = command else { return None };
        let ship = Ship::new(spawn.at?, spawn).ok().filter(|_| !self.state.ships.contains(*id))?;
        self.state.ships.insert(*id, ship);
        Some(Reply::Done)
    }

    fn stranded(&self) -> Vec<u64> {
        let outside = self.agents().filter(|ship| !self.perimeter().contains(ship.position));
        outside.map(|ship| ship.id).collect()
    }
}

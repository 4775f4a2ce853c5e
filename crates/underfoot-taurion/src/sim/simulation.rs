//! Taurion's world as a [`Simulation`].

use underfoot_core::Simulation;
use underfoot_core::sim::{Effect, StateHash};
use underfoot_hex::{self as hex, Event, Scratch, VehicleId, VehicleReport};

use super::block::Block;
use super::command::{Command, Reply};
use super::snapshot::Snapshot;
use crate::path_data::PathData;
use crate::refusal::{Refusal, check_id};
use crate::world::TaurionWorld;

impl Simulation for TaurionWorld {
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
        match command {
            Command::Hex(command) => {
                return self.apply_hex(command, scratch, events).map(Reply::Hex);
            }
            Command::AttachBlock(block) => {
                return self.attach_block(block, events).map(Reply::Ignored);
            }
            Command::Queue(queued) => return self.queue(queued.clone()).map(Reply::Ignored),
            Command::Spawn { id, at, profile, owner, fitments } => {
                self.spawn(*id, *at, profile, owner, fitments.as_deref())?;
            }
            Command::SetPathData(data) => self.set_path_data(data.clone())?,
            Command::Load(snapshot) => self.load(Snapshot::clone(snapshot))?,
        }
        Ok(Reply::Hex(hex::Reply::Done))
    }

    fn step(&mut self, _: &mut Scratch, events: &mut Vec<Event>) {
        self.run_block(&self.next_block(), events);
    }

    fn tick(&self) -> u64 {
        self.hex.tick()
    }

    fn hash(&self) -> StateHash {
        StateHash::of(&(self.digest, self.hex.hash(), &self.game, &self.path_data))
    }

    fn agent(&self, id: VehicleId) -> Option<VehicleReport> {
        self.hex.agent(id).map(|vehicle| self.with_arrival(vehicle))
    }

    fn agents(&self) -> impl Iterator<Item = VehicleReport> {
        self.hex.agents().map(|vehicle| self.with_arrival(vehicle))
    }

    fn population(&self) -> usize {
        self.hex.population()
    }

    fn state_bytes(&self) -> usize {
        self.hex.state_bytes() + self.game.bytes()
    }

    fn save(&self) -> Snapshot {
        Snapshot {
            hex: self.hex.save(),
            game: self.game.clone(),
            path_data: PathData::clone(&self.path_data),
        }
    }

    fn restore(&self, Snapshot { hex, game, path_data }: Snapshot) -> Result<Self, Refusal> {
        self.with_state(self.hex.restore(hex)?, game, path_data)
    }

    fn adopt(
        &self,
        Snapshot { hex, game, path_data }: Snapshot,
        changed: &[String],
        notes: &mut Vec<String>,
    ) -> Result<Self, Refusal> {
        let adopted = self.with_state(self.hex.adopt(hex, changed, notes)?, game, path_data)?;
        if changed.iter().any(|part| part == "fitments") {
            notes.push("characters keep the speeds that their fitments gave them".to_owned());
        }
        Ok(adopted)
    }

    fn force(&mut self, command: &Command) -> Option<Reply> {
        let Command::Spawn { id, at, profile, owner, fitments } = command else { return None };
        let character = self.new_character(owner, fitments.as_deref()).ok()?;
        self.hex.force(&hex::Command::Spawn { id: *id, at: *at, profile: profile.clone() })?;
        self.insert_character(*id, character).ok().map(|()| Reply::Hex(hex::Reply::Done))
    }

    fn effect(command: &Command) -> Effect {
        match command {
            Command::Hex(command) => hex::HexWorld::effect(command),
            Command::Spawn { .. } | Command::Queue(_) => Effect::Edit,
            Command::AttachBlock(_) => Effect::Tick,
            Command::SetPathData(_) => Effect::Lasting,
            Command::Load(_) => Effect::Restart,
        }
    }

    fn keep_lasting(&mut self, present: &Self) {
        self.path_data = present.path_data.clone();
        self.path_obstacles = present.path_obstacles.clone();
    }

    fn stranded(&self) -> Vec<u64> {
        self.hex.stranded()
    }
}

impl TaurionWorld {
    fn apply_hex(
        &mut self,
        command: &hex::Command,
        scratch: &mut Scratch,
        events: &mut Vec<Event>,
    ) -> Result<hex::Reply, Refusal> {
        match *command {
            hex::Command::Spawn { id, at, ref profile } => self.spawn(id, at, profile, "", None)?,
            hex::Command::StepWith { ref modifiers } => {
                self.attach_block(
                    &Block { effects: modifiers.clone(), ..self.next_block() },
                    events,
                )?;
            }
            _ => {
                if let hex::Command::SetBuilding { id, .. } = *command {
                    check_id(id.into())?;
                }
                let reply = self.hex.apply(command, scratch, events)?;
                self.game.sync_with(command);
                self.preview = None;
                return Ok(reply);
            }
        }
        Ok(hex::Reply::Done)
    }
}

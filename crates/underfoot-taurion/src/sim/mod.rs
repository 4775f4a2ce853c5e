//! Taurion's world as a [`Simulation`].

mod block;
mod ledger;
mod moves;
mod random;
mod slows;
mod snapshot;

pub use block::{Block, BlockHash};
pub(crate) use ledger::Ledger;
pub use ledger::{Character, Deed, Target};
pub use moves::{Ignored, Move};
use serde::{Deserialize, Serialize};
pub use snapshot::Snapshot;
use underfoot_core::Simulation;
use underfoot_core::sim::{Effect, StateHash};
use underfoot_hex::{self as hex, BuildingId, Event, Hex, Scratch, VehicleId, VehicleReport};

use crate::json::IDS;
use crate::path_data::PathData;
use crate::world::{Refusal, TaurionWorld};

/// What a new character has, if the configuration knows it.
const STARTER_FITMENT: &str = "lf gun";

/// A change, in the form that a [`Timeline`](underfoot_core::Timeline) records.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Command {
    /// One of every hex world's. A vehicle that it spawns has no owner.
    Hex(hex::Command),
    /// [`TaurionWorld::spawn`].
    #[expect(missing_docs, reason = "the fields are that method's parameters")]
    Spawn {
        id: VehicleId,
        at: Option<Hex>,
        profile: String,
        owner: String,
        fitments: Option<Vec<String>>,
    },
    /// [`TaurionWorld::attach_block`].
    AttachBlock(Box<Block>),
    /// [`TaurionWorld::queue`].
    Queue(Move),
    /// [`TaurionWorld::set_path_data`].
    SetPathData(PathData),
    /// [`TaurionWorld::load`], which begins history anew.
    Load(Box<Snapshot>),
}

/// What a [`Command`] answers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// It was carried out, and this is what the hex world said.
    Hex(hex::Reply),
    /// The parts of a block's moves that were ignored, or of a queued move that would be.
    Ignored(Vec<Ignored>),
}

impl TaurionWorld {
    /// Adds a character, as [`HexWorld::spawn`](hex::HexWorld::spawn) does. Without `fitments` it
    /// has those of a new character.
    pub fn spawn(
        &mut self,
        id: VehicleId,
        at: Option<Hex>,
        profile: &str,
        owner: &str,
        fitments: Option<&[String]>,
    ) -> Result<(), Refusal> {
        check_id(id)?;
        let character = self.new_character(owner, fitments)?;
        self.hex.spawn(id, at, profile)?;
        self.seat(id, character)
    }

    fn new_character(
        &self,
        owner: &str,
        fitments: Option<&[String]>,
    ) -> Result<Character, Refusal> {
        let starter = || {
            self.fitments
                .get_key_value(STARTER_FITMENT)
                .map(|(name, _)| name.clone())
                .into_iter()
                .collect()
        };
        Character::new(owner, fitments.map_or_else(starter, <[_]>::to_vec)).armed(&self.fitments)
    }

    /// Puts a character in a vehicle that has just been added.
    fn seat(&mut self, id: VehicleId, character: Character) -> Result<(), Refusal> {
        let base_speed = self.hex.agent(id).map_or(0, |vehicle| vehicle.speed);
        self.hex.set_speed(id, character.speed(base_speed, &self.fitments))?;
        self.ledger.characters.insert(id, character);
        self.preview = None;
        Ok(())
    }

    /// What the game knows of a character, beside its [vehicle](Simulation::agent).
    pub fn character(&self, id: VehicleId) -> Option<&Character> {
        self.ledger.characters.get(id)
    }

    /// What the game knows of a building, beside its [place](hex::HexWorld::building).
    pub fn deed(&self, id: BuildingId) -> Option<Deed> {
        self.hex.building(id).map(|_| self.ledger.deeds.get(id).cloned().unwrap_or_default())
    }

    /// The points that a character gains each tick in a kind of vehicle, by its fitments. `None` if
    /// the configuration has no such vehicle.
    pub fn speed_of(&self, character: &Character, vehicle: &str) -> Option<u32> {
        let known = self.hex.rules().vehicles.iter().find(|known| known.name == vehicle)?;
        Some(character.speed(known.speed, &self.fitments))
    }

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
                self.ledger.follow(command);
                self.preview = None;
                return Ok(reply);
            }
        }
        Ok(hex::Reply::Done)
    }
}

fn check_id(id: u64) -> Result<(), Refusal> {
    if u32::try_from(id).is_ok_and(|id| IDS.contains(&id)) { Ok(()) } else { Err(Refusal::Id(id)) }
}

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
        StateHash::of(&(self.digest, self.hex.hash(), &self.ledger, &self.path_data))
    }

    fn agent(&self, id: VehicleId) -> Option<VehicleReport> {
        self.hex.agent(id)
    }

    fn agents(&self) -> impl Iterator<Item = VehicleReport> {
        self.hex.agents()
    }

    fn population(&self) -> usize {
        self.hex.population()
    }

    fn state_bytes(&self) -> usize {
        self.hex.state_bytes() + self.ledger.bytes()
    }

    fn save(&self) -> Snapshot {
        Snapshot {
            hex: self.hex.save(),
            ledger: self.ledger.clone(),
            path_data: PathData::clone(&self.path_data),
        }
    }

    fn restore(&self, Snapshot { hex, ledger, path_data }: Snapshot) -> Result<Self, Refusal> {
        self.with_state(self.hex.restore(hex)?, ledger, path_data)
    }

    fn adopt(
        &self,
        Snapshot { hex, ledger, path_data }: Snapshot,
        changed: &[String],
        notes: &mut Vec<String>,
    ) -> Result<Self, Refusal> {
        let adopted = self.with_state(self.hex.adopt(hex, changed, notes)?, ledger, path_data)?;
        if changed.iter().any(|part| part == "fitments") {
            notes.push("characters keep the speeds that their fitments gave them".to_owned());
        }
        Ok(adopted)
    }

    fn force(&mut self, command: &Command) -> Option<Reply> {
        let Command::Spawn { id, at, profile, owner, fitments } = command else { return None };
        let character = self.new_character(owner, fitments.as_deref()).ok()?;
        self.hex.force(&hex::Command::Spawn { id: *id, at: *at, profile: profile.clone() })?;
        self.seat(*id, character).ok().map(|()| Reply::Hex(hex::Reply::Done))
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

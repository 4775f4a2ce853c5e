//! A voxel world as a [`Simulation`].
//!
//! A route becomes a `course` of straight legs. Each tick, an agent takes a `turn`: its `pilot` asks
//! for a velocity, the `crowd` bends that within what the `ground` allows, and its `body` moves by
//! it, with `collision`.

mod adopt;
mod agent;
mod body;
mod changes;
mod collision;
mod course;
mod crowd;
mod foreign;
mod foresight;
mod ground;
mod index;
mod jostle;
mod orders;
mod pilot;
mod planning;
mod population;
mod record;
mod refusal;
mod rehearsal;
mod roster;
mod state;
mod tick;
mod turn;
mod vector;

use std::sync::Arc;

pub use agent::{AgentReport, AgentState, Detail, Failure, Goal, Order};
pub use foreign::{Placement, Steering};
pub(crate) use ground::locate;
pub use orders::{Amendment, Player, Spawn};
pub use refusal::Refusal;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use state::Snapshot;
pub(crate) use state::State;
pub(crate) use tick::Workspace;
use underfoot_core::sim::{Effect, StateHash};
use underfoot_core::{Fingerprint, Outcome, Simulation};

use crate::{Cell, NoRoute, Profiles, Route, Scene, Scratch, VoxelWorld};

/// A call of one of [`VoxelWorld`]'s methods, in the form that a
/// [`Timeline`](underfoot_core::Timeline) records.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are the parameters of the method that is named")]
pub enum Command {
    /// [`VoxelWorld::spawn`].
    Spawn { id: u64, spawn: Spawn },
    /// [`VoxelWorld::goto`].
    Goto { id: u64, order: Order },
    /// [`VoxelWorld::stop`].
    Stop { id: u64 },
    /// [`VoxelWorld::despawn`].
    Despawn { id: u64 },
    /// [`VoxelWorld::knock`].
    Knock { id: u64, velocity: [f64; 3] },
    /// [`VoxelWorld::amend`].
    Amend { id: u64, amendment: Amendment },
    /// [`VoxelWorld::set_players`].
    SetPlayers { players: Vec<Player> },
    /// [`VoxelWorld::set_block`].
    SetBlock { at: Cell, block: String },
    /// [`VoxelWorld::set_profiles`].
    SetProfiles { profiles: Arc<Profiles> },
    /// [`VoxelWorld::load_scene`].
    LoadScene { scene: Scene, blocks: Option<String> },
    /// [`VoxelWorld::steer`], which runs a tick.
    Steer { bodies: Vec<Placement> },
}

/// What a [`Command`] answers.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reply {
    /// It was carried out.
    Done,
    /// The route of a `Goto`.
    Plan(Outcome<Route, NoRoute>),
    /// What the bodies of a `Steer` ask for, and the events of its tick.
    Steering(Vec<Steering>, Vec<Event>),
}

/// What can happen to an agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum EventKind {
    /// It reached its goal.
    Arrived,
    /// It cannot go on.
    Failed,
    /// It opened a door, gate or trapdoor.
    Opened,
    /// It shut one that it had opened, because its route needs that.
    Shut,
    /// It broke a block.
    Dug,
}

/// Something that happened to an agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    #[serde(rename = "type")]
    pub kind: EventKind,
    /// To which agent.
    pub id: u64,
    /// In which tick.
    pub tick: u64,
    /// The block that it changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Cell>,
    /// Why it failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Failure>,
}

impl VoxelWorld {
    /// Each agent's id and position, without the search for neighbours that a report needs.
    pub(crate) fn positions(&self) -> impl Iterator<Item = (u64, [f64; 3])> {
        self.state.agents.iter().map(|(id, agent)| (id, agent.body.position.reported()))
    }
}

impl Simulation for VoxelWorld {
    const RULES: u32 = 2;

    type Command = Command;
    type Reply = Reply;
    type Refusal = Refusal;
    type Event = Event;
    type Agent = AgentReport;
    type Snapshot = Snapshot;

    fn apply(
        &mut self,
        command: &Command,
        scratch: &mut Scratch,
        events: &mut Vec<Event>,
    ) -> Result<Reply, Refusal> {
        match command {
            Command::Spawn { id, spawn } => self.spawn(*id, spawn)?,
            Command::Goto { id, order } => {
                return self.goto(*id, *order, scratch).map(Reply::Plan);
            }
            Command::Stop { id } => self.stop(*id)?,
            Command::Despawn { id } => self.despawn(*id)?,
            Command::Knock { id, velocity } => self.knock(*id, *velocity)?,
            Command::Amend { id, amendment } => self.amend(*id, amendment)?,
            Command::SetPlayers { players } => self.set_players(players)?,
            Command::SetBlock { at, block } => self.set_block(*at, block)?,
            Command::SetProfiles { profiles } => self.set_profiles(Profiles::clone(profiles)),
            Command::LoadScene { scene, blocks } => self.load_scene(scene, blocks.as_deref())?,
            Command::Steer { bodies } => {
                let earlier = events.len();
                let steering = self.steer(bodies, scratch, events)?;
                return Ok(Reply::Steering(steering, events[earlier..].to_vec()));
            }
        }
        Ok(Reply::Done)
    }

    fn step(&mut self, scratch: &mut Scratch, events: &mut Vec<Event>) {
        self.run_tick(&[], scratch, events);
    }

    fn tick(&self) -> u64 {
        self.state.tick
    }

    fn hash(&self) -> StateHash {
        StateHash::of(&(self.base_hash(), &self.state, self.terrain.overlay()))
    }

    fn agent(&self, id: u64) -> Option<AgentReport> {
        self.state.report(id)
    }

    fn agents(&self) -> impl Iterator<Item = AgentReport> {
        let mut crowd = crowd::Crowd::default();
        self.state.gather(None, &mut crowd, |_, _| {});
        self.state.agents.iter().enumerate().map(move |(index, (id, agent))| {
            let profile = self.state.roster.profile(agent.breed);
            let neighbours = crowd.neighbours(index, profile, agent.detail, f64::INFINITY);
            agent.report(id, profile, &neighbours, self.state.tick)
        })
    }

    fn population(&self) -> usize {
        self.state.agents.len()
    }

    fn state_bytes(&self) -> usize {
        self.estimate_bytes()
    }

    fn save(&self) -> Snapshot {
        self.snapshot()
    }

    fn restore(&self, snapshot: Snapshot) -> Result<Self, Refusal> {
        self.with_snapshot(snapshot)
    }

    fn adopt(
        &self,
        snapshot: Snapshot,
        changed: &[String],
        notes: &mut Vec<String>,
    ) -> Result<Self, Refusal> {
        let mut world = self.with_snapshot(snapshot)?;
        world.follow_edited_files(changed, notes);
        Ok(world)
    }

    fn force(&mut self, command: &Command) -> Option<Reply> {
        let Command::Spawn { id, spawn } = command else { return None };
        self.add_agent(*id, spawn, |_| Ok(())).ok().map(|()| Reply::Done)
    }

    fn reloaded(&self) -> Fingerprint {
        self.reloaded_profiles()
    }

    fn effect(command: &Command) -> Effect {
        match command {
            Command::LoadScene { .. } => Effect::Restart,
            Command::Steer { .. } => Effect::Tick,
            // A command holds the profile that it names, so none reads the list.
            Command::SetProfiles { .. } => Effect::Lasting,
            _ => Effect::Edit,
        }
    }

    fn keep_lasting(&mut self, present: &Self) {
        self.state.profiles.clone_from(&present.state.profiles);
    }

    fn stranded(&self) -> Vec<u64> {
        let buried = self.state.agents.iter().filter(|(_, agent)| {
            !self.state.roster.ground(agent.breed, &self.terrain).collider.fits(agent.body.position)
        });
        buried.map(|(id, _)| id).collect()
    }
}

//! All that orders and ticks can change, except block edits, which the terrain keeps.
//!
//! Whatever can affect a later tick goes here, and is hashed and saved: most of it in `agent`.
//! `population` adds and removes agents, `snapshot` saves and restores, and `index` is a cache.

mod adopt;
pub(crate) mod agent;
pub(crate) mod index;
mod population;
mod profile_table;
mod record;
pub(crate) mod snapshot;
pub(crate) mod target;

use serde::{Deserialize, Serialize};
use underfoot_core::sim::{Canonical, Shared, Table};
use underfoot_core::{LoadError, canonical};

use super::orders::params::Player;
use super::physics::collision::size_of_body;
use super::physics::volume::Volume;
use crate::block::BlockTable;
use crate::formats::Scene;
use crate::profile::registry::Profiles;
use crate::terrain::Terrain;
use agent::{Agent, Goal};
use index::Index;
use profile_table::{Roster, write_as_json};
use target::Target;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) tick: u64,
    /// Outside a tick, they are changed only as [`population`](super::population) does it.
    pub(crate) agents: Table<u64, Agent>,
    pub(crate) roster: Roster,
    /// By id.
    pub(crate) players: Shared<Vec<Player>>,
    pub(crate) changes: Vec<Change>,
    /// How many of the changes some agents have heeded already, by id.
    #[serde(default)]
    pub(crate) heeded: Table<u64, u32>,
    /// In place of the profiles that the world was opened with.
    pub(crate) profiles: Option<Shared<Profiles>>,
    /// In place of the terrain that it was opened with.
    pub(crate) scene: Option<Shared<LoadedScene>>,
    #[serde(skip)]
    pub(crate) index: Index,
}

impl Canonical for State {
    fn write(&self, bytes: &mut Vec<u8>) {
        // The profiles are hashed with the base, whose own they stand in for.
        let Self { tick, agents, roster, players, changes, heeded, profiles: _, scene, index: _ } =
            self;
        (tick, agents, roster, players).write(bytes);
        (changes, heeded, scene).write(bytes);
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LoadedScene {
    pub(crate) scene: Scene,
    pub(crate) blocks: Option<String>,
}

impl Canonical for LoadedScene {
    fn write(&self, bytes: &mut Vec<u8>) {
        write_as_json(self, bytes);
    }
}

impl LoadedScene {
    pub(crate) fn build(&self, table: &BlockTable) -> Result<Terrain, LoadError> {
        let table = table.clone();
        self.scene.build(match &self.blocks {
            Some(text) => table.with_file("blocks", text)?,
            None => table,
        })
    }
}

impl State {
    /// The agent with an id, or else the player.
    pub(crate) fn target(&self, id: u64) -> Option<Target> {
        let Some(agent) = self.agents.get(id) else { return Target::among(&self.players, id) };
        let (width, _) = size_of_body(self.roster.profile(agent.breed));
        Some(Target { position: agent.body.position, width })
    }

    pub(crate) fn target_of(&self, agent: &Agent) -> Option<Target> {
        let Goal::Follow(id) = agent.errand.as_ref()?.order.goal else { return None };
        self.target(id)
    }
}

/// Blocks that have changed since the agents last looked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Change {
    pub(crate) volume: Volume,
    /// The agent that made it, whose course allows for it.
    pub(crate) author: Option<u64>,
}
canonical!(Change { volume, author });

//! All that orders and ticks can change, except block edits, which the terrain keeps.
//!
//! Whatever can affect a later tick goes here, and is hashed and saved: most of it in `agent`
//! and `order` and `task`. `report` is what callers see of an agent, and `member` what other agents see.
//! `population` adds and removes agents, `snapshot` saves and restores, and `index` is a cache.

mod adopt;
pub(crate) mod agent;
pub(crate) mod index;
mod member;
pub(crate) mod order;
mod population;
mod profile_table;
mod record;
pub(crate) mod report;
pub(crate) mod snapshot;
pub(crate) mod target;
pub(crate) mod task;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use underfoot_core::sim::{Canonical, Shared, Table};
use underfoot_core::{LoadError, canonical};

use super::orders::params::Player;
use super::physics::collision::size_of_body;
use super::physics::volume::Volume;
use crate::block::BlockTable;
use crate::formats::Scene;
use crate::profile::registry::Profiles;
use crate::route::options::{Overlay, RouteOptions, Terms};
use crate::terrain::Terrain;
use agent::Agent;
use index::Index;
use order::Goal;
use profile_table::{ProfileTable, write_as_json};
use target::{Target, TargetId};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) tick: u64,
    /// Outside a tick, change them only through [`population`], which keeps the index in step.
    pub(crate) agents: Table<u64, Agent>,
    #[serde(rename = "roster")]
    pub(crate) profile_table: ProfileTable,
    /// By id.
    pub(crate) players: Shared<Vec<Player>>,
    pub(crate) changes: Vec<Change>,
    /// By agent id, how many of `changes` were already applied to it.
    #[serde(default, rename = "heeded")]
    pub(crate) changes_applied: Table<u64, u32>,
    /// In place of the profiles that the world was opened with.
    pub(crate) profiles: Option<Shared<Profiles>>,
    /// In place of the terrain that it was opened with.
    pub(crate) scene: Option<Shared<LoadedScene>>,
    #[serde(default)]
    pub(crate) overlays: Shared<BTreeMap<String, Shared<Overlay>>>,
    #[serde(skip)]
    pub(crate) index: Index,
}

impl Canonical for State {
    fn write(&self, bytes: &mut Vec<u8>) {
        // `profiles` is hashed with the base, in place of the base's own.
        let Self {
            tick,
            agents,
            profile_table,
            players,
            changes,
            changes_applied,
            profiles: _,
            scene,
            overlays,
            index: _,
        } = self;
        (tick, agents, profile_table, players).write(bytes);
        (changes, changes_applied, scene).write(bytes);
        // A part that few worlds use takes bytes only in those, after a tag.
        if !overlays.is_empty() {
            (0_u8, overlays).write(bytes);
        }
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
    /// The goal, with a bare id read as that of an agent if there is one now, and else of a player.
    pub(crate) fn resolve(&self, goal: Goal) -> Goal {
        match goal {
            Goal::Follow(id) if self.agents.contains(id) => Goal::Pursue(TargetId::Agent(id)),
            Goal::Follow(id) => Goal::Pursue(TargetId::Player(id)),
            _ => goal,
        }
    }

    pub(crate) fn terms<'a>(&'a self, options: &'a RouteOptions) -> Terms<'a> {
        let overlay = options.overlay.as_ref().and_then(|name| self.overlays.get(name));
        Terms { options, overlay: overlay.map(|it| &**it), jams: None }
    }

    pub(crate) fn target(&self, id: TargetId) -> Option<Target> {
        let agent = match id {
            TargetId::Agent(id) => self.agents.get(id)?,
            TargetId::Player(id) => return Target::among(&self.players, id),
        };
        let (width, _) = size_of_body(self.profile_table.profile(agent.profile_index));
        Some(Target { position: agent.body.position, width })
    }

    pub(crate) fn target_of(&self, agent: &Agent) -> Option<Target> {
        self.target(agent.active_order.as_ref()?.order.goal.target()?)
    }
}

/// A box of changed blocks that the agents have not yet been checked against.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Change {
    pub(crate) volume: Volume,
    /// The agent that made it, whose course allows for it.
    pub(crate) author: Option<u64>,
}
canonical!(Change { volume, author });

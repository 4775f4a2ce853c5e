//! All that calls and ticks can change, but for the edits, which the terrain keeps.

use serde::{Deserialize, Serialize};
use underfoot_core::LoadError;
use underfoot_core::sim::{Canonical, Shared, Table};

use super::agent::{Agent, Goal};
use super::changes::Change;
use super::collision::size_of_body;
use super::index::Index;
use super::orders::check_profile;
use super::roster::{Roster, write_as_json};
use super::turn::Target;
use super::{Player, Refusal};
use crate::{BlockTable, Cell, Profiles, Scene, Terrain, VoxelWorld};

/// Roughly what an agent's course holds, and what an edit does with its share of a copied section.
const COURSE_BYTES: usize = 512;
const EDIT_BYTES: usize = 256;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct State {
    pub(super) tick: u64,
    /// Outside a tick, they are changed only as [`population`](super::population) does it.
    pub(super) agents: Table<u64, Agent>,
    pub(super) roster: Roster,
    /// By id.
    pub(super) players: Shared<Vec<Player>>,
    pub(super) changes: Vec<Change>,
    /// How many of the changes some agents have heeded already, by id.
    #[serde(default)]
    pub(super) heeded: Table<u64, u32>,
    /// In place of the profiles that the world was opened with.
    pub(crate) profiles: Option<Shared<Profiles>>,
    /// In place of the terrain that it was opened with.
    scene: Option<Shared<LoadedScene>>,
    #[serde(skip)]
    pub(super) index: Index,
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
struct LoadedScene {
    scene: Scene,
    blocks: Option<String>,
}

impl Canonical for LoadedScene {
    fn write(&self, bytes: &mut Vec<u8>) {
        write_as_json(self, bytes);
    }
}

impl LoadedScene {
    fn build(&self, table: &BlockTable) -> Result<Terrain, LoadError> {
        let table = table.clone();
        self.scene.build(match &self.blocks {
            Some(text) => table.with_file("blocks", text)?,
            None => table,
        })
    }
}

/// A [`VoxelWorld`]'s state, to be stored: its agents, players and edits, and any scene and
/// profiles that were loaded after it was opened.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    state: State,
    edits: Vec<(Cell, String)>,
}

impl State {
    /// The agent with an id, or else the player.
    pub(super) fn target(&self, id: u64) -> Option<Target> {
        let Some(agent) = self.agents.get(id) else { return Target::among(&self.players, id) };
        let (width, _) = size_of_body(self.roster.profile(agent.breed));
        Some(Target { position: agent.body.position, width })
    }

    pub(super) fn target_of(&self, agent: &Agent) -> Option<Target> {
        let Goal::Follow(id) = agent.errand.as_ref()?.order.goal else { return None };
        self.target(id)
    }
}

impl VoxelWorld {
    /// Replaces the profiles that calls can name. Agents keep the ones that they have.
    pub fn set_profiles(&mut self, profiles: Profiles) {
        self.state.profiles = Some(Shared::new(profiles));
    }

    /// Replaces the terrain with a scene, removes all agents and players, and sets the tick to 0.
    /// `blocks` is the text of a blocks file, which is tried before the world's own table.
    pub fn load_scene(&mut self, scene: &Scene, blocks: Option<&str>) -> Result<(), Refusal> {
        let scene = LoadedScene { scene: scene.clone(), blocks: blocks.map(str::to_owned) };
        self.show_scene(&scene)?;
        let (profiles, scene) = (self.state.profiles.take(), Some(Shared::new(scene)));
        self.state = State { profiles, scene, ..State::default() };
        Ok(())
    }

    fn show_scene(&mut self, scene: &LoadedScene) -> Result<(), LoadError> {
        let terrain = scene.build(self.base_terrain().table())?;
        let replaced = std::mem::replace(&mut self.terrain, terrain);
        self.set_aside.get_or_insert(replaced);
        Ok(())
    }

    pub(super) fn estimate_bytes(&self) -> usize {
        let agents = &self.state.agents;
        agents.bytes() + agents.len() * COURSE_BYTES + self.terrain.overlay().len() * EDIT_BYTES
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        let edits = self.terrain.edits().map(|(cell, block)| (cell, block.to_owned())).collect();
        Snapshot { state: self.state.clone(), edits }
    }

    pub(super) fn with_snapshot(
        &self,
        Snapshot { mut state, edits }: Snapshot,
    ) -> Result<Self, Refusal> {
        state.roster.profiles().try_for_each(check_profile)?;
        if let Some((id, _)) = state.agents.iter().find(|(_, it)| !state.roster.has(it.breed)) {
            return Err(Refusal::DamagedSnapshot(id));
        }
        let mut world = self.clone();
        // The same scene keeps the chunks that the game has loaded into it.
        if state.scene != self.state.scene {
            world.terrain = world.set_aside.take().unwrap_or(world.terrain);
            if let Some(scene) = &state.scene {
                world.show_scene(scene)?;
            }
        }
        world.terrain =
            world.terrain.with_edits(edits.iter().map(|(at, it)| (*at, it.as_str())))?;
        state.roster.recount(state.agents.iter().map(|(_, agent)| agent.breed));
        state.index.replace_players(&[], &state.players);
        let agents = std::mem::take(&mut state.agents);
        state.replace_agents(agents);
        world.state = state;
        Ok(world)
    }
}

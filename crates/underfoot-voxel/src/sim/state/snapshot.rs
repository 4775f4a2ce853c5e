//! Saving and restoring the state, and replacing its scene or profiles.

use serde::{Deserialize, Serialize};
use underfoot_core::LoadError;
use underfoot_core::sim::Shared;

use super::{LoadedScene, State};
use crate::cell::Cell;
use crate::formats::Scene;
use crate::profile::registry::Profiles;
use crate::sim::orders::agents::check_profile;
use crate::sim::orders::refusal::Refusal;
use crate::world::VoxelWorld;

/// Roughly what an agent's course holds, and what an edit does with its share of a copied section.
const COURSE_BYTES: usize = 512;

const EDIT_BYTES: usize = 256;

/// A [`VoxelWorld`]'s state, to be stored: its agents, players and edits, and any scene and
/// profiles that were loaded after it was opened.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    state: State,
    edits: Vec<(Cell, String)>,
}

impl VoxelWorld {
    /// Replaces the profiles that calls can name. Agents keep the ones that they have.
    pub fn set_profiles(&mut self, profiles: Profiles) {
        let built_in = self.terrain.table().built_in_profiles();
        self.state.profiles = Some(Shared::new(profiles.with_built_in(built_in)));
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
        let mut terrain = scene.build(self.base_terrain().table())?;
        terrain.physics = self.physics();
        let replaced = std::mem::replace(&mut self.terrain, terrain);
        self.replaced_terrain.get_or_insert(replaced);
        Ok(())
    }

    pub(crate) fn estimate_bytes(&self) -> usize {
        let agents = &self.state.agents;
        agents.bytes() + agents.len() * COURSE_BYTES + self.terrain.overlay().len() * EDIT_BYTES
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        let edits = self.terrain.edits().map(|(cell, block)| (cell, block.to_owned())).collect();
        Snapshot { state: self.state.clone(), edits }
    }

    pub(crate) fn with_snapshot(
        &self,
        Snapshot { mut state, edits }: Snapshot,
    ) -> Result<Self, Refusal> {
        state.profile_table.profiles().try_for_each(check_profile)?;
        if let Some((id, _)) =
            state.agents.iter().find(|(_, it)| !state.profile_table.has(it.profile_index))
        {
            return Err(Refusal::DamagedSnapshot(id));
        }
        let mut world = self.clone();
        // The same scene keeps the chunks that the game has loaded into it.
        if state.scene != self.state.scene {
            world.terrain = world.replaced_terrain.take().unwrap_or(world.terrain);
            world.terrain.physics = self.physics();
            if let Some(scene) = &state.scene {
                world.show_scene(scene)?;
            }
        }
        world.terrain =
            world.terrain.with_edits(edits.iter().map(|(at, it)| (*at, it.as_str())))?;
        state.profile_table.recount(state.agents.iter().map(|(_, agent)| agent.profile_index));
        state.index.replace_players(&[], &state.players);
        let agents = std::mem::take(&mut state.agents);
        state.replace_agents(agents);
        world.state = state;
        if let Some(stored) = world.state.profiles.take() {
            world.set_profiles(Profiles::clone(&stored));
        }
        Ok(world)
    }
}

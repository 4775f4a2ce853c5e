//! Saving and restoring the state, and replacing its scene or profiles.

use serde::{Deserialize, Serialize};
use underfoot_core::LoadError;
use underfoot_core::sim::Shared;

use super::order::Goal;
use super::task::TaskState;
use super::{LoadedScene, State};
use crate::cell::Cell;
use crate::formats::Scene;
use crate::profile::registry::Profiles;
use crate::sim::orders::agents::check_profile;
use crate::sim::orders::chunks::MAX_SUPPLIED_SECTIONS;
use crate::sim::orders::refusal::Refusal;
use crate::sim::orders::tasks::check_task;
use crate::terrain::Cover;
use crate::world::VoxelWorld;

/// Roughly what an agent's course holds, and what an edit does with its share of a copied section.
const COURSE_BYTES: usize = 512;

const EDIT_BYTES: usize = 256;

/// A [`VoxelWorld`]'s state, to be stored: its agents, players and edits, and any scene,
/// profiles and [chunks](VoxelWorld::supply_chunks) that were loaded after it was opened.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    state: State,
    edits: Vec<(Cell, String)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    chunks: Vec<Cover>,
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
        self.replaced_terrain.get_or_insert_with(|| replaced.uncovered());
        Ok(())
    }

    pub(crate) fn estimate_bytes(&self) -> usize {
        let agents = &self.state.agents;
        let overlay_cells: usize = self.state.overlays.values().map(|it| it.len()).sum();
        self.terrain.supplied().bytes
            + agents.bytes()
            + agents.len() * COURSE_BYTES
            + overlay_cells * size_of::<(Cell, u16)>()
            + self.terrain.overlay().len() * EDIT_BYTES
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        let edits = self.terrain.edits().map(|(cell, block)| (cell, block.to_owned())).collect();
        let chunks = self.terrain.supplied().covers().cloned().collect();
        Snapshot { state: self.state.clone(), edits, chunks }
    }

    pub(crate) fn with_snapshot(
        &self,
        Snapshot { mut state, edits, chunks }: Snapshot,
    ) -> Result<Self, Refusal> {
        state.profile_table.profiles().try_for_each(check_profile)?;
        if let Some((id, _)) =
            state.agents.iter().find(|(_, it)| !state.profile_table.has(it.profile_index))
        {
            return Err(Refusal::DamagedSnapshot(id));
        }
        let tasks = state.agents.iter().filter_map(|(_, agent)| agent.task_state());
        tasks.map(|it| &*it.task).try_for_each(check_task)?;
        let mut world = self.clone();
        // The same scene keeps the chunks that the game has loaded into it.
        if state.scene != self.state.scene {
            world.terrain = world.replaced_terrain.take().unwrap_or(world.terrain);
            world.terrain.physics = self.physics();
            if let Some(scene) = &state.scene {
                world.show_scene(scene)?;
            }
        }
        let sections = chunks.iter().map(|cover| match cover {
            Cover::Supplied(data) => data.sections().unwrap_or(0),
            Cover::Withdrawn(_) => 0,
        });
        Refusal::unless_count("chunks", "sections", sections.sum(), 0..=MAX_SUPPLIED_SECTIONS)?;
        world.terrain.replace_covers(chunks).map_err(|error| Refusal::Chunk { index: 0, error })?;
        world.terrain =
            world.terrain.with_edits(edits.iter().map(|(at, it)| (*at, it.as_str())))?;
        state.profile_table.recount(state.agents.iter().map(|(_, agent)| agent.profile_index));
        state.index.replace_players(&[], &state.players);
        let mut agents = state.agents.clone();
        // An earlier release kept a follower's bare id, and no task.
        for active_order in agents.iter_mut().filter_map(|(_, agent)| agent.active_order.as_mut()) {
            if let Goal::Follow(_) = active_order.order.goal {
                active_order.order.goal = state.resolve(active_order.order.goal);
                active_order.task = Some(TaskState::new(active_order.order.into(), 0).into());
            }
        }
        state.replace_agents(agents);
        world.state = state;
        if let Some(stored) = world.state.profiles.take() {
            world.set_profiles(Profiles::clone(&stored));
        }
        Ok(world)
    }
}

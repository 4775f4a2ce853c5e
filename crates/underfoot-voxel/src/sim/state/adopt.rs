//! Updates a stored state after the world's files were edited.

use std::collections::BTreeMap;

use crate::world::{BLOCKS, PHYSICS, PROFILES, TERRAIN, VoxelWorld};

impl VoxelWorld {
    /// Applies the `changed` parts of the base. `notes` gets a line for each change that the stored
    /// state overrides.
    pub(crate) fn follow_edited_files(&mut self, changed: &[String], notes: &mut Vec<String>) {
        let has_changed = |part| changed.iter().any(|name| name == part);
        if has_changed(PROFILES) {
            if self.state.profiles.take().is_some() {
                notes.push("the files' profiles replace those that a call had loaded".to_owned());
            }
            notes.extend(self.outdated_profiles());
        }
        if has_changed(TERRAIN) {
            notes.extend(self.terrain_override_note());
        }
        if [TERRAIN, BLOCKS, PHYSICS].into_iter().any(has_changed) {
            let state = &mut self.state;
            let under_way = state.agents.iter().filter(|(_, agent)| agent.active_order.is_some());
            let (ids, tick) = (under_way.map(|(id, _)| id).collect::<Vec<_>>(), state.tick);
            for id in ids {
                state.update_agent(id, |agent, _| agent.drop_course(tick));
            }
        }
    }

    fn outdated_profiles(&self) -> Vec<String> {
        let mut by_profile = BTreeMap::<u32, Vec<u64>>::new();
        for (id, agent) in self.state.agents.iter() {
            by_profile.entry(agent.profile_index).or_default().push(id);
        }
        let note = |(profile_index, ids)| {
            let kept = self.state.profile_table.profile(profile_index);
            let is_outdated = self.profile(&kept.id).as_ref() != Some(kept);
            is_outdated.then(|| format!("agents {ids:?} keep the profile {:?} as it was", kept.id))
        };
        by_profile.into_iter().filter_map(note).collect()
    }

    fn terrain_override_note(&self) -> Option<String> {
        if self.replaced_terrain.is_some() {
            return Some("the scene that a call loaded stays in place of the terrain".to_owned());
        }
        if let count @ 1.. = self.terrain.supplied().covers().count() {
            return Some(format!("{count} chunk(s) stay as calls loaded or unloaded them"));
        }
        let ((first, _), count) = (self.terrain.edits().next()?, self.terrain.overlay().len());
        Some(format!("{count} edited block(s) stay on top of the terrain, the first at {first}"))
    }
}

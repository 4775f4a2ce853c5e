//! Brings a stored state in line with files that were edited since.

use std::collections::BTreeMap;

use crate::world::{BLOCKS, PROFILES, TERRAIN, VoxelWorld};

impl VoxelWorld {
    /// Heeds the `changed` parts of the base, or says in `notes` what hides them.
    pub(crate) fn follow_edited_files(&mut self, changed: &[String], notes: &mut Vec<String>) {
        let has_changed = |part| changed.iter().any(|name| name == part);
        if has_changed(PROFILES) {
            if self.state.profiles.take().is_some() {
                notes.push("the files' profiles replace those that a call had loaded".to_owned());
            }
            notes.extend(self.outdated_profiles());
        }
        if has_changed(TERRAIN) {
            notes.extend(self.what_hides_the_terrain());
        }
        if has_changed(TERRAIN) || has_changed(BLOCKS) {
            let state = &mut self.state;
            let under_way = state.agents.iter().filter(|(_, agent)| agent.errand.is_some());
            let (ids, tick) = (under_way.map(|(id, _)| id).collect::<Vec<_>>(), state.tick);
            for id in ids {
                state.update_agent(id, |agent, _| agent.lose_way(tick));
            }
        }
    }

    fn outdated_profiles(&self) -> Vec<String> {
        let mut by_breed = BTreeMap::<u32, Vec<u64>>::new();
        for (id, agent) in self.state.agents.iter() {
            by_breed.entry(agent.breed).or_default().push(id);
        }
        let note = |(breed, ids)| {
            let kept = self.state.roster.profile(breed);
            let is_outdated = self.profiles().get(&kept.id).as_ref() != Some(kept);
            is_outdated.then(|| format!("agents {ids:?} keep the profile {:?} as it was", kept.id))
        };
        by_breed.into_iter().filter_map(note).collect()
    }

    fn what_hides_the_terrain(&self) -> Option<String> {
        if self.set_aside.is_some() {
            return Some("the scene that a call loaded stays in place of the terrain".to_owned());
        }
        let ((first, _), count) = (self.terrain.edits().next()?, self.terrain.overlay().len());
        Some(format!("{count} edited block(s) stay on top of the terrain, the first at {first}"))
    }
}

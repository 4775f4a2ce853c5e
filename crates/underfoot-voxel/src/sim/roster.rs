//! The profiles that agents were spawned with. Agents keep theirs when a world's are replaced.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use underfoot_core::sim::{Canonical, Shared};

use super::ground::Ground;
use crate::{Gait, Profile, Profiles, Terrain};

/// A longer roster is searched for a place that no agent uses, before it grows.
const TIDY_FROM: usize = 64;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Arc<Profile>", into = "Arc<Profile>")]
struct Breed {
    profile: Arc<Profile>,
    gait: Gait,
}

/// An agent names its profile by its place here, which is its *breed*.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Roster(Shared<Vec<Breed>>);

impl Roster {
    pub(super) fn breed_of(&self, profile: &Arc<Profile>) -> Option<u32> {
        let is_it =
            |breed: &Breed| Arc::ptr_eq(&breed.profile, profile) || breed.profile == *profile;
        self.0.iter().position(is_it).map(|place| place as u32)
    }

    /// Adds a profile, and returns its breed. `in_use` lists the breed of every agent.
    pub(super) fn enrol(
        &mut self,
        profile: &Arc<Profile>,
        in_use: impl Iterator<Item = u32>,
    ) -> u32 {
        let breeds = self.0.make_mut();
        let mut is_taken = vec![breeds.len() < TIDY_FROM; breeds.len()];
        if breeds.len() >= TIDY_FROM {
            in_use.for_each(|breed| is_taken[breed as usize] = true);
        }
        let place = is_taken.iter().position(|&taken| !taken).unwrap_or(breeds.len());
        breeds.splice(place..breeds.len().min(place + 1), [Arc::clone(profile).into()]);
        place as u32
    }

    pub(super) fn has(&self, breed: u32) -> bool {
        (breed as usize) < self.0.len()
    }

    pub(super) fn profile(&self, breed: u32) -> &Arc<Profile> {
        &self.0[breed as usize].profile
    }

    pub(super) fn profiles(&self) -> impl Iterator<Item = &Profile> {
        self.0.iter().map(|breed| &*breed.profile)
    }

    pub(super) fn ground<'a>(&'a self, breed: u32, terrain: &'a Terrain) -> Ground<'a> {
        let Breed { profile, gait } = &self.0[breed as usize];
        Ground::new(terrain, profile, gait)
    }
}

impl From<Arc<Profile>> for Breed {
    fn from(profile: Arc<Profile>) -> Self {
        Self { gait: Gait::new(&profile), profile }
    }
}

impl From<Breed> for Arc<Profile> {
    fn from(breed: Breed) -> Self {
        breed.profile
    }
}

impl Canonical for Roster {
    fn write(&self, bytes: &mut Vec<u8>) {
        self.0.write(bytes);
    }
}

impl Canonical for Breed {
    fn write(&self, bytes: &mut Vec<u8>) {
        write_as_json(&self.profile, bytes);
    }
}

impl Canonical for Profiles {
    fn write(&self, bytes: &mut Vec<u8>) {
        write_as_json(self, bytes);
    }
}

/// For what is large, ordered, and hashed once.
pub(super) fn write_as_json(value: &impl Serialize, bytes: &mut Vec<u8>) {
    serde_json::to_vec(value).unwrap_or_default().write(bytes);
}

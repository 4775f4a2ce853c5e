//! The profiles that agents were spawned with. Agents keep theirs when a world's are replaced.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use underfoot_core::sim::{Canonical, StateHash, Table};

use crate::profile::Profile;
use crate::profile::registry::Profiles;
use crate::rule::Gait;
use crate::sim::physics::ground::Ground;
use crate::terrain::Terrain;

/// A longer roster gives a new profile the place of one that no agent uses, before it grows.
const TIDY_FROM: usize = 64;

#[derive(Debug)]
struct Breed {
    profile: Arc<Profile>,
    gait: Gait,
    digest: StateHash,
}

/// An agent names its profile by its place here, which is its *breed*.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Arc<Profile>>", into = "Vec<Arc<Profile>>")]
pub(crate) struct Roster {
    /// At every place from 0 up. The rest follows from these and the agents.
    breeds: Table<u32, Arc<Breed>>,
    /// By the start of their digest.
    places: Table<u64, Vec<u32>>,
    /// How many agents there are of each breed that has any.
    users: Table<u32, u32>,
    unused: Table<u32, ()>,
}

impl Roster {
    pub(crate) fn breed_of(&self, profile: &Arc<Profile>) -> Option<u32> {
        let places = self.places.get(key_of(digest_of(profile)))?;
        places.iter().copied().filter(|&place| self.profile(place) == profile).min()
    }

    /// Adds a profile, and returns its breed.
    pub(crate) fn enrol(&mut self, profile: &Arc<Profile>) -> u32 {
        let unused = self.unused.iter().next().filter(|_| self.breeds.len() >= TIDY_FROM);
        let place = unused.map_or(self.breeds.len() as u32, |(place, ())| place);
        self.put(place, Arc::clone(profile));
        place
    }

    fn put(&mut self, place: u32, profile: Arc<Profile>) {
        let digest = digest_of(&profile);
        let breed = Breed { gait: Gait::new(&profile), profile, digest };
        if let Some(old) = self.breeds.insert(place, Arc::new(breed)) {
            let mut places = self.places.remove(key_of(old.digest)).unwrap_or_default();
            places.retain(|&other| other != place);
            if !places.is_empty() {
                self.places.insert(key_of(old.digest), places);
            }
        }
        let mut places = self.places.remove(key_of(digest)).unwrap_or_default();
        places.push(place);
        self.places.insert(key_of(digest), places);
        self.unused.insert(place, ());
    }

    /// Notes that a breed has one agent more, or one fewer.
    pub(crate) fn count_user(&mut self, breed: u32, change: i32) {
        let users = self.users.get(breed).unwrap_or(&0).saturating_add_signed(change);
        if users == 0 {
            self.users.remove(breed);
            self.unused.insert(breed, ());
        } else {
            self.users.insert(breed, users);
            self.unused.remove(breed);
        }
    }

    /// Counts anew, from the breed of every agent.
    pub(crate) fn recount(&mut self, in_use: impl Iterator<Item = u32>) {
        self.users = Table::new();
        self.unused = self.breeds.iter().map(|(place, _)| (place, ())).collect();
        in_use.for_each(|breed| self.count_user(breed, 1));
    }

    pub(crate) fn has(&self, breed: u32) -> bool {
        self.breeds.contains(breed)
    }

    #[inline]
    fn breed(&self, breed: u32) -> &Breed {
        self.breeds.get(breed).unwrap_or_else(|| unreachable!("every agent's breed is enrolled"))
    }

    pub(crate) fn profile(&self, breed: u32) -> &Arc<Profile> {
        &self.breed(breed).profile
    }

    pub(crate) fn profiles(&self) -> impl Iterator<Item = &Profile> {
        self.breeds.iter().map(|(_, breed)| &*breed.profile)
    }

    pub(crate) fn ground<'a>(&'a self, breed: u32, terrain: &'a Terrain) -> Ground<'a> {
        let Breed { profile, gait, .. } = self.breed(breed);
        Ground::new(terrain, profile, gait)
    }
}

fn digest_of(profile: &Profile) -> StateHash {
    <[u8; 32]>::from(blake3::hash(&serde_json::to_vec(profile).unwrap_or_default())).into()
}

fn key_of(digest: StateHash) -> u64 {
    u64::from_le_bytes(digest.as_bytes().as_chunks().0[0])
}

impl From<Vec<Arc<Profile>>> for Roster {
    fn from(profiles: Vec<Arc<Profile>>) -> Self {
        let mut roster = Self::default();
        (0..).zip(profiles).for_each(|(place, profile)| roster.put(place, profile));
        roster
    }
}

impl From<Roster> for Vec<Arc<Profile>> {
    fn from(roster: Roster) -> Self {
        roster.breeds.iter().map(|(_, breed)| Arc::clone(&breed.profile)).collect()
    }
}

impl Canonical for Roster {
    fn write(&self, bytes: &mut Vec<u8>) {
        self.breeds.write(bytes);
    }
}

impl Canonical for Breed {
    fn write(&self, bytes: &mut Vec<u8>) {
        self.digest.write(bytes);
    }
}

impl Canonical for Profiles {
    fn write(&self, bytes: &mut Vec<u8>) {
        write_as_json(self, bytes);
    }
}

/// For what is large, ordered, and hashed once.
pub(crate) fn write_as_json(value: &impl Serialize, bytes: &mut Vec<u8>) {
    serde_json::to_vec(value).unwrap_or_default().write(bytes);
}

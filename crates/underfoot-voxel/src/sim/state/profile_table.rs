//! The profiles that agents were spawned with. Agents keep theirs when a world's are replaced.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use underfoot_core::sim::{Canonical, StateHash, Table};

use crate::profile::Profile;
use crate::profile::registry::Profiles;
use crate::rule::MoveAbilities;
use crate::sim::physics::ground::Ground;
use crate::terrain::Terrain;

/// From this size on, a new profile reuses an unused entry before the table grows.
const REUSE_FROM: usize = 64;

#[derive(Debug)]
struct ProfileEntry {
    profile: Arc<Profile>,
    abilities: MoveAbilities,
    digest: StateHash,
}

/// Interned profiles. An agent refers to its profile by its index here.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Arc<Profile>>", into = "Vec<Arc<Profile>>")]
pub(crate) struct ProfileTable {
    /// Indexed from 0, with no gaps. The other fields are derived from these and the agents.
    entries: Table<u32, Arc<ProfileEntry>>,
    /// The entries' indexes, by the first bytes of their digest.
    places: Table<u64, Vec<u32>>,
    /// How many agents use each entry, if any do.
    users: Table<u32, u32>,
    unused: Table<u32, ()>,
}

impl ProfileTable {
    pub(crate) fn index_of(&self, profile: &Arc<Profile>) -> Option<u32> {
        let places = self.places.get(key_of(digest_of(profile)))?;
        places.iter().copied().filter(|&place| self.profile(place) == profile).min()
    }

    /// Adds a profile, and returns its index.
    pub(crate) fn intern_profile(&mut self, profile: &Arc<Profile>) -> u32 {
        let unused = self.unused.iter().next().filter(|_| self.entries.len() >= REUSE_FROM);
        let place = unused.map_or(self.entries.len() as u32, |(place, ())| place);
        self.put(place, Arc::clone(profile));
        place
    }

    fn put(&mut self, place: u32, profile: Arc<Profile>) {
        let digest = digest_of(&profile);
        let entry = ProfileEntry { abilities: MoveAbilities::new(&profile), profile, digest };
        if let Some(old) = self.entries.insert(place, Arc::new(entry)) {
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

    /// Notes that an entry has one agent more, or one fewer.
    pub(crate) fn count_user(&mut self, profile_index: u32, change: i32) {
        let users = self.users.get(profile_index).unwrap_or(&0).saturating_add_signed(change);
        if users == 0 {
            self.users.remove(profile_index);
            self.unused.insert(profile_index, ());
        } else {
            self.users.insert(profile_index, users);
            self.unused.remove(profile_index);
        }
    }

    /// Counts the users again, from every agent's profile index.
    pub(crate) fn recount(&mut self, in_use: impl Iterator<Item = u32>) {
        self.users = Table::new();
        self.unused = self.entries.iter().map(|(place, _)| (place, ())).collect();
        in_use.for_each(|profile_index| self.count_user(profile_index, 1));
    }

    pub(crate) fn has(&self, profile_index: u32) -> bool {
        self.entries.contains(profile_index)
    }

    #[inline]
    fn entry(&self, profile_index: u32) -> &ProfileEntry {
        self.entries
            .get(profile_index)
            .unwrap_or_else(|| unreachable!("every agent's profile is in the table"))
    }

    pub(crate) fn profile(&self, profile_index: u32) -> &Arc<Profile> {
        &self.entry(profile_index).profile
    }

    pub(crate) fn profiles(&self) -> impl Iterator<Item = &Profile> {
        self.entries.iter().map(|(_, entry)| &*entry.profile)
    }

    pub(crate) fn ground<'a>(&'a self, profile_index: u32, terrain: &'a Terrain) -> Ground<'a> {
        let ProfileEntry { profile, abilities, .. } = self.entry(profile_index);
        Ground::new(terrain, profile, abilities)
    }
}

fn digest_of(profile: &Profile) -> StateHash {
    <[u8; 32]>::from(blake3::hash(&serde_json::to_vec(profile).unwrap_or_default())).into()
}

fn key_of(digest: StateHash) -> u64 {
    u64::from_le_bytes(digest.as_bytes().as_chunks().0[0])
}

impl From<Vec<Arc<Profile>>> for ProfileTable {
    fn from(profiles: Vec<Arc<Profile>>) -> Self {
        let mut profile_table = Self::default();
        (0..).zip(profiles).for_each(|(place, profile)| profile_table.put(place, profile));
        profile_table
    }
}

impl From<ProfileTable> for Vec<Arc<Profile>> {
    fn from(profile_table: ProfileTable) -> Self {
        profile_table.entries.iter().map(|(_, entry)| Arc::clone(&entry.profile)).collect()
    }
}

impl Canonical for ProfileTable {
    fn write(&self, bytes: &mut Vec<u8>) {
        self.entries.write(bytes);
    }
}

impl Canonical for ProfileEntry {
    fn write(&self, bytes: &mut Vec<u8>) {
        self.digest.write(bytes);
    }
}

impl Canonical for Profiles {
    fn write(&self, bytes: &mut Vec<u8>) {
        write_as_json(self, bytes);
    }
}

/// Hashes a value by its JSON. It is slow, so it suits values that are hashed once.
pub(crate) fn write_as_json(value: &impl Serialize, bytes: &mut Vec<u8>) {
    serde_json::to_vec(value).unwrap_or_default().write(bytes);
}

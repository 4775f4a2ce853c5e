//! The permanent form of a running world.
//!
//! A snapshot is [`MAGIC`], a header, the state, the recent past, and a BLAKE3 digest of all that.
//! The three parts are `MessagePack` with named fields, so a later release can add fields. The past
//! comes last because it is read only under the rules and the base that wrote it.

use std::io;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::history::{Entry, History};
use super::{Effect, Simulation, StateHash, Timeline};
use crate::Fingerprint;

const MAGIC: &[u8] = b"underfoot snapshot\n";
const FORMAT: u32 = 1;

/// Why a snapshot was not written or read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SnapshotError {
    /// The bytes are not what was written.
    #[error("the snapshot is damaged: {0}")]
    Damaged(String),
    /// A later release wrote it.
    #[error("the snapshot is of a later release, which has a newer {0}")]
    Newer(&'static str),
    /// It is of another kind of world.
    #[error("the snapshot is of a {stored} world, and this is a {expected} world")]
    OtherKind {
        /// The snapshot's kind.
        stored: String,
        /// The kind that was to be restored.
        expected: String,
    },
    /// These parts of the world's fingerprint are not what they were.
    #[error("the world has changed since it was stored, in its {}", .0.join(" and "))]
    BaseChanged(Vec<String>),
    /// The world cannot take this state, or cannot write its own.
    #[error("the state does not fit the world: {0}")]
    Unfit(String),
}

/// What to do with a snapshot that was taken on another map, or under other settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OnChangedBase {
    /// Give [`SnapshotError::BaseChanged`].
    Refuse,
    /// Put the state on the new base.
    Adopt,
}

/// How closely a restored world follows on from the saved one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Continuity {
    /// It has the same hash and the same recent past.
    Exact,
    /// It has the same state under revised rules, so history begins anew.
    RevisedRules,
    /// These parts of its base have changed, so history begins anew.
    Adopted(Vec<String>),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Header {
    format: u32,
    hash_version: u32,
    rules: u32,
    kind: String,
    base: Vec<(String, [u8; 32])>,
    hash: [u8; 32],
}

#[derive(Serialize, Deserialize)]
struct Past<State, Command> {
    start: State,
    entries: Vec<StoredEntry<State, Command>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredEntry<State, Command> {
    Edit(Command),
    Edited(State),
    Tick(Command),
    Steps(u64),
}

impl Header {
    pub(crate) fn new(kind: &str, fingerprint: &Fingerprint, rules: u32, hash: StateHash) -> Self {
        let parts = fingerprint.parts().iter();
        Self {
            format: FORMAT,
            hash_version: StateHash::VERSION,
            rules,
            kind: kind.to_owned(),
            base: parts.map(|(name, digest)| ((*name).to_owned(), *digest)).collect(),
            hash: *hash.as_bytes(),
        }
    }

    /// A whole snapshot, with what `write_body` appends between the header and the digest.
    pub(crate) fn seal(
        &self,
        write_body: impl FnOnce(&mut Vec<u8>) -> Result<(), SnapshotError>,
    ) -> Result<Vec<u8>, SnapshotError> {
        let mut bytes = MAGIC.to_vec();
        encode(self, &mut bytes)?;
        write_body(&mut bytes)?;
        let digest = blake3::hash(&bytes);
        bytes.extend_from_slice(digest.as_bytes());
        Ok(bytes)
    }

    /// A snapshot's header and body, if its digest holds.
    pub(crate) fn unseal(bytes: &[u8]) -> Result<(Self, &[u8]), SnapshotError> {
        let mut body = bytes
            .split_last_chunk()
            .filter(|(content, digest)| blake3::hash(content) == **digest)
            .and_then(|(content, _)| content.strip_prefix(MAGIC))
            .ok_or_else(|| SnapshotError::Damaged("its digest does not match".to_owned()))?;
        Ok((decode(&mut body)?, body))
    }

    /// How a world with the header `now` can go on from this one.
    pub(crate) fn continuity(
        &self,
        now: &Self,
        on_change: OnChangedBase,
    ) -> Result<Continuity, SnapshotError> {
        if self.kind != now.kind {
            return Err(SnapshotError::OtherKind {
                stored: self.kind.clone(),
                expected: now.kind.clone(),
            });
        }
        let versions = [
            ("format", self.format, now.format),
            ("hash", self.hash_version, now.hash_version),
            ("revision of the rules", self.rules, now.rules),
        ];
        if let Some((what, ..)) = versions.iter().find(|(_, stored, known)| stored > known) {
            return Err(SnapshotError::Newer(what));
        }
        let mut changed = Vec::new();
        for part in self.base.iter().chain(&now.base) {
            let in_both = self.base.contains(part) && now.base.contains(part);
            if !in_both && !changed.contains(&part.0) {
                changed.push(part.0.clone());
            }
        }
        let revised = versions.iter().any(|(_, stored, known)| stored != known);
        match on_change {
            _ if changed.is_empty() && revised => Ok(Continuity::RevisedRules),
            _ if changed.is_empty() => Ok(Continuity::Exact),
            OnChangedBase::Refuse => Err(SnapshotError::BaseChanged(changed)),
            OnChangedBase::Adopt => Ok(Continuity::Adopted(changed)),
        }
    }
}

impl<S: Simulation> Timeline<S> {
    fn header(&self) -> Header {
        Header::new(S::KIND, &self.world.fingerprint(), S::RULES, self.world.hash())
    }

    fn promised_reach(&self) -> u64 {
        self.world.tick().saturating_sub(self.limits.history_ticks)
    }

    /// A clone of no more than [`save`](Self::save) writes.
    pub(crate) fn recent(&self) -> Self {
        let history = self.history.clone_since(self.promised_reach());
        Self { world: self.world.clone(), history, limits: self.limits }
    }

    /// The state, and enough of the past to rewind [`history_ticks`](super::Limits::history_ticks).
    pub fn save(&self) -> Result<Vec<u8>, SnapshotError> {
        let (start, entries) = self.history.since(self.promised_reach());
        let entries = entries.map(|entry| match entry {
            Entry::Edit(command) => StoredEntry::Edit(&**command),
            Entry::Edited(world) => StoredEntry::Edited(world.save()),
            Entry::Tick(command) => StoredEntry::Tick(&**command),
            Entry::Steps(count) => StoredEntry::Steps(*count),
        });
        let past = Past { start: start.save(), entries: entries.collect() };
        self.header().seal(|bytes| {
            encode(&self.world.save(), bytes)?;
            encode(&past, bytes)
        })
    }

    /// Replaces the state and its history with what [`save`](Self::save) gave, or changes nothing.
    pub fn restore(
        &mut self,
        bytes: &[u8],
        on_change: OnChangedBase,
    ) -> Result<Continuity, SnapshotError> {
        let (stored, mut body) = Header::unseal(bytes)?;
        let continuity = stored.continuity(&self.header(), on_change)?;
        let world = self.revive(decode(&mut body)?)?;
        self.history = if continuity != Continuity::Exact {
            History::new(world.clone())
        } else if *world.hash().as_bytes() == stored.hash {
            self.revive_past(decode(&mut body)?, world.tick())?
        } else {
            return Err(SnapshotError::Unfit("it has another hash than when stored".to_owned()));
        };
        self.world = world;
        Ok(continuity)
    }

    fn revive(&self, state: S::Snapshot) -> Result<S, SnapshotError> {
        self.world.restore(state).map_err(|refusal| SnapshotError::Unfit(refusal.to_string()))
    }

    /// History counts on its ticks adding up to the present one, so that is checked here.
    fn revive_past(
        &self,
        past: Past<S::Snapshot, S::Command>,
        now: u64,
    ) -> Result<History<S>, SnapshotError> {
        let astray = || SnapshotError::Damaged("its past does not lead to its state".to_owned());
        let mut history = History::new(self.revive(past.start)?);
        let mut tick = history.oldest_tick();
        for entry in past.entries {
            let (entry, ticks) = match entry {
                StoredEntry::Edit(command) if S::effect(&command) == Effect::Edit => {
                    (Entry::Edit(Arc::new(command)), 0)
                }
                StoredEntry::Tick(command) if S::effect(&command) == Effect::Tick => {
                    (Entry::Tick(Arc::new(command)), 1)
                }
                StoredEntry::Edited(state) => match self.revive(state)? {
                    world if world.tick() == tick => (Entry::Edited(Arc::new(world)), 0),
                    _ => return Err(astray()),
                },
                StoredEntry::Steps(count) => (Entry::Steps(count), count),
                StoredEntry::Edit(_) | StoredEntry::Tick(_) => return Err(astray()),
            };
            tick = tick.checked_add(ticks).ok_or_else(astray)?;
            history.record(entry);
        }
        if tick == now { Ok(history) } else { Err(astray()) }
    }
}

fn encode(value: &impl Serialize, bytes: &mut Vec<u8>) -> Result<(), SnapshotError> {
    rmp_serde::encode::write_named(bytes, value)
        .map_err(|error| SnapshotError::Unfit(error.to_string()))
}

fn decode<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T, SnapshotError> {
    rmp_serde::from_read(bytes).map_err(|error| SnapshotError::Damaged(error.to_string()))
}

/// How many bytes a value takes without its field names, which is near what it takes in memory.
pub(super) fn encoded_size(value: &impl Serialize) -> usize {
    struct Counter(usize);

    impl io::Write for Counter {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 += bytes.len();
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let mut counter = Counter(0);
    // A value that cannot be encoded is reported when it is saved.
    rmp_serde::encode::write(&mut counter, value).map_or(0, |()| counter.0)
}

//! The permanent form of a running world.
//!
//! A snapshot is a line of text, a header, the state, the recent past, some checkpoints in that past, and
//! a BLAKE3 digest of all that. The parts are `MessagePack` with named fields, so a later release
//! can add fields. The past comes after the state because the state must open without it.

mod header;

use std::io;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub(crate) use self::header::Header;
use super::history::{Encoded, Entry, History};
use super::{Effect, Simulation, Timeline};

/// A snapshot holds the last checkpoint that is at least so many ticks old, for each of these. So
/// the first rewind after a restore replays at most some 30 times the ticks that it goes back.
const CHECKPOINT_AGES: [u64; 2] = [64, 4];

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
    /// It has the same state and the same recent past, which this release hashes differently.
    RevisedHash,
    /// It has the same state under revised rules, so history begins anew.
    RevisedRules,
    /// These parts of its base have changed, so history begins anew.
    Adopted(Vec<String>),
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

impl<S: Simulation> Timeline<S> {
    fn header(&self) -> Header {
        Header::new(S::KIND, &self.world.fingerprint(), S::RULES, self.world.hash())
            .with_reloaded(&self.world.reloaded())
    }

    fn promised_reach(&self) -> u64 {
        self.world.tick().saturating_sub(self.limits.history_ticks)
    }

    /// A clone of no more than [`save`](Self::save) writes.
    pub(crate) fn recent(&self) -> Self {
        let history = self.history.clone_since(self.promised_reach());
        Self { world: self.world.clone(), history, limits: self.limits, recovery: None }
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
            encode(&past, bytes)?;
            self.write_checkpoints(start.tick(), bytes)
        })
    }

    /// Appends the tick, the length and the state of each checkpoint that is worth its room.
    fn write_checkpoints(&self, mut after: u64, bytes: &mut Vec<u8>) -> Result<(), SnapshotError> {
        for age in CHECKPOINT_AGES {
            let wanted = self.world.tick().saturating_sub(age);
            let decoded = self.history.since(wanted).0;
            let (tick, state) = match self.history.encoded_before(wanted) {
                Some((tick, state)) if *tick > after => (*tick, state.to_vec()),
                None if decoded.tick() > after => {
                    let mut state = Vec::new();
                    encode(&decoded.save(), &mut state)?;
                    (decoded.tick(), state)
                }
                _ => continue,
            };
            encode(&(tick, state.len()), bytes)?;
            bytes.extend(state);
            after = tick;
        }
        Ok(())
    }

    /// Decodes the stored checkpoint from which a rewind to `tick` would be shortest, if any.
    pub(super) fn decode_checkpoint(&mut self, tick: u64) {
        let Some((at, bytes)) = self.history.encoded_before(tick) else { return };
        // Without it the rewind is only slower.
        if let Ok(world) = decode(&mut &**bytes).and_then(|state| self.revive(state))
            && world.tick() == *at
        {
            self.history.insert(world);
        }
    }

    /// Replaces the state and its history with what [`save`](Self::save) gave, or changes nothing.
    pub fn restore(
        &mut self,
        bytes: &[u8],
        on_change: OnChangedBase,
    ) -> Result<Continuity, SnapshotError> {
        let continuity = self.recover(bytes, on_change)?;
        self.end_recovery();
        Ok(continuity)
    }

    /// As [`restore`](Self::restore). On another base or under other rules it also begins a
    /// recovery, in which the stored past can still be rewound into.
    pub(crate) fn recover(
        &mut self,
        bytes: &[u8],
        on_change: OnChangedBase,
    ) -> Result<Continuity, SnapshotError> {
        let (stored, mut body) = Header::unseal(bytes)?;
        let continuity = stored.continuity(&self.header(), on_change)?;
        let revive = |state, notes: &mut Vec<String>| match &continuity {
            Continuity::Adopted(changed) => self.world.adopt(state, changed, notes).map_err(unfit),
            _ => self.revive(state),
        };
        let mut notes = Vec::new();
        let world = revive(decode(&mut body)?, &mut notes)?;
        if continuity == Continuity::Exact && world.hash() != stored.hash() {
            return Err(unfit("it has another hash than when stored"));
        }
        let past = decode(&mut body)
            .and_then(|past| revive_past(past, world.tick(), |it| revive(it, &mut Vec::new())));
        if matches!(continuity, Continuity::Exact | Continuity::RevisedHash) {
            let mut history = past?;
            history.encoded = read_checkpoints(body, world.tick())?;
            (self.history, self.recovery) = (history, None);
        } else {
            self.history = past.unwrap_or_else(|_| History::new(world.clone()));
            self.recovery = Some(notes);
        }
        self.world = world;
        Ok(continuity)
    }

    /// Ends a recovery, if there is one, and gives its notes. History begins anew, since its past
    /// would not replay as it happened.
    pub(crate) fn end_recovery(&mut self) -> Vec<String> {
        let Some(notes) = self.recovery.take() else { return Vec::new() };
        self.history = History::new(self.world.clone());
        notes
    }

    fn revive(&self, state: S::Snapshot) -> Result<S, SnapshotError> {
        self.world.restore(state).map_err(unfit)
    }
}

/// History counts on its ticks adding up to the present one, so that is checked here.
fn revive_past<S: Simulation>(
    past: Past<S::Snapshot, S::Command>,
    now: u64,
    revive: impl Fn(S::Snapshot) -> Result<S, SnapshotError>,
) -> Result<History<S>, SnapshotError> {
    let mut history = History::new(revive(past.start)?);
    let mut tick = history.oldest_tick();
    for entry in past.entries {
        let entry = match entry {
            StoredEntry::Edit(command) => match S::effect(&command) {
                Effect::Edit => Entry::Edit(Arc::new(command)),
                // Earlier rules took it for an edit. The present state has its effect.
                Effect::Lasting => continue,
                Effect::Tick | Effect::Restart => return Err(astray()),
            },
            StoredEntry::Tick(command) if S::effect(&command) == Effect::Tick => {
                Entry::Tick(Arc::new(command))
            }
            StoredEntry::Edited(state) => match revive(state)? {
                world if world.tick() == tick => Entry::Edited(Arc::new(world)),
                _ => return Err(astray()),
            },
            StoredEntry::Steps(count) => Entry::Steps(count),
            StoredEntry::Tick(_) => return Err(astray()),
        };
        tick = tick.checked_add(entry.ticks()).ok_or_else(astray)?;
        history.record(entry);
    }
    if tick == now { Ok(history) } else { Err(astray()) }
}

fn read_checkpoints(mut body: &[u8], now: u64) -> Result<Vec<Encoded>, SnapshotError> {
    let mut checkpoints = Vec::new();
    while !body.is_empty() {
        let (tick, length): (u64, usize) = decode(&mut body)?;
        let state = body.split_off(..length).filter(|_| tick <= now).ok_or_else(astray)?;
        checkpoints.push((tick, state.into()));
    }
    Ok(checkpoints)
}

fn astray() -> SnapshotError {
    SnapshotError::Damaged("its past does not lead to its state".to_owned())
}

#[expect(clippy::needless_pass_by_value, reason = "it is handed to `map_err`")]
fn unfit(cause: impl ToString) -> SnapshotError {
    SnapshotError::Unfit(cause.to_string())
}

fn encode(value: &impl Serialize, bytes: &mut Vec<u8>) -> Result<(), SnapshotError> {
    rmp_serde::encode::write_named(bytes, value).map_err(unfit)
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

//! The permanent form of a running world.
//!
//! A snapshot is a line of text, a header, the state, the recent past, some checkpoints in that past, and
//! a BLAKE3 digest of all that. The parts are `MessagePack` with named fields, so a later release
//! can add fields. The past comes after the state because the state must open without it, and a
//! snapshot may end there.

mod encoding;
mod header;
mod present;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::encoding::SnapshotError;
use self::encoding::{decode, encode};
pub(crate) use self::header::Header;
pub use self::header::{Continuity, OnChangedBase};
pub(crate) use self::present::{LoadError, save_present};
use self::present::{Opened, restore_on};
use super::history::{Encoded, Entry, History};
use super::simulation::{Effect, Simulation};
use super::timeline::Timeline;

/// A snapshot holds the last checkpoint that is at least so many ticks old, for each of these. So
/// the first rewind after a restore replays at most some 30 times the ticks that it goes back.
const CHECKPOINT_AGES: [u64; 2] = [64, 4];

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
    fn oldest_promised_tick(&self) -> u64 {
        self.world.tick().saturating_sub(self.limits.history_ticks)
    }

    /// A clone with only the history that [`save`](Self::save) writes.
    pub(crate) fn recent(&self) -> Self {
        let history = self.history.clone_since(self.oldest_promised_tick());
        Self { world: self.world.clone(), history, limits: self.limits, recovery: None }
    }

    /// The state, and enough of the past to rewind [`history_ticks`](super::Limits::history_ticks).
    pub fn save(&self) -> Result<Vec<u8>, SnapshotError> {
        let (start, entries) = self.history.since(self.oldest_promised_tick());
        let entries = entries.map(|entry| match entry {
            Entry::Edit(command) => StoredEntry::Edit(&**command),
            Entry::Edited(world) => StoredEntry::Edited(world.save()),
            Entry::Tick(command) => StoredEntry::Tick(&**command),
            Entry::Steps(count) => StoredEntry::Steps(*count),
        });
        let past = Past { start: start.save(), entries: entries.collect() };
        Header::of(&self.world).seal(|bytes| {
            encode(&self.world.save(), bytes)?;
            encode(&past, bytes)?;
            self.write_checkpoints(start.tick(), bytes)
        })
    }

    /// Appends the tick, the length and the state of the checkpoint for each of
    /// [`CHECKPOINT_AGES`].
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
        if let Ok(state) = decode(&mut &**bytes)
            && let Ok(world) = self.world.restore(state)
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
        if let Some(former) = S::FORMER_KIND
            && (self.world.tick(), self.world.population()) == (0, 0)
            && Header::unseal(bytes)?.0.is_of_earlier(former)
        {
            self.recovery = Some(Vec::new());
            return Ok(Continuity::RevisedRules);
        }
        let Opened { world, continuity, notes, rest: mut body } =
            Opened::new(&self.world, bytes, on_change)?;
        let past = if body.is_empty() {
            Ok(History::new(world.clone()))
        } else {
            let restore = |state| restore_on(&self.world, state, &continuity, &mut Vec::new());
            decode(&mut body).and_then(|past| restore_history(past, world.tick(), restore))
        };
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
}

/// Rebuilds the stored history, and checks that its ticks add up to `now`, which `History` relies
/// on.
fn restore_history<S: Simulation>(
    past: Past<S::Snapshot, S::Command>,
    now: u64,
    restore_state: impl Fn(S::Snapshot) -> Result<S, SnapshotError>,
) -> Result<History<S>, SnapshotError> {
    let mut history = History::new(restore_state(past.start)?);
    let mut tick = history.oldest_tick();
    for entry in past.entries {
        let entry = match entry {
            StoredEntry::Edit(command) => match S::effect(&command) {
                Effect::Edit => Entry::Edit(Arc::new(command)),
                // Earlier rules recorded this command as an edit. The current state already has its
                // effect.
                Effect::Lasting => continue,
                Effect::Tick | Effect::Restart => return Err(inconsistent_history()),
            },
            StoredEntry::Tick(command) if S::effect(&command) == Effect::Tick => {
                Entry::Tick(Arc::new(command))
            }
            StoredEntry::Edited(state) => match restore_state(state)? {
                world if world.tick() == tick => Entry::Edited(Arc::new(world)),
                _ => return Err(inconsistent_history()),
            },
            StoredEntry::Steps(count) => Entry::Steps(count),
            StoredEntry::Tick(_) => return Err(inconsistent_history()),
        };
        tick = tick.checked_add(entry.ticks()).ok_or_else(inconsistent_history)?;
        history.record(entry);
    }
    if tick == now { Ok(history) } else { Err(inconsistent_history()) }
}

fn read_checkpoints(mut body: &[u8], now: u64) -> Result<Vec<Encoded>, SnapshotError> {
    let mut checkpoints = Vec::new();
    while !body.is_empty() {
        let (tick, length): (u64, usize) = decode(&mut body)?;
        let state =
            body.split_off(..length).filter(|_| tick <= now).ok_or_else(inconsistent_history)?;
        checkpoints.push((tick, state.into()));
    }
    Ok(checkpoints)
}

fn inconsistent_history() -> SnapshotError {
    SnapshotError::Damaged("its past does not lead to its state".to_owned())
}

//! The trait of a world that runs.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::canonical::StateHash;
use crate::world::{Fingerprint, World};

/// A world that runs, tick by tick.
///
/// The same commands and steps give the same state on every machine. A clone is cheap, and the next
/// change copies only what it touches: a [`Timeline`](crate::Timeline) takes one before each command and after most
/// ticks.
pub trait Simulation: World + Clone {
    /// The revision of the rules. It rises when the same commands would give another state or hash:
    /// commands that were recorded under one revision are never replayed under another.
    const RULES: u32;

    /// The kind, with no state, that an earlier release opened some of this world's files as. A
    /// world that has not yet run goes on from a snapshot of that.
    #[doc(hidden)]
    const FORMER_KIND: Option<&str> = None;

    /// A change from outside. History stores it in a self-describing binary form.
    type Command: Serialize + DeserializeOwned + Send + Sync;
    /// What a command answers.
    type Reply;
    /// Why a command was refused.
    type Refusal: std::error::Error;
    /// Something that happened in a tick, with its `type`, `id` and `tick`.
    type Event: Serialize + Send + Sync;
    /// What callers see of one agent, with its `id`, `position` and `state`.
    type Agent: Serialize;
    /// The state without base or caches. It is a permanent format: later releases read it.
    type Snapshot: Serialize + DeserializeOwned;

    /// Carries out a command whole, or refuses it and changes nothing.
    fn apply(
        &mut self,
        command: &Self::Command,
        scratch: &mut Self::Scratch,
        events: &mut Vec<Self::Event>,
    ) -> Result<Self::Reply, Self::Refusal>;

    /// Runs one tick, and appends its events.
    fn step(&mut self, scratch: &mut Self::Scratch, events: &mut Vec<Self::Event>);

    /// The tick that ended last.
    fn tick(&self) -> u64;

    /// The hash of everything that can change a later answer or tick: the state, and the base's
    /// [`fingerprint`](World::fingerprint).
    fn hash(&self) -> StateHash;

    /// One agent.
    fn agent(&self, id: u64) -> Option<Self::Agent>;

    /// Every agent, by id.
    fn agents(&self) -> impl Iterator<Item = Self::Agent>;

    /// How many agents there are.
    fn population(&self) -> usize;

    /// Roughly how many bytes the state holds, found without walking it. History budgets by this.
    #[doc(hidden)]
    fn state_bytes(&self) -> usize;

    /// The state, to be stored.
    fn save(&self) -> Self::Snapshot;

    /// This world's base with a stored state in place of its own.
    fn restore(&self, snapshot: Self::Snapshot) -> Result<Self, Self::Refusal>;

    /// As [`restore`](Self::restore), for a state that was stored when the `changed` parts of the
    /// base were different. Where the state overrides a changed part, the world either applies the
    /// change to the state too, or describes the conflict in `notes`.
    #[doc(hidden)]
    fn adopt(
        &self,
        snapshot: Self::Snapshot,
        _changed: &[String],
        _notes: &mut Vec<String>,
    ) -> Result<Self, Self::Refusal> {
        self.restore(snapshot)
    }

    /// Whether a release with these earlier `rules` made another digest of a part of the base from
    /// the same files. A store of that release is then adopted, since the two cannot be compared.
    #[doc(hidden)]
    fn has_revised(&self, _part: &str, _rules: u32) -> bool {
        false
    }

    /// Carries out a command that another base accepted and this one refuses, if its effect can be
    /// kept: an agent is added where none may stand. Otherwise it changes nothing.
    #[doc(hidden)]
    fn force(&mut self, _command: &Self::Command) -> Option<Self::Reply> {
        None
    }

    /// The parts of the base that a command has loaded anew, as they are in the state. A store opens
    /// on files that match either these or the base that it was written on.
    #[doc(hidden)]
    fn reloaded(&self) -> Fingerprint {
        Fingerprint::default()
    }

    /// What a command means to history.
    #[doc(hidden)]
    fn effect(_command: &Self::Command) -> Effect {
        Effect::Edit
    }

    /// Copies from `present` the part of the state that [`Effect::Lasting`] commands write. It is
    /// called on the state that a rewind has reached.
    #[doc(hidden)]
    fn keep_lasting(&mut self, _present: &Self) {}

    /// The ids of the agents that stand where the base allows none, as they may once a state is
    /// restored on an edited map.
    fn stranded(&self) -> Vec<u64> {
        Vec::new()
    }
}

/// What a command means to history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub enum Effect {
    /// It changes the state between two ticks.
    Edit,
    /// It runs exactly one tick.
    Tick,
    /// It replaces the state, and may set the tick. History begins anew.
    Restart,
    /// It changes only a part of the state that outlives rewinds. No other command and no tick may
    /// read that part.
    Lasting,
}

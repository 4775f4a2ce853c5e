//! The interface of a world whose types are erased.

use std::sync::Arc;

use serde_json::value::RawValue;

use crate::api::{Access, CallError, Change, Json};
use crate::arrays::{Positions, Routes};
use crate::diagnostic::Diagnostic;
use crate::draw::Draw;
use crate::interrupt::Interrupt;
use crate::sim::{Continuity, Limits, OnChangedBase, SnapshotError, StateHash};

/// One state of a world whose kind is erased. It never changes, so any number of threads may read
/// it while the world moves on. Outside the stable API.
pub trait Reader: Send + Sync {
    /// The world's kind.
    fn kind(&self) -> &'static str;

    /// The tick that ended last; 0 in a world that does not run.
    fn tick(&self) -> u64;

    /// The state's hash; in a world that does not run, its fingerprint's.
    fn hash(&self) -> StateHash;

    /// Whether a method reads or writes, if the world has it.
    fn access(&self, method: &str) -> Result<Access, CallError>;

    /// Calls a method that changes nothing.
    fn read(&self, method: &str, params: &RawValue) -> Result<Json, CallError> {
        self.read_until(method, params, &Interrupt::default())
    }

    /// Calls a method that changes nothing, and gives up once `interrupt` is raised.
    fn read_until(
        &self,
        method: &str,
        params: &RawValue,
        interrupt: &Interrupt,
    ) -> Result<Json, CallError>;

    /// How many numbers a place has.
    fn dimensions(&self) -> usize;

    /// Replaces `positions` with those of all agents.
    fn positions(&self, positions: &mut Positions);

    /// Answers `route` for each start and goal in `ends`, or gives the index of the first pair that
    /// is refused. Numbers after the last whole pair are not read.
    fn routes(&self, ends: &[f64], profile: Option<&str>) -> Result<Routes, (usize, CallError)>;

    /// Every defect and warning.
    fn check(&self) -> Vec<Diagnostic>;

    /// The warnings among those that come from reading its map.
    fn notes(&self) -> &[Diagnostic] {
        &[]
    }

    /// The world, for drawing.
    fn picture(&self) -> &dyn Draw;
}

/// Encodes a captured state as a snapshot, on any thread.
pub type SaveJob = Box<dyn FnOnce() -> Result<Vec<u8>, SnapshotError> + Send>;

/// An open world whose kind is erased. Outside the stable API.
pub trait Host: Send + Sync {
    /// The present state.
    fn reader(&self) -> &Arc<dyn Reader>;

    /// Calls any method, and says what it changed.
    fn write(&mut self, method: &str, params: &RawValue) -> Result<Written, CallError>;

    /// Captures the state and its recent history, to be saved while the world moves on.
    fn save(&self) -> SaveJob;

    /// Replaces the state and its history with a snapshot's, or changes nothing.
    fn restore(&mut self, bytes: &[u8], on: OnChangedBase) -> Result<Continuity, SnapshotError>;

    /// As [`restore`](Self::restore), when the calls that followed the snapshot are still to be
    /// repeated. If they were made on another base or under other rules, then until
    /// [`end_recovery`](Self::end_recovery) they can rewind into the stored past, and can add agents
    /// where none may stand.
    fn recover(&mut self, bytes: &[u8], on: OnChangedBase) -> Result<Continuity, SnapshotError> {
        self.restore(bytes, on)
    }

    /// As [`write`](Self::write), for a call that an earlier release may have journaled.
    fn repeat(&mut self, method: &str, params: &RawValue) -> Result<Written, CallError> {
        self.write(method, params)
    }

    /// Ends the recovery. Returns a note for each change to the base that the stored state
    /// overrides or was adjusted to.
    fn end_recovery(&mut self) -> Vec<String> {
        Vec::new()
    }

    /// The parts of the base, such as `profiles`, that a call has replaced with something else.
    fn overridden(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// Sets what history keeps, and what a call may ask for.
    fn set_limits(&mut self, _limits: Limits, _ticks_per_call: u64) {}

    /// How many agents there are.
    fn population(&self) -> usize {
        0
    }

    /// The ids of the agents that stand where the base allows none.
    fn stranded(&self) -> Vec<u64> {
        Vec::new()
    }

    /// Calls any method.
    fn call(&mut self, method: &str, params: &RawValue) -> Result<Json, CallError> {
        self.write(method, params).map(|written| written.result)
    }

    /// As [`Reader::kind`].
    fn kind(&self) -> &'static str {
        self.reader().kind()
    }

    /// As [`Reader::read`].
    fn read(&self, method: &str, params: &RawValue) -> Result<Json, CallError> {
        self.reader().read(method, params)
    }

    /// As [`Reader::check`].
    fn check(&self) -> Vec<Diagnostic> {
        self.reader().check()
    }

    /// As [`Reader::picture`].
    fn picture(&self) -> &dyn Draw {
        self.reader().picture()
    }
}

/// What a call did. Outside the stable API.
#[derive(Debug)]
pub struct Written {
    /// Its answer.
    pub result: Json,
    /// How the state changed; `None` after a read.
    pub change: Option<Change>,
    /// An array of the events that it raised, if it raised any.
    pub events: Option<Json>,
}

impl Written {
    pub(super) fn unchanged(result: Json) -> Self {
        Self { result, change: None, events: None }
    }
}

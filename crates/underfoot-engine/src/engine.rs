//! An open world of any kind.

use std::fmt;

use serde::Serialize;
use serde_json::value::RawValue;
use underfoot_core::api::{Access, CallError, Json};
use underfoot_core::sim::{Continuity, Limits, OnChangedBase, SnapshotError, StateHash};
use underfoot_core::{Diagnostic, Host, Positions, Routes, parallel};

use crate::answer::Answer;
use crate::threads::Threads;

/// How many routes of a batch a thread takes at a time. It is small, since routes differ widely in
/// cost.
const ROUTES_PER_TASK: usize = 8;

/// An open world of any kind, with its recent history.
///
/// It takes the methods of the protocol, with the parameters and results that the server has. The
/// method `rpc.discover` describes them.
pub struct Engine {
    pub(crate) host: Box<dyn Host>,
    pub(crate) left_out: Vec<Diagnostic>,
    pub(crate) threads: Threads,
}

impl Engine {
    /// The world's kind: `grid`, `hex`, `mesh`, `voxel`, `map` or `space`.
    pub fn kind(&self) -> &'static str {
        self.host.kind()
    }

    /// The tick that ended last; 0 in a world that does not run.
    pub fn tick(&self) -> u64 {
        self.host.reader().tick()
    }

    /// The hash of the state. The same world and the same writes give the same hash everywhere.
    pub fn hash(&self) -> StateHash {
        self.host.reader().hash()
    }

    /// How many numbers a place has: 3 in a mesh or voxel world, and 2 in the others.
    pub fn dimensions(&self) -> usize {
        self.host.reader().dimensions()
    }

    /// Every defect and warning in the world's files.
    pub fn check(&self) -> Vec<Diagnostic> {
        self.host.check()
    }

    /// A fault for each damaged part, such as a chunk, that was left out when the world was opened.
    pub fn left_out(&self) -> &[Diagnostic] {
        &self.left_out
    }

    /// Calls any method. A call that is refused changes nothing.
    pub fn call(&mut self, method: &str, params: &impl Serialize) -> Result<Answer, CallError> {
        self.dispatch(method, &encode(params)?)
    }

    /// As [`call`](Self::call), with the parameters as JSON text.
    pub fn call_json(&mut self, method: &str, params: &str) -> Result<Answer, CallError> {
        self.dispatch(method, serde_json::from_str(params).map_err(not_json)?)
    }

    /// Calls a method that changes nothing, on the calling thread. Many threads may do so at once.
    pub fn read(&self, method: &str, params: &impl Serialize) -> Result<Answer, CallError> {
        self.dispatch_read(method, &encode(params)?)
    }

    /// Whether a method may change the world. It is an error if the world has no such method.
    pub fn is_write(&self, method: &str) -> Result<bool, CallError> {
        Ok(self.host.reader().access(method)? == Access::Write)
    }

    fn dispatch(&mut self, method: &str, params: &RawValue) -> Result<Answer, CallError> {
        if self.is_write(method)? {
            self.threads.run(|| self.host.write(method, params)).map(Answer)
        } else {
            self.dispatch_read(method, params)
        }
    }

    fn dispatch_read(&self, method: &str, params: &RawValue) -> Result<Answer, CallError> {
        parallel::forbid(|| self.host.read(method, params)).map(Answer::of_read)
    }

    /// Replaces `positions` with those of all agents, and reuses its memory. A vehicle that is inside
    /// a building has no position, and is left out.
    pub fn positions(&self, positions: &mut Positions) {
        self.host.reader().positions(positions);
    }

    /// Finds many routes, each as the method `route` would with `from`, `to` and `profile`.
    ///
    /// `ends` holds a start and then a goal for each route, and each of those has
    /// [`dimensions`](Self::dimensions) numbers. If a pair is refused so is the batch, and the error's
    /// `data.index` says which pair was first.
    pub fn routes(&self, ends: &[f64], profile: Option<&str>) -> Result<Routes, CallError> {
        let per_route = 2 * self.dimensions();
        if !ends.len().is_multiple_of(per_route) {
            let problem =
                format!("each route takes {per_route} numbers, and there are {}", ends.len());
            return Err(CallError::invalid("ends", problem));
        }
        let find = |ends: &[f64]| self.host.reader().routes(ends, profile);
        let mut routes = Routes::default();
        for found in self.threads.map_chunks(ends, ROUTES_PER_TASK * per_route, find) {
            let earlier = routes.statuses.len();
            routes.append(found.map_err(|(index, error)| in_route(earlier + index, error))?);
        }
        Ok(routes)
    }

    /// The state and its recent past, as bytes that later releases can read. The map and the rules
    /// are not in it.
    pub fn save(&self) -> Result<Vec<u8>, SnapshotError> {
        self.threads.run(self.host.save())
    }

    /// Replaces the state and its history with what [`save`](Self::save) gave, or changes nothing.
    /// `on_changed_base` says what to do if the map or the rules have changed since.
    pub fn restore(
        &mut self,
        saved: &[u8],
        on_changed_base: OnChangedBase,
    ) -> Result<Continuity, SnapshotError> {
        self.threads.run(|| self.host.restore(saved, on_changed_base))
    }

    /// Sets how much history is kept for `rewind`, and the most ticks that one `step` may run.
    pub fn set_limits(&mut self, history: Limits, ticks_per_call: u64) {
        self.host.set_limits(history, ticks_per_call);
    }

    /// Changes the threads that the engine may use.
    pub fn set_threads(&mut self, threads: Threads) {
        self.threads = threads;
    }

    /// The underlying host, for drawing. Outside the stable API.
    #[doc(hidden)]
    pub fn host(&self) -> &dyn Host {
        self.host.as_ref()
    }

    /// The underlying host, for a caller that journals or traces it. It then uses rayon's global
    /// pool. Outside the stable API.
    #[doc(hidden)]
    pub fn into_host(self) -> Box<dyn Host> {
        self.host
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Engine({}, tick {})", self.kind(), self.tick())
    }
}

fn encode(params: &impl Serialize) -> Result<Json, CallError> {
    serde_json::value::to_raw_value(params).map_err(not_json)
}

fn not_json(cause: impl fmt::Display) -> CallError {
    CallError::invalid(CallError::ALL_PARAMS, format_args!("this is not JSON: {cause}"))
}

fn in_route(index: usize, mut error: CallError) -> CallError {
    error.message = format!("{} (in route {index} of the batch)", error.message);
    error.with_data(serde_json::json!({"index": index}))
}

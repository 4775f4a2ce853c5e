//! The replicated state machine: it turns writes into numbered entries, and replays entries to the
//! same hash.

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use underfoot_core::api::{CallError, Json, UNDO_EDIT};
use underfoot_core::sim::{self, Continuity, OnChangedBase};
use underfoot_core::{Change, Host, Reader, SaveJob, Written};

use super::entry::{
    Entry, FullState, Notification, Receipt, Stamp, WriteCall, decode_record, encode_record,
};
use super::keys::{self, CachedReply, IdempotencyKeys};
use super::recovery::Recovery;
use crate::code;
use crate::config::Limits;
use crate::error::ServerError;

/// How many bytes of recent notifications a snapshot holds, so that subscribers can resume after a
/// restart.
const STORED_NOTIFICATION_BYTES: usize = 1 << 20;

/// A world, with its sequence number, its idempotency keys and its recent notifications.
pub struct StateMachine {
    host: Box<dyn Host>,
    limits: Limits,
    on_changed_base: OnChangedBase,
    continuity: Continuity,
    recovery: Recovery,
    sequence: u64,
    /// Every copy of the world can rewind to this tick, from whichever snapshot it began.
    oldest_rewind_tick: u64,
    /// The most ticks of history that any writer of this journal has promised.
    history_ticks: u64,
    keys: IdempotencyKeys,
    /// The latest notifications. The last `unpublished` of them have not reached subscribers.
    notifications: VecDeque<Notification>,
    notification_bytes: usize,
    unpublished: usize,
}

#[derive(Serialize, Deserialize)]
struct Snapshot {
    sequence: u64,
    #[serde(rename = "common_reach")]
    oldest_rewind_tick: u64,
    history_ticks: u64,
    keys: Vec<Arc<CachedReply>>,
    #[serde(rename = "notices")]
    notifications: VecDeque<Notification>,
    #[serde(with = "serde_bytes")]
    world: Vec<u8>,
}

/// A captured state, to be encoded on any thread.
pub struct PendingSnapshot {
    snapshot: Snapshot,
    save_world: SaveJob,
}

impl PendingSnapshot {
    /// The number of the state.
    pub fn sequence(&self) -> u64 {
        self.snapshot.sequence
    }

    /// What [`StateMachine::restore`] reads.
    pub fn encode(self) -> Result<Vec<u8>, ServerError> {
        encode_record(&Snapshot { world: (self.save_world)()?, ..self.snapshot })
    }
}

impl StateMachine {
    /// Starts at the world's current state, with sequence number 0.
    pub fn new(host: Box<dyn Host>, limits: Limits, on_changed_base: OnChangedBase) -> Self {
        Self {
            host,
            limits,
            on_changed_base,
            continuity: Continuity::Exact,
            recovery: Recovery::default(),
            sequence: 0,
            oldest_rewind_tick: 0,
            history_ticks: limits.history_ticks,
            keys: IdempotencyKeys::default(),
            notifications: VecDeque::new(),
            notification_bytes: 0,
            unpublished: 0,
        }
    }

    /// Identifies the current state.
    pub fn stamp(&self) -> Stamp {
        let reader = self.host.reader();
        Stamp { sequence: self.sequence, tick: reader.tick(), hash: reader.hash() }
    }

    /// How the current state relates to the stored one. If it is not `Exact`, call
    /// [`begin_epoch`](Self::begin_epoch) before any write.
    pub fn continuity(&self) -> &Continuity {
        &self.continuity
    }

    /// Whether the operator has allowed a stored state to be put on a changed world.
    pub fn adopts(&self) -> bool {
        self.on_changed_base == OnChangedBase::Adopt
    }

    /// A state whose base an earlier release hashed another way is adopted unasked. This refuses it,
    /// once its journal is replayed, if it shows that it was made on another world.
    pub(crate) fn require_fit(&self) -> Result<(), ServerError> {
        if let Continuity::Adopted(changed) = &self.continuity
            && !self.adopts()
            && (self.recovery.has_refusals() || !self.host.stranded().is_empty())
        {
            return Err(sim::SnapshotError::BaseChanged(changed.clone()).into());
        }
        Ok(())
    }

    /// From now on a state of another map or other settings is refused.
    pub fn stop_adopting(&mut self) {
        self.on_changed_base = OnChangedBase::Refuse;
    }

    pub(crate) fn state(&self) -> State {
        let reader = Arc::clone(self.host.reader());
        State { stamp: self.stamp(), agents: self.host.population(), reader }
    }

    fn set_limits(&mut self, agents: usize, ticks_per_call: u64) {
        let mut limits = sim::Limits::default();
        (limits.agents, limits.history_ticks) = (agents, self.history_ticks);
        self.host.set_limits(limits, ticks_per_call);
    }

    /// Applies a write, and appends its entry to `entries`. After the outer error, the state
    /// machine must be restored before it is used again.
    pub(crate) fn write(
        &mut self,
        call: WriteCall,
        entries: &mut Vec<Entry>,
    ) -> Result<Result<Receipt, CallError>, ServerError> {
        if let Some(earlier) = call.key.as_deref().and_then(|key| self.keys.get(key)) {
            return Ok(repeat(earlier, &call));
        }
        self.set_limits(self.limits.agents, self.limits.ticks_per_call);
        let Written { result, change, events } = match self.call(&call.method, &call.params)? {
            Ok(written) => written,
            Err(refusal) => return Ok(Err(refusal)),
        };
        if let Some(change) = change {
            self.sequence += 1;
            let state = self.stamp();
            let needs_full_state = change == Change::Rewound
                && (state.tick < self.oldest_rewind_tick || call.method == UNDO_EDIT);
            let full_state =
                needs_full_state.then(|| self.full_state(change, result.get())).transpose()?;
            let params = Box::<str>::from(call.params).into();
            let entry = Entry { method: call.method, params, key: call.key, state, full_state };
            self.record(&entry, change, result.get(), events.as_ref());
            entries.push(entry);
        }
        Ok(Ok(Receipt { result, state: self.stamp() }))
    }

    fn call(
        &mut self,
        method: &str,
        params: &RawValue,
    ) -> Result<Result<Written, CallError>, ServerError> {
        let call = std::panic::AssertUnwindSafe(|| match self.continuity {
            Continuity::Exact => self.host.write(method, params),
            _ => self.host.repeat(method, params),
        });
        std::panic::catch_unwind(call).map_err(|_| ServerError::Panicked(method.to_owned()))
    }

    fn full_state(&self, change: Change, result: &str) -> Result<FullState, ServerError> {
        Ok(FullState { world: self.host.save()()?, change, result: result.to_owned() })
    }

    /// Begins an epoch, and returns its first entry, which holds the complete current state.
    pub fn begin_epoch(&mut self) -> Result<Entry, ServerError> {
        let continuity = std::mem::replace(&mut self.continuity, Continuity::Exact);
        std::mem::take(&mut self.recovery).finish(&continuity, &mut *self.host);
        let full_state = Some(self.full_state(Change::Restarted, "null")?);
        self.sequence += 1;
        let (method, params) = (Entry::BEGIN_EPOCH.to_owned(), "{}".to_owned());
        let entry = Entry { method, params, key: None, state: self.stamp(), full_state };
        self.record(&entry, Change::Restarted, "null", None);
        Ok(entry)
    }

    /// Repeats the next change, and checks that it gives the recorded state.
    ///
    /// An entry from another map, other rules or another hash version cannot be checked. It is
    /// applied anyway, and [`begin_epoch`](Self::begin_epoch) logs it if it is now refused.
    pub fn replay(&mut self, entry: &Entry) -> Result<(), ServerError> {
        let Stamp { sequence, tick, hash } = entry.state;
        entry.require_after(self.sequence)?;
        let diverged =
            |how| ServerError::Diverged { sequence, method: entry.method.clone(), tick, how };
        let answer = if let Some(full_state) = &entry.full_state {
            self.recover(&full_state.world)?;
            Ok(Written {
                result: raw(&full_state.result)?,
                change: Some(full_state.change),
                events: None,
            })
        } else {
            // A committed write must replay, even if the limits are lower now.
            self.set_limits(usize::MAX, u64::MAX);
            self.call(&entry.method, &raw(&entry.params)?)?
        };
        if self.continuity == Continuity::Exact {
            answer.as_ref().map_err(|why| diverged(format!("it is refused here: {why}")))?;
            let found = self.host.reader().hash();
            if found != hash {
                let how = format!("the hash is {found} here, and {hash} in the journal");
                return Err(diverged(how));
            }
        } else if entry.full_state.is_none() {
            self.recovery.note(entry, answer.as_ref().err());
        }
        self.sequence = sequence;
        match answer {
            Ok(Written { result, change, events }) => {
                self.record(entry, change.unwrap_or(Change::Edited), result.get(), events.as_ref());
            }
            // Its key is forgotten, so that a retry is told of the refusal.
            Err(_) => self.record(&Entry { key: None, ..entry.clone() }, Change::Edited, "", None),
        }
        Ok(())
    }

    fn recover(&mut self, world: &[u8]) -> Result<(), ServerError> {
        self.continuity = self.host.recover(world, self.on_changed_base)?;
        self.recovery = Recovery::default();
        Ok(())
    }

    /// The parts of the world's files that a call has replaced with something else.
    pub(crate) fn overridden(&self) -> Vec<&'static str> {
        self.host.overridden()
    }

    fn record(&mut self, entry: &Entry, change: Change, result: &str, events: Option<&Json>) {
        let reach = entry.state.tick.saturating_sub(self.history_ticks);
        let begins_anew = change == Change::Restarted || entry.full_state.is_some();
        self.oldest_rewind_tick =
            if begins_anew { reach } else { reach.max(self.oldest_rewind_tick) };
        if let Some(key) = &entry.key {
            self.keys.insert(Arc::new(CachedReply {
                key: key.as_str().into(),
                call: keys::digest(&entry.method, &entry.params),
                result: result.to_owned(),
                state: entry.state,
            }));
        }
        let notification = Notification::new(entry, change, events);
        self.notification_bytes += notification.message.len();
        self.notifications.push_back(notification);
        self.unpublished += 1;
    }

    /// The notifications of the changes since the last call.
    pub(crate) fn take_unpublished(&mut self) -> Vec<Notification> {
        let first = self.notifications.len() - std::mem::take(&mut self.unpublished);
        // Only subscribers need the parameters, so the copies that stay for a snapshot lose them.
        let publish =
            |kept: &mut Notification| Notification { params: kept.params.take(), ..kept.clone() };
        let unpublished = self.notifications.range_mut(first..).map(publish).collect();
        while self.notification_bytes > STORED_NOTIFICATION_BYTES
            && let Some(oldest) = self.notifications.pop_front()
        {
            self.notification_bytes -= oldest.message.len();
        }
        unpublished
    }

    /// Captures the current state. This is cheap: the encoding is deferred.
    pub fn snapshot(&self) -> PendingSnapshot {
        let snapshot = Snapshot {
            sequence: self.sequence,
            oldest_rewind_tick: self.oldest_rewind_tick,
            history_ticks: self.history_ticks,
            keys: self.keys.all(),
            notifications: self.notifications.clone(),
            world: Vec::new(),
        };
        PendingSnapshot { snapshot, save_world: self.host.save() }
    }

    /// Loads a snapshot. On an error nothing changes.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), ServerError> {
        let snapshot: Snapshot = decode_record(bytes)?;
        self.recover(&snapshot.world)?;
        self.sequence = snapshot.sequence;
        self.oldest_rewind_tick = snapshot.oldest_rewind_tick;
        self.history_ticks = snapshot.history_ticks.max(self.limits.history_ticks);
        self.set_limits(self.limits.agents, self.limits.ticks_per_call);
        self.keys = IdempotencyKeys::default();
        snapshot.keys.into_iter().for_each(|reply| self.keys.insert(reply));
        self.notification_bytes =
            snapshot.notifications.iter().map(|notification| notification.message.len()).sum();
        self.unpublished = snapshot.notifications.len();
        self.notifications = snapshot.notifications;
        Ok(())
    }
}

fn repeat(earlier: &CachedReply, call: &WriteCall) -> Result<Receipt, CallError> {
    if earlier.call != keys::digest(&call.method, call.params.get()) {
        let (key, sequence) = (&earlier.key, earlier.state.sequence);
        let message = format_args!("the key `{key}` belongs to another call, change {sequence}");
        return Err(CallError::new(code::KEY_REUSED, message));
    }
    let result = raw(&earlier.result).map_err(|error| CallError::new(CallError::INTERNAL, error));
    Ok(Receipt { result: result?, state: earlier.state })
}

fn raw(json: &str) -> Result<Json, ServerError> {
    RawValue::from_string(json.to_owned()).map_err(|error| ServerError::Damaged(error.to_string()))
}

impl fmt::Debug for StateMachine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("StateMachine").field(&self.stamp()).finish()
    }
}

impl fmt::Debug for PendingSnapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PendingSnapshot").field(&self.sequence()).finish()
    }
}

/// A snapshot's sequence number, and the world's part of it.
pub(crate) fn world_of(snapshot: &[u8]) -> Result<(u64, Vec<u8>), ServerError> {
    decode_record(snapshot).map(|Snapshot { sequence, world, .. }| (sequence, world))
}

/// One state of the world, as readers get it.
pub(crate) struct State {
    pub(crate) stamp: Stamp,
    pub(crate) agents: usize,
    pub(crate) reader: Arc<dyn Reader>,
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.stamp.fmt(f)
    }
}

//! A world whose changes are numbered, and can be repeated elsewhere to the same hash.

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use underfoot_core::api::{CallError, Json};
use underfoot_core::sim::{self, Continuity, OnChangedBase};
use underfoot_core::{Change, Host, SaveJob, Written};

use super::entry::Anchor;
use super::keys::{self, Answered, Keys};
use super::recovery::Recovery;
use super::{Entry, Notice, Receipt, Stamp, WriteCall, seal, unseal};
use crate::hub::State;
use crate::{Fault, Limits, code};

/// How much of the latest notices a snapshot holds, so that subscribers resume across a restart.
const STORED_NOTICE_BYTES: usize = 1 << 20;

/// A world whose changes are numbered.
pub struct Ledger {
    host: Box<dyn Host>,
    limits: Limits,
    on_changed_base: OnChangedBase,
    continuity: Continuity,
    recovery: Recovery,
    sequence: u64,
    /// Every copy of the world can rewind to this tick, from whichever snapshot it began.
    common_reach: u64,
    /// The most ticks of history that any writer of this journal has promised.
    history_ticks: u64,
    keys: Keys,
    /// The latest notices, of which the last `unpublished` are news.
    notices: VecDeque<Notice>,
    notice_bytes: usize,
    unpublished: usize,
}

#[derive(Serialize, Deserialize)]
struct Snapshot {
    sequence: u64,
    common_reach: u64,
    history_ticks: u64,
    keys: Vec<Arc<Answered>>,
    notices: VecDeque<Notice>,
    #[serde(with = "serde_bytes")]
    world: Vec<u8>,
}

/// A state that was set aside, to be encoded on any thread.
pub struct PendingSnapshot {
    snapshot: Snapshot,
    save_world: SaveJob,
}

impl PendingSnapshot {
    /// The number of the state.
    pub fn sequence(&self) -> u64 {
        self.snapshot.sequence
    }

    /// What [`Ledger::restore`] reads.
    pub fn encode(self) -> Result<Vec<u8>, Fault> {
        seal(&Snapshot { world: (self.save_world)()?, ..self.snapshot })
    }
}

impl Ledger {
    /// Numbers a world's present state 0.
    pub fn new(host: Box<dyn Host>, limits: Limits, on_changed_base: OnChangedBase) -> Self {
        Self {
            host,
            limits,
            on_changed_base,
            continuity: Continuity::Exact,
            recovery: Recovery::default(),
            sequence: 0,
            common_reach: 0,
            history_ticks: limits.history_ticks,
            keys: Keys::default(),
            notices: VecDeque::new(),
            notice_bytes: 0,
            unpublished: 0,
        }
    }

    /// The present state's name.
    pub fn stamp(&self) -> Stamp {
        let reader = self.host.reader();
        Stamp { sequence: self.sequence, tick: reader.tick(), hash: reader.hash() }
    }

    /// How the present state follows from the stored one. Unless exactly, [`mark`](Self::mark) must
    /// come before any write.
    pub fn continuity(&self) -> &Continuity {
        &self.continuity
    }

    /// Whether the operator has allowed a stored state to be put on a changed world.
    pub fn adopts(&self) -> bool {
        self.on_changed_base == OnChangedBase::Adopt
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

    /// Makes a call. The outer error means that the ledger is no longer fit for use.
    pub(crate) fn write(
        &mut self,
        call: WriteCall,
        entries: &mut Vec<Entry>,
    ) -> Result<Result<Receipt, CallError>, Fault> {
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
            let is_deep = change == Change::Rewound && state.tick < self.common_reach;
            let anchor = is_deep.then(|| self.anchor(change, result.get())).transpose()?;
            let params = Box::<str>::from(call.params).into();
            let entry = Entry { method: call.method, params, key: call.key, state, anchor };
            self.record(&entry, change, result.get(), events.as_ref());
            entries.push(entry);
        }
        Ok(Ok(Receipt { result, state: self.stamp() }))
    }

    fn call(
        &mut self,
        method: &str,
        params: &RawValue,
    ) -> Result<Result<Written, CallError>, Fault> {
        let call = std::panic::AssertUnwindSafe(|| match self.continuity {
            Continuity::Exact => self.host.write(method, params),
            _ => self.host.repeat(method, params),
        });
        std::panic::catch_unwind(call).map_err(|_| Fault::Panicked(method.to_owned()))
    }

    fn anchor(&self, change: Change, result: &str) -> Result<Anchor, Fault> {
        Ok(Anchor { world: self.host.save()()?, change, result: result.to_owned() })
    }

    /// An entry that holds the whole present state, from which the journal begins anew.
    pub fn mark(&mut self) -> Result<Entry, Fault> {
        let continuity = std::mem::replace(&mut self.continuity, Continuity::Exact);
        std::mem::take(&mut self.recovery).finish(&continuity, &mut *self.host);
        let anchor = Some(self.anchor(Change::Restarted, "null")?);
        self.sequence += 1;
        let (method, params) = (Entry::MARK.to_owned(), "{}".to_owned());
        let entry = Entry { method, params, key: None, state: self.stamp(), anchor };
        self.record(&entry, Change::Restarted, "null", None);
        Ok(entry)
    }

    /// Repeats the next change, and checks that it gives the recorded state.
    ///
    /// One that was made on another map, under other rules or with another hash cannot be checked.
    /// It is made again as it was asked for, and [`mark`](Self::mark) names it if it is now refused.
    pub fn replay(&mut self, entry: &Entry) -> Result<(), Fault> {
        let Stamp { sequence, tick, hash } = entry.state;
        entry.require_after(self.sequence)?;
        let diverged = |how| Fault::Diverged { sequence, method: entry.method.clone(), tick, how };
        let answer = if let Some(anchor) = &entry.anchor {
            self.recover(&anchor.world)?;
            Ok(Written { result: raw(&anchor.result)?, change: Some(anchor.change), events: None })
        } else {
            // What was once accepted stands, whatever the limits are now.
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
        } else if entry.anchor.is_none() {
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

    fn recover(&mut self, world: &[u8]) -> Result<(), Fault> {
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
        let begins_anew = change == Change::Restarted || entry.anchor.is_some();
        self.common_reach = if begins_anew { reach } else { reach.max(self.common_reach) };
        if let Some(key) = &entry.key {
            self.keys.insert(Arc::new(Answered {
                key: key.as_str().into(),
                call: keys::digest(&entry.method, &entry.params),
                result: result.to_owned(),
                state: entry.state,
            }));
        }
        let notice = Notice::new(entry, change, events);
        self.notice_bytes += notice.message.len();
        self.notices.push_back(notice);
        self.unpublished += 1;
    }

    /// The notices of the changes since this was last called.
    pub(crate) fn take_news(&mut self) -> Vec<Notice> {
        let first = self.notices.len() - std::mem::take(&mut self.unpublished);
        let news = self.notices.range(first..).cloned().collect();
        while self.notice_bytes > STORED_NOTICE_BYTES
            && let Some(oldest) = self.notices.pop_front()
        {
            self.notice_bytes -= oldest.message.len();
        }
        news
    }

    /// Sets the present state aside, which takes little time.
    pub fn snapshot(&self) -> PendingSnapshot {
        let snapshot = Snapshot {
            sequence: self.sequence,
            common_reach: self.common_reach,
            history_ticks: self.history_ticks,
            keys: self.keys.all(),
            notices: self.notices.clone(),
            world: Vec::new(),
        };
        PendingSnapshot { snapshot, save_world: self.host.save() }
    }

    /// Takes the state of a snapshot, or changes nothing.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        let snapshot: Snapshot = unseal(bytes)?;
        self.recover(&snapshot.world)?;
        self.sequence = snapshot.sequence;
        self.common_reach = snapshot.common_reach;
        self.history_ticks = snapshot.history_ticks.max(self.limits.history_ticks);
        self.set_limits(self.limits.agents, self.limits.ticks_per_call);
        self.keys = Keys::default();
        snapshot.keys.into_iter().for_each(|answered| self.keys.insert(answered));
        self.notice_bytes = snapshot.notices.iter().map(|notice| notice.message.len()).sum();
        self.unpublished = snapshot.notices.len();
        self.notices = snapshot.notices;
        Ok(())
    }
}

fn repeat(earlier: &Answered, call: &WriteCall) -> Result<Receipt, CallError> {
    if earlier.call != keys::digest(&call.method, call.params.get()) {
        let (key, sequence) = (&earlier.key, earlier.state.sequence);
        let message = format_args!("the key `{key}` belongs to another call, change {sequence}");
        return Err(CallError::new(code::KEY_REUSED, message));
    }
    let result = raw(&earlier.result).map_err(|fault| CallError::new(CallError::INTERNAL, fault));
    Ok(Receipt { result: result?, state: earlier.state })
}

fn raw(json: &str) -> Result<Json, Fault> {
    RawValue::from_string(json.to_owned()).map_err(|error| Fault::Damaged(error.to_string()))
}

impl fmt::Debug for Ledger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Ledger").field(&self.stamp()).finish()
    }
}

impl fmt::Debug for PendingSnapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PendingSnapshot").field(&self.sequence()).finish()
    }
}

/// A snapshot's sequence number, and the world's part of it.
pub(crate) fn world_of(snapshot: &[u8]) -> Result<(u64, Vec<u8>), Fault> {
    unseal(snapshot).map(|Snapshot { sequence, world, .. }| (sequence, world))
}

//! The single writer: it applies writes in order, commits them in groups, and only then answers.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinHandle;
use tokio::time::{Instant, Interval, MissedTickBehavior};
use underfoot_core::api::CallError;

use super::entry::{Entry, WriteCall, WriteRequest};
use super::state_machine::StateMachine;
use super::storage::{Journal, NullJournal};
use crate::code;
use crate::config::Limits;
use crate::error::ServerError;
use crate::runtime::shared::{Phase, Role, Shared};
use crate::service::Service;

/// How long a group commit collects writes. This bounds the latency that grouping adds.
const GROUP_TIME: Duration = Duration::from_millis(5);
/// A snapshot is due once replaying the entries since the last would take this long.
const REPLAY_TIME: Duration = Duration::from_millis(500);
/// The most replay time between two snapshots, however slow they are.
const MAX_REPLAY_TIME: Duration = Duration::from_secs(5);
/// The estimated overhead of replaying one entry.
const ENTRY_TIME: Duration = Duration::from_micros(50);
/// The replay time between snapshots is at least this multiple of the time that a snapshot takes.
const SNAPSHOT_SHARE: u32 = 4;
/// One flush reserves a second of ticks, up to this many, since recovery has to run them all.
const MAX_RESERVED_TICKS: u64 = 64;

/// Owns the state machine and the write queue, and publishes states to readers.
#[derive(Debug)]
pub struct Writer {
    /// The world. Readers see nothing of it before [`publish`](Self::publish).
    pub machine: StateMachine,
    shared: Arc<Shared>,
    requests: mpsc::Receiver<WriteRequest>,
    requeued: VecDeque<WriteRequest>,
    /// The method by which the world takes in edits to its files.
    pub(crate) reload_method: Option<&'static str>,
}

/// When the next snapshot is due.
struct Snapshots {
    replay_time: Duration,
    due_at: Duration,
    under_way: Option<JoinHandle<Duration>>,
}

impl Writer {
    /// Creates the writer, and the state that it shares with callers.
    pub(crate) fn open(machine: StateMachine, limits: Limits) -> (Arc<Shared>, Self) {
        let (shared, requests) = Shared::new(machine.state(), limits);
        (
            Arc::clone(&shared),
            Self { machine, shared, requests, requeued: VecDeque::new(), reload_method: None },
        )
    }

    /// The side of the server that callers use.
    pub fn service(&self) -> Service {
        Service::new(Arc::clone(&self.shared))
    }

    /// Publishes the current state to readers and subscribers, unless they have seen a later one.
    pub fn publish(&mut self) {
        self.shared.publish(self.machine.take_unpublished(), self.machine.state());
    }

    /// Sets the role of this process. The first call opens the server to callers.
    pub fn set_role(&self, role: Role) {
        if self.shared.is_starting() {
            for part in self.machine.overridden() {
                tracing::warn!(
                    "the {part} in force were loaded by a call, and differ from the files"
                );
            }
        }
        self.shared.set_role(role);
    }

    /// The next write, or `None` once the server has stopped. Those that still wait are refused.
    pub async fn next_request(&mut self) -> Option<WriteRequest> {
        if !self.requeued.is_empty() {
            return self.try_next_request();
        }
        tokio::select! {
            biased;
            () = self.shared.reached(Phase::Stopped) => self.try_next_request(),
            request = self.requests.recv() => request,
        }
    }

    /// The next write, if one waits and the server has not stopped.
    pub fn try_next_request(&mut self) -> Option<WriteRequest> {
        if !self.shared.has_stopped() {
            return self.dequeue();
        }
        self.requests.close();
        while let Some(request) = self.dequeue() {
            let _ = request.reply.send(Err(code::stopped()));
        }
        None
    }

    fn dequeue(&mut self) -> Option<WriteRequest> {
        self.requeued.pop_front().or_else(|| self.requests.try_recv().ok())
    }

    /// Returns writes that were not made to the front of the queue.
    pub fn requeue(&mut self, requests: Vec<WriteRequest>) {
        requests.into_iter().rev().for_each(|request| self.requeued.push_front(request));
    }

    /// Refuses every write until the server stops.
    pub async fn refuse_writes(&mut self, cause: &ServerError) {
        while let Some(request) = self.next_request().await {
            let message = format_args!("the server takes no writes: {cause}");
            let _ = request.reply.send(Err(CallError::new(code::UNAVAILABLE, message)));
        }
    }

    /// Writes to a world that lives only in memory, until the server stops.
    pub async fn run_in_memory(mut self) -> Result<(), ServerError> {
        let outcome = self.lead(&mut NullJournal).await;
        if let Err(error) = &outcome {
            self.set_role(Role::ReadOnly(error.clone()));
            self.refuse_writes(error).await;
        }
        outcome
    }

    /// Writes until the server stops, and then stores a snapshot.
    ///
    /// After an error or a cancellation, the state machine may be ahead of the journal, and must be
    /// restored from it.
    pub async fn lead(&mut self, journal: &mut impl Journal) -> Result<(), ServerError> {
        self.publish();
        self.set_role(Role::Writer);
        // The first write triggers a snapshot, or a server that keeps crashing might never take
        // one.
        let mut snapshots =
            Snapshots { replay_time: Duration::ZERO, due_at: Duration::ZERO, under_way: None };
        let mut rate = self.shared.tick_rate.subscribe();
        let mut clock = clock_at(*rate.borrow_and_update());
        loop {
            let (first, is_clocked) = tokio::select! {
                biased;
                Ok(()) = rate.changed() => {
                    clock = clock_at(*rate.borrow_and_update());
                    journal.release_ticks()?;
                    continue;
                }
                Some(step) = next_step(clock.as_mut()), if !self.shared.is_stopping() => (step, true),
                request = self.next_request() => match request {
                    Some(request) => (request, false),
                    None => break,
                },
            };
            snapshots.replay_time += self.write_group(first, is_clocked, journal).await?;
            self.snapshot_if_due(&mut snapshots, journal).await?;
        }
        journal.release_ticks()?;
        if let Some(under_way) = snapshots.under_way {
            let _ = under_way.await;
        }
        journal.store_snapshot(self.machine.snapshot()).await
    }

    /// Applies the queued writes and commits them with one flush. Returns their estimated replay
    /// time.
    async fn write_group(
        &mut self,
        first: WriteRequest,
        is_clocked: bool,
        journal: &mut impl Journal,
    ) -> Result<Duration, ServerError> {
        let (mut entries, mut answers) = (Vec::<Entry>::new(), Vec::new());
        let mut make = |machine: &mut StateMachine, WriteRequest { call, reply }| {
            answers.push((reply, machine.write(call, &mut entries)?));
            Ok::<_, ServerError>(())
        };
        let started = Instant::now();
        let before = self.machine.stamp().sequence;
        make(&mut self.machine, first)?;
        let has_ticked = is_clocked && self.machine.stamp().sequence > before;
        // Counted from here, so that slow ticks cannot starve the callers.
        let closes = Instant::now() + GROUP_TIME;
        while Instant::now() < closes
            && let Some(request) = self.try_next_request()
        {
            make(&mut self.machine, request)?;
        }
        let flush_began = Instant::now();
        let mut appended = Ok(());
        if !entries.is_empty() {
            appended = match &entries[..] {
                [tick] if has_ticked => {
                    let a_second = *self.shared.tick_rate.borrow() as u64;
                    journal.append_tick(tick, a_second.min(MAX_RESERVED_TICKS)).await
                }
                entries => journal.append(entries).await,
            };
            self.shared.metrics.commit_seconds.observe(flush_began.elapsed().as_secs_f64());
        }
        if appended.is_ok() {
            self.publish();
            // The next start compares the world's files with the snapshot, so a reload needs a new
            // one.
            if entries.iter().any(|entry| Some(&*entry.method) == self.reload_method) {
                warn_unless_stored(
                    journal.store_snapshot(self.machine.snapshot()).await,
                    &self.shared,
                );
            }
        }
        // Even a refusal waits for the flush, since it may rest on a change earlier in the group.
        for (reply, answer) in answers {
            let _ = reply.send(appended.as_ref().map_err(code::outcome_unknown).and(answer));
        }
        appended.map(|()| flush_began - started + ENTRY_TIME * entries.len() as u32)
    }

    async fn snapshot_if_due(
        &self,
        snapshots: &mut Snapshots,
        journal: &mut impl Journal,
    ) -> Result<(), ServerError> {
        if let Some(finished) = snapshots.under_way.take_if(|task| task.is_finished()) {
            let took = finished.await.unwrap_or_default();
            snapshots.due_at = (took * SNAPSHOT_SHARE).clamp(REPLAY_TIME, MAX_REPLAY_TIME);
        }
        let is_due = snapshots.replay_time >= snapshots.due_at || journal.wants_snapshot();
        if snapshots.under_way.is_none() && is_due {
            snapshots.replay_time = Duration::ZERO;
            journal.release_ticks()?;
            let (kept, shared) =
                (journal.store_snapshot(self.machine.snapshot()), Arc::clone(&self.shared));
            snapshots.under_way = Some(tokio::spawn(async move {
                let started = Instant::now();
                warn_unless_stored(kept.await, &shared);
                started.elapsed()
            }));
        }
        Ok(())
    }
}

/// The journal has every change, so a lost snapshot only makes the next start slower.
fn warn_unless_stored(kept: Result<(), ServerError>, shared: &Shared) {
    if let Err(error) = kept {
        tracing::warn!(fault = %error, "a snapshot was not stored");
        shared.metrics.failed_snapshots.inc();
    }
}

fn clock_at(ticks_per_second: f64) -> Option<Interval> {
    let period = Duration::try_from_secs_f64(ticks_per_second.recip()).ok()?;
    let mut clock = tokio::time::interval_at(Instant::now() + period, period);
    // A world that has fallen behind goes on from where it is, and does not race to catch up.
    clock.set_missed_tick_behavior(MissedTickBehavior::Skip);
    Some(clock)
}

async fn next_step(clock: Option<&mut Interval>) -> Option<WriteRequest> {
    clock?.tick().await;
    Some(WriteRequest { call: WriteCall::tick(), reply: oneshot::channel().0 })
}

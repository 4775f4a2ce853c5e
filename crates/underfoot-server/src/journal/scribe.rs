//! The one writer: it takes calls in turn, journals them in groups, and only then answers.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinHandle;
use tokio::time::{Instant, Interval, MissedTickBehavior};
use underfoot_core::api::CallError;

use super::{Entry, Forgetful, Journal, Ledger, Receipt, WriteCall};
use crate::hub::{Hub, Phase};
use crate::{Fault, Service, Standing, code};

/// A group takes in no more calls once it has run this long, so that none waits long for its answer.
const GROUP_TIME: Duration = Duration::from_millis(5);
/// A snapshot is due once replaying the entries since the last would take this long.
const REPLAY_TIME: Duration = Duration::from_millis(500);
/// However slow snapshots are, they are spaced no further than this.
const LONGEST_REPLAY_TIME: Duration = Duration::from_secs(5);
/// What an entry is taken to cost in a replay, beside the call itself.
const ENTRY_TIME: Duration = Duration::from_micros(50);
/// Snapshots of a large world are spaced further, to take no more than this share of the writing.
const SNAPSHOT_SHARE: u32 = 4;
/// The clock reserves a second's ticks with one flush, but no more than a start can quickly run.
const MOST_RESERVED_TICKS: u64 = 64;

/// A write that waits for its turn.
#[derive(Debug)]
pub struct Order {
    /// What is asked.
    pub call: WriteCall,
    /// Where the answer goes. If this is dropped, the caller learns that the outcome is unknown.
    pub reply: oneshot::Sender<Result<Receipt, CallError>>,
}

/// Holds the ledger and the queue of writes, and publishes states to the readers.
#[derive(Debug)]
pub struct Scribe {
    /// The world. Readers see nothing of it before [`publish`](Self::publish).
    pub ledger: Ledger,
    hub: Arc<Hub>,
    orders: mpsc::Receiver<Order>,
    returned: VecDeque<Order>,
    /// The method by which the world takes in edits to its files.
    pub(crate) reload_method: Option<&'static str>,
}

/// When the next snapshot is due.
struct Snapshots {
    replay_time: Duration,
    due_at: Duration,
    under_way: Option<JoinHandle<Duration>>,
}

impl Scribe {
    pub(crate) fn new(ledger: Ledger, hub: Arc<Hub>, orders: mpsc::Receiver<Order>) -> Self {
        Self { ledger, hub, orders, returned: VecDeque::new(), reload_method: None }
    }

    /// The side of the server that callers use.
    pub fn service(&self) -> Service {
        Service::new(Arc::clone(&self.hub))
    }

    /// Shows readers and subscribers the ledger's state, unless they have seen a later one.
    pub fn publish(&mut self) {
        self.hub.publish(self.ledger.take_news(), self.ledger.state());
    }

    /// Says what this process can do. The first call opens the server to callers.
    pub fn stand(&self, standing: Standing) {
        if self.hub.is_starting() {
            for part in self.ledger.overridden() {
                tracing::warn!(
                    "the {part} in force were loaded by a call, and differ from the files"
                );
            }
        }
        self.hub.stand(standing);
    }

    /// The next write, or `None` once the server has stopped. Those that still wait are refused.
    pub async fn next_order(&mut self) -> Option<Order> {
        if !self.returned.is_empty() {
            return self.waiting_order();
        }
        tokio::select! {
            biased;
            () = self.hub.reached(Phase::Stopped) => self.waiting_order(),
            order = self.orders.recv() => order,
        }
    }

    /// The next write, if one waits and the server has not stopped.
    pub fn waiting_order(&mut self) -> Option<Order> {
        if !self.hub.has_stopped() {
            return self.dequeue();
        }
        self.orders.close();
        while let Some(order) = self.dequeue() {
            let _ = order.reply.send(Err(code::stopped()));
        }
        None
    }

    fn dequeue(&mut self) -> Option<Order> {
        self.returned.pop_front().or_else(|| self.orders.try_recv().ok())
    }

    /// Returns writes that were not made to the front of the queue.
    pub fn put_back(&mut self, orders: Vec<Order>) {
        orders.into_iter().rev().for_each(|order| self.returned.push_front(order));
    }

    /// Refuses every write until the server stops.
    pub async fn refuse_writes(&mut self, cause: &Fault) {
        while let Some(order) = self.next_order().await {
            let message = format_args!("the server takes no writes: {cause}");
            let _ = order.reply.send(Err(CallError::new(code::UNAVAILABLE, message)));
        }
    }

    /// Writes to a world that lives only in memory, until the server stops.
    pub async fn forget(mut self) -> Result<(), Fault> {
        let outcome = self.lead(&mut Forgetful).await;
        if let Err(fault) = &outcome {
            self.stand(Standing::ReadOnly(fault.clone()));
            self.refuse_writes(fault).await;
        }
        outcome
    }

    /// Writes until the server stops, and then stores a snapshot.
    ///
    /// After an error, or if this is cancelled, the ledger may be ahead of the journal, and must be
    /// restored from it.
    pub async fn lead(&mut self, journal: &mut impl Journal) -> Result<(), Fault> {
        self.publish();
        self.stand(Standing::Writer);
        // One is due at the first write, or a server that keeps crashing might never take any.
        let mut snapshots =
            Snapshots { replay_time: Duration::ZERO, due_at: Duration::ZERO, under_way: None };
        let mut rate = self.hub.tick_rate.subscribe();
        let mut clock = clock_at(*rate.borrow_and_update());
        loop {
            let (first, is_clocked) = tokio::select! {
                biased;
                Ok(()) = rate.changed() => {
                    clock = clock_at(*rate.borrow_and_update());
                    journal.release_ticks()?;
                    continue;
                }
                Some(step) = next_step(clock.as_mut()), if !self.hub.is_stopping() => (step, true),
                order = self.next_order() => match order {
                    Some(order) => (order, false),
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
        journal.keep(self.ledger.snapshot()).await
    }

    /// Makes the calls that wait, with one flush for all. Gives the time that a replay would take.
    async fn write_group(
        &mut self,
        first: Order,
        is_clocked: bool,
        journal: &mut impl Journal,
    ) -> Result<Duration, Fault> {
        let (mut entries, mut answers) = (Vec::<Entry>::new(), Vec::new());
        let mut make = |ledger: &mut Ledger, Order { call, reply }| {
            answers.push((reply, ledger.write(call, &mut entries)?));
            Ok::<_, Fault>(())
        };
        let started = Instant::now();
        let before = self.ledger.stamp().sequence;
        make(&mut self.ledger, first)?;
        let has_ticked = is_clocked && self.ledger.stamp().sequence > before;
        // Counted from here, so that slow ticks cannot starve the callers.
        let closes = Instant::now() + GROUP_TIME;
        while Instant::now() < closes
            && let Some(order) = self.waiting_order()
        {
            make(&mut self.ledger, order)?;
        }
        let flush_began = Instant::now();
        let mut appended = Ok(());
        if !entries.is_empty() {
            appended = match &entries[..] {
                [tick] if has_ticked => {
                    let a_second = *self.hub.tick_rate.borrow() as u64;
                    journal.append_tick(tick, a_second.min(MOST_RESERVED_TICKS)).await
                }
                entries => journal.append(entries).await,
            };
            self.hub.metrics.commit_seconds.observe(flush_began.elapsed().as_secs_f64());
        }
        if appended.is_ok() {
            self.publish();
            // The next start compares the files with the snapshot, which must know of their edit.
            if entries.iter().any(|entry| Some(&*entry.method) == self.reload_method) {
                warn_unless_kept(journal.keep(self.ledger.snapshot()).await, &self.hub);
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
    ) -> Result<(), Fault> {
        if let Some(finished) = snapshots.under_way.take_if(|task| task.is_finished()) {
            let took = finished.await.unwrap_or_default();
            snapshots.due_at = (took * SNAPSHOT_SHARE).clamp(REPLAY_TIME, LONGEST_REPLAY_TIME);
        }
        let is_due = snapshots.replay_time >= snapshots.due_at || journal.wants_snapshot();
        if snapshots.under_way.is_none() && is_due {
            snapshots.replay_time = Duration::ZERO;
            journal.release_ticks()?;
            let (kept, hub) = (journal.keep(self.ledger.snapshot()), Arc::clone(&self.hub));
            snapshots.under_way = Some(tokio::spawn(async move {
                let started = Instant::now();
                warn_unless_kept(kept.await, &hub);
                started.elapsed()
            }));
        }
        Ok(())
    }
}

/// The journal has every change, so a lost snapshot only makes the next start slower.
fn warn_unless_kept(kept: Result<(), Fault>, hub: &Hub) {
    if let Err(fault) = kept {
        tracing::warn!(%fault, "a snapshot was not stored");
        hub.metrics.failed_snapshots.inc();
    }
}

fn clock_at(ticks_per_second: f64) -> Option<Interval> {
    let period = Duration::try_from_secs_f64(ticks_per_second.recip()).ok()?;
    let mut clock = tokio::time::interval_at(Instant::now() + period, period);
    // A world that has fallen behind goes on from where it is, and does not race to catch up.
    clock.set_missed_tick_behavior(MissedTickBehavior::Skip);
    Some(clock)
}

async fn next_step(clock: Option<&mut Interval>) -> Option<Order> {
    clock?.tick().await;
    Some(Order { call: WriteCall::tick(), reply: oneshot::channel().0 })
}

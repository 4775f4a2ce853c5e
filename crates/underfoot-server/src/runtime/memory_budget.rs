//! A limit on the memory that messages hold, over all connections. The server has one budget for
//! unsent answers, and one for incoming messages.
//!
//! Each message reserves its bytes. When the budget is spent it waits, and stalled connections are
//! closed to free memory.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use prometheus_client::metrics::gauge::Gauge;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, SemaphorePermit, watch};

/// Each connection has this much of its own, so a short answer never waits for other clients.
const ALLOWANCE_BYTES: usize = 64 << 10;
/// A connection that makes no progress for this long has stalled.
const STALL_TIME: Duration = Duration::from_secs(2);

/// The memory that all connections share.
#[derive(Debug)]
pub(crate) struct MemoryBudget {
    /// A permit is a byte.
    permits: Arc<Semaphore>,
    permit_bytes: usize,
    /// Holds answers that cannot be recomputed, while they wait for permits.
    overflow: Semaphore,
    overflow_bytes: usize,
    /// One message at a time may exceed the budget. Otherwise an answer larger than the budget
    /// could never be sent, and unfinished batches could deadlock.
    exemption: Arc<Semaphore>,
    waiting: watch::Sender<usize>,
    reserved_bytes: Gauge,
}

/// One connection's share.
#[derive(Debug)]
pub(crate) struct Account {
    budget: Arc<MemoryBudget>,
    allowance: AtomicUsize,
    /// One message of a connection waits at a time, so that connections take turns.
    turn: Arc<tokio::sync::Mutex<()>>,
}

/// The memory reserved for one message. Dropping it releases the memory.
#[derive(Debug)]
pub(crate) struct Reservation {
    account: Arc<Account>,
    held: Mutex<Held>,
}

#[derive(Debug, Default)]
struct Held {
    bytes: usize,
    allowance: usize,
    permits: Option<OwnedSemaphorePermit>,
    exemption: Option<OwnedSemaphorePermit>,
    /// Set by `grow`, after which `try_grow` never takes the exemption. Otherwise a pending `grow`
    /// could wait for an exemption that its own message holds.
    has_waited: bool,
}

/// Counts a message as waiting for as long as it lives.
struct Waiting<'a>(&'a watch::Sender<usize>);

impl MemoryBudget {
    pub(crate) fn new(cap_bytes: usize, reserved_bytes: Gauge) -> Arc<Self> {
        let cap_bytes = cap_bytes.min(u32::MAX as usize).min(Semaphore::MAX_PERMITS);
        let overflow_bytes = cap_bytes / 4;
        let permit_bytes = cap_bytes - overflow_bytes;
        Arc::new(Self {
            permits: Arc::new(Semaphore::new(permit_bytes)),
            permit_bytes,
            overflow: Semaphore::new(overflow_bytes),
            overflow_bytes,
            exemption: Arc::new(Semaphore::new(1)),
            waiting: watch::Sender::new(0),
            reserved_bytes,
        })
    }

    pub(crate) fn account(self: &Arc<Self>) -> Arc<Account> {
        Arc::new(Account {
            budget: Arc::clone(self),
            allowance: ALLOWANCE_BYTES.into(),
            turn: Arc::default(),
        })
    }

    /// Completes once [`STALL_TIME`] has passed and another message waits for memory. A blocked
    /// transfer races against this, and is aborted if it loses.
    pub(crate) async fn stalled(self: Arc<Self>) {
        tokio::time::sleep(STALL_TIME).await;
        // The sender lives as long as `self`, so the wait cannot fail.
        let _ = self.waiting.subscribe().wait_for(|waiting| *waiting > 0).await;
    }
}

impl Account {
    /// A new account with its own allowance, which queues for memory together with this one.
    pub(crate) fn sibling(&self) -> Arc<Self> {
        let (budget, turn) = (Arc::clone(&self.budget), Arc::clone(&self.turn));
        Arc::new(Self { budget, allowance: ALLOWANCE_BYTES.into(), turn })
    }
}

impl Reservation {
    pub(crate) fn new(account: &Arc<Account>) -> Self {
        Self { account: Arc::clone(account), held: Mutex::default() }
    }

    fn held(&self) -> MutexGuard<'_, Held> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.held().bytes
    }

    /// Reserves `bytes` more, if the budget has them now.
    pub(crate) fn try_grow(&self, bytes: usize) -> bool {
        let (mut held, Account { budget, allowance, .. }) = (self.held(), &*self.account);
        let take = |left: usize| left.checked_sub(bytes);
        if allowance.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take).is_ok() {
            held.allowance += bytes;
        } else if held.exemption.is_none() {
            let permits = u32::try_from(bytes).ok();
            match permits
                .and_then(|bytes| Arc::clone(&budget.permits).try_acquire_many_owned(bytes).ok())
            {
                Some(permits) => held.add_permits(permits),
                None if held.has_waited => return false,
                None => match Arc::clone(&budget.exemption).try_acquire_owned() {
                    Ok(exemption) => held.exemption = Some(exemption),
                    Err(_) => return false,
                },
            }
        }
        held.count(bytes, budget);
        true
    }

    /// Reserves `bytes` more, and waits until the budget has them.
    pub(crate) async fn grow(&self, bytes: usize) {
        self.held().has_waited = true;
        if self.try_grow(bytes) {
            return;
        }
        let budget = &self.account.budget;
        let _waiting = Waiting::new(&budget.waiting);
        let _turn = self.account.turn.lock().await;
        // Neither semaphore is ever closed.
        tokio::select! {
            biased;
            Ok(permits) = Arc::clone(&budget.permits).acquire_many_owned(bytes as u32),
                if bytes <= budget.permit_bytes => self.held().add_permits(permits),
            exemption = Arc::clone(&budget.exemption).acquire_owned() => {
                self.held().exemption = exemption.ok();
            }
        }
        self.held().count(bytes, budget);
    }

    /// Lets an answer of `bytes` stay in memory while it waits to [`grow`](Self::grow).
    pub(crate) fn overflow(&self, bytes: usize) -> Option<SemaphorePermit<'_>> {
        let budget = &self.account.budget;
        budget.overflow.try_acquire_many(bytes.min(budget.overflow_bytes) as u32).ok()
    }
}

impl Held {
    fn add_permits(&mut self, more: OwnedSemaphorePermit) {
        match &mut self.permits {
            Some(permits) => permits.merge(more),
            None => self.permits = Some(more),
        }
    }

    fn count(&mut self, bytes: usize, budget: &MemoryBudget) {
        self.bytes += bytes;
        budget.reserved_bytes.inc_by(bytes as i64);
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        let held = self.held();
        self.account.allowance.fetch_add(held.allowance, Ordering::Relaxed);
        self.account.budget.reserved_bytes.dec_by(held.bytes as i64);
    }
}

impl<'a> Waiting<'a> {
    fn new(count: &'a watch::Sender<usize>) -> Self {
        count.send_modify(|count| *count += 1);
        Self(count)
    }
}

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        self.0.send_modify(|count| *count -= 1);
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    const MIB: usize = 1 << 20;

    fn reserve(budget: &Arc<MemoryBudget>, bytes: usize) -> Option<Reservation> {
        Some(Reservation::new(&budget.account())).filter(|it| it.try_grow(bytes))
    }

    #[test]
    fn one_message_passes_the_cap_and_short_answers_always_fit() {
        let budget = MemoryBudget::new(4 * MIB, Gauge::default());
        let held: Vec<_> = (0..100).filter_map(|_| reserve(&budget, MIB)).collect();
        assert_eq!(budget.reserved_bytes.get(), 4 * MIB as i64);
        assert!(reserve(&budget, ALLOWANCE_BYTES).is_some());
        drop(held);
        assert_eq!(budget.reserved_bytes.get(), 0);
        let huge = reserve(&budget, 100 * MIB);
        assert!(huge.is_some() && reserve(&budget, 100 * MIB).is_none());
    }

    #[test]
    fn a_connection_with_many_calls_does_not_keep_another_waiting() {
        let budget = MemoryBudget::new(4 * MIB, Gauge::default());
        let mut held: Vec<_> = (0..4).filter_map(|_| reserve(&budget, MIB)).collect();
        let (busy, quiet) = (budget.account(), budget.account());
        let messages = [&busy, &busy, &busy.sibling(), &quiet].map(Reservation::new);
        let mut waits = messages.each_ref().map(|message| Box::pin(message.grow(MIB).fuse()));
        let mut poll = || waits.each_mut().map(|wait| wait.now_or_never().is_some());
        assert_eq!(poll(), [false; 4]);
        held.drain(..2);
        assert_eq!(poll(), [true, false, false, true]);
    }
}

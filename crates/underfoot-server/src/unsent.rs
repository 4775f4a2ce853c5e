//! One cap on the memory of all answers that have not been sent.
//!
//! Each message reserves room for its answer. When there is none it waits its turn, and connections
//! that have stopped reading are closed to make some.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use prometheus_client::metrics::gauge::Gauge;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, SemaphorePermit, watch};

/// Each connection has this much of its own, so a short answer never waits for other clients.
const ALLOWANCE_BYTES: usize = 64 << 10;
/// A connection that takes nothing for this long has stopped reading.
const STALL_TIME: Duration = Duration::from_secs(2);

/// The memory that all connections share.
#[derive(Debug)]
pub(crate) struct Unsent {
    /// A permit is a byte.
    room: Arc<Semaphore>,
    room_bytes: usize,
    /// For answers that cannot be worked out again, while they wait for room.
    overflow: Semaphore,
    overflow_bytes: usize,
    /// One message at a time may pass the cap. Otherwise an answer that is larger could never be
    /// sent, and unfinished batches could wait for one another.
    exemption: Arc<Semaphore>,
    waiting: watch::Sender<usize>,
    reserved_bytes: Gauge,
}

/// One connection's share.
#[derive(Debug)]
pub(crate) struct Account {
    unsent: Arc<Unsent>,
    allowance: AtomicUsize,
    /// One message of a connection waits at a time, so that connections take turns.
    turn: Arc<tokio::sync::Mutex<()>>,
}

/// The room for one message's answer, which is given back when this is dropped.
#[derive(Debug)]
pub(crate) struct Reservation {
    account: Arc<Account>,
    held: Mutex<Held>,
}

#[derive(Debug, Default)]
struct Held {
    bytes: usize,
    allowance: usize,
    room: Option<OwnedSemaphorePermit>,
    exemption: Option<OwnedSemaphorePermit>,
    /// Then the exemption is only waited for, or the message could wait for one that it holds.
    has_waited: bool,
}

/// Counts a message as waiting for as long as it lives.
struct Waiting<'a>(&'a watch::Sender<usize>);

impl Unsent {
    pub(crate) fn new(cap_bytes: usize, reserved_bytes: Gauge) -> Arc<Self> {
        let cap_bytes = cap_bytes.min(u32::MAX as usize).min(Semaphore::MAX_PERMITS);
        let overflow_bytes = cap_bytes / 4;
        let room_bytes = cap_bytes - overflow_bytes;
        Arc::new(Self {
            room: Arc::new(Semaphore::new(room_bytes)),
            room_bytes,
            overflow: Semaphore::new(overflow_bytes),
            overflow_bytes,
            exemption: Arc::new(Semaphore::new(1)),
            waiting: watch::Sender::new(0),
            reserved_bytes,
        })
    }

    pub(crate) fn account(self: &Arc<Self>) -> Arc<Account> {
        Arc::new(Account {
            unsent: Arc::clone(self),
            allowance: ALLOWANCE_BYTES.into(),
            turn: Arc::default(),
        })
    }

    /// Ends when a send that has been blocked since this was first polled must be given up.
    pub(crate) async fn stalled(self: Arc<Self>) {
        tokio::time::sleep(STALL_TIME).await;
        // The sender lives as long as `self`, so the wait cannot fail.
        let _ = self.waiting.subscribe().wait_for(|waiting| *waiting > 0).await;
    }
}

impl Account {
    /// An account with an allowance of its own, that shares this one's turn.
    pub(crate) fn sibling(&self) -> Arc<Self> {
        let (unsent, turn) = (Arc::clone(&self.unsent), Arc::clone(&self.turn));
        Arc::new(Self { unsent, allowance: ALLOWANCE_BYTES.into(), turn })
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

    /// Adds `bytes` if there is room now.
    pub(crate) fn try_grow(&self, bytes: usize) -> bool {
        let (mut held, Account { unsent, allowance, .. }) = (self.held(), &*self.account);
        let take = |left: usize| left.checked_sub(bytes);
        if allowance.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take).is_ok() {
            held.allowance += bytes;
        } else if held.exemption.is_none() {
            let room = u32::try_from(bytes).ok();
            match room.and_then(|bytes| Arc::clone(&unsent.room).try_acquire_many_owned(bytes).ok())
            {
                Some(room) => held.add_room(room),
                None if held.has_waited => return false,
                None => match Arc::clone(&unsent.exemption).try_acquire_owned() {
                    Ok(exemption) => held.exemption = Some(exemption),
                    Err(_) => return false,
                },
            }
        }
        held.count(bytes, unsent);
        true
    }

    /// Adds `bytes`, once there is room.
    pub(crate) async fn grow(&self, bytes: usize) {
        self.held().has_waited = true;
        if self.try_grow(bytes) {
            return;
        }
        let unsent = &self.account.unsent;
        let _waiting = Waiting::new(&unsent.waiting);
        let _turn = self.account.turn.lock().await;
        // Neither semaphore is ever closed.
        tokio::select! {
            biased;
            Ok(room) = Arc::clone(&unsent.room).acquire_many_owned(bytes as u32),
                if bytes <= unsent.room_bytes => self.held().add_room(room),
            exemption = Arc::clone(&unsent.exemption).acquire_owned() => {
                self.held().exemption = exemption.ok();
            }
        }
        self.held().count(bytes, unsent);
    }

    /// Lets an answer of `bytes` stay in memory while it waits to [`grow`](Self::grow).
    pub(crate) fn overflow(&self, bytes: usize) -> Option<SemaphorePermit<'_>> {
        let unsent = &self.account.unsent;
        unsent.overflow.try_acquire_many(bytes.min(unsent.overflow_bytes) as u32).ok()
    }
}

impl Held {
    fn add_room(&mut self, more: OwnedSemaphorePermit) {
        match &mut self.room {
            Some(room) => room.merge(more),
            None => self.room = Some(more),
        }
    }

    fn count(&mut self, bytes: usize, unsent: &Unsent) {
        self.bytes += bytes;
        unsent.reserved_bytes.inc_by(bytes as i64);
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        let held = self.held();
        self.account.allowance.fetch_add(held.allowance, Ordering::Relaxed);
        self.account.unsent.reserved_bytes.dec_by(held.bytes as i64);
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

    fn reserve(unsent: &Arc<Unsent>, bytes: usize) -> Option<Reservation> {
        Some(Reservation::new(&unsent.account())).filter(|it| it.try_grow(bytes))
    }

    #[test]
    fn one_message_passes_the_cap_and_short_answers_always_fit() {
        let unsent = Unsent::new(4 * MIB, Gauge::default());
        let held: Vec<_> = (0..100).filter_map(|_| reserve(&unsent, MIB)).collect();
        assert_eq!(unsent.reserved_bytes.get(), 4 * MIB as i64);
        assert!(reserve(&unsent, ALLOWANCE_BYTES).is_some());
        drop(held);
        assert_eq!(unsent.reserved_bytes.get(), 0);
        let huge = reserve(&unsent, 100 * MIB);
        assert!(huge.is_some() && reserve(&unsent, 100 * MIB).is_none());
    }

    #[test]
    fn a_connection_with_many_calls_does_not_keep_another_waiting() {
        let unsent = Unsent::new(4 * MIB, Gauge::default());
        let mut held: Vec<_> = (0..4).filter_map(|_| reserve(&unsent, MIB)).collect();
        let (greedy, modest) = (unsent.account(), unsent.account());
        let messages = [&greedy, &greedy, &greedy.sibling(), &modest].map(Reservation::new);
        let mut waits = messages.each_ref().map(|message| Box::pin(message.grow(MIB).fuse()));
        let mut poll = || waits.each_mut().map(|wait| wait.now_or_never().is_some());
        assert_eq!(poll(), [false; 4]);
        held.drain(..2);
        assert_eq!(poll(), [true, false, false, true]);
    }
}

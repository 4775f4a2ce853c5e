//! What the writer and the callers share.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::{mpsc, watch};

use super::feed::Feed;
use super::memory_budget::{Account, MemoryBudget};
use super::metrics::Metrics;
use super::pool::Pool;
use crate::config::Limits;
use crate::error::ServerError;
use crate::journal::{Notification, Stamp, State, WriteRequest};

/// The capacity of the write queue. When it is full, callers wait.
const QUEUED_WRITES: usize = 1024;
/// The budget for incoming messages, as a multiple of the longest message.
const LONGEST_MESSAGES: usize = 8;

/// What a process can do for its callers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    /// It makes the changes.
    Writer,
    /// It follows the journal, and forwards writes to the writer.
    Replica,
    /// It answers reads from the last committed state, and refuses writes.
    ReadOnly(ServerError),
    /// Its state cannot be trusted, so it answers nothing.
    Halted(ServerError),
}

impl Role {
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Writer => "writer",
            Self::Replica => "replica",
            Self::ReadOnly(_) => "read-only",
            Self::Halted(_) => "halted",
        }
    }

    pub(crate) fn error(&self) -> Option<&ServerError> {
        match self {
            Self::Writer | Self::Replica => None,
            Self::ReadOnly(error) | Self::Halted(error) => Some(error),
        }
    }
}

/// A server goes through these in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Phase {
    Starting,
    Serving,
    /// It takes no new calls, and answers those under way.
    Draining,
    Stopped,
}

#[derive(Debug)]
pub(crate) struct Shared {
    pub(crate) limits: Limits,
    pub(crate) metrics: Metrics,
    pub(crate) state: watch::Sender<Arc<State>>,
    pub(crate) role: watch::Sender<Role>,
    pub(crate) tick_rate: watch::Sender<f64>,
    pub(crate) requests: mpsc::Sender<WriteRequest>,
    pub(crate) readers: Pool,
    pub(crate) unsent: Arc<MemoryBudget>,
    /// The budget for long incoming messages. `unsent` is the one for outgoing answers.
    pub(crate) incoming: Arc<MemoryBudget>,
    /// All messages from a broker share this account, and so queue for memory as one connection.
    pub(crate) brokered: Arc<Account>,
    phase: watch::Sender<Phase>,
    feed: Mutex<Feed>,
}

impl Shared {
    /// Also returns the receiving end of the write queue.
    pub(crate) fn new(state: State, limits: Limits) -> (Arc<Self>, mpsc::Receiver<WriteRequest>) {
        let (requests, queue) = mpsc::channel(QUEUED_WRITES);
        let metrics = Metrics::new();
        let unsent = MemoryBudget::new(limits.unsent_bytes, metrics.unsent_bytes.clone());
        let incoming_bytes = limits.message_bytes.saturating_mul(LONGEST_MESSAGES);
        let shared = Arc::new(Self {
            limits,
            brokered: unsent.account(),
            unsent,
            incoming: MemoryBudget::new(incoming_bytes, metrics.incoming_bytes.clone()),
            metrics,
            state: watch::Sender::new(Arc::new(state)),
            role: watch::Sender::new(Role::Replica),
            tick_rate: watch::Sender::new(0.0),
            requests,
            readers: Pool::new(limits.parallel_reads),
            phase: watch::Sender::new(Phase::Starting),
            feed: Mutex::default(),
        });
        (shared, queue)
    }

    pub(crate) fn present(&self) -> Arc<State> {
        Arc::clone(&self.state.borrow())
    }

    pub(crate) fn feed(&self) -> MutexGuard<'_, Feed> {
        self.feed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn publish(&self, unpublished: Vec<Notification>, state: State) {
        if state.stamp.sequence >= self.present().stamp.sequence {
            self.feed().extend(unpublished, state.stamp.sequence);
            self.state.send_replace(Arc::new(state));
        }
    }

    pub(crate) fn set_role(&self, role: Role) {
        if self.is_starting() || *self.role.borrow() != role {
            let (name, Stamp { sequence, tick, hash }) = (role.name(), self.present().stamp);
            if let Some(error) = role.error() {
                tracing::error!(role = name, sequence, tick, "{error}");
            } else {
                tracing::info!(role = name, sequence, tick, %hash, "ready");
            }
            self.role.send_replace(role);
        }
        self.advance(Phase::Serving);
    }

    pub(crate) fn advance(&self, next: Phase) {
        self.phase.send_if_modified(|phase| std::mem::replace(phase, next.max(*phase)) < next);
    }

    pub(crate) async fn reached(&self, wanted: Phase) {
        // The sender lives as long as `self`, so the wait cannot fail.
        let _ = self.phase.subscribe().wait_for(|phase| *phase >= wanted).await;
    }

    pub(crate) fn is_starting(&self) -> bool {
        *self.phase.borrow() == Phase::Starting
    }

    pub(crate) fn is_stopping(&self) -> bool {
        *self.phase.borrow() >= Phase::Draining
    }

    pub(crate) fn has_stopped(&self) -> bool {
        *self.phase.borrow() == Phase::Stopped
    }
}

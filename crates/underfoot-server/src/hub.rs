//! What the writer and the callers share.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::{mpsc, watch};
use underfoot_core::Reader;

use crate::feed::Feed;
use crate::journal::{Ledger, Notice, Order, Scribe, Stamp};
use crate::metrics::Metrics;
use crate::pool::Pool;
use crate::unsent::{Account, Unsent};
use crate::{Fault, Limits};

/// So many writes wait in the queue. Further callers are held back.
const QUEUED_WRITES: usize = 1024;
/// Incoming messages share the memory of so many of the longest.
const LONGEST_MESSAGES: usize = 8;

/// One state of the world, as readers get it.
pub(crate) struct State {
    pub(crate) stamp: Stamp,
    pub(crate) agents: usize,
    pub(crate) reader: Arc<dyn Reader>,
}

/// What a process can do for its callers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standing {
    /// It makes the changes.
    Writer,
    /// It follows the journal, and passes writes on.
    Replica,
    /// It answers reads from the last state that is known to be kept.
    ReadOnly(Fault),
    /// Its state cannot be trusted, so it answers nothing.
    Halted(Fault),
}

impl Standing {
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Writer => "writer",
            Self::Replica => "replica",
            Self::ReadOnly(_) => "read-only",
            Self::Halted(_) => "halted",
        }
    }

    pub(crate) fn fault(&self) -> Option<&Fault> {
        match self {
            Self::Writer | Self::Replica => None,
            Self::ReadOnly(fault) | Self::Halted(fault) => Some(fault),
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
pub(crate) struct Hub {
    pub(crate) limits: Limits,
    pub(crate) metrics: Metrics,
    pub(crate) state: watch::Sender<Arc<State>>,
    pub(crate) standing: watch::Sender<Standing>,
    pub(crate) tick_rate: watch::Sender<f64>,
    pub(crate) orders: mpsc::Sender<Order>,
    pub(crate) readers: Pool,
    pub(crate) unsent: Arc<Unsent>,
    /// A second cap of the same sort, on the long messages that clients send.
    pub(crate) incoming: Arc<Unsent>,
    /// The messages that come through a broker take their turns for memory as one connection.
    pub(crate) brokered: Arc<Account>,
    phase: watch::Sender<Phase>,
    feed: Mutex<Feed>,
}

impl Hub {
    pub(crate) fn open(ledger: Ledger, limits: Limits) -> (Arc<Self>, Scribe) {
        let (orders, queue) = mpsc::channel(QUEUED_WRITES);
        let metrics = Metrics::new();
        let unsent = Unsent::new(limits.unsent_bytes, metrics.unsent_bytes.clone());
        let incoming_bytes = limits.message_bytes.saturating_mul(LONGEST_MESSAGES);
        let hub = Arc::new(Self {
            limits,
            brokered: unsent.account(),
            unsent,
            incoming: Unsent::new(incoming_bytes, metrics.incoming_bytes.clone()),
            metrics,
            state: watch::Sender::new(Arc::new(ledger.state())),
            standing: watch::Sender::new(Standing::Replica),
            tick_rate: watch::Sender::new(0.0),
            orders,
            readers: Pool::new(limits.parallel_reads),
            phase: watch::Sender::new(Phase::Starting),
            feed: Mutex::default(),
        });
        (Arc::clone(&hub), Scribe::new(ledger, hub, queue))
    }

    pub(crate) fn present(&self) -> Arc<State> {
        Arc::clone(&self.state.borrow())
    }

    pub(crate) fn feed(&self) -> MutexGuard<'_, Feed> {
        self.feed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn publish(&self, news: Vec<Notice>, state: State) {
        if state.stamp.sequence >= self.present().stamp.sequence {
            self.feed().extend(news, state.stamp.sequence);
            self.state.send_replace(Arc::new(state));
        }
    }

    pub(crate) fn stand(&self, standing: Standing) {
        if self.is_starting() || *self.standing.borrow() != standing {
            let (role, Stamp { sequence, tick, hash }) = (standing.name(), self.present().stamp);
            if let Some(fault) = standing.fault() {
                tracing::error!(role, sequence, tick, "{fault}");
            } else {
                tracing::info!(role, sequence, tick, %hash, "ready");
            }
            self.standing.send_replace(standing);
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

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.stamp.fmt(f)
    }
}

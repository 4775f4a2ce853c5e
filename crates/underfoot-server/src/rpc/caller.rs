//! A client, and the memory that its answers may hold.

use std::pin::{Pin, pin};
use std::sync::Arc;

use tokio::sync::SetOnce;
use tokio::time::{Instant, timeout_at};
use underfoot_core::api::CallError;

use crate::code;
use crate::runtime::memory_budget::{Account, Reservation};
use crate::service::Service;

/// The other end of a connection.
#[derive(Debug)]
pub(crate) struct Caller {
    account: Arc<Account>,
    disconnected: SetOnce<()>,
}

/// The memory reserved for the answer to one message.
#[derive(Debug)]
pub(crate) struct ReplyQuota {
    pub(super) caller: Arc<Caller>,
    pub(super) reservation: Reservation,
}

impl Caller {
    pub(crate) fn new(service: &Service) -> Arc<Self> {
        Arc::new(Self { account: service.shared.unsent.account(), disconnected: SetOnce::new() })
    }

    /// The sender of one message that came through a broker.
    pub(super) fn brokered(service: &Service) -> Arc<Self> {
        Arc::new(Self { account: service.shared.brokered.sibling(), disconnected: SetOnce::new() })
    }

    pub(crate) fn quota(self: &Arc<Self>) -> ReplyQuota {
        ReplyQuota { caller: Arc::clone(self), reservation: Reservation::new(&self.account) }
    }

    /// Cancels the caller's current and future reads. Its writes still run.
    pub(crate) fn disconnect(&self) {
        let _ = self.disconnected.set(());
    }

    /// Runs `work`, and cancels it if the caller disconnects. `work` is borrowed, since an owned
    /// future would be stored twice in this one.
    pub(crate) async fn while_connected<T>(
        &self,
        work: Pin<&mut impl Future<Output = T>>,
    ) -> Result<T, CallError> {
        if !self.disconnected.initialized() {
            tokio::select! {
                biased;
                done = work => return Ok(done),
                () = self.disconnected.wait() => {}
            }
        }
        Err(CallError::new(code::UNAVAILABLE, "the caller has closed its connection"))
    }
}

impl ReplyQuota {
    /// Reserves memory for an answer that already exists. On `false`, the answer must be dropped.
    pub(crate) async fn reserve(&self, bytes: usize, service: &Service) -> bool {
        if self.reservation.try_grow(bytes) {
            return true;
        }
        let Some(_overflow) = self.reservation.overflow(bytes) else { return false };
        Box::pin(self.wait_for_memory(bytes, service.deadline())).await
    }

    pub(super) async fn wait_for_memory(&self, bytes: usize, deadline: Instant) -> bool {
        let grown = pin!(timeout_at(deadline, self.reservation.grow(bytes)));
        matches!(self.caller.while_connected(grown).await, Ok(Ok(())))
    }
}

/// The error for a read whose answer did not fit the memory budget.
pub(crate) fn over_budget() -> CallError {
    let message = "unsent answers are at the limit of --max-unsent-bytes; try again later";
    CallError::new(code::UNAVAILABLE, message)
}

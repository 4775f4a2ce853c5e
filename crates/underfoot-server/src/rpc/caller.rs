//! Whom answers are for.

use std::sync::Arc;

use tokio::sync::watch;
use tokio::time::{Instant, timeout_at};
use underfoot_core::api::CallError;

use crate::unsent::{Account, Reservation};
use crate::{Service, code};

/// The other end of a connection.
#[derive(Debug)]
pub(crate) struct Caller {
    account: Arc<Account>,
    has_left: watch::Sender<bool>,
}

/// The room for the answer to one message of a caller.
#[derive(Debug)]
pub(crate) struct Claim {
    pub(super) caller: Arc<Caller>,
    pub(super) reservation: Reservation,
}

impl Caller {
    pub(crate) fn new(service: &Service) -> Arc<Self> {
        let account = service.hub.unsent.account();
        Arc::new(Self { account, has_left: watch::Sender::new(false) })
    }

    pub(crate) fn claim(self: &Arc<Self>) -> Claim {
        Claim { caller: Arc::clone(self), reservation: Reservation::new(&self.account) }
    }

    /// Ends the caller's reads, present and future. Its writes are still made.
    pub(crate) fn leave(&self) {
        self.has_left.send_replace(true);
    }

    /// Drops `work` as soon as the caller leaves.
    pub(crate) async fn while_present<T>(
        &self,
        work: impl Future<Output = T>,
    ) -> Result<T, CallError> {
        let mut has_left = self.has_left.subscribe();
        tokio::select! {
            biased;
            _ = has_left.wait_for(|has_left| *has_left) => {
                Err(CallError::new(code::UNAVAILABLE, "the caller has closed its connection"))
            }
            done = work => Ok(done),
        }
    }
}

impl Claim {
    /// Makes room for an answer that is in memory already. If none comes, it must be dropped.
    pub(crate) async fn keep(&self, bytes: usize, service: &Service) -> bool {
        if self.reservation.try_grow(bytes) {
            return true;
        }
        let Some(_overflow) = self.reservation.overflow(bytes) else { return false };
        Box::pin(self.wait_for_room(bytes, service.deadline())).await
    }

    pub(super) async fn wait_for_room(&self, bytes: usize, deadline: Instant) -> bool {
        let grown = self.caller.while_present(timeout_at(deadline, self.reservation.grow(bytes)));
        matches!(grown.await, Ok(Ok(())))
    }
}

/// The refusal of a read whose answer found no room.
pub(crate) fn no_room() -> CallError {
    let message = "unsent answers are at the limit of --max-unsent-bytes; try again later";
    CallError::new(code::UNAVAILABLE, message)
}

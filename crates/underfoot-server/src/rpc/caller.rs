//! Whom answers are for.

use std::pin::{Pin, pin};
use std::sync::Arc;

use tokio::sync::SetOnce;
use tokio::time::{Instant, timeout_at};
use underfoot_core::api::CallError;

use crate::unsent::{Account, Reservation};
use crate::{Service, code};

/// The other end of a connection.
#[derive(Debug)]
pub(crate) struct Caller {
    account: Arc<Account>,
    has_left: SetOnce<()>,
}

/// The room for the answer to one message of a caller.
#[derive(Debug)]
pub(crate) struct Claim {
    pub(super) caller: Arc<Caller>,
    pub(super) reservation: Reservation,
}

impl Caller {
    pub(crate) fn new(service: &Service) -> Arc<Self> {
        Arc::new(Self { account: service.hub.unsent.account(), has_left: SetOnce::new() })
    }

    /// The sender of one message that came through a broker.
    pub(super) fn brokered(service: &Service) -> Arc<Self> {
        Arc::new(Self { account: service.hub.brokered.sibling(), has_left: SetOnce::new() })
    }

    pub(crate) fn claim(self: &Arc<Self>) -> Claim {
        Claim { caller: Arc::clone(self), reservation: Reservation::new(&self.account) }
    }

    /// Ends the caller's reads, present and future. Its writes are still made.
    pub(crate) fn leave(&self) {
        let _ = self.has_left.set(());
    }

    /// Gives `work` up as soon as the caller leaves. Taken by value, it would be stored twice.
    pub(crate) async fn while_present<T>(
        &self,
        work: Pin<&mut impl Future<Output = T>>,
    ) -> Result<T, CallError> {
        if !self.has_left.initialized() {
            tokio::select! {
                biased;
                done = work => return Ok(done),
                () = self.has_left.wait() => {}
            }
        }
        Err(CallError::new(code::UNAVAILABLE, "the caller has closed its connection"))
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
        let grown = pin!(timeout_at(deadline, self.reservation.grow(bytes)));
        matches!(self.caller.while_present(grown).await, Ok(Ok(())))
    }
}

/// The refusal of a read whose answer found no room.
pub(crate) fn no_room() -> CallError {
    let message = "unsent answers are at the limit of --max-unsent-bytes; try again later";
    CallError::new(code::UNAVAILABLE, message)
}

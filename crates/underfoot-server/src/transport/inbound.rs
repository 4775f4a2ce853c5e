//! Charges long incoming messages to a memory budget, until they have been answered.
//!
//! A message reserves memory in steps as it arrives, so a stalled one holds only what it has sent.
//! It is aborted if other messages wait for memory.

use std::sync::Arc;
use std::task::{Context, Poll, ready};

use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use crate::runtime::memory_budget::{MemoryBudget, Reservation};
use crate::service::Service;

/// The size of a step. The first is free, so a short message never waits for other clients.
const STEP_BYTES: usize = 256 << 10;

/// Counts the message that a connection is receiving.
pub(super) struct InboundQuota {
    budget: Arc<MemoryBudget>,
    received: usize,
    reservation: Option<Arc<Reservation>>,
    growing: Option<BoxFuture<'static, ()>>,
    /// The stall timer. It starts when a step first waits for the peer.
    stall: Option<BoxFuture<'static, ()>>,
}

/// The peer sent too little while other messages waited for its memory.
pub(super) struct Stalled;

impl InboundQuota {
    pub(super) fn new(service: &Service) -> Self {
        let budget = Arc::clone(&service.shared.incoming);
        Self { budget, received: 0, reservation: None, growing: None, stall: None }
    }

    /// Polls `read` once the bytes counted so far have been reserved.
    pub(super) fn poll<T>(
        &mut self,
        context: &mut Context<'_>,
        read: impl FnOnce(&mut Context<'_>) -> Poll<T>,
    ) -> Poll<Result<T, Stalled>> {
        ready!(self.poll_reservation(context));
        let read = read(context);
        if read.is_ready() || self.reservation.is_none() {
            return read.map(Ok);
        }
        let stall = self.stall.get_or_insert_with(|| Arc::clone(&self.budget).stalled().boxed());
        ready!(stall.poll_unpin(context));
        self.stall = None;
        tracing::warn!("gave up a message that stopped arriving, as others wait for memory");
        Poll::Ready(Err(Stalled))
    }

    fn poll_reservation(&mut self, context: &mut Context<'_>) -> Poll<()> {
        while self.received
            > STEP_BYTES + self.reservation.as_ref().map_or(0, |reservation| reservation.bytes())
        {
            let new = || Arc::new(Reservation::new(&self.budget.account()));
            let reservation = Arc::clone(self.reservation.get_or_insert_with(new));
            let grow = || async move { reservation.grow(STEP_BYTES).await }.boxed();
            ready!(self.growing.get_or_insert_with(grow).poll_unpin(context));
            (self.growing, self.stall) = (None, None);
        }
        Poll::Ready(())
    }

    pub(super) fn count(&mut self, bytes: usize) {
        self.received += bytes;
    }

    /// Ends the message, and returns its reservation if it was long enough to need one.
    pub(super) fn finish(&mut self) -> Option<Arc<Reservation>> {
        (self.received, self.growing, self.stall) = (0, None, None);
        self.reservation.take()
    }
}

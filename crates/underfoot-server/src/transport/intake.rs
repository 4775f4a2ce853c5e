//! One cap on the memory of all long messages that are arriving, or being answered.
//!
//! A message reserves room a step at a time as it arrives, so one that stalls holds only what it
//! has sent. While others wait for room, one that stalls within a step is given up.

use std::sync::Arc;
use std::task::{Context, Poll, ready};

use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use crate::Service;
use crate::unsent::{Reservation, Unsent};

/// A message's first step needs no room, so a short one never waits for other clients.
const STEP_BYTES: usize = 256 << 10;

/// Counts the message that a connection is receiving.
pub(super) struct Intake {
    pool: Arc<Unsent>,
    received: usize,
    room: Option<Arc<Reservation>>,
    growing: Option<BoxFuture<'static, ()>>,
    /// Runs from the first wait for the peer in each step.
    stall: Option<BoxFuture<'static, ()>>,
}

/// The peer sent too little while other messages waited for its memory.
pub(super) struct Stalled;

impl Intake {
    pub(super) fn new(service: &Service) -> Self {
        let pool = Arc::clone(&service.hub.incoming);
        Self { pool, received: 0, room: None, growing: None, stall: None }
    }

    /// Polls `read` once there is room for what has been counted.
    pub(super) fn poll<T>(
        &mut self,
        context: &mut Context<'_>,
        read: impl FnOnce(&mut Context<'_>) -> Poll<T>,
    ) -> Poll<Result<T, Stalled>> {
        ready!(self.poll_room(context));
        let read = read(context);
        if read.is_ready() || self.room.is_none() {
            return read.map(Ok);
        }
        let stall = self.stall.get_or_insert_with(|| Arc::clone(&self.pool).stalled().boxed());
        ready!(stall.poll_unpin(context));
        self.stall = None;
        tracing::warn!("gave up a message that stopped arriving, as others wait for memory");
        Poll::Ready(Err(Stalled))
    }

    fn poll_room(&mut self, context: &mut Context<'_>) -> Poll<()> {
        while self.received > STEP_BYTES + self.room.as_ref().map_or(0, |room| room.bytes()) {
            let new = || Arc::new(Reservation::new(&self.pool.account()));
            let room = Arc::clone(self.room.get_or_insert_with(new));
            let grow = || async move { room.grow(STEP_BYTES).await }.boxed();
            ready!(self.growing.get_or_insert_with(grow).poll_unpin(context));
            (self.growing, self.stall) = (None, None);
        }
        Poll::Ready(())
    }

    pub(super) fn count(&mut self, bytes: usize) {
        self.received += bytes;
    }

    /// Ends the message. A long one holds its room until the result is dropped.
    pub(super) fn finish(&mut self) -> Option<Arc<Reservation>> {
        (self.received, self.growing, self.stall) = (0, None, None);
        self.room.take()
    }
}

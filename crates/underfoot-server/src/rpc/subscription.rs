//! One connection's place in the feed of changes.

use std::sync::{Arc, Mutex, PoisonError};

use serde_json::json;
use underfoot_core::api::CallError;

use super::{Caller, Claim};
use crate::Service;
use crate::journal::Stamp;
use crate::metrics::Counted;

/// A connection's subscription, if it has one. The connection asks for each notification when it
/// can send it, so a slow client holds one at most, and holds up nobody else.
pub(crate) struct Subscriber {
    service: Service,
    place: Mutex<Option<Place>>,
}

struct Place {
    /// The last change that was sent.
    sequence: u64,
    _counted: Counted,
}

impl Subscriber {
    pub(crate) fn new(service: Service) -> Self {
        Self { service, place: Mutex::default() }
    }

    fn place(&self) -> std::sync::MutexGuard<'_, Option<Place>> {
        self.place.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Replaces any earlier subscription, and gives the present state.
    pub(super) async fn subscribe(&self, after: Option<u64>) -> Result<Stamp, CallError> {
        self.service.refuse_if_halted()?;
        // The client may come from a replica that was a moment ahead of this one.
        let caught_up = self.service.catch_up(after.unwrap_or(0));
        let _ = tokio::time::timeout(std::time::Duration::from_secs(1), caught_up).await;
        let (hub, present) = (&self.service.hub, self.service.stamp());
        let sequence = after.unwrap_or(present.sequence);
        hub.feed().after(sequence)?;
        *self.place() = Some(Place { sequence, _counted: Counted::new(&hub.metrics.subscribers) });
        Ok(present)
    }

    pub(crate) fn is_active(&self) -> bool {
        self.place().is_some()
    }

    /// Whether there was a subscription.
    pub(super) fn unsubscribe(&self) -> bool {
        self.place().take().is_some()
    }

    /// The next notification with the room for it, if one is due. None is lost if this is cancelled.
    pub(crate) async fn next_due(&self, caller: &Arc<Caller>) -> Option<(Arc<str>, Claim)> {
        let claim = caller.claim();
        loop {
            match self.take_next(&claim)? {
                Ok(message) => return Some((message, claim)),
                Err(bytes) => Box::pin(claim.reservation.grow(bytes)).await,
            }
        }
    }

    /// The error is the length of a notification for which there is no room. It stays in the feed.
    fn take_next(&self, claim: &Claim) -> Option<Result<Arc<str>, usize>> {
        let mut place = self.place();
        let sent = &mut place.as_mut()?.sequence;
        let next = self.service.hub.feed().after(*sent);
        match next.transpose()? {
            Ok(message) => {
                let room = &claim.reservation;
                if room.bytes() < message.len() && !room.try_grow(message.len()) {
                    return Some(Err(message.len()));
                }
                *sent += 1;
                Some(Ok(message))
            }
            Err(error) => {
                *place = None;
                let lapsed = json!({"jsonrpc": "2.0", "method": "lapsed", "params": error.data});
                Some(Ok(lapsed.to_string().into()))
            }
        }
    }

    /// Waits for the next notification. None is lost if the wait is cancelled.
    pub(crate) async fn next(&self, caller: &Arc<Caller>) -> (Arc<str>, Claim) {
        let mut states = self.service.hub.state.subscribe();
        loop {
            if let Some(due) = self.next_due(caller).await {
                return due;
            }
            if !self.is_active() || states.changed().await.is_err() {
                std::future::pending::<()>().await;
            }
        }
    }
}

//! One connection's place in the feed of changes.

use std::sync::{Arc, Mutex, PoisonError};

use serde_json::json;
use underfoot_core::api::CallError;

use crate::Service;
use crate::journal::Stamp;
use crate::metrics::Counted;

/// A connection's subscription, if it has one. The connection asks for each notification when it
/// can send it, so a slow client costs no memory and holds up nobody else.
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

    /// Whether there was a subscription.
    pub(super) fn unsubscribe(&self) -> bool {
        self.place().take().is_some()
    }

    /// The next notification, if one is due.
    pub(crate) fn take_next(&self) -> Option<Arc<str>> {
        let mut place = self.place();
        let sent = &mut place.as_mut()?.sequence;
        match self.service.hub.feed().after(*sent) {
            Ok(message) => message.inspect(|_| *sent += 1),
            Err(error) => {
                *place = None;
                let lapsed = json!({"jsonrpc": "2.0", "method": "lapsed", "params": error.data});
                Some(lapsed.to_string().into())
            }
        }
    }

    /// Waits for the next notification. None is lost if the wait is cancelled.
    pub(crate) async fn next(&self) -> Arc<str> {
        let mut states = self.service.hub.state.subscribe();
        loop {
            if let Some(message) = self.take_next() {
                return message;
            }
            if self.place().is_none() || states.changed().await.is_err() {
                std::future::pending::<()>().await;
            }
        }
    }
}

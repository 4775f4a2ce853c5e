//! One connection's cursor in the change feed.

use std::sync::{Arc, Mutex, PoisonError};

use serde_json::json;
use underfoot_core::api::CallError;

use super::caller::{Caller, ReplyQuota};
use crate::journal::Stamp;
use crate::runtime::metrics::Counted;
use crate::service::Service;

/// A connection's subscription, if it has one. The connection asks for each notification when it
/// can send it, so a slow client holds one at most, and holds up nobody else.
pub(crate) struct Subscriber {
    service: Service,
    cursor: Mutex<Option<Cursor>>,
}

struct Cursor {
    /// The last change that was sent.
    sequence: u64,
    /// Whether each notification has its call's parameters.
    mirror: bool,
    _counted: Counted,
}

impl Subscriber {
    pub(crate) fn new(service: Service) -> Self {
        Self { service, cursor: Mutex::default() }
    }

    fn cursor(&self) -> std::sync::MutexGuard<'_, Option<Cursor>> {
        self.cursor.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Replaces any earlier subscription, and gives the present state.
    pub(super) async fn subscribe(
        &self,
        after: Option<u64>,
        mirror: bool,
    ) -> Result<Stamp, CallError> {
        self.service.refuse_if_halted()?;
        // The client may come from a replica that was a moment ahead of this one.
        let caught_up = self.service.catch_up(after.unwrap_or(0));
        let _ = tokio::time::timeout(std::time::Duration::from_secs(1), caught_up).await;
        let (shared, present) = (&self.service.shared, self.service.stamp());
        let sequence = after.unwrap_or(present.sequence);
        shared.feed().after(sequence)?;
        *self.cursor() =
            Some(Cursor { sequence, mirror, _counted: Counted::new(&shared.metrics.subscribers) });
        Ok(present)
    }

    pub(crate) fn is_active(&self) -> bool {
        self.cursor().is_some()
    }

    /// Whether there was a subscription.
    pub(super) fn unsubscribe(&self) -> bool {
        self.cursor().take().is_some()
    }

    /// The next notification and its memory, if one is due. Cancelling this loses none.
    pub(crate) async fn next_due(&self, caller: &Arc<Caller>) -> Option<(Arc<str>, ReplyQuota)> {
        let quota = caller.quota();
        loop {
            match self.take_next(&quota)? {
                Ok(message) => return Some((message, quota)),
                Err(bytes) => Box::pin(quota.reservation.grow(bytes)).await,
            }
        }
    }

    /// If the next notification does not fit the budget, it stays in the feed and `Err` holds its
    /// length.
    fn take_next(&self, quota: &ReplyQuota) -> Option<Result<Arc<str>, usize>> {
        let mut cursor = self.cursor();
        let Cursor { sequence: sent, mirror, .. } = cursor.as_mut()?;
        let next = self.service.shared.feed().after(*sent);
        match next.transpose()? {
            Ok(notification) => {
                let message =
                    if *mirror { notification.for_mirror() } else { notification.message };
                let reservation = &quota.reservation;
                if reservation.bytes() < message.len() && !reservation.try_grow(message.len()) {
                    return Some(Err(message.len()));
                }
                *sent += 1;
                Some(Ok(message))
            }
            Err(error) => {
                *cursor = None;
                let lapsed = json!({"jsonrpc": "2.0", "method": "lapsed", "params": error.data});
                Some(Ok(lapsed.to_string().into()))
            }
        }
    }

    /// Waits for the next notification. None is lost if the wait is cancelled.
    pub(crate) async fn next(&self, caller: &Arc<Caller>) -> (Arc<str>, ReplyQuota) {
        let mut states = self.service.shared.state.subscribe();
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

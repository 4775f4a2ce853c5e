//! A read whose answer must fit the memory budget.
//!
//! An answer's length is not known in advance. One that does not fit is dropped, and recomputed
//! from the same state once memory is free.

use std::sync::Arc;

use tokio::time::Instant;
use underfoot_core::api::{CallError, Json};

use super::caller::{ReplyQuota, over_budget};
use super::envelope::{BATCH_ANSWER_BYTES, ENVELOPE_BYTES, batch_too_long};
use crate::journal::{Stamp, State};
use crate::service::{Reading, Service};

/// A queued read, with the state that it reads.
pub(super) struct Read {
    state: Arc<State>,
    deadline: Instant,
    attempt: Reading<Result<Attempt, CallError>>,
}

enum Attempt {
    Kept(Json),
    Dropped { method: String, params: Json, bytes: usize },
}

impl Read {
    pub(super) fn begin(
        service: &Service,
        state: Arc<State>,
        (method, params): (String, Json),
        quota: &Arc<ReplyQuota>,
    ) -> Self {
        let (deadline, quota) = (service.deadline(), Arc::downgrade(quota));
        let attempt = service.queue_read(Arc::clone(&state), deadline, move |reader, interrupt| {
            let result = reader.read_until(&method, &params, interrupt)?;
            let bytes = result.get().len() + ENVELOPE_BYTES;
            // A batch's reads start before its total length is checked, so check that here too.
            let fits = quota.upgrade().is_some_and(|quota| {
                quota.reservation.bytes() <= BATCH_ANSWER_BYTES && quota.reservation.try_grow(bytes)
            });
            Ok(if fits {
                Attempt::Kept(result)
            } else {
                Attempt::Dropped { method, params, bytes }
            })
        });
        Self { state, deadline, attempt }
    }

    pub(super) fn state(&self) -> Stamp {
        self.state.stamp
    }

    /// The result, whose memory is reserved in `quota`. `answered_bytes` is the length of its
    /// batch's answer so far.
    pub(super) async fn finish(
        self,
        service: &Service,
        quota: &ReplyQuota,
        answered_bytes: usize,
    ) -> Result<Json, CallError> {
        let Self { state, deadline, attempt } = self;
        let (method, params, bytes) = match attempt.finish().await?? {
            Attempt::Kept(result) => return Ok(result),
            Attempt::Dropped { method, params, bytes } => (method, params, bytes),
        };
        if answered_bytes > BATCH_ANSWER_BYTES {
            return Err(batch_too_long());
        }
        // Boxed, since this is rare, and would make every call's future larger.
        Box::pin(async move {
            if !quota.wait_for_memory(bytes, deadline).await {
                return Err(over_budget());
            }
            let again = service.queue_read(state, deadline, move |reader, interrupt| {
                reader.read_until(&method, &params, interrupt)
            });
            again.finish().await?
        })
        .await
    }
}

//! A read whose answer is kept only if there is room for it.
//!
//! An answer's length is not known beforehand. One that does not fit is dropped, and worked out
//! again from the same state once there is room.

use std::sync::Arc;

use tokio::time::Instant;
use underfoot_core::api::{CallError, Json};

use super::caller::{Claim, no_room};
use super::{BATCH_ANSWER_BYTES, ENVELOPE_BYTES, batch_too_long};
use crate::Service;
use crate::hub::State;
use crate::journal::Stamp;
use crate::service::Reading;

/// A read that has its state and its place in the queue.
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
        claim: &Arc<Claim>,
    ) -> Self {
        let (deadline, claim) = (service.deadline(), Arc::downgrade(claim));
        let attempt = service.queue_read(Arc::clone(&state), deadline, move |reader, interrupt| {
            let result = reader.read_until(&method, &params, interrupt)?;
            let bytes = result.get().len() + ENVELOPE_BYTES;
            // The reads of a batch run ahead of the check of its length.
            let fits = claim.upgrade().is_some_and(|claim| {
                claim.reservation.bytes() <= BATCH_ANSWER_BYTES && claim.reservation.try_grow(bytes)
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

    /// The result, for which `claim` has room. `answered_bytes` is how long its batch's answer is.
    pub(super) async fn finish(
        self,
        service: &Service,
        claim: &Claim,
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
            if !claim.wait_for_room(bytes, deadline).await {
                return Err(no_room());
            }
            let again = service.queue_read(state, deadline, move |reader, interrupt| {
                reader.read_until(&method, &params, interrupt)
            });
            again.finish().await?
        })
        .await
    }
}

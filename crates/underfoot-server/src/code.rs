//! The error codes that the server adds to those of [`CallError`].

use std::fmt::Display;

use underfoot_core::api::CallError;

/// The message is not JSON.
pub const PARSE_ERROR: i32 = -32700;
/// The message is JSON, but not a call.
pub const INVALID_REQUEST: i32 = -32600;
/// A read was not done in time.
pub const DEADLINE: i32 = CallError::INTERRUPTED;
/// The call was not made, and may succeed later or on another replica.
pub const UNAVAILABLE: i32 = -32003;
/// A write may or may not have been committed.
pub const OUTCOME_UNKNOWN: i32 = -32004;
/// An idempotency key was reused for a different call.
pub const KEY_REUSED: i32 = -32005;
/// The changes that a subscriber asks for have left the backlog.
pub const OUT_OF_BACKLOG: i32 = -32006;
/// Access control refused the caller.
pub const DENIED: i32 = -32007;

/// The answer to a write that was made, but that the journal has not confirmed.
pub fn outcome_unknown(cause: impl Display) -> CallError {
    let advice = "send it again with the same `key`";
    CallError::new(OUTCOME_UNKNOWN, format_args!("the change may not be kept ({cause}); {advice}"))
}

pub(crate) fn stopped() -> CallError {
    CallError::new(UNAVAILABLE, "the server has stopped")
}

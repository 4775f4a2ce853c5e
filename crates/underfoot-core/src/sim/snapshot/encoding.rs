//! The parts of a snapshot as `MessagePack`, and the errors of reading and writing them.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Why a snapshot was not written or read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SnapshotError {
    /// The bytes are not what was written.
    #[error("the snapshot is damaged: {0}")]
    Damaged(String),
    /// A later release wrote it.
    #[error("the snapshot is of a later release, which has a newer {0}")]
    Newer(&'static str),
    /// It is of another kind of world.
    #[error("the snapshot is of a {stored} world, and this is a {expected} world")]
    OtherKind {
        /// The snapshot's kind.
        stored: String,
        /// The kind that was to be restored.
        expected: String,
    },
    /// These parts of the world's fingerprint are not what they were.
    #[error("the world has changed since it was stored, in its {}", .0.join(" and "))]
    BaseChanged(Vec<String>),
    /// The world cannot take this state, or cannot write its own.
    #[error("the state does not fit the world: {0}")]
    Unfit(String),
}

#[expect(clippy::needless_pass_by_value, reason = "it is handed to `map_err`")]
pub(super) fn unfit(cause: impl ToString) -> SnapshotError {
    SnapshotError::Unfit(cause.to_string())
}

pub(super) fn encode(value: &impl Serialize, bytes: &mut Vec<u8>) -> Result<(), SnapshotError> {
    rmp_serde::encode::write_named(bytes, value).map_err(unfit)
}

pub(super) fn decode<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T, SnapshotError> {
    rmp_serde::from_read(bytes).map_err(|error| SnapshotError::Damaged(error.to_string()))
}

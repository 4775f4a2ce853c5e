//! The server's error type.

use underfoot_core::sim::SnapshotError;

/// Why a server cannot start, or cannot keep serving.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ServerError {
    /// The configuration cannot work.
    #[error("{0}")]
    Setup(String),
    /// The journal could not be reached or written. A later try may succeed.
    #[error("{0}")]
    Unavailable(String),
    /// What was stored is not what was written.
    #[error("the stored data is damaged: {0}")]
    Damaged(String),
    /// The stored state does not fit this world or this release.
    #[error(transparent)]
    Snapshot(#[from] SnapshotError),
    /// A replayed entry did not give the recorded state.
    #[error("entry {sequence} (`{method}`) replays differently in tick {tick}: {how}")]
    Diverged {
        /// The entry's number.
        sequence: u64,
        /// The method that it called.
        method: String,
        /// The tick that had ended when it was recorded.
        tick: u64,
        /// How the replayed state differs from the recorded one.
        how: String,
    },
    /// The world's code panicked in the middle of a change.
    #[error("`{0}` failed in the middle of a change")]
    Panicked(String),
}

impl ServerError {
    /// What an operator can do about it.
    pub fn remedy(&self) -> Option<&'static str> {
        match self {
            Self::Snapshot(SnapshotError::BaseChanged(_)) => {
                Some("undo the change, or pass --adopt to put the stored state on this world")
            }
            Self::Damaged(_) | Self::Snapshot(SnapshotError::Damaged(_)) => {
                Some("restore it from a backup")
            }
            _ => None,
        }
    }
}

//! The trait for durable storage of entries and snapshots.

use super::entry::Entry;
use super::state_machine::PendingSnapshot;
use crate::error::ServerError;

/// Durable storage for entries and snapshots.
pub trait Journal {
    /// Appends entries. Once this has succeeded they must survive a crash.
    fn append(&mut self, entries: &[Entry]) -> impl Future<Output = Result<(), ServerError>>;

    /// Adds a tick that the server's own clock ran.
    ///
    /// A tick depends on the state alone. So one flush may reserve up to `ahead` more ticks, which
    /// then need no flush of their own. Recovery from a crash must run every reserved tick.
    fn append_tick(
        &mut self,
        tick: &Entry,
        _ahead: u64,
    ) -> impl Future<Output = Result<(), ServerError>> {
        self.append(std::slice::from_ref(tick))
    }

    /// Cancels the reserved ticks that have not run. It is called before every snapshot.
    fn release_ticks(&mut self) -> Result<(), ServerError> {
        Ok(())
    }

    /// Whether the journal has grown enough since the last snapshot to need another.
    fn wants_snapshot(&self) -> bool {
        false
    }

    /// Stores the snapshot of the state after the last entry, while more are appended.
    fn store_snapshot(
        &mut self,
        snapshot: PendingSnapshot,
    ) -> impl Future<Output = Result<(), ServerError>> + Send + 'static;
}

/// The journal of a world that lives only in memory.
pub(crate) struct NullJournal;

impl Journal for NullJournal {
    async fn append(&mut self, _: &[Entry]) -> Result<(), ServerError> {
        Ok(())
    }

    fn store_snapshot(
        &mut self,
        _: PendingSnapshot,
    ) -> impl Future<Output = Result<(), ServerError>> + Send + 'static {
        std::future::ready(Ok(()))
    }
}

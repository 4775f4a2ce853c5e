//! The one order of all changes, and what keeps it.
//!
//! A [`Ledger`] turns calls into entries, and entries back into the same states. The [`Scribe`]
//! lets nobody see a change before a [`Journal`] has its entry.

mod entry;
mod keys;
mod ledger;
mod recovery;
mod scribe;
#[cfg(test)]
pub(crate) mod tests;

pub use entry::{Entry, Receipt, Stamp, WriteCall};
pub(crate) use entry::{Notice, seal, seal_as, unseal};
pub(crate) use ledger::world_of;
pub use ledger::{Ledger, PendingSnapshot};
pub use scribe::{Order, Scribe};

use crate::Fault;

/// Where entries and snapshots are made to last.
pub trait Journal {
    /// Adds entries. They must outlive a crash once this has succeeded.
    fn append(&mut self, entries: &[Entry]) -> impl Future<Output = Result<(), Fault>>;

    /// Adds a tick that the server's own clock ran.
    ///
    /// A tick follows from the state alone. So the journal may reserve up to `ahead` more with one
    /// flush, if after a crash it runs all that it reserved.
    fn append_tick(
        &mut self,
        tick: &Entry,
        _ahead: u64,
    ) -> impl Future<Output = Result<(), Fault>> {
        self.append(std::slice::from_ref(tick))
    }

    /// Gives back the reserved ticks that have not run. This comes before every snapshot.
    fn release_ticks(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    /// Whether the entries since the last snapshot take so much room that another is due.
    fn wants_snapshot(&self) -> bool {
        false
    }

    /// Stores the snapshot of the state after the last entry, while more are appended.
    fn keep(
        &mut self,
        snapshot: PendingSnapshot,
    ) -> impl Future<Output = Result<(), Fault>> + Send + 'static;
}

/// The journal of a world that lives only in memory.
pub(crate) struct Forgetful;

impl Journal for Forgetful {
    async fn append(&mut self, _: &[Entry]) -> Result<(), Fault> {
        Ok(())
    }

    fn keep(
        &mut self,
        _: PendingSnapshot,
    ) -> impl Future<Output = Result<(), Fault>> + Send + 'static {
        std::future::ready(Ok(()))
    }
}

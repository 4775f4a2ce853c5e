//! A consistent view of a store, which stays valid while a server goes on writing.

use std::fs;
use std::path::Path;

use super::files::{ARCHIVE, HEAD, Numbered, io_error, unless_missing};
use super::head::Head;
use super::segment::Segment;
use super::version_1::{self, LegacyDatabase};
use crate::error::ServerError;
use crate::journal::Entry;

/// All that a start needs: the last snapshot, and the journals that may go on past it.
pub(super) struct Contents {
    /// A sequence number that the journal is known to have reached.
    reached: Option<u64>,
    pub(super) snapshot: Vec<u8>,
    /// The database that the snapshot came from, in a store that is still of version 1.
    pub(super) version_1: Option<LegacyDatabase>,
    pub(super) journals: Vec<Segment>,
}

impl Contents {
    /// `None` if the folder has no store.
    ///
    /// A server moves a journal away only after it has written a snapshot that covers it. So with
    /// the journals opened first, the snapshot covers any that was missed.
    pub(super) fn read(folder: &Path, head: Option<&Head>) -> Result<Option<Self>, ServerError> {
        let reached = head.map(Head::reached).transpose().map_err(io_error)?.flatten();
        let numbers = Numbered::Journal.list(folder)?.into_iter();
        let journals = numbers.filter_map(|number| Segment::open(folder, number).transpose());
        let journals = journals.collect::<Result<Vec<_>, _>>()?;
        if let Some(snapshot) = last_snapshot(folder)? {
            return Ok(Some(Self { reached, snapshot, version_1: None, journals }));
        }
        if let Some(database) = LegacyDatabase::with_state(folder)? {
            let snapshot = database.snapshot()?;
            return Ok(Some(Self { reached, snapshot, version_1: Some(database), journals }));
        }
        let has_archive = folder.join(version_1::ARCHIVE).exists()
            || !Numbered::Journal.list(&folder.join(ARCHIVE))?.is_empty();
        if reached.is_some() || !journals.is_empty() || has_archive {
            return Err(ServerError::Damaged("its snapshot is missing".to_owned()));
        }
        Ok(None)
    }

    /// As [`read`](Self::read), for a process that does not hold the store's lock.
    pub(super) fn read_unlocked(folder: &Path) -> Result<Self, ServerError> {
        let head = Head::peek(&folder.join(HEAD))?;
        // A database of version 1 cannot be read while it is written.
        if let Some(head) = &head
            && Numbered::Snapshot.list(folder)?.is_empty()
        {
            head.lock_shared()?;
        }
        let contents = Self::read(folder, head.as_ref())?;
        contents.ok_or_else(|| ServerError::Unavailable("there is no store here".to_owned()))
    }

    /// Visits the entries that follow the snapshot, whose number is `sequence`. Gives the sequence
    /// number up to which the clock may have ticked after the last.
    pub(super) fn scan(
        &self,
        sequence: u64,
        mut visit: impl FnMut(&Entry) -> Result<(), ServerError>,
    ) -> Result<u64, ServerError> {
        self.version_1.iter().try_for_each(|database| database.scan(sequence, &mut visit))?;
        self.journals.iter().try_fold(0, |reserved, journal| {
            Ok(journal.scan(sequence, &mut visit)?.unwrap_or(reserved))
        })
    }

    /// Fails if the journal ends at `found`, before an entry that was acknowledged.
    pub(super) fn require_reached(&self, found: u64) -> Result<(), ServerError> {
        match self.reached {
            Some(reached) if reached > found => Err(ServerError::Damaged(format!(
                "the journal ends at entry {found}, and {reached} were acknowledged"
            ))),
            _ => Ok(()),
        }
    }
}

fn last_snapshot(folder: &Path) -> Result<Option<Vec<u8>>, ServerError> {
    let mut missed = None;
    // One that is gone before it is read has been replaced by a later one.
    while let Some(last) = Numbered::Snapshot.list(folder)?.pop().filter(|it| Some(*it) != missed) {
        if let Some(bytes) = unless_missing(fs::read(Numbered::Snapshot.path(folder, last)))? {
            return Ok(Some(bytes));
        }
        missed = Some(last);
    }
    Ok(None)
}

//! The names of a store's files, and a view of them that holds while a server goes on writing.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::head::Head;
use super::segment::Segment;
use super::unusable;
use super::version_1::{self, Volume};
use crate::Fault;
use crate::journal::Entry;

pub(super) const HEAD: &str = "head";
pub(super) const ARCHIVE: &str = "archive";
pub(super) const DRAFT: &str = "snapshot.underfoot-draft";
/// Names are padded to the digits of the highest number, so that they sort in order.
const DIGITS: usize = 20;

/// The two sorts of file that are named by a sequence number.
#[derive(Clone, Copy)]
pub(super) enum Numbered {
    /// The state with that number.
    Snapshot,
    /// The entries that follow that state.
    Journal,
}

impl Numbered {
    fn extension(self) -> &'static str {
        match self {
            Self::Snapshot => ".snapshot",
            Self::Journal => ".journal",
        }
    }

    pub(super) fn path(self, folder: &Path, sequence: u64) -> PathBuf {
        folder.join(format!("{sequence:0DIGITS$}{}", self.extension()))
    }

    /// The number in the name of a file of this sort.
    pub(super) fn number(self, name: &OsStr) -> Option<u64> {
        let stem = name.to_str()?.strip_suffix(self.extension())?;
        stem.parse().ok().filter(|_| stem.len() == DIGITS)
    }

    /// The numbers of the files in a folder, in order. A missing folder has none.
    pub(super) fn list(self, folder: &Path) -> Result<Vec<u64>, Fault> {
        let mut numbers = Vec::new();
        for entry in unless_missing(fs::read_dir(folder))?.into_iter().flatten() {
            numbers.extend(self.number(&entry.map_err(unusable)?.file_name()));
        }
        numbers.sort_unstable();
        Ok(numbers)
    }
}

pub(super) fn unless_missing<T>(outcome: io::Result<T>) -> Result<Option<T>, Fault> {
    match outcome {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some).map_err(unusable),
    }
}

pub(super) fn write_snapshot(folder: &Path, sequence: u64, bytes: &[u8]) -> Result<(), Fault> {
    write_whole(folder, &Numbered::Snapshot.path(folder, sequence), bytes)
}

/// The file gets its name only once it is whole and flushed.
pub(super) fn write_whole(folder: &Path, path: &Path, bytes: &[u8]) -> Result<(), Fault> {
    let draft = folder.join(DRAFT);
    let write = || {
        let mut file = File::create(&draft)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(&draft, path)?;
        sync_names(folder)
    };
    // On a full disk, the journal needs the room more.
    write().inspect_err(|_| drop(fs::remove_file(&draft))).map_err(unusable)
}

/// Moves one of a store's files into its archive.
pub(super) fn move_to_archive(path: &Path) -> io::Result<()> {
    let archive = path.with_file_name(ARCHIVE);
    fs::create_dir_all(&archive)?;
    fs::rename(path, archive.join(path.file_name().unwrap_or_default()))
}

pub(super) fn sync_names(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}

/// All that a start needs: the last snapshot, and the journals that may go on past it.
pub(super) struct Contents {
    /// A sequence number that the journal is known to have reached.
    reached: Option<u64>,
    pub(super) snapshot: Vec<u8>,
    /// The database that the snapshot came from, in a store that is still of version 1.
    pub(super) version_1: Option<Volume>,
    pub(super) journals: Vec<Segment>,
}

impl Contents {
    /// `None` if the folder has no store.
    ///
    /// A server moves a journal away only after it has written a snapshot that covers it. So with
    /// the journals opened first, the snapshot covers any that was missed.
    pub(super) fn read(folder: &Path, head: Option<&Head>) -> Result<Option<Self>, Fault> {
        let reached = head.map(Head::reached).transpose().map_err(unusable)?.flatten();
        let numbers = Numbered::Journal.list(folder)?.into_iter();
        let journals = numbers.filter_map(|number| Segment::open(folder, number).transpose());
        let journals = journals.collect::<Result<Vec<_>, _>>()?;
        if let Some(snapshot) = last_snapshot(folder)? {
            return Ok(Some(Self { reached, snapshot, version_1: None, journals }));
        }
        if let Some(volume) = Volume::with_state(folder)? {
            let snapshot = volume.snapshot()?;
            return Ok(Some(Self { reached, snapshot, version_1: Some(volume), journals }));
        }
        let has_archive = folder.join(version_1::ARCHIVE).exists()
            || !Numbered::Journal.list(&folder.join(ARCHIVE))?.is_empty();
        if reached.is_some() || !journals.is_empty() || has_archive {
            return Err(Fault::Damaged("its snapshot is missing".to_owned()));
        }
        Ok(None)
    }

    /// As [`read`](Self::read), for a process that does not hold the store's lock.
    pub(super) fn read_unlocked(folder: &Path) -> Result<Self, Fault> {
        let head = Head::peek(&folder.join(HEAD))?;
        // A database of version 1 cannot be read while it is written.
        if let Some(head) = &head
            && Numbered::Snapshot.list(folder)?.is_empty()
        {
            head.lock_shared()?;
        }
        let contents = Self::read(folder, head.as_ref())?;
        contents.ok_or_else(|| Fault::Unavailable("there is no store here".to_owned()))
    }

    /// Visits the entries that follow the snapshot, whose number is `sequence`. Gives the sequence
    /// number up to which the clock may have ticked after the last.
    pub(super) fn scan(
        &self,
        sequence: u64,
        mut visit: impl FnMut(&Entry) -> Result<(), Fault>,
    ) -> Result<u64, Fault> {
        self.version_1.iter().try_for_each(|volume| volume.scan(sequence, &mut visit))?;
        self.journals.iter().try_fold(0, |reserved, journal| {
            Ok(journal.scan(sequence, &mut visit)?.unwrap_or(reserved))
        })
    }

    /// Tells a journal that has lost its end from one whose last write was never acknowledged.
    pub(super) fn require_reached(&self, found: u64) -> Result<(), Fault> {
        match self.reached {
            Some(reached) if reached > found => Err(Fault::Damaged(format!(
                "the journal ends at entry {found}, and {reached} were acknowledged"
            ))),
            _ => Ok(()),
        }
    }
}

fn last_snapshot(folder: &Path) -> Result<Option<Vec<u8>>, Fault> {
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

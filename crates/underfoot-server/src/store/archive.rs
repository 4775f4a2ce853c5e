//! Moves the files that a start no longer needs into the archive, and keeps that within its limit.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::files::Numbered::{Journal, Snapshot};
use super::files::{ARCHIVE, io_error, move_to_archive, unless_missing, write_atomically};
use crate::error::ServerError;
use crate::journal::{decode_record, encode_record};

/// The limit of an archive that was never given one: 1 GiB.
pub(super) const DEFAULT_LIMIT: u64 = 1 << 30;
/// Stores the last `--archive-bytes`, so that a start without the flag keeps that limit.
const LIMIT_FILE: &str = "archive.limit";

pub(super) fn stored_limit(folder: &Path) -> Result<Option<u64>, ServerError> {
    let bytes = unless_missing(fs::read(folder.join(LIMIT_FILE)))?;
    let damaged =
        |_| ServerError::Damaged(format!("{LIMIT_FILE}; remove it, or give --archive-bytes"));
    bytes.map(|bytes| decode_record(&bytes).map_err(damaged)).transpose()
}

pub(super) fn store_limit(folder: &Path, limit: u64) -> Result<(), ServerError> {
    write_atomically(folder, &folder.join(LIMIT_FILE), &encode_record(&limit)?)
}

/// How long a journal file grows before the next snapshot begins another.
///
/// A start verifies the whole file, and the archive is trimmed by whole files, which favours short
/// ones. But each is archived with a snapshot, and should be several times as large as that.
pub(super) fn journal_bytes(limit: u64, snapshot_bytes: u64) -> u64 {
    (limit / 8).min(16 << 20).max(4 * snapshot_bytes).min(limit / 4).max(4 << 10)
}

/// Archives or removes the files that the last snapshot has made obsolete. A crash at any point is
/// safe.
pub(super) fn retire(folder: &Path, limit: u64) -> Result<(), ServerError> {
    let (mut snapshots, journals) = (Snapshot.list(folder)?, Journal.list(folder)?);
    let Some(last) = snapshots.pop() else { return Ok(()) };
    for number in snapshots {
        // An export can start from a snapshot that a journal file follows.
        let path = Snapshot.path(folder, number);
        if journals.contains(&number) { move_to_archive(&path) } else { fs::remove_file(path) }
            .map_err(io_error)?;
    }
    for pair in journals.windows(2).filter(|pair| pair[1] <= last) {
        move_to_archive(&Journal.path(folder, pair[0])).map_err(io_error)?;
    }
    trim(&folder.join(ARCHIVE), limit)
}

/// Removes the oldest files until the rest fit. Those of version 1 were stored under no limit, so
/// they are neither counted nor removed.
fn trim(archive: &Path, limit: u64) -> Result<(), ServerError> {
    let mut by_number = BTreeMap::<u64, Vec<PathBuf>>::new();
    for sort in [Snapshot, Journal] {
        for number in sort.list(archive)? {
            by_number.entry(number).or_default().push(sort.path(archive, number));
        }
    }
    let mut bytes = 0;
    for paths in by_number.values().rev() {
        // An operator may be removing them too.
        for path in paths {
            bytes += unless_missing(path.metadata())?.map_or(0, |file| file.len());
        }
        if bytes > limit {
            paths.iter().try_for_each(|path| unless_missing(fs::remove_file(path)).map(drop))?;
        }
    }
    Ok(())
}

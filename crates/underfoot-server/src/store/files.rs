//! The names of a store's files, and how they are written durably.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::error::ServerError;

/// The version of the store, which each record of its journal carries.
pub(super) const VERSION: u8 = 2;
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
    pub(super) fn list(self, folder: &Path) -> Result<Vec<u64>, ServerError> {
        let mut numbers = Vec::new();
        for entry in unless_missing(fs::read_dir(folder))?.into_iter().flatten() {
            numbers.extend(self.number(&entry.map_err(io_error)?.file_name()));
        }
        numbers.sort_unstable();
        Ok(numbers)
    }
}

pub(super) fn unless_missing<T>(outcome: io::Result<T>) -> Result<Option<T>, ServerError> {
    match outcome {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some).map_err(io_error),
    }
}

pub(super) fn write_snapshot(
    folder: &Path,
    sequence: u64,
    bytes: &[u8],
) -> Result<(), ServerError> {
    write_atomically(folder, &Numbered::Snapshot.path(folder, sequence), bytes)
}

/// The file gets its name only once it is whole and flushed.
pub(super) fn write_atomically(
    folder: &Path,
    path: &Path,
    bytes: &[u8],
) -> Result<(), ServerError> {
    let draft = folder.join(DRAFT);
    let write = || {
        let mut file = File::create(&draft)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(&draft, path)?;
        sync_folder(folder)
    };
    // Remove a failed draft: on a full disk the journal needs the space.
    write().inspect_err(|_| drop(fs::remove_file(&draft))).map_err(io_error)
}

/// Moves one of a store's files into its archive.
pub(super) fn move_to_archive(path: &Path) -> io::Result<()> {
    let archive = path.with_file_name(ARCHIVE);
    fs::create_dir_all(&archive)?;
    fs::rename(path, archive.join(path.file_name().unwrap_or_default()))
}

pub(super) fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}

#[expect(clippy::needless_pass_by_value, reason = "it is handed to `map_err`")]
pub(super) fn io_error(error: io::Error) -> ServerError {
    ServerError::Unavailable(format!("cannot use the store: {error}"))
}

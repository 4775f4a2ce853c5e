//! A copy of a store that a server may be writing.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use super::archive::{store_limit, stored_limit};
use super::contents::Contents;
use super::files::Numbered::{Journal, Snapshot};
use super::files::{ARCHIVE, HEAD, io_error, sync_folder, unless_missing, write_snapshot};
use super::head::Head;
use crate::error::ServerError;
use crate::journal;

/// Makes `copy`, which must be new or empty, a store with all that was acknowledged before this
/// call. The copy is there whole or not at all. Gives its last sequence number.
pub fn backup(folder: &Path, copy: &Path) -> Result<u64, ServerError> {
    if copy.is_file() || copy.read_dir().is_ok_and(|mut files| files.next().is_some()) {
        return Err(ServerError::Setup(format!("{} exists; name a new folder", copy.display())));
    }
    write_copy(folder, &Contents::read_unlocked(folder)?, copy)
}

/// Copies the `contents` that were read from `folder`, and the archive that leads up to them.
pub(super) fn write_copy(
    folder: &Path,
    contents: &Contents,
    copy: &Path,
) -> Result<u64, ServerError> {
    if contents.version_1.is_some() {
        let cause = "this store is of version 1; copy its folder while no server uses it";
        return Err(ServerError::Unavailable(cause.to_owned()));
    }
    let (snapshot_at, _) = journal::world_of(&contents.snapshot)?;
    let mut end = snapshot_at;
    contents.scan(snapshot_at, |entry| entry.require_after(end).map(|()| end += 1))?;
    contents.require_reached(end)?;

    let unwritable =
        |error| ServerError::Setup(format!("cannot write {}: {error}", copy.display()));
    let whole_path = std::path::absolute(copy).map_err(unwritable)?;
    let parent = whole_path.parent().unwrap_or(&whole_path);
    fs::create_dir_all(parent).map_err(unwritable)?;
    let draft = tempfile::TempDir::with_prefix_in(".underfoot-", parent).map_err(unwritable)?;
    for journal in &contents.journals {
        let bytes = journal.bytes_from(0).map_err(io_error)?;
        write(bytes, &Journal.path(draft.path(), journal.number)).map_err(unwritable)?;
    }
    let archive = draft.path().join(ARCHIVE);
    fs::create_dir(&archive).map_err(unwritable)?;
    // Skip what was archived after `contents` was read: the copy will have its own history from
    // there.
    let first_live = contents.journals.first().map_or(end, |journal| journal.number);
    let is_later = |name: &OsStr| {
        Journal.number(name).is_some_and(|number| number >= first_live)
            || Snapshot.number(name).is_some_and(|number| number > snapshot_at)
    };
    for file in unless_missing(fs::read_dir(folder.join(ARCHIVE)))?.into_iter().flatten() {
        let file = file.map_err(io_error)?;
        if file.path().is_file()
            && !is_later(&file.file_name())
            && let Some(source) = unless_missing(File::open(file.path()))?
        {
            write(source, &archive.join(file.file_name())).map_err(unwritable)?;
        }
    }
    if let Some(limit) = stored_limit(folder)? {
        store_limit(draft.path(), limit)?;
    }
    Head::lock(&draft.path().join(HEAD))?.set(end)?;
    write_snapshot(draft.path(), snapshot_at, &contents.snapshot)?;
    let publish = || {
        sync_folder(&archive)?;
        fs::rename(draft.path(), &whole_path)?;
        sync_folder(parent)
    };
    publish().map(|()| end).map_err(unwritable)
}

fn write(mut bytes: impl Read, path: &Path) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    io::copy(&mut bytes, &mut file)?;
    file.sync_all()
}

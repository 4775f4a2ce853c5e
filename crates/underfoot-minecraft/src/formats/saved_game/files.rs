//! The files of a saved game, which must stay as they were when it was opened.

use std::collections::BTreeMap;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use underfoot_core::{Diagnostic, Files, Location};

use crate::formats::fault::Fault;

/// Files of up to so many bytes in all are hashed whole.
const MAX_HASHED_BYTES: u64 = 128 << 20;

/// Why a chunk was not read.
#[derive(Debug)]
pub(super) enum Failure {
    /// It never can be.
    Damaged(Fault),
    /// Its file has changed, or cannot be read.
    Lost(Box<Diagnostic>),
}

impl<T: Into<Fault>> From<T> for Failure {
    fn from(fault: T) -> Self {
        Self::Damaged(fault.into())
    }
}

/// A file's length, and when it was last written.
type Stamp = (u64, Option<SystemTime>);

#[derive(Debug)]
pub(super) struct WatchedFiles {
    files: Files,
    /// `None` if the files are read at once, and so need no watching.
    stamps: Option<BTreeMap<PathBuf, Stamp>>,
}

impl WatchedFiles {
    pub(super) fn new(files: &Files, paths: Option<&[PathBuf]>) -> Self {
        let stamped = |path: &PathBuf| Some((path.clone(), stamp(files, path)?));
        let stamps = paths.map(|paths| paths.iter().filter_map(stamped).collect());
        Self { files: files.clone(), stamps }
    }

    /// The length of a file, if it was there at the start.
    pub(super) fn length(&self, path: &Path) -> Option<u64> {
        match &self.stamps {
            Some(stamps) => stamps.get(path).map(|(length, _)| *length),
            None => self.files.length(path),
        }
    }

    /// Up to `length` bytes of a file, from an offset.
    pub(super) fn read(&self, path: &Path, offset: u64, length: u64) -> Result<Vec<u8>, Failure> {
        let missing = || format!("there is no file {}", path.display());
        let length = self.length(path).ok_or_else(missing)?.saturating_sub(offset).min(length);
        let mut bytes = vec![0; length as usize];
        let read = self.files.open(path).and_then(|mut file| {
            file.seek(SeekFrom::Start(offset))?;
            file.read_exact(&mut bytes)
        });
        // After the read, so that a write during it is noticed too.
        if self.stamps.as_ref().is_some_and(|it| it.get(path) != stamp(&self.files, path).as_ref())
        {
            return Err(changed(path));
        }
        read.map(|()| bytes).map_err(|error| unreadable(path, &error))
    }

    /// Adds each file's name, length and contents to a hash. Of larger saved games it takes only each
    /// file's `head`, in which a region records where each chunk lies and when the game saved it.
    pub(super) fn hash(&self, head: u64, hasher: &mut blake3::Hasher) -> Result<(), Failure> {
        let files = || self.stamps.iter().flatten().map(|(path, (length, _))| (path, *length));
        let is_small = files().map(|(_, length)| length).sum::<u64>() <= MAX_HASHED_BYTES;
        for (path, length) in files() {
            hasher.update(path.file_name().unwrap_or_default().as_encoded_bytes());
            hasher.update(&length.to_le_bytes());
            hasher.update(&self.read(path, 0, if is_small { length } else { head })?);
        }
        Ok(())
    }
}

fn stamp(files: &Files, path: &Path) -> Option<Stamp> {
    if files.is_disk() {
        let file = path.metadata().ok().filter(std::fs::Metadata::is_file)?;
        Some((file.len(), file.modified().ok()))
    } else {
        Some((files.length(path)?, None))
    }
}

pub(super) fn changed(path: &Path) -> Failure {
    let fault =
        Diagnostic::error("changed_file", "the file has changed since the world was opened");
    let remedy = "open the world again; if the game is running, work on a copy of the saved game";
    Failure::Lost(fault.located(Location::file(path)).remedy(remedy.to_owned()).into())
}

fn unreadable(path: &Path, error: &io::Error) -> Failure {
    let fault = Diagnostic::error("unreadable", format!("cannot read the file: {error}"));
    Failure::Lost(fault.located(Location::file(path)).into())
}

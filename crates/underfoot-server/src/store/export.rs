//! A store's journal as a script for `underfoot run`.

use std::fs;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::contents::Contents;
use super::files::Numbered::{Journal, Snapshot};
use super::files::{ARCHIVE, io_error};
use super::segment::Segment;
use super::version_1::{self, LegacyDatabase};
use crate::error::ServerError;
use crate::journal::{self, Entry};

/// How far back an export goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportRange {
    /// To the last change of the map, the rules or the hash. Every line replays as it happened.
    SameWorld,
    /// As far as the store goes. Lines from before that change have no hash.
    All,
}

/// Hands `emit` one line for each change, with the hash that it gave. A server may be running.
///
/// The script starts with a snapshot unless it starts with the first change of all.
pub fn export(
    folder: &Path,
    range: ExportRange,
    mut emit: impl FnMut(&str) -> Result<(), ServerError>,
) -> Result<(), ServerError> {
    let sources = Sources::open(folder)?;
    let (snapshot_at, world) = journal::world_of(&sources.live.snapshot)?;
    // Find the last run of entries with no gap, and the start of the last epoch in it.
    let (mut start, mut end, mut epoch_start) = (0, 0, None);
    sources.scan(|entry| {
        let sequence = entry.state.sequence;
        if sequence > end + 1 {
            (start, epoch_start) = (sequence - 1, None);
        }
        epoch_start = epoch_start
            .max((sequence > end && entry.method == Entry::BEGIN_EPOCH).then_some(sequence));
        end = end.max(sequence);
        Ok(())
    })?;
    if end < snapshot_at {
        (start, end, epoch_start) = (snapshot_at, snapshot_at, None);
    }
    sources.live.require_reached(end)?;

    let mut written = match epoch_start.filter(|_| range == ExportRange::SameWorld) {
        Some(epoch_start) => epoch_start - 1,
        None if start == 0 => 0,
        None => {
            let (sequence, world) = sources.archived_world(start)?.unwrap_or((snapshot_at, world));
            emit(&snapshot_line(&world)).map(|()| sequence)?
        }
    };
    // Version 1 hashed differently.
    let hashed_from = epoch_start.or(sources.live.version_1.is_none().then_some(0));
    sources.scan(|entry| {
        if (written + 1..=end).contains(&entry.state.sequence) {
            entry.require_after(written)?;
            written += 1;
            emit(&line(entry, hashed_from.is_some_and(|first| first <= written)))?;
        }
        Ok(())
    })
}

/// Every file that holds entries. Two may hold the same ones.
struct Sources {
    live: Contents,
    archive: PathBuf,
    archived_journals: Vec<u64>,
    databases: Vec<LegacyDatabase>,
}

impl Sources {
    fn open(folder: &Path) -> Result<Self, ServerError> {
        let (live, archive) = (Contents::read_unlocked(folder)?, folder.join(ARCHIVE));
        let first_live = live.journals.first().map_or(u64::MAX, |journal| journal.number);
        let mut archived_journals = Journal.list(&archive)?;
        archived_journals.retain(|number| *number < first_live);
        let (older, newer) = (version_1::ARCHIVE, version_1::STATE);
        let paths = [folder.join(older), archive.join(older), archive.join(newer)];
        let databases = paths.iter().filter_map(|path| LegacyDatabase::inspect(path).transpose());
        let databases = databases.collect::<Result<_, _>>()?;
        Ok(Self { live, archive, archived_journals, databases })
    }

    /// Visits all entries, oldest first.
    fn scan(
        &self,
        mut visit: impl FnMut(&Entry) -> Result<(), ServerError>,
    ) -> Result<(), ServerError> {
        self.databases.iter().try_for_each(|database| database.scan(0, &mut visit))?;
        for number in &self.archived_journals {
            if let Some(journal) = Segment::open(&self.archive, *number)? {
                journal.scan(0, &mut visit)?;
            }
        }
        self.live.scan(0, visit).map(drop)
    }

    /// The first archived snapshot from `sequence` on, with its number.
    fn archived_world(&self, sequence: u64) -> Result<Option<(u64, Vec<u8>)>, ServerError> {
        let first = Snapshot.list(&self.archive)?.into_iter().find(|number| *number >= sequence);
        let read = |number| fs::read(Snapshot.path(&self.archive, number)).map_err(io_error);
        first.map(|number| journal::world_of(&read(number)?)).transpose()
    }
}

fn line(entry: &Entry, has_hash: bool) -> String {
    if let Some(full_state) = &entry.full_state {
        return snapshot_line(&full_state.world);
    }
    // JSON has no raw line ends but those between its tokens.
    let (method, params) =
        (serde_json::json!(entry.method), entry.params.replace(['\n', '\r'], " "));
    let hash = if has_hash { format!(r#","hash":"{}""#, entry.state.hash) } else { String::new() };
    format!(r#"{{"method":{method},"params":{params}{hash}}}"#)
}

fn snapshot_line(world: &[u8]) -> String {
    format!(r#"{{"snapshot":"{}"}}"#, BASE64_STANDARD.encode(world))
}

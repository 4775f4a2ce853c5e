//! A journal and its snapshots in a folder.
//!
//! The folder holds the last snapshot and the journal files after it, so a start verifies it in a
//! time that does not grow with history. Older files move to the archive, which only an export
//! reads. A file is only appended to or replaced atomically, so another process can read the store
//! meanwhile.
//!
//! `files` names the files, `segment` and `packing` are the journal's format, and `contents` reads
//! them all. A tool that works on a store goes beside `backup` and `export`.

mod archive;
mod backup;
mod contents;
mod export;
mod files;
mod head;
mod packing;
mod segment;
#[cfg(test)]
mod tests;
mod version_1;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use underfoot_core::sim::Continuity;

pub use self::backup::backup;
use self::contents::Contents;
pub use self::export::{ExportRange, export};
use self::files::{ARCHIVE, HEAD, io_error};
use self::head::Head;
use self::segment::SegmentWriter;
use crate::error::ServerError;
use crate::journal::{Entry, Journal, PendingSnapshot, StateMachine, WriteCall, Writer};
use crate::runtime::shared::Role;

/// How often a store that failed is tried again.
const RETRY_TIME: Duration = Duration::from_secs(1);

/// Resumes the store in `folder`, or begins one, and writes to it until the server stops. The
/// archive is kept within `archive_bytes`, or else within the limit that it was last given.
///
/// While the store cannot be written, the server answers reads and refuses writes.
pub async fn write(
    folder: &Path,
    archive_bytes: Option<u64>,
    mut writer: Writer,
) -> Result<(), ServerError> {
    let folder = Folder::lock(folder, archive_bytes)?;
    let mut opened = Ok(Store::open(&folder, &mut writer.machine).await?);
    archive_bytes.map_or(Ok(()), |limit| archive::store_limit(&folder.path, limit))?;
    loop {
        let error = match opened {
            Ok(mut store) => match writer.lead(&mut store).await {
                Ok(()) => return Ok(()),
                Err(error) => error,
            },
            Err(error) => error,
        };
        writer.set_role(Role::ReadOnly(error.clone()));
        if tokio::time::timeout(RETRY_TIME, writer.refuse_writes(&error)).await.is_ok() {
            return Err(error);
        }
        opened = Store::reopen(&folder, &mut writer.machine).await;
    }
}

/// A store's folder, which this process has locked.
struct Folder {
    path: PathBuf,
    head: Head,
    archive_bytes: u64,
    /// The size of the last snapshot.
    snapshot_bytes: AtomicU64,
    /// Held while a snapshot is written and older files are put away.
    snapshot_lock: Mutex<()>,
}

impl Folder {
    fn lock(path: &Path, archive_bytes: Option<u64>) -> Result<Arc<Self>, ServerError> {
        if path.is_file() {
            return Err(ServerError::Unavailable(
                "a store is a folder, and this is a file".to_owned(),
            ));
        }
        if path.join(ARCHIVE).is_file() {
            return Err(name_conflict(ARCHIVE));
        }
        fs::create_dir_all(path).map_err(io_error)?;
        let archive_bytes = match archive_bytes {
            Some(given) => given,
            None => archive::stored_limit(path)?.unwrap_or(archive::DEFAULT_LIMIT),
        };
        Ok(Arc::new(Self {
            path: path.to_owned(),
            head: Head::lock(&path.join(HEAD))?,
            archive_bytes,
            snapshot_bytes: AtomicU64::new(0),
            snapshot_lock: Mutex::default(),
        }))
    }

    fn store_snapshot(&self, snapshot: PendingSnapshot) -> Result<(), ServerError> {
        let (sequence, bytes) = (snapshot.sequence(), snapshot.encode()?);
        self.snapshot_bytes.store(bytes.len() as u64, Ordering::Relaxed);
        let _snapshot_lock = self.snapshot_lock.lock().unwrap_or_else(PoisonError::into_inner);
        files::write_snapshot(&self.path, sequence, &bytes)?;
        archive::retire(&self.path, self.archive_bytes)
    }

    /// Creates a store from the current state.
    fn begin(&self, machine: &StateMachine) -> Result<(), ServerError> {
        if !self.head.is_empty().map_err(io_error)? {
            return Err(name_conflict(HEAD));
        }
        self.store_snapshot(machine.snapshot())?;
        files::sync_folder(&self.path.join("..")).map_err(io_error)?;
        self.head.set(0)
    }
}

fn name_conflict(name: &str) -> ServerError {
    ServerError::Unavailable(format!(
        "a store would overwrite the file `{name}`; name another folder"
    ))
}

struct Store {
    folder: Arc<Folder>,
    /// `None` until the next entry begins a file. A file of an earlier run is never added to, since
    /// its end may be torn.
    journal: Option<SegmentWriter>,
    /// The clock may tick up to this sequence number with no flush.
    reserved: u64,
    /// The entries that are still to be written. Between calls, these are reserved ticks.
    unwritten: Vec<Entry>,
}

impl Store {
    /// Restores the snapshot and replays the journal. A store that is refused is left unchanged.
    async fn open(folder: &Arc<Folder>, machine: &mut StateMachine) -> Result<Self, ServerError> {
        let (mut reserved, mut is_outdated) = (0, false);
        if let Some(contents) = Contents::read(&folder.path, Some(&folder.head))? {
            machine.restore(&contents.snapshot)?;
            // Checked before the replay, since an interrupted start may have begun an epoch without
            // storing its snapshot.
            is_outdated =
                contents.version_1.is_some() || *machine.continuity() != Continuity::Exact;
            reserved = contents.scan(machine.stamp().sequence, |entry| machine.replay(entry))?;
            contents.require_reached(machine.stamp().sequence)?;
            machine.require_fit()?;
            contents.journals.iter().try_for_each(|journal| journal.flush(&folder.path))?;
        } else {
            folder.begin(machine)?;
        }
        // Readers may have seen any of the reserved ticks.
        let mut entries = Vec::new();
        for _ in machine.stamp().sequence..reserved {
            let ticked = machine.write(WriteCall::tick(), &mut entries)?;
            ticked
                .map_err(|refusal| ServerError::Damaged(format!("a reserved tick: {refusal}")))?;
        }
        let folder = Arc::clone(folder);
        let mut store = Self { folder, journal: None, reserved: 0, unwritten: Vec::new() };
        // In one record with those ticks, which ran on the changed world and are invalid without
        // the new epoch.
        if *machine.continuity() != Continuity::Exact {
            entries.push(machine.begin_epoch()?);
            is_outdated = true;
        }
        store.append(&entries).await?;
        if is_outdated {
            store.store_snapshot(machine.snapshot()).await?;
        }
        version_1::supersede(&store.folder.path)?;
        machine.stop_adopting();
        Ok(store)
    }

    /// Reopens a store after an error. Opening succeeds even on a full disk, so a snapshot is
    /// written to prove that there is space.
    async fn reopen(folder: &Arc<Folder>, machine: &mut StateMachine) -> Result<Self, ServerError> {
        let mut store = Self::open(folder, machine).await?;
        store.store_snapshot(machine.snapshot()).await.map(|()| store)
    }

    /// Writes the entries that wait as one record, which reserves ticks up to `reserved`.
    fn flush(&mut self, reserved: u64) -> Result<(), ServerError> {
        let entries = std::mem::take(&mut self.unwritten);
        let journal = match (&mut self.journal, entries.first()) {
            (_, None) if self.reserved == 0 => return Ok(()),
            (Some(journal), _) => journal,
            (none, Some(first)) => {
                none.insert(SegmentWriter::create(&self.folder.path, first.state.sequence - 1)?)
            }
            (None, None) => return Ok(()),
        };
        journal.append(&entries, reserved).map_err(io_error)?;
        self.reserved = reserved;
        entries.last().map_or(Ok(()), |last| self.folder.head.set(last.state.sequence))
    }
}

impl Journal for Store {
    async fn append(&mut self, entries: &[Entry]) -> Result<(), ServerError> {
        self.unwritten.extend_from_slice(entries);
        self.flush(0)
    }

    async fn append_tick(&mut self, tick: &Entry, ahead: u64) -> Result<(), ServerError> {
        self.unwritten.push(tick.clone());
        let sequence = tick.state.sequence;
        if sequence <= self.reserved { Ok(()) } else { self.flush(sequence + ahead) }
    }

    fn release_ticks(&mut self) -> Result<(), ServerError> {
        self.flush(0)
    }

    fn store_snapshot(
        &mut self,
        snapshot: PendingSnapshot,
    ) -> impl Future<Output = Result<(), ServerError>> + Send + 'static {
        let folder = Arc::clone(&self.folder);
        let snapshot_bytes = folder.snapshot_bytes.load(Ordering::Relaxed);
        let full = archive::journal_bytes(folder.archive_bytes, snapshot_bytes);
        self.journal.take_if(|journal| journal.bytes() >= full);
        self.journal.iter_mut().for_each(SegmentWriter::end_run);
        let kept = tokio::task::spawn_blocking(move || folder.store_snapshot(snapshot));
        async { kept.await.unwrap_or_else(|_| Err(ServerError::Panicked("snapshot".to_owned()))) }
    }
}

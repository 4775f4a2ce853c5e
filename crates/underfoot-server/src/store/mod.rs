//! A journal and its snapshots in a folder.
//!
//! The folder holds the last snapshot and the journal files that go on from it, so a start can
//! verify all of it in a time that does not grow with history. Older files move to the archive,
//! which only an export reads. A file is only ever appended to or replaced whole, so another process
//! can read the store while the server writes it.

mod archive;
mod backup;
mod export;
mod files;
mod head;
mod packing;
mod segment;
#[cfg(test)]
mod tests;
mod version_1;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{fs, io};

use underfoot_core::sim::Continuity;

pub use self::backup::backup;
pub use self::export::{Reach, export};
use self::files::{ARCHIVE, Contents, HEAD};
use self::head::Head;
use self::segment::SegmentWriter;
use crate::journal::{Entry, Journal, Ledger, PendingSnapshot, Scribe, WriteCall};
use crate::{Fault, Standing};

/// The version of the store, which each record of its journal carries.
const VERSION: u8 = 2;
/// How often a store that failed is tried again.
const RETRY_TIME: Duration = Duration::from_secs(1);

/// Resumes the store in `folder`, or begins one, and writes to it until the server stops. The
/// archive is kept within `archive_bytes`, or else within the limit that it was last given.
///
/// While the store cannot be written, the server answers reads and refuses writes.
pub async fn write(
    folder: &Path,
    archive_bytes: Option<u64>,
    mut scribe: Scribe,
) -> Result<(), Fault> {
    let folder = Folder::lock(folder, archive_bytes)?;
    let mut opened = Ok(Store::open(&folder, &mut scribe.ledger).await?);
    archive_bytes.map_or(Ok(()), |limit| archive::store_limit(&folder.path, limit))?;
    loop {
        let fault = match opened {
            Ok(mut store) => match scribe.lead(&mut store).await {
                Ok(()) => return Ok(()),
                Err(fault) => fault,
            },
            Err(fault) => fault,
        };
        scribe.stand(Standing::ReadOnly(fault.clone()));
        if tokio::time::timeout(RETRY_TIME, scribe.refuse_writes(&fault)).await.is_ok() {
            return Err(fault);
        }
        opened = Store::reopen(&folder, &mut scribe.ledger).await;
    }
}

#[expect(clippy::needless_pass_by_value, reason = "it is handed to `map_err`")]
fn unusable(error: io::Error) -> Fault {
    Fault::Unavailable(format!("cannot use the store: {error}"))
}

/// A store's folder, which this process has locked.
struct Folder {
    path: PathBuf,
    head: Head,
    archive_bytes: u64,
    /// The size of the last snapshot.
    snapshot_bytes: AtomicU64,
    /// Held while a snapshot is written and older files are put away.
    keeping: Mutex<()>,
}

impl Folder {
    fn lock(path: &Path, archive_bytes: Option<u64>) -> Result<Arc<Self>, Fault> {
        if path.is_file() {
            return Err(Fault::Unavailable("a store is a folder, and this is a file".to_owned()));
        }
        if path.join(ARCHIVE).is_file() {
            return Err(in_the_way(ARCHIVE));
        }
        fs::create_dir_all(path).map_err(unusable)?;
        let archive_bytes = match archive_bytes {
            Some(given) => given,
            None => archive::stored_limit(path)?.unwrap_or(archive::DEFAULT_LIMIT),
        };
        Ok(Arc::new(Self {
            path: path.to_owned(),
            head: Head::lock(&path.join(HEAD))?,
            archive_bytes,
            snapshot_bytes: AtomicU64::new(0),
            keeping: Mutex::default(),
        }))
    }

    fn keep(&self, snapshot: PendingSnapshot) -> Result<(), Fault> {
        let (sequence, bytes) = (snapshot.sequence(), snapshot.encode()?);
        self.snapshot_bytes.store(bytes.len() as u64, Ordering::Relaxed);
        let _keeping = self.keeping.lock().unwrap_or_else(PoisonError::into_inner);
        files::write_snapshot(&self.path, sequence, &bytes)?;
        archive::retire(&self.path, self.archive_bytes)
    }

    /// Makes a new store of the ledger's state.
    fn begin(&self, ledger: &Ledger) -> Result<(), Fault> {
        if !self.head.is_empty().map_err(unusable)? {
            return Err(in_the_way(HEAD));
        }
        self.keep(ledger.snapshot())?;
        files::sync_names(&self.path.join("..")).map_err(unusable)?;
        self.head.set(0)
    }
}

fn in_the_way(name: &str) -> Fault {
    Fault::Unavailable(format!("a store would overwrite the file `{name}`; name another folder"))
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
    /// Brings the ledger to the stored state. A store that is refused is left as it was.
    async fn open(folder: &Arc<Folder>, ledger: &mut Ledger) -> Result<Self, Fault> {
        let (mut reserved, mut is_outdated) = (0, false);
        if let Some(contents) = Contents::read(&folder.path, Some(&folder.head))? {
            ledger.restore(&contents.snapshot)?;
            // Asked now, since a start that was cut short may have left its mark and no snapshot.
            is_outdated = contents.version_1.is_some() || *ledger.continuity() != Continuity::Exact;
            reserved = contents.scan(ledger.stamp().sequence, |entry| ledger.replay(entry))?;
            contents.require_reached(ledger.stamp().sequence)?;
            contents.journals.iter().try_for_each(|journal| journal.flush(&folder.path))?;
        } else {
            folder.begin(ledger)?;
        }
        // Readers may have seen any of the reserved ticks.
        let mut entries = Vec::new();
        for _ in ledger.stamp().sequence..reserved {
            let ticked = ledger.write(WriteCall::tick(), &mut entries)?;
            ticked.map_err(|refusal| Fault::Damaged(format!("a reserved tick: {refusal}")))?;
        }
        let folder = Arc::clone(folder);
        let mut store = Self { folder, journal: None, reserved: 0, unwritten: Vec::new() };
        // In one record, since ticks of the changed world must never be stored without the mark.
        if *ledger.continuity() != Continuity::Exact {
            entries.push(ledger.mark()?);
            is_outdated = true;
        }
        store.append(&entries).await?;
        if is_outdated {
            store.keep(ledger.snapshot()).await?;
        }
        version_1::supersede(&store.folder.path)?;
        ledger.stop_adopting();
        Ok(store)
    }

    /// Opens a store that has failed. A full disk allows that, so a snapshot must show that there
    /// is room again.
    async fn reopen(folder: &Arc<Folder>, ledger: &mut Ledger) -> Result<Self, Fault> {
        let mut store = Self::open(folder, ledger).await?;
        store.keep(ledger.snapshot()).await.map(|()| store)
    }

    /// Writes the entries that wait as one record, which reserves ticks up to `reserved`.
    fn flush(&mut self, reserved: u64) -> Result<(), Fault> {
        let entries = std::mem::take(&mut self.unwritten);
        let journal = match (&mut self.journal, entries.first()) {
            (_, None) if self.reserved == 0 => return Ok(()),
            (Some(journal), _) => journal,
            (none, Some(first)) => {
                none.insert(SegmentWriter::create(&self.folder.path, first.state.sequence - 1)?)
            }
            (None, None) => return Ok(()),
        };
        journal.append(&entries, reserved).map_err(unusable)?;
        self.reserved = reserved;
        entries.last().map_or(Ok(()), |last| self.folder.head.set(last.state.sequence))
    }
}

impl Journal for Store {
    async fn append(&mut self, entries: &[Entry]) -> Result<(), Fault> {
        self.unwritten.extend_from_slice(entries);
        self.flush(0)
    }

    async fn append_tick(&mut self, tick: &Entry, ahead: u64) -> Result<(), Fault> {
        self.unwritten.push(tick.clone());
        let sequence = tick.state.sequence;
        if sequence <= self.reserved { Ok(()) } else { self.flush(sequence + ahead) }
    }

    fn release_ticks(&mut self) -> Result<(), Fault> {
        self.flush(0)
    }

    fn keep(
        &mut self,
        snapshot: PendingSnapshot,
    ) -> impl Future<Output = Result<(), Fault>> + Send + 'static {
        let folder = Arc::clone(&self.folder);
        let snapshot_bytes = folder.snapshot_bytes.load(Ordering::Relaxed);
        let full = archive::journal_bytes(folder.archive_bytes, snapshot_bytes);
        self.journal.take_if(|journal| journal.bytes() >= full);
        self.journal.iter_mut().for_each(SegmentWriter::end_run);
        let kept = tokio::task::spawn_blocking(move || folder.keep(snapshot));
        async { kept.await.unwrap_or_else(|_| Err(Fault::Panicked("snapshot".to_owned()))) }
    }
}

//! A journal and its snapshots in a folder.
//!
//! `state.redb` holds the last snapshot and the entries since, so a start can verify all of it in a
//! time that does not grow with history. Older entries move to `archive.redb`, which only an export
//! reads.

mod export;
mod head;
mod overlay;
#[cfg(test)]
mod tests;
mod volume;

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use underfoot_core::sim::Continuity;

pub use self::export::export;
use self::head::Head;
use self::volume::Volume;
use crate::journal::{Entry, Journal, Ledger, PendingSnapshot, Scribe};
use crate::{Fault, Standing};

const HEAD: &str = "head";
const STATE: &str = "state.redb";
const ARCHIVE: &str = "archive.redb";
/// How often a store that failed is tried again.
const RETRY_TIME: Duration = Duration::from_secs(1);

/// Resumes the store in `folder`, or begins one, and writes to it until the server stops.
///
/// While the store cannot be written, the server answers reads and refuses writes.
pub async fn write(folder: &Path, mut scribe: Scribe) -> Result<(), Fault> {
    if folder.is_file() {
        return Err(Fault::Unavailable("a store is a folder, and this is a file".to_owned()));
    }
    fs::create_dir_all(folder).map_err(unusable)?;
    let head = Head::lock(&folder.join(HEAD))?;
    let mut opened = Ok(Store::open(folder, &head, &mut scribe.ledger).await?);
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
        opened = Store::open(folder, &head, &mut scribe.ledger).await.and_then(|store| {
            // A full disk lets the store be opened. Only a write shows that there is room again.
            store.state.set_snapshot(&scribe.ledger.snapshot().encode()?)?;
            Ok(store)
        });
    }
}

#[expect(clippy::needless_pass_by_value, reason = "it is handed to `map_err`")]
fn unusable(error: io::Error) -> Fault {
    Fault::Unavailable(format!("cannot use the store: {error}"))
}

struct Store<'a> {
    folder: &'a Path,
    head: &'a Head,
    state: Arc<Volume>,
}

impl<'a> Store<'a> {
    /// Brings the ledger to the stored state. A store that is refused is left as it was.
    async fn open(folder: &'a Path, head: &'a Head, ledger: &mut Ledger) -> Result<Self, Fault> {
        let path = folder.join(STATE);
        if path.try_exists().map_err(unusable)? {
            let state = Volume::inspect(&path)?;
            ledger.restore(&state.snapshot()?)?;
            scan(&state, ledger.stamp().sequence, |entry| ledger.replay(entry))?;
            head.require_reached(ledger.stamp().sequence)?;
        } else if head.reached().map_err(unusable)?.is_some() || folder.join(ARCHIVE).exists() {
            return Err(Fault::Damaged(format!("{STATE} is missing")));
        } else if !head.is_empty().map_err(unusable)? {
            let cause =
                format!("a new store would overwrite the file `{HEAD}`; name another folder");
            return Err(Fault::Unavailable(cause));
        } else {
            let snapshot = ledger.snapshot().encode()?;
            create(folder, STATE, |state| state.set_snapshot(&snapshot))?;
        }
        let mut store = Self { folder, head, state: Arc::new(Volume::open(&path)?) };
        if *ledger.continuity() != Continuity::Exact {
            store.append(&[ledger.mark()?]).await?;
            store.keep(ledger.snapshot()).await?;
        }
        ledger.stop_adopting();
        Ok(store)
    }
}

/// The file gets its name only once it is whole.
fn create(
    folder: &Path,
    name: &str,
    fill: impl FnOnce(&Volume) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let draft = folder.join(format!("{name}.underfoot-draft"));
    File::create(&draft).map_err(unusable)?;
    fill(&Volume::open(&draft)?)?;
    fs::rename(draft, folder.join(name)).map_err(unusable)?;
    sync_names(folder)?;
    sync_names(&folder.join(".."))
}

fn sync_names(folder: &Path) -> Result<(), Fault> {
    if cfg!(unix) {
        File::open(folder).and_then(|it| it.sync_all()).map_err(unusable)
    } else {
        Ok(())
    }
}

/// Visits the entries after `sequence`, in order.
fn scan(
    volume: &Volume,
    mut sequence: u64,
    mut visit: impl FnMut(&Entry) -> Result<(), Fault>,
) -> Result<(), Fault> {
    loop {
        let groups = volume.groups_after(sequence)?;
        let Some((last, _)) = groups.last() else { return Ok(()) };
        sequence = *last;
        for (_, group) in groups {
            Entry::decode(&group)?.iter().try_for_each(&mut visit)?;
        }
    }
}

impl Journal for Store<'_> {
    async fn append(&mut self, entries: &[Entry]) -> Result<(), Fault> {
        let Some(last) = entries.last().map(|entry| entry.state.sequence) else { return Ok(()) };
        self.state.add(&[(last, Entry::encode(entries)?)], false)?;
        self.head.set(last)
    }

    fn keep(
        &mut self,
        snapshot: PendingSnapshot,
    ) -> impl Future<Output = Result<(), Fault>> + Send + 'static {
        let (state, folder) = (Arc::clone(&self.state), self.folder.to_owned());
        let kept = tokio::task::spawn_blocking(move || {
            let sequence = snapshot.sequence();
            state.set_snapshot(&snapshot.encode()?)?;
            archive(&state, &folder, sequence)
        });
        async { kept.await.unwrap_or_else(|_| Err(Fault::Panicked("snapshot".to_owned()))) }
    }
}

/// Moves the entries up to `sequence` out of the way. A crash may leave some in both files.
fn archive(state: &Volume, folder: &Path, sequence: u64) -> Result<(), Fault> {
    loop {
        let mut groups = state.groups_after(0)?;
        groups.retain(|(last, _)| *last <= sequence);
        let Some((last, _)) = groups.last() else { return Ok(()) };
        // One row for many small groups takes far less room.
        let decoded = groups.iter().map(|(_, group)| Entry::decode(group));
        let entries = decoded.collect::<Result<Vec<_>, _>>()?.concat();
        let rows = entries
            .chunks(256)
            .map(|chunk| Ok((chunk[chunk.len() - 1].state.sequence, Entry::encode(chunk)?)));
        let rows = rows.collect::<Result<Vec<_>, Fault>>()?;
        let (path, fill) = (folder.join(ARCHIVE), |archive: &Volume| archive.add(&rows, true));
        let archived = if path.exists() {
            Volume::open(&path).and_then(|archive| fill(&archive))
        } else {
            create(folder, ARCHIVE, fill)
        };
        archived.map_err(|fault| match fault {
            Fault::Damaged(how) => {
                Fault::Damaged(format!("{ARCHIVE}, which may be removed: {how}"))
            }
            other => other,
        })?;
        state.remove_through(*last)?;
    }
}

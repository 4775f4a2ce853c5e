//! One database file: groups of entries by their last sequence number, and perhaps a snapshot.

use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;

use redb::{Builder, Database, ReadableDatabase, ReadableTable, TableDefinition};

use super::overlay::Overlay;
use crate::Fault;

const GROUPS: TableDefinition<'_, u64, &[u8]> = TableDefinition::new("journal");
const SNAPSHOT: TableDefinition<'_, (), &[u8]> = TableDefinition::new("snapshot");
/// Little is read twice, so a large cache would only make memory grow with the journal.
const CACHE_BYTES: usize = 4 << 20;
/// A scan holds about this much at a time.
const PAGE_BYTES: usize = 8 << 20;

/// The last sequence number of some entries, and their stored form.
pub(super) type Group = (u64, Vec<u8>);

pub(super) struct Volume(Database);

fn builder() -> Builder {
    let mut builder = Builder::new();
    builder.set_cache_size(CACHE_BYTES);
    builder
}

/// Runs database code, which may panic on a damaged page that it has not checked.
fn guarded<T>(work: impl FnOnce() -> Result<T, redb::Error>) -> Result<T, Fault> {
    match std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)) {
        Ok(Ok(value)) => Ok(value),
        Ok(Err(redb::Error::Io(error)))
            if !matches!(error.kind(), ErrorKind::InvalidData | ErrorKind::UnexpectedEof) =>
        {
            Err(Fault::Unavailable(format!("cannot use the store: {error}")))
        }
        Ok(Err(error @ (redb::Error::PreviousIo | redb::Error::DatabaseAlreadyOpen))) => {
            Err(Fault::Unavailable(format!("cannot use the store: {error}")))
        }
        Ok(Err(error)) => Err(Fault::Damaged(error.to_string())),
        Err(_) => Err(Fault::Damaged("a page of the database cannot be read".to_owned())),
    }
}

impl Volume {
    /// Opens a file to write to it, and makes it if there is none.
    pub(super) fn open(path: &Path) -> Result<Self, Fault> {
        guarded(|| Ok(Self(builder().create(path)?)))
    }

    /// Opens a file without changing it, and verifies every page.
    pub(super) fn inspect(path: &Path) -> Result<Self, Fault> {
        guarded(|| {
            let overlay = Overlay::new(File::open(path)?)?;
            Ok(Self(builder().set_check_integrity_on_open(true).create_with_backend(overlay)?))
        })
    }

    pub(super) fn snapshot(&self) -> Result<Vec<u8>, Fault> {
        let read = || {
            let table = self.0.begin_read()?.open_table(SNAPSHOT)?;
            Ok(table.get(())?.map(|bytes| bytes.value().to_vec()))
        };
        guarded(read)?.ok_or_else(|| Fault::Damaged("there is no snapshot".to_owned()))
    }

    pub(super) fn set_snapshot(&self, bytes: &[u8]) -> Result<(), Fault> {
        guarded(|| {
            let transaction = self.0.begin_write()?;
            transaction.open_table(SNAPSHOT)?.insert((), bytes)?;
            transaction.open_table(GROUPS)?;
            Ok(transaction.commit()?)
        })
    }

    /// Some of the first groups that end after `sequence`; none only if there are none.
    pub(super) fn groups_after(&self, sequence: u64) -> Result<Vec<Group>, Fault> {
        guarded(|| {
            let table = match self.0.begin_read()?.open_table(GROUPS) {
                Err(redb::TableError::TableDoesNotExist(_)) => return Ok(Vec::new()),
                table => table?,
            };
            let (mut groups, mut bytes) = (Vec::new(), 0);
            for row in table.range(sequence + 1..)? {
                let (last, group) = row?;
                groups.push((last.value(), group.value().to_vec()));
                bytes += group.value().len();
                if bytes > PAGE_BYTES {
                    break;
                }
            }
            Ok(groups)
        })
    }

    /// With `opens_quickly` the flush costs more, and opening after a crash need not read the file.
    pub(super) fn add(&self, groups: &[Group], opens_quickly: bool) -> Result<(), Fault> {
        guarded(|| {
            let mut transaction = self.0.begin_write()?;
            transaction.set_quick_repair(opens_quickly);
            let mut table = transaction.open_table(GROUPS)?;
            for (last, group) in groups {
                table.insert(last, group.as_slice())?;
            }
            drop(table);
            Ok(transaction.commit()?)
        })
    }

    pub(super) fn remove_through(&self, sequence: u64) -> Result<(), Fault> {
        guarded(|| {
            let transaction = self.0.begin_write()?;
            transaction.open_table(GROUPS)?.retain_in(..=sequence, |_, _| false)?;
            Ok(transaction.commit()?)
        })
    }
}

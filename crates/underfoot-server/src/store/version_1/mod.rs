//! Reads a store of version 1, which kept its snapshot and its entries in two redb databases.
//!
//! Release 0.1 looks for a store's version in the snapshot of [`STATE`]. So a later store still has
//! that file, with nothing but its version in it.

mod overlay;

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::Path;

use redb::{Builder, Database, ReadableDatabase, ReadableTable, TableDefinition, TableError};

use self::overlay::Overlay;
use super::files;
use super::files::{VERSION, io_error};
use crate::error::ServerError;
use crate::journal::{Entry, encode_record_as};

/// The last snapshot, and the entries since.
pub(super) const STATE: &str = "state.redb";
/// All older entries.
pub(super) const ARCHIVE: &str = "archive.redb";

/// Groups of entries, by their last sequence number.
const GROUPS: TableDefinition<'_, u64, &[u8]> = TableDefinition::new("journal");
const SNAPSHOT: TableDefinition<'_, (), &[u8]> = TableDefinition::new("snapshot");
/// Little is read twice, so a large cache would only make memory grow with the journal.
const CACHE_BYTES: usize = 4 << 20;

pub(super) struct LegacyDatabase(Database);

/// Runs database code, which may panic on a damaged page that it has not checked.
fn guarded<T>(work: impl FnOnce() -> Result<T, redb::Error>) -> Result<T, ServerError> {
    match std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)) {
        Ok(Ok(value)) => Ok(value),
        Ok(Err(redb::Error::Io(error)))
            if !matches!(error.kind(), ErrorKind::InvalidData | ErrorKind::UnexpectedEof) =>
        {
            Err(io_error(error))
        }
        Ok(Err(error)) => Err(ServerError::Damaged(error.to_string())),
        Err(_) => Err(ServerError::Damaged("a page of the database cannot be read".to_owned())),
    }
}

/// Moves the databases of version 1 to the archive, and leaves the file that gives the version. The
/// folder must have a snapshot of its own by now.
pub(super) fn supersede(folder: &Path) -> Result<(), ServerError> {
    let state = folder.join(STATE);
    // A damaged database is obsolete by now, so it is not an error.
    if LegacyDatabase::with_state(folder).is_ok_and(|database| database.is_some()) {
        for path in [folder.join(ARCHIVE), state.clone()].iter().filter(|path| path.exists()) {
            files::move_to_archive(path).map_err(io_error)?;
        }
    }
    if state.exists() {
        return Ok(());
    }
    let (draft, version) = (folder.join("version.underfoot-draft"), version_record()?);
    guarded(|| {
        File::create(&draft)?;
        let database = Database::create(&draft)?;
        let transaction = database.begin_write()?;
        transaction.open_table(SNAPSHOT)?.insert((), version.as_slice())?;
        transaction.commit()?;
        drop(database);
        Ok(fs::rename(&draft, state)?)
    })
}

fn version_record() -> Result<Vec<u8>, ServerError> {
    encode_record_as(VERSION, &())
}

impl LegacyDatabase {
    /// A folder's [`STATE`], unless that only gives a later version.
    pub(super) fn with_state(folder: &Path) -> Result<Option<Self>, ServerError> {
        let Some(database) = Self::inspect(&folder.join(STATE))? else { return Ok(None) };
        Ok((database.snapshot()? != version_record()?).then_some(database))
    }

    /// Opens a file without changing it, and verifies every page. `None` if there is no such file.
    pub(super) fn inspect(path: &Path) -> Result<Option<Self>, ServerError> {
        let open = || {
            let overlay = Overlay::new(File::open(path)?)?;
            let mut builder = Builder::new();
            builder.set_cache_size(CACHE_BYTES).set_check_integrity_on_open(true);
            Ok(Self(builder.create_with_backend(overlay)?))
        };
        path.exists().then(|| guarded(open)).transpose()
    }

    pub(super) fn snapshot(&self) -> Result<Vec<u8>, ServerError> {
        let read = || {
            let table = self.0.begin_read()?.open_table(SNAPSHOT)?;
            Ok(table.get(())?.map(|bytes| bytes.value().to_vec()))
        };
        guarded(read)?.ok_or_else(|| ServerError::Damaged("there is no snapshot".to_owned()))
    }

    /// Visits the entries of the groups that end after `sequence`, in order.
    pub(super) fn scan(
        &self,
        mut sequence: u64,
        mut visit: impl FnMut(&Entry) -> Result<(), ServerError>,
    ) -> Result<(), ServerError> {
        while let Some((last, group)) = self.group_after(sequence)? {
            Entry::decode(&group)?.iter().try_for_each(&mut visit)?;
            sequence = last;
        }
        Ok(())
    }

    fn group_after(&self, sequence: u64) -> Result<Option<(u64, Vec<u8>)>, ServerError> {
        guarded(|| {
            let table = match self.0.begin_read()?.open_table(GROUPS) {
                Err(TableError::TableDoesNotExist(_)) => return Ok(None),
                table => table?,
            };
            let row = table.range(sequence + 1..)?.next().transpose()?;
            Ok(row.map(|(last, group)| (last.value(), group.value().to_vec())))
        })
    }
}

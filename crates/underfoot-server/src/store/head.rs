//! The file that locks a store, and that remembers how far its journal came.
//!
//! A journal ends before its first record that is not whole, as it must after a torn write. This
//! file is what tells a damaged last record from one that was never acknowledged.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use super::files::unless_missing;
use super::unusable;
use crate::Fault;
use crate::journal::{seal, unseal};

pub(super) struct Head(File);

impl Head {
    pub(super) fn lock(path: &Path) -> Result<Self, Fault> {
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let file = file.map_err(unusable)?;
        file.try_lock().map_err(refusal)?;
        Ok(Self(file))
    }

    /// Opens the file to read it, with no lock.
    pub(super) fn peek(path: &Path) -> Result<Option<Self>, Fault> {
        Ok(unless_missing(File::open(path))?.map(Self))
    }

    pub(super) fn lock_shared(&self) -> Result<(), Fault> {
        self.0.try_lock_shared().map_err(refusal)
    }

    /// A sequence number that the journal is known to have reached.
    pub(super) fn reached(&self) -> io::Result<Option<u64>> {
        let mut bytes = Vec::new();
        (&self.0).rewind()?;
        (&self.0).take(256).read_to_end(&mut bytes)?;
        // It is never flushed, so after a power cut it may hold anything.
        Ok(unseal(&bytes).ok().map(serde_bytes::ByteArray::into_array).map(u64::from_le_bytes))
    }

    pub(super) fn is_empty(&self) -> io::Result<bool> {
        Ok(self.0.metadata()?.len() == 0)
    }

    pub(super) fn set(&self, sequence: u64) -> Result<(), Fault> {
        let bytes = seal(&serde_bytes::ByteArray::new(sequence.to_le_bytes()))?;
        (&self.0).rewind().and_then(|()| (&self.0).write_all(&bytes)).map_err(unusable)
    }
}

fn refusal(error: TryLockError) -> Fault {
    match error {
        TryLockError::WouldBlock => {
            Fault::Unavailable("another process is using the store".to_owned())
        }
        TryLockError::Error(error) => unusable(error),
    }
}

//! The file that locks a store, and records the last sequence number of its journal.
//!
//! A reader stops at the first incomplete record, since that is what a torn write leaves. This file
//! tells whether such a record had been acknowledged, and so is damage.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use super::files::{io_error, unless_missing};
use crate::error::ServerError;
use crate::journal::{decode_record, encode_record};

pub(super) struct Head(File);

impl Head {
    pub(super) fn lock(path: &Path) -> Result<Self, ServerError> {
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let file = file.map_err(io_error)?;
        file.try_lock().map_err(refusal)?;
        Ok(Self(file))
    }

    /// Opens the file to read it, with no lock.
    pub(super) fn peek(path: &Path) -> Result<Option<Self>, ServerError> {
        Ok(unless_missing(File::open(path))?.map(Self))
    }

    pub(super) fn lock_shared(&self) -> Result<(), ServerError> {
        self.0.try_lock_shared().map_err(refusal)
    }

    /// A sequence number that the journal is known to have reached.
    pub(super) fn reached(&self) -> io::Result<Option<u64>> {
        let mut bytes = Vec::new();
        (&self.0).rewind()?;
        (&self.0).take(256).read_to_end(&mut bytes)?;
        // It is never flushed, so after a power cut it may hold anything.
        Ok(decode_record(&bytes)
            .ok()
            .map(serde_bytes::ByteArray::into_array)
            .map(u64::from_le_bytes))
    }

    pub(super) fn is_empty(&self) -> io::Result<bool> {
        Ok(self.0.metadata()?.len() == 0)
    }

    pub(super) fn set(&self, sequence: u64) -> Result<(), ServerError> {
        let bytes = encode_record(&serde_bytes::ByteArray::new(sequence.to_le_bytes()))?;
        (&self.0).rewind().and_then(|()| (&self.0).write_all(&bytes)).map_err(io_error)
    }
}

fn refusal(error: TryLockError) -> ServerError {
    match error {
        TryLockError::WouldBlock => {
            ServerError::Unavailable("another process is using the store".to_owned())
        }
        TryLockError::Error(error) => io_error(error),
    }
}

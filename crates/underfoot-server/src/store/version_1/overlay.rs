//! A database file whose changes stay in memory.
//!
//! Opening a database after a crash repairs it. The overlay lets it be read without changing the
//! file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Mutex, MutexGuard, PoisonError};

use redb::{BackendError, StorageBackend};

#[derive(Debug)]
pub(super) struct Overlay(Mutex<Layers>);

#[derive(Debug)]
struct Layers {
    file: File,
    length: u64,
    /// Each with its offset, oldest first. A recovery makes only a few.
    writes: Vec<(u64, Vec<u8>)>,
}

impl Overlay {
    pub(super) fn new(file: File) -> io::Result<Self> {
        Ok(Self(Mutex::new(Layers { length: file.metadata()?.len(), file, writes: Vec::new() })))
    }

    fn layers(&self) -> MutexGuard<'_, Layers> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl StorageBackend for Overlay {
    fn len(&self) -> Result<u64, BackendError> {
        Ok(self.layers().length)
    }

    fn read(&self, offset: u64, out: &mut [u8]) -> Result<(), BackendError> {
        let Layers { file, length, writes } = &mut *self.layers();
        let end = offset.saturating_add(out.len() as u64);
        if end > *length {
            return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into());
        }
        let stored = file.metadata()?.len().min(end).saturating_sub(offset);
        let (in_file, beyond) = out.split_at_mut(stored as usize);
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(in_file)?;
        beyond.fill(0);
        for (start, bytes) in &*writes {
            let (from, to) = (offset.max(*start), end.min(start + bytes.len() as u64));
            if from < to {
                let source = &bytes[(from - start) as usize..(to - start) as usize];
                out[(from - offset) as usize..(to - offset) as usize].copy_from_slice(source);
            }
        }
        Ok(())
    }

    fn set_len(&self, length: u64) -> Result<(), BackendError> {
        self.layers().length = length;
        Ok(())
    }

    fn sync_data(&self) -> Result<(), BackendError> {
        Ok(())
    }

    fn write(&self, offset: u64, data: &[u8]) -> Result<(), BackendError> {
        self.layers().writes.push((offset, data.to_vec()));
        Ok(())
    }
}

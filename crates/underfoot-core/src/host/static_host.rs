//! The host of a world that does not run, and so has a base but no state.

use std::marker::PhantomData;
use std::sync::Arc;

use serde_json::value::RawValue;

use super::reader::Methods;
use super::traits::{Host, Reader, SaveJob, Written};
use crate::api::{CallError, Served};
use crate::sim::snapshot::Header;
use crate::sim::{Continuity, OnChangedBase, SnapshotError};
use crate::world::Fingerprint;

pub(super) struct StaticHost<W> {
    reader: Arc<dyn Reader>,
    fingerprint: Fingerprint,
    kind: PhantomData<W>,
}

impl<W: Served> StaticHost<W> {
    pub(super) fn new(world: W) -> Self {
        let fingerprint = world.fingerprint();
        let digest = fingerprint.digest();
        let mut registry = Methods::common(|_| 0, move |_| digest);
        W::register(&mut registry);
        let reader = Methods::new(registry, move |_| digest).reader_of(world, 0);
        Self { reader, fingerprint, kind: PhantomData }
    }

    fn header(&self) -> Header {
        Header::new(W::KIND, &self.fingerprint, 0, self.reader.hash())
    }
}

impl<W: Served> Host for StaticHost<W> {
    fn reader(&self) -> &Arc<dyn Reader> {
        &self.reader
    }

    fn write(&mut self, method: &str, params: &RawValue) -> Result<Written, CallError> {
        self.reader.read(method, params).map(Written::unchanged)
    }

    fn save(&self) -> SaveJob {
        let header = self.header();
        Box::new(move || header.seal(|_| Ok(())))
    }

    fn restore(&mut self, bytes: &[u8], on: OnChangedBase) -> Result<Continuity, SnapshotError> {
        let (stored, _) = Header::unseal(bytes)?;
        match stored.continuity(&self.header(), on) {
            // That release built another base from the same files. There is no state to misplace.
            Err(SnapshotError::BaseChanged(_)) if stored.is_of_earlier(W::KIND) => {
                Ok(Continuity::RevisedRules)
            }
            continuity => continuity,
        }
    }
}
